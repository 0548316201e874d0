#include "src/format/memcached.h"

/* The defaults of pecl/memcache and of php-memcached, in seconds. */
#define MEMCACHE_TIMEOUT 1.0
#define MEMCACHED_TIMEOUT 5.0
#define MEMCACHED_CONNECT_TIMEOUT 4.0

/* These are safe only for items that the program can make again. */
#define CACHE_FEATURES (MCP_PREFETCHES | MCP_GUARDS | MCP_USES_HOST | MCP_FENCES)

const mcp_class mcp_class_proxy = {
	.format = &mcp_format_userland,
	.timeout = MEMCACHE_TIMEOUT,
	.digests_names = true,
	.compresses_on_1 = true,
	.features = CACHE_FEATURES | MCP_SHADOWS_COUNTS,
};

const mcp_class mcp_class_memcache = {
	.format = &mcp_format_memcache,
	.timeout = MEMCACHE_TIMEOUT,
	.is_direct = true,
	.features = CACHE_FEATURES | MCP_FAILS_OVER,
};

/* MemcacheDB's items may be the only copy of their data, so it has none of the features. */
const mcp_class mcp_class_memcachedb = {
	.format = &mcp_format_pecl,
	.timeout = MEMCACHE_TIMEOUT,
	.compresses_on_1 = true,
};

const mcp_class mcp_class_memcached = {
	.format = &mcp_format_memcached,
	.timeout = MEMCACHED_TIMEOUT,
	.connect_timeout = MEMCACHED_CONNECT_TIMEOUT,
	.is_direct = true,
	.features = CACHE_FEATURES,
};

const mcp_class mcp_class_cache = {
	.format = &mcp_format_compact,
	.timeout = MEMCACHED_TIMEOUT,
	.connect_timeout = MEMCACHED_CONNECT_TIMEOUT,
	.is_direct = true,
	.features = CACHE_FEATURES,
};
