/* Taking leases, and seeing to it that those this process holds are given up. */

#ifndef MCP_LEASE_H
#define MCP_LEASE_H

#include "src/cache/entry.h"

/* What a builder needs to store its result. */
typedef struct {
	double token;       /* the item's token while nothing has overtaken the build */
	double first_token; /* the item's outdated token once expire() has */
	double start;       /* Unix time */
} mcp_fence;

/* How a claim ends. */
typedef enum {
	MCP_SETTLED,     /* by a store, or by being overtaken */
	MCP_NOT_BUILT,   /* with nothing to store */
	MCP_NOT_STORABLE /* with a value that was refused, as the next builder's would be */
} mcp_ending;

/* mcp_decide(), in the light of what this process holds. */
mcp_action mcp_lease_decide(
	const mcp_stamp *stamp, const mcp_key *key, const mcp_reader *reader, mcp_watch *watch, double now);

/* MCP_OK for the winner, MCP_CONFLICT for the others. The reader's address stands for the call that makes the claim. */
mcp_status mcp_lease_claim(mcp_entry *entry, const mcp_key *key, const mcp_reader *reader, double now);

/* Shares the claim on a failing key, which takes no command. */
void mcp_lease_join(const mcp_stamp *stamp, const mcp_key *key, const mcp_reader *reader, double now);

/* Whether a builder in this process, or else a get that waits, has a claim on the key. */
bool mcp_lease_fence(const mcp_key *key, bool by_get, mcp_fence *fence);

/* False where waiting could close a circle of processes that wait for each other. A builder's own claims do not count,
 * since it is done with them before it waits. for_refresh: it would wait for a key that has a value. */
bool mcp_lease_may_wait(const mcp_reader *reader, bool for_refresh);

/* Ends a builder's claim. Unless that is settled, the failure is counted and its waiters are let in. */
void mcp_lease_finish(const mcp_key *key, mcp_ending ending);

/* The same for a claim that a plain get made, if there is one, after a write to the key. */
void mcp_lease_finish_get(const mcp_key *key, mcp_ending ending);

/* For the end of a request, orderly or not. */
void mcp_lease_release_all(void);

#endif
