/* Plain data that is kept, to be handed out many times. Plain data is scalars, strings and arrays of those.
 *
 * A frozen value lies outside the request's memory, as immutable arrays and interned strings, like a literal under
 * opcache. PHP counts no references to it, so it must outlast any request that has seen it. A script on the command
 * line has only one request, and so holds an ordinary value instead. */

#ifndef MCP_FROZEN_H
#define MCP_FROZEN_H

#include "src/base/globals.h"

/* Deeper values are not kept, so that walking one takes little stack. */
#define MCP_MOST_KEPT_DEPTH 64

typedef struct {
	zval value;
	void *memory; /* NULL unless the value is frozen */
	size_t size;  /* in bytes */
	unsigned depth;
	bool is_read_only;
} mcp_kept;

/* False if the value is not plain data, or would take more than limit bytes. */
bool mcp_keep(mcp_kept *kept, zval *value, size_t limit);
void mcp_kept_free(mcp_kept *kept);

#endif
