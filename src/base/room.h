/* How much memory one read may take. */

#ifndef MCP_ROOM_H
#define MCP_ROOM_H

#include "src/base/globals.h"

#include "php_globals.h"

/* So little that it is not worth turning anything down for. */
#define MCP_LEAST_ROOM ((size_t) 256 << 10)

/* Half of what memory_limit leaves, since inflated bytes are copied once more and PHP rounds an array up to twice its
 * size. Past the limit lies a fatal error, where an item that is too large should be a miss. */
static inline size_t mcp_memory_room(void)
{
	size_t used = zend_memory_usage(true);

	if (PG(memory_limit) < 0) {
		return SIZE_MAX;
	}
	return MAX((size_t) PG(memory_limit) > used ? ((size_t) PG(memory_limit) - used) / 2 : 0, MCP_LEAST_ROOM);
}

#endif
