/* Taking leases, and seeing to it that those this process holds are given up. */

#ifndef MCP_LEASE_H
#define MCP_LEASE_H

#include "src/cache/entry.h"

/* mcp_decide(), in the light of what this process holds. */
mcp_action mcp_lease_decide(const mcp_stamp *stamp, const mcp_key *key, const mcp_reader *reader, double now);

/* MCP_OK for the winner, MCP_CONFLICT for the others. The reader's address stands for the call that makes the claim. */
mcp_status mcp_lease_claim(mcp_entry *entry, const mcp_key *key, const mcp_reader *reader, double now);

/* The token of the claim that a builder in this process has on the key, or 0. */
double mcp_lease_token(const mcp_key *key);

/* False where waiting could close a circle of processes that wait for each other. A builder's own claims do not count,
 * since it is done with them before it waits. for_refresh: it would wait for a key that has a value. */
bool mcp_lease_may_wait(const mcp_reader *reader, bool for_refresh);

/* Ends a builder's claim. Unless that is settled, by a store or by being overtaken, its waiters are let in. */
void mcp_lease_finish(const mcp_key *key, bool settled);

/* The same for a claim that a plain get made, if there is one, after a write to the key. */
void mcp_lease_finish_get(const mcp_key *key, bool settled);

/* For the end of a request, orderly or not. */
void mcp_lease_release_all(void);

#endif
