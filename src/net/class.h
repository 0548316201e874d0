/* All that the layers below the methods need to know of a PHP class. The tables are in format/classes.c. */

#ifndef MCP_CLASS_H
#define MCP_CLASS_H

#include "src/base/globals.h"

/* What is done for a class's keys, where the settings allow it. Each route carries those of its pool. */
typedef enum {
	MCP_FAILS_OVER = 1 << 0,     /* a dead server's keys go where pecl/memcache puts them */
	MCP_PREFETCHES = 1 << 1,     /* a key may be read before it is asked for */
	MCP_GUARDS = 1 << 2,         /* the guard on misses: a miss may wait for another worker's value */
	MCP_USES_HOST = 1 << 3,      /* the host store stands in for a dead server */
	MCP_FENCES = 1 << 4,         /* an item that may have missed a write is taken for a miss */
	MCP_SHADOWS_COUNTS = 1 << 5, /* a count is kept in a second item too */
} mcp_feature;

typedef struct {
	const struct mcp_format *format; /* of the program's values */
	double timeout;                  /* where no setting gives one */
	double connect_timeout;          /* likewise; 0 if the timeout is for connecting too, as in pecl/memcache */
	bool is_direct;                  /* its transport, unless the settings name one */
	bool digests_names;   /* the tail of a long name is replaced by a digest, and not cut as pecl/memcache cuts it */
	bool compresses_on_1; /* its sites define MEMCACHE_COMPRESSED themselves, as 1, 2 or true */
	uint8_t features;     /* of mcp_feature */
} mcp_class;

/* MC has the table of Memcache_Proxy, and a session handler has that of the extension that it replaces. */
extern const mcp_class mcp_class_proxy, mcp_class_memcache, mcp_class_memcachedb, mcp_class_memcached, mcp_class_cache;

#endif
