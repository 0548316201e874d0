/* Keeps an item from coming back, where the host does not know which keys have changed: after a key has been on another
 * server, and after more missed writes than the host can list.
 *
 * A server's CAS tokens only grow while it runs, so the token of an item that is written now, a fence, divides its
 * items into older and newer. An older item under such a key is removed when it is met. */

#ifndef MCP_FENCE_H
#define MCP_FENCE_H

#include "src/store/network.h"

static inline bool mcp_may_be_fenced(const mcp_route *route)
{
	return route->moved_at != 0 || (route->server && mcp_word_get(&route->server->row->overflowed_at));
}

/* Runs the commands, as if the older items were not there. */
void mcp_fence_run(mcp_command *const *commands, size_t count);

#endif
