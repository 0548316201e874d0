#include "src/userland/edits.h"
#include "src/base/text.h"

#include "zend_ast.h"

/* What an unedited class is made of. Every list is NULL-terminated. */
typedef struct {
	const char *const *names;    /* in any letter case */
	const char *const *literals; /* strings, and integers as text */
	/* A method made public or a changed default can be spelt with known names and literals, so each has a list. */
	const char *const *methods;
	const char *const *defaults; /* of the parameters and properties that a site might tune */
} vocabulary;

static const char *const proxy_names[] = {"MC", "Memcache_Proxy", "Memcache", "MEMCACHE_HOST", "MEMCACHE_PORT", "self",
	"parent", "null", "true", "false", "_proxy", "_set", "_is_valid_cache", "closed", "connect", "close", "get", "set",
	"delete", "increment", "is_array", "is_int", "is_null", "time", NULL};
static const char *const proxy_literals[] = {
	"", "_dc_cache", "_dc_cache_time", "_dc_life_end", "_increment", "0", "1", "2", "3600", "1295999", NULL};
static const char *const proxy_defaults[] = {"$timeout = 3600", "$increment = 1", NULL};

static const vocabulary mc_vocabulary = {
	proxy_names,
	proxy_literals,
	(const char *const[]){
		"private _proxy()", "public get()", "public set()", "public delete()", "public increment()", NULL},
	proxy_defaults,
};

static const vocabulary proxy_vocabulary = {
	proxy_names,
	proxy_literals,
	(const char *const[]){"public __construct()", "public __destruct()", "public get()", "public set()",
		"public delete()", "public increment()", "private _set()", "private _is_valid_cache()", NULL},
	proxy_defaults,
};

static const vocabulary memcachedb_vocabulary = {
	(const char *const[]){"memcachedb", "Memcache", "parent", "null", "true", "false", "debug", "is_memcachedb",
		"mini_clear_time", "prefix", "last_timeid_key", "cache_expire", "cache_prefix", "cache_time_prefix", "get",
		"set", "add", "delete", "increment", "clear", "mykey", "get_cache", "set_cache", "time", NULL},
	(const char *const[]){"db_", "last_timeid", "WWW_FILE_", "WWW_TIME_", "_", " ", " clear ", " to ", " delete ",
		"<hr>clear time: ", "0", "1", "900", "86400", NULL},
	(const char *const[]){"public memcachedb()", "public __construct()", "public set()", "public mykey()",
		"public last_timeid_key()", "public clear()", "public get_cache()", "public set_cache()", NULL},
	(const char *const[]){"$debug = false", "$is_memcachedb = true", "$mini_clear_time = 86400", "$prefix = 'db_'",
		"$last_timeid_key = 'last_timeid'", "$cache_expire = 900", "$cache_prefix = 'WWW_FILE_'",
		"$cache_time_prefix = 'WWW_TIME_'", "$expire = 0", NULL},
};

static const char *const class_names[] = {"MC", "Memcache_Proxy", "memcachedb", NULL};
static const vocabulary *const vocabularies[] = {&mc_vocabulary, &proxy_vocabulary, &memcachedb_vocabulary};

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
		case ZEND_AST_CLASS_CONST:
		case ZEND_AST_CALL:
		case ZEND_AST_NEW:
		case ZEND_AST_INSTANCEOF:
		case ZEND_AST_PROP:
		case ZEND_AST_METHOD_CALL:
		case ZEND_AST_STATIC_CALL:
		case ZEND_AST_STATIC_PROP:
			return NAME;
		default:
			return LITERAL;
	}
}

/* Each unknown_* function gives the first word that is not in the vocabulary, or NULL. */
static zend_string *unknown_word(zend_ast *ast, role role, const vocabulary *vocabulary);

