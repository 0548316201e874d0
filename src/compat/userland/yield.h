/* The memcache_*() functions and MemcachePool give way to a site's own, which it may have had before we had these. */
#ifndef MCP_YIELD_H
#define MCP_YIELD_H

#include "src/base/globals.h"

#include "zend_ast.h"

/* Only where we have declared them. */
void mcp_yield_startup(void);

/* Rewrites a file's declarations of those names, so that they do not clash. */
void mcp_yield_to_declarations(zend_ast *file);

/* Passes the call that is running on to the site's function of that name. False if it has none. */
bool mcp_yield_call(INTERNAL_FUNCTION_PARAMETERS);

/* Takes MemcachePool out of the table of classes, and puts it back for the next request. */
void mcp_yield_class(void);
void mcp_yield_end_request(void);

#endif
