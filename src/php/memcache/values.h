/* Memcache's get and set, for memcachedb to build on. */

#ifndef MCP_MEMCACHE_VALUES_H
#define MCP_MEMCACHE_VALUES_H

#include "src/compat/memcachedb/indexed.h"
#include "src/php/call.h"

/* flags and cas are references, or NULL. */
void mcp_memcache_get(zval *result, const mcp_call *call, zval *keys, zval *flags, zval *cas);

/* flags are the caller's, and take the place of those in options. */
bool mcp_memcache_put(const mcp_call *call, zval *keys, zval *value, zend_long flags, mcp_raw_options options);

#endif
