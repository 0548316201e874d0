/* Letting a site's own declarations go first. The memcache_*() functions and MemcachePool give way to them. MC,
 * Memcache_Proxy and memcachedb take their names only once the site has had its turn to declare them. */
#ifndef MCP_YIELD_H
#define MCP_YIELD_H

#include "src/compat/userland/originals.h"

#define MCP_POOL_CLASS "MemcachePool"

/* Calls are compiled against our memcache_*() functions, which therefore stay. The site's get this before their names.
 */
#define MCP_OWN_PREFIX "mcproxy_own_"

/* Passes the call that is running on to the site's function of that name. False if it has none. */
bool mcp_yield_call(INTERNAL_FUNCTION_PARAMETERS);

/* Whether MemcachePool is ours, and not pecl/memcache's or left out. */
bool mcp_yield_has_pool(void);

/* Frees the name MemcachePool for the rest of the request. */
void mcp_yield_class(void);

/* The function that stands in for a dropped declaration: (string $class, ?string $refusal, bool $needsProxy). */
#define MCP_REPLACE_FUNCTION "McProxy\\replace_class"

/* After the classes are registered. */
void mcp_yield_hook_install(void);
void mcp_yield_hook_remove(void);
void mcp_yield_begin_request(void);

/* Gives our class its name for the rest of the request. NULL if a class of the site's has that name. */
zend_class_entry *mcp_yield_reveal(const mcp_original *original);

#endif
