/* The site's configured servers: mcproxy.servers, or else MEMCACHE_HOST and MEMCACHE_PORT. */

#ifndef MCP_DEFAULT_POOL_H
#define MCP_DEFAULT_POOL_H

#include "src/net/pool.h"

/* If the configuration is bad, none is added, and the pool's calls fail with the reason. */
void mcp_add_configured_servers(mcp_pool *pool);

/* From a list as in mcproxy.servers. Returns NULL, or what is wrong. */
zend_string *mcp_add_listed_servers(mcp_pool *pool, mcp_text list);

/* MC's pool, made at its first use in a request. */
mcp_pool *mcp_default_pool(void);

/* Makes the default pool read the configuration again at its next use. */
void mcp_default_pool_outdate(void);

void mcp_default_pool_free(void);

#endif