/* Takes over the reference to word. */
static zend_string *unknown_among(zend_string *word, const char *const *known)
{
	if (mcp_text_find((mcp_text){ZSTR_VAL(word), ZSTR_LEN(word)}, known) < 0) {
		return word;
	}
	zend_string_release(word);
	return NULL;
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

static zend_string *unknown_method(const zend_ast_decl *method, const vocabulary *vocabulary)
{
	const char *hidden = method->flags & ZEND_ACC_PRIVATE ? "private" : "protected";
	const char *visibility = method->flags & ZEND_ACC_PUBLIC ? "public" : hidden;

	return unknown_among(zend_strpprintf(0, "%s %s()", visibility, ZSTR_VAL(method->name)), vocabulary->methods);
}

static zend_string *unknown_default(zend_ast *name, zend_ast *value, const vocabulary *vocabulary)
{
	zend_string *start = zend_strpprintf(0, "$%s = ", ZSTR_VAL(zend_ast_get_str(name)));
	const char *const *known = vocabulary->defaults;

	while (*known && strncmp(*known, ZSTR_VAL(start), ZSTR_LEN(start)) != 0) {
		known++;
	}
	zend_string *word =
		*known && value ? unknown_among(zend_ast_export(ZSTR_VAL(start), value, ""), vocabulary->defaults) : NULL;
	zend_string_release(start);
	return word;
}

/* A class's first three children are its parent, interfaces and body; a function's its parameters, uses and body. */
static zend_string *unknown_in_declaration(/* NOLINT(misc-no-recursion) */
	const zend_ast_decl *declaration, const vocabulary *vocabulary)
{
	bool is_method = declaration->kind == ZEND_AST_METHOD;

	if (!is_method && !mcp_userland_is_class(declaration)) {
		return zend_strpprintf(0, declaration->kind == ZEND_AST_CLASS ? "class" : "function");
	}
	zend_string *word = is_method ? unknown_method(declaration, vocabulary) : NULL;
	for (int i = 0; !word && i < 3; i++) {
		word = unknown_word(declaration->child[i], NAME, vocabulary);
	}
	return word;
}

static zend_string *unknown_in_children(zend_ast *ast, const vocabulary *vocabulary) /* NOLINT(misc-no-recursion) */
{
	bool is_list = zend_ast_is_list(ast);
	uint32_t count = is_list ? zend_ast_get_list(ast)->children : zend_ast_get_num_children(ast);
	zend_ast **children = is_list ? zend_ast_get_list(ast)->child : ast->child;
	zend_string *word = NULL;

	for (uint32_t i = 0; !word && i < count; i++) {
		word = unknown_word(children[i], role_of_child(ast, i), vocabulary);
	}
	if (!word && ast->kind == ZEND_AST_PARAM) {
		return unknown_default(children[1], children[2], vocabulary);
	}
	if (!word && ast->kind == ZEND_AST_PROP_ELEM) {
		return unknown_default(children[0], children[1], vocabulary);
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
				? unknown_among(zend_string_copy(zend_ast_get_str(ast)), vocabulary->names)
				: unknown_literal(zend_ast_get_zval(ast), vocabulary);
		/* "global $x" and __DIR__ bring in outside values with no name or literal to check, so each is an edit. */
		case ZEND_AST_GLOBAL:
			return zend_strpprintf(0, "global");
		case ZEND_AST_MAGIC_CONST:
			return zend_ast_export("", ast, "");
		default:
			return (ast->kind >> ZEND_AST_SPECIAL_SHIFT) & 1
				? unknown_in_declaration((const zend_ast_decl *) ast, vocabulary)
				: unknown_in_children(ast, vocabulary);
	}
}

bool mcp_userland_is_class(const zend_ast_decl *declaration)
{
	return declaration->kind == ZEND_AST_CLASS && declaration->name
		&& !(declaration->flags & (ZEND_ACC_INTERFACE | ZEND_ACC_TRAIT | ZEND_ACC_ENUM))
		&& mcp_text_find(mcp_text_of(declaration->name), class_names) >= 0;
}

zend_string *mcp_userland_find_edit(const zend_ast_decl *class)
{
	ZEND_ASSERT(mcp_userland_is_class(class));

	return unknown_in_declaration(class, vocabularies[mcp_text_find(mcp_text_of(class->name), class_names)]);
}
