/* Opcache keeps a compiled file for later requests and other workers, so all that is needed goes into its code. Calls
 * are compiled against our functions, which therefore stay, and forward to the site's under another name. */
#include "src/compat/userland/yield.h"
#include "src/base/text.h"
#include "src/compat/userland/tree.h"

#define OWN_PREFIX "mcproxy_own_"

static zend_string *class_key, *hidden_class_key;

void mcp_yield_startup(void)
{
	class_key = zend_string_init_interned(ZEND_STRL("memcachepool"), true);
	hidden_class_key = zend_string_init_interned(ZEND_STRL("mcproxy\\memcachepool"), true);
}

static bool is_our_function(const zend_string *name)
{
	const zend_function *function = strncasecmp(ZSTR_VAL(name), ZEND_STRL("memcache_")) == 0
		? zend_hash_str_find_ptr_lc(CG(function_table), ZSTR_VAL(name), ZSTR_LEN(name))
		: NULL;

	return function && function->type == ZEND_INTERNAL_FUNCTION && function->internal_function.module
		&& strcmp(function->internal_function.module->name, "mcproxy") == 0;
}

static void rename_function(zend_ast_decl *function)
{
	zend_string *name = function->name;

	function->name = zend_string_concat2(ZEND_STRL(OWN_PREFIX), ZSTR_VAL(name), ZSTR_LEN(name));
	zend_string_release(name);
}

bool mcp_yield_call(INTERNAL_FUNCTION_PARAMETERS)
{
	char name[64] = OWN_PREFIX;
	size_t length = strlcat(name, ZSTR_VAL(EX(func)->common.function_name), sizeof(name));
	zend_function *own = zend_hash_str_find_ptr(EG(function_table), name, length);

	if (own) {
		zend_call_known_function(own, NULL, NULL, return_value, ZEND_NUM_ARGS(), ZEND_CALL_ARG(execute_data, 1), NULL);
	}
	if (Z_ISREF_P(return_value)) {
		zend_unwrap_reference(return_value);
	}
	return own != NULL;
}

static zend_class_entry *rename_class(zend_string *from, zend_string *to)
{
	zval *entry = zend_hash_find(EG(class_table), from);
	zend_class_entry *class = entry ? Z_PTR_P(entry) : NULL;

	if (!class || class->type != ZEND_INTERNAL_CLASS || strcmp(class->info.internal.module->name, "mcproxy") != 0) {
		return NULL;
	}
	zend_hash_set_bucket_key(EG(class_table), (Bucket *) entry, to);
	return class;
}

void mcp_yield_class(void)
{
	zend_class_entry *class = rename_class(class_key, hidden_class_key);

	if (class && ZSTR_HAS_CE_CACHE(class->name)) {
		ZSTR_SET_CE_CACHE_EX(class->name, NULL, false);
	}
	MCP_G(has_yielded_class) |= class != NULL;
}

void mcp_yield_end_request(void)
{
	if (MCP_G(has_yielded_class)) {
		MCP_G(has_yielded_class) = false;
		rename_class(hidden_class_key, class_key);
	}
}

/* if (\McProxy\give_way()) { class MemcachePool ... } */
static zend_ast *after_giving_way(zend_ast *class)
{
	zend_ast *name = zend_ast_create_zval_from_str(zend_string_init(ZEND_STRL("McProxy\\give_way"), false));
	name->attr = ZEND_NAME_FQ;
	zend_ast *call = zend_ast_create(ZEND_AST_CALL, name, zend_ast_create_list(0, ZEND_AST_ARG_LIST));

	return zend_ast_create_list(
		1, ZEND_AST_IF, zend_ast_create(ZEND_AST_IF_ELEM, call, zend_ast_create_list(1, ZEND_AST_STMT_LIST, class)));
}

static bool opens_file(const zend_ast *statement)
{
	return statement
		&& (statement->kind == ZEND_AST_DECLARE || statement->kind == ZEND_AST_USE
			|| statement->kind == ZEND_AST_GROUP_USE);
}

/* A class that depends on no other can be used above its declaration. Under a condition it has to be moved there. */
static void wrap_class(zend_ast **statements, uint32_t position)
{
	const zend_ast_decl *class = (const zend_ast_decl *) statements[position];
	zend_ast *wrapped = after_giving_way(statements[position]);

	for (; position && !class->child[0] && !class->child[1] && !opens_file(statements[position - 1]); position--) {
		statements[position] = statements[position - 1];
	}
	statements[position] = wrapped;
}

static bool is_our_class(const zend_string *name)
{
	return name && class_key && zend_string_equals_ci(name, class_key);
}

void mcp_yield_to_declarations(zend_ast *file) /* NOLINT(misc-no-recursion) */
{
	mcp_children children = mcp_tree_children(file);

	for (uint32_t i = 0; i < children.count; i++) {
		zend_ast *child = children.nodes[i];
		zend_ast_kind kind = child ? child->kind : ZEND_AST_ZVAL;
		if (kind == ZEND_AST_NAMESPACE && child->child[0] && !child->child[1]) {
			return;
		}
		if (kind == ZEND_AST_STMT_LIST || kind == ZEND_AST_IF || kind == ZEND_AST_IF_ELEM
			|| (kind == ZEND_AST_NAMESPACE && !child->child[0])) {
			mcp_yield_to_declarations(child);
		} else if (kind == ZEND_AST_FUNC_DECL && is_our_function(((zend_ast_decl *) child)->name)) {
			rename_function((zend_ast_decl *) child);
		} else if (kind == ZEND_AST_CLASS && is_our_class(((zend_ast_decl *) child)->name)) {
			wrap_class(children.nodes, i);
		}
	}
}
