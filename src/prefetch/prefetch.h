/* mcproxy.prefetch: a read that goes to a server brings along the keys that usually follow it. It lies in the path of
 * every command, whichever class makes it. */

#ifndef MCP_PREFETCH_H
#define MCP_PREFETCH_H

#include "src/host/host.h"
#include "src/prefetch/replies.h"

static inline bool mcp_prefetch_concerns(const mcp_key *key)
{
	return mcp_key_settings(key)->prefetch > 0 || MCP_G(trail);
}

/* Answers the reads that it can: from earlier guesses, or at their servers along with new ones. Those are taken off
 * the list. Returns how many commands are left to be run. */
size_t mcp_prefetch_run(mcp_command **commands, size_t count);

/* For every command once it has its result. */
void mcp_prefetch_note(mcp_command *const *commands, size_t count);

/* Learns from the request's reads, and drops what it has fetched ahead. */
void mcp_prefetch_end_request(void);

#endif
