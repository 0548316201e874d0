#include "src/compat/userland/tree.h"
#include "src/base/text.h"

/* Fresh from the parser, the only special nodes are literals and declarations. */
bool mcp_tree_is_declaration(const zend_ast *ast)
{
	return ast && ast->kind != ZEND_AST_ZVAL && ((ast->kind >> ZEND_AST_SPECIAL_SHIFT) & 1);
}

mcp_children mcp_tree_children(zend_ast *ast)
{
	if (!ast || ast->kind == ZEND_AST_ZVAL) {
		return (mcp_children){0};
	}
	if (mcp_tree_is_declaration(ast)) {
		return (mcp_children){((zend_ast_decl *) ast)->child, MCP_BODY + 1};
	}
	return zend_ast_is_list(ast) ? (mcp_children){zend_ast_get_list(ast)->child, zend_ast_get_list(ast)->children}
								 : (mcp_children){ast->child, zend_ast_get_num_children(ast)};
}

uint32_t mcp_tree_count(zend_ast *ast, mcp_node_test test, const void *context) /* NOLINT(misc-no-recursion) */
{
	mcp_children children = mcp_tree_children(ast);
	uint32_t count = ast && test(ast, context);

	for (uint32_t i = 0; i < children.count; i++) {
		count += mcp_tree_count(children.nodes[i], test, context);
	}
	return count;
}

zend_string *mcp_tree_variable(zend_ast *ast)
{
	bool is_plain = ast && ast->kind == ZEND_AST_VAR && ast->child[0]->kind == ZEND_AST_ZVAL
		&& Z_TYPE_P(zend_ast_get_zval(ast->child[0])) == IS_STRING;

	return is_plain ? zend_ast_get_str(ast->child[0]) : NULL;
}

static bool evaluate_keyword(const zend_string *name, zval *value)
{
	int position = mcp_text_find(mcp_text_of(name), (const char *const[]){"null", "false", "true", NULL});

	if (position > 0) {
		ZVAL_BOOL(value, position == 2);
	} else {
		ZVAL_NULL(value);
	}
	return position >= 0;
}

bool mcp_tree_constant(zend_ast *ast, zval *value) /* NOLINT(misc-no-recursion) */
{
	zval left;
	zval right;

	switch (ast ? ast->kind : ZEND_AST_STMT_LIST) {
		case ZEND_AST_ZVAL:
			ZVAL_COPY_VALUE(value, zend_ast_get_zval(ast));
			return true;
		case ZEND_AST_CONST:
			return evaluate_keyword(zend_ast_get_str(ast->child[0]), value);
		case ZEND_AST_BINARY_OP:
			return (ast->attr == ZEND_ADD || ast->attr == ZEND_SUB || ast->attr == ZEND_MUL)
				&& mcp_tree_constant(ast->child[1], &right) && Z_TYPE(right) == IS_LONG
				&& mcp_tree_constant(ast->child[0], &left) && Z_TYPE(left) == IS_LONG
				&& get_binary_op(ast->attr)(value, &left, &right) == SUCCESS;
		default:
			return false;
	}
}

static bool opens_file(const zend_ast *statement)
{
	return statement
		&& (statement->kind == ZEND_AST_DECLARE || statement->kind == ZEND_AST_USE
			|| statement->kind == ZEND_AST_GROUP_USE);
}

void mcp_tree_hoist(zend_ast **statements, uint32_t position)
{
	zend_ast *moved = statements[position];

	for (; position && !opens_file(statements[position - 1]); position--) {
		statements[position] = statements[position - 1];
	}
	statements[position] = moved;
}
