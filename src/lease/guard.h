/* Guarding a miss: one caller gets it, and the others wait until the key is there. An item that has no stamp has no
 * room for a claim, so that is made on a second item beside it, by the same rules as any other. Nothing is ever stored
 * in that one, and whoever fills the key removes it. */

#ifndef MCP_GUARD_H
#define MCP_GUARD_H

#include "src/lease/lookup.h"

typedef struct {
	const mcp_key *key;
	bool is_found;
} mcp_miss;

/* Reads the keys again for the caller, and marks those that are there now. */
typedef void (*mcp_look)(mcp_miss *misses, size_t count, void *context);

static inline bool mcp_guard_is_on(const mcp_settings *settings)
{
	return UNEXPECTED(settings->guard_misses.threshold > 0) && mcp_host();
}

/* mcproxy.guard_misses, for the misses of one call. It changes their order. */
void mcp_guard(mcp_miss *misses, size_t count, mcp_look look, void *context);

/* The same for the lookups of a plain get that has ended. Runs user code. */
void mcp_guard_lookups(mcp_policy *policy, mcp_lookup *lookups, size_t count);

/* For a caller that is sure to build the key, unless the look finds it. It must then call the next function. */
void mcp_guard_build(const mcp_key *key, mcp_look look, void *context);

/* Lets the waiters in. status is MCP_OK if the key has been filled, MCP_MISS if the caller has no value for it, and
 * otherwise why it could not be. */
void mcp_guard_end(const mcp_key *key, mcp_status status);

#endif
