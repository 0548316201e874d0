/* mcproxy.prefetch: a read that goes to the servers brings along the keys that usually follow it. Their replies serve
 * only while the process does nothing but compute: once it has waited for anything, the world may have moved. */
#ifndef MCP_PREFETCH_H
#define MCP_PREFETCH_H

#include "src/store/command.h"

static inline bool mcp_prefetch_concerns(const mcp_key *key)
{
	return mcp_key_settings(key)->prefetch > 0 || MCP_G(ahead);
}

/* Answers the reads if it can: from earlier guesses, or at their servers along with new ones. Returns how many
 * commands are left to be run. */
size_t mcp_prefetch_run(mcp_command **commands, size_t count);

/* For a list of which some were left, once those have their results. */
void mcp_prefetch_note_exchange(mcp_command *const *commands, size_t count);

void mcp_prefetch_forget(const mcp_key *key);
void mcp_prefetch_drop(void);

/* Learns from the request's reads, and drops what it has fetched ahead. */
void mcp_prefetch_end_request(void);

#endif
