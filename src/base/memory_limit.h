/* How much memory one item may take. Past memory_limit lies a fatal error, where an item that is too large should be a
 * miss. Some builds of PHP put that error off until we return, and end the whole worker if we go on to twice the limit.
 */

#ifndef MCP_MEMORY_LIMIT_H
#define MCP_MEMORY_LIMIT_H

#include "src/base/globals.h"

#include "php_globals.h"

/* Until the limit has been passed, an item may take this much however little is left. */
#define MCP_LEAST_ROOM ((size_t) 256 << 10)

/* An item up to this size is accepted without looking at the memory in use. */
#define MCP_TRIFLING_SIZE 1024

/* Half of what the limit leaves, since bytes are copied once more and PHP rounds an array up to twice its size. */
static inline size_t mcp_memory_room(void)
{
	size_t used = zend_memory_usage(true);

	if (PG(memory_limit) < 0) {
		return SIZE_MAX;
	}
	return used > (size_t) PG(memory_limit) ? 0 : MAX(((size_t) PG(memory_limit) - used) / 2, MCP_LEAST_ROOM);
}

static inline bool mcp_has_room(size_t size)
{
	return size <= MCP_TRIFLING_SIZE || size <= mcp_memory_room();
}

#endif
