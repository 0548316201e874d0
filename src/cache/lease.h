/* Taking leases, and seeing to it that those this process holds are given up. */

#ifndef MCP_LEASE_H
#define MCP_LEASE_H

#include "src/cache/entry.h"

/* MCP_OK for the winner, MCP_CONFLICT for the others. awaited: there is no value for this reader, so its like will
 * be waiting. */
mcp_status mcp_lease_claim(mcp_entry *entry, const mcp_key *key, const mcp_reader *reader, bool awaited, double now);

/* The token of this process's claim on the key, or 0. */
double mcp_lease_token(const mcp_key *key);

/* Whether others may be waiting for this process, in which case it must not wait for them. */
bool mcp_lease_is_awaited(void);

/* Ends a builder's claim. Unless that is settled, by a store or by being overtaken, its waiters are let in. */
void mcp_lease_finish(const mcp_key *key, bool settled);

/* The same for a claim that a plain get made, if there is one, after a write to the key. */
void mcp_lease_finish_get(const mcp_key *key, bool settled);

/* For the end of a request, orderly or not. */
void mcp_lease_release_all(void);

#endif
