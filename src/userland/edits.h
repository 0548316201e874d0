/* Recognising a site's own changes to a userland class. */

#ifndef MCP_EDITS_H
#define MCP_EDITS_H

#include "src/userland/originals.h"

/* A clause that describes the first way in which the class differs from the original, or NULL. */
zend_string *mcp_userland_find_edit(const zend_ast_decl *class, const mcp_original *original);

#endif
