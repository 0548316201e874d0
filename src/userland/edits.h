/* Recognising the userland classes in a syntax tree, and a site's own changes to them. */

#ifndef MCP_EDITS_H
#define MCP_EDITS_H

#include "src/base/globals.h"

/* Whether the declaration is of a class that has the name of one of ours. */
bool mcp_userland_is_class(const zend_ast_decl *declaration);

/* The first thing in such a class that the original does not have, or NULL. */
zend_string *mcp_userland_find_edit(const zend_ast_decl *class);

#endif
