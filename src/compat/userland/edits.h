/* Recognising a site's own changes to a userland class. */
#ifndef MCP_EDITS_H
#define MCP_EDITS_H

#include "src/compat/userland/originals.h"
#include "src/compat/userland/tree.h"

/* A clause that describes the first way in which the class differs from the original, or NULL. */
zend_string *mcp_userland_find_edit(const zend_ast_decl *class, const mcp_original *original);

/* Whether the class only shares its name with the original: an MC that has no use for Memcache_Proxy. */
bool mcp_userland_is_unrelated(const zend_ast_decl *class, const mcp_original *original);

#endif
