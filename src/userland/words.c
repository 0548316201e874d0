#include "src/userland/words.h"
#include "src/base/text.h"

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
		case ZEND_AST_CLASS:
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

static zend_string *unknown_name(zend_string *name, const mcp_original *original)
{
	mcp_text text = {ZSTR_VAL(name), ZSTR_LEN(name)};
	bool is_known = mcp_text_find(text, original->names) >= 0 || mcp_text_find(text, mcp_neutral_names) >= 0;

	return is_known ? NULL : zend_string_copy(name);
}

static zend_string *unknown_literal(zval *value, const mcp_original *original)
{
	zend_string *text = zval_get_string(value);

	for (const char *const *known = original->literals; *known; known++) {
		if (zend_binary_strcmp(ZSTR_VAL(text), ZSTR_LEN(text), *known, strlen(*known)) == 0) {
			zend_string_release(text);
			return NULL;
		}
	}
	return text;
}

static zend_string *unknown_word(zend_ast *ast, role role, const mcp_original *original) /* NOLINT(misc-no-recursion) */
{
	zval value;

	if (!ast || role == IGNORED) {
		return NULL;
	}
	if (ast->kind != ZEND_AST_CONST && mcp_tree_constant(ast, &value)) {
		return role == NAME && Z_TYPE(value) == IS_STRING ? unknown_name(Z_STR(value), original)
														  : unknown_literal(&value, original);
	}
	switch (ast->kind) {
		/* "global $x" and __DIR__ bring in outside values with no name or literal to check, so each is an edit. */
		case ZEND_AST_GLOBAL:
			return zend_strpprintf(0, "global");
		case ZEND_AST_MAGIC_CONST:
			return zend_ast_export("", ast, "");
		case ZEND_AST_CLASS:
			return zend_strpprintf(0, "class");
		default:
			return ast->kind != ZEND_AST_METHOD && mcp_tree_is_declaration(ast) ? zend_strpprintf(0, "function")
																				: mcp_unknown_word(ast, original);
	}
}

zend_string *mcp_unknown_word(zend_ast *ast, const mcp_original *original) /* NOLINT(misc-no-recursion) */
{
	mcp_children children = mcp_tree_children(ast);
	zend_string *word = NULL;

	for (uint32_t i = 0; !word && i < children.count; i++) {
		word = unknown_word(children.nodes[i], role_of_child(ast, i), original);
	}
	return word;
}
