#include "src/php/swap.h"
#include "src/base/text.h"

#include "zend_ast.h"

/* The words that an unedited userland class is made of. Anything else in one is a site's own change, which dropping
 * the class would silently lose. Both lists are NULL-terminated. */
typedef struct {
	const char *const *names;    /* in any letter case */
	const char *const *literals; /* strings, and integers as text */
} vocabulary;

static const vocabulary mc_vocabulary = {
	(const char *const[]){"MC", "Memcache_Proxy", "Memcache", "MEMCACHE_HOST", "MEMCACHE_PORT", "self", "parent",
		"null", "true", "false", "__construct", "__destruct", "_proxy", "_set", "_is_valid_cache", "closed", "connect",
		"close", "get", "set", "delete", "increment", "is_array", "is_int", "is_null", "time", NULL},
	(const char *const[]){
		"", "_dc_cache", "_dc_cache_time", "_dc_life_end", "_increment", "0", "1", "2", "3600", "1295999", NULL},
};

static const vocabulary memcachedb_vocabulary = {
	(const char *const[]){"memcachedb", "Memcache", "parent", "null", "true", "false", "debug", "is_memcachedb",
		"mini_clear_time", "prefix", "last_timeid_key", "cache_expire", "cache_prefix", "cache_time_prefix", "get",
		"set", "add", "delete", "increment", "clear", "mykey", "get_cache", "set_cache", "time", NULL},
	(const char *const[]){"db_", "last_timeid", "WWW_FILE_", "WWW_TIME_", "_", " ", " clear ", " to ", " delete ",
		"<hr>clear time: ", "0", "1", "900", "86400", NULL},
};

static const char *const class_names[] = {"MC", "Memcache_Proxy", "memcachedb", NULL};
static const vocabulary *const vocabularies[] = {&mc_vocabulary, &mc_vocabulary, &memcachedb_vocabulary};

static zend_ast_process_t previous_hook;

typedef enum {
	LITERAL,
	NAME,
	IGNORED, /* variable names, types and doc comments */
} role;

static role role_of_child(const zend_ast *parent, uint32_t position)
{
	switch (parent->kind) {
		case ZEND_AST_VAR:
			return parent->child[0]->kind == ZEND_AST_ZVAL ? IGNORED : NAME;
		case ZEND_AST_PARAM:
			return position == 2 ? LITERAL : IGNORED;
		case ZEND_AST_PROP_GROUP:
			return position == 1 ? LITERAL : IGNORED;
		case ZEND_AST_PROP_ELEM:
			if (position > 0) {
				return position == 2 ? IGNORED : LITERAL;
			}
			return NAME;
		case ZEND_AST_CONST:
		case ZEND_AST_CALL:
		case ZEND_AST_NEW:
		case ZEND_AST_PROP:
		case ZEND_AST_METHOD_CALL:
		case ZEND_AST_STATIC_CALL:
		case ZEND_AST_STATIC_PROP:
			return NAME;
		default:
			return LITERAL;
	}
}

/* Each of these gives the first word that is not in the vocabulary, or NULL. */
static zend_string *unknown_word(zend_ast *ast, role role, const vocabulary *vocabulary);

static zend_string *unknown_name(zend_string *name, const vocabulary *vocabulary)
{
	return mcp_text_find((mcp_text){ZSTR_VAL(name), ZSTR_LEN(name)}, vocabulary->names) < 0 ? zend_string_copy(name)
																							: NULL;
}

static zend_string *unknown_literal(zval *value, const vocabulary *vocabulary)
{
	zend_string *text = zval_get_string(value);

	for (const char *const *known = vocabulary->literals; *known; known++) {
		if (zend_binary_strcmp(ZSTR_VAL(text), ZSTR_LEN(text), *known, strlen(*known)) == 0) {
			zend_string_release(text);
			return NULL;
		}
	}
	return text;
}

/* A class's first three children are its parent, interfaces and body; a function's its parameters, uses and body. */
static zend_string *unknown_in_declaration(/* NOLINT(misc-no-recursion) */
	const zend_ast_decl *declaration, const vocabulary *vocabulary)
{
	bool named = declaration->kind == ZEND_AST_METHOD || (declaration->kind == ZEND_AST_CLASS && declaration->name);
	zend_string *word = named ? unknown_name(declaration->name, vocabulary) : zend_strpprintf(0, "function");

	for (int i = 0; !word && i < 3; i++) {
		word = unknown_word(declaration->child[i], NAME, vocabulary);
	}
	return word;
}

