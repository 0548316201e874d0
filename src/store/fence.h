/* For the keys whose missed writes found no place in the host's list. A server's CAS tokens only grow while it runs, so
 * the token of an item that is written when it is back, the fence, divides its items into older and newer. An older
 * item under such a key is removed when this host meets it. */

#ifndef MCP_FENCE_H
#define MCP_FENCE_H

#include "src/store/layer.h"

static inline bool mcp_has_fence(const mcp_server *server)
{
	const mcp_row *row = server->row;

	return mcp_word_get(&row->fence) || mcp_word_get(&row->overflows) != mcp_word_get(&row->fenced);
}

/* Runs the commands, as if the older items were not there. */
void mcp_fence_run(const mcp_layer *below, mcp_command *const *commands, size_t count);

#endif
