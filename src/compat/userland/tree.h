/* Questions about PHP's syntax tree. A node may be NULL. */

#ifndef MCP_TREE_H
#define MCP_TREE_H

#include "src/base/globals.h"

#include "zend_ast.h"

/* The children of a class are its parent, interfaces and body; those of a function its parameters, uses and body. */
enum {
	MCP_PARENT = 0,
	MCP_PARAMETERS = 0,
	MCP_INTERFACES = 1,
	MCP_BODY = 2,
};

typedef struct {
	zend_ast **nodes;
	uint32_t count;
} mcp_children;

typedef bool (*mcp_node_test)(zend_ast *ast, const void *context);

bool mcp_tree_is_declaration(const zend_ast *ast);
mcp_children mcp_tree_children(zend_ast *ast);

/* How many nodes pass the test, at or below this one. */
uint32_t mcp_tree_count(zend_ast *ast, mcp_node_test test, const void *context);

/* The name of a plain variable, or NULL. */
zend_string *mcp_tree_variable(zend_ast *ast);

/* Evaluates a literal, null, true, false, or +, - and * on integers. The value is borrowed. False for anything else. */
bool mcp_tree_constant(zend_ast *ast, zval *value);

/* Moves a statement up its list, as far as the nearest declare or use. */
void mcp_tree_hoist(zend_ast **statements, uint32_t position);

#endif
