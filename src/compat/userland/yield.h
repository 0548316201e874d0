/* Letting a site's own declarations go first. The memcache_*() functions and MemcachePool give way to them. MC,
 * Memcache_Proxy and memcachedb take their names only once the site has had its turn to declare them. */
#ifndef MCP_YIELD_H
#define MCP_YIELD_H

#include "src/compat/userland/originals.h"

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

/* The function that stands in for a dropped declaration: (string $class, ?string $refusal, bool $needsProxy). */
#define MCP_REPLACE_FUNCTION "McProxy\\replace_class"

/* After the classes are registered. */
void mcp_yield_hook_install(void);
void mcp_yield_hook_remove(void);
void mcp_yield_begin_request(void);

/* Gives our class its name for the rest of the request. NULL if a class of the site's has that name. */
zend_class_entry *mcp_yield_reveal(const mcp_original *original);

#endif