static zend_string *unknown_word(zend_ast *ast, role role, const vocabulary *vocabulary) /* NOLINT(misc-no-recursion) */
{
	if (!ast || role == IGNORED) {
		return NULL;
	}
	switch (ast->kind) {
		case ZEND_AST_ZVAL:
			return role == NAME && Z_TYPE_P(zend_ast_get_zval(ast)) == IS_STRING
				? unknown_name(zend_ast_get_str(ast), vocabulary)
				: unknown_literal(zend_ast_get_zval(ast), vocabulary);
		/* These two bring in something from outside without a word. */
		case ZEND_AST_GLOBAL:
			return zend_strpprintf(0, "global");
		case ZEND_AST_MAGIC_CONST:
			return zend_strpprintf(0, "a magic constant");
		default:
			break;
	}
	if ((ast->kind >> ZEND_AST_SPECIAL_SHIFT) & 1) {
		return unknown_in_declaration((const zend_ast_decl *) ast, vocabulary);
	}

	bool is_list = zend_ast_is_list(ast);
	uint32_t count = is_list ? zend_ast_get_list(ast)->children : zend_ast_get_num_children(ast);
	zend_ast **children = is_list ? zend_ast_get_list(ast)->child : ast->child;
	zend_string *word = NULL;

	for (uint32_t i = 0; !word && i < count; i++) {
		word = unknown_word(children[i], role_of_child(ast, i), vocabulary);
	}
	return word;
}

static bool is_to_be_dropped(zend_ast *statement)
{
	const zend_ast_decl *class = (const zend_ast_decl *) statement;
	int which = mcp_text_find(mcp_text_of(class->name), class_names);

	if (which < 0 || (class->flags & (ZEND_ACC_INTERFACE | ZEND_ACC_TRAIT | ZEND_ACC_ENUM))) {
		return false;
	}
	zend_string *word =
		MCP_G(settings).replace_userland == MCP_SWAP_AUTO ? unknown_word(statement, NAME, vocabularies[which]) : NULL;
	if (word) {
		CG(zend_lineno) = (int) class->start_lineno;
		zend_error_noreturn(E_COMPILE_ERROR,
			"mcproxy cannot replace class %s, which has been edited: \"%.100s\" is not in the original. "
			"Remove the file, or move the change to a subclass, or set mcproxy.replace_userland=always to drop it",
			ZSTR_VAL(class->name), ZSTR_VAL(word));
	}
	return true;
}

/* Only unconditional declarations in the global namespace can clash with ours. */
static void drop_classes(zend_ast *statements) /* NOLINT(misc-no-recursion) */
{
	if (!statements || statements->kind != ZEND_AST_STMT_LIST) {
		return;
	}
	zend_ast_list *list = zend_ast_get_list(statements);

	for (uint32_t i = 0; i < list->children; i++) {
		zend_ast *statement = list->child[i];
		zend_ast_kind kind = statement ? statement->kind : ZEND_AST_ZVAL;

		if (kind == ZEND_AST_NAMESPACE && statement->child[0] && !statement->child[1]) {
			return;
		}
		if (kind == ZEND_AST_NAMESPACE && !statement->child[0]) {
			drop_classes(statement->child[1]);
		} else if (kind == ZEND_AST_STMT_LIST) {
			drop_classes(statement);
		} else if (kind == ZEND_AST_CLASS && is_to_be_dropped(statement)) {
			list->child[i] = NULL;
			zend_ast_destroy(statement);
		}
	}
}

static void process(zend_ast *file)
{
	if (MCP_G(settings).replace_userland != MCP_SWAP_NEVER) {
		drop_classes(file);
	}
	if (previous_hook) {
		previous_hook(file);
	}
}

void mcp_swap_install(void)
{
	previous_hook = zend_ast_process;
	zend_ast_process = process;
}

void mcp_swap_remove(void)
{
	if (zend_ast_process == process) {
		zend_ast_process = previous_hook;
	}
}
