/* mcproxy.prefetch: a read that goes to the servers brings along the keys that usually follow it. Their replies serve
 * only while the process does nothing but compute: once it has waited for anything, the world may have moved. */
#ifndef MCP_PREFETCH_H
#define MCP_PREFETCH_H

#include "src/store/network.h"

static inline bool mcp_prefetch_is_on(const mcp_command *first)
{
	return first->key->route.settings->prefetch > 0 || MCP_G(ahead);
}

/* Answers the commands from replies that were fetched ahead, or sends them to the network with guesses. */
void mcp_prefetch_run(mcp_command *const *commands, size_t count);

/* For a key whose value has come from elsewhere, and may be newer than its reply. */
void mcp_prefetch_forget(const mcp_key *key);

/* Learns from the request's reads, and drops what it has fetched ahead. */
void mcp_prefetch_end_request(void);

#endif
