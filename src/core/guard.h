/* Guarding a miss: one caller gets it, and the others wait until the key is there. Callers at one site of one host
 * agree by a notice. For other sites and hosts, a slow key also gets a claim, which is made on a second item beside it
 * by the same rules as any other claim. Nothing is ever stored in that item, and whoever fills the key removes it. */

#ifndef MCP_GUARD_H
#define MCP_GUARD_H

#include "src/core/lookup.h"

static inline bool mcp_guard_is_on(const mcp_settings *settings)
{
	return settings->guard_misses.threshold > 0 && mcp_host();
}

void mcp_guard_lookups(mcp_policy *policy, mcp_lookup *lookups, size_t count);

/* mcproxy.guard_misses, for the lookups of a plain get that has ended. Runs user code. */
static zend_always_inline void mcp_guard_misses(mcp_policy *policy, mcp_lookup *lookups, size_t count)
{
	if (count && mcp_guard_is_on(lookups->key.route.settings)) {
		mcp_guard_lookups(policy, lookups, count);
	}
}

/* For a caller that is sure to build a missed key, unless that comes meanwhile. It must then call the next function. */
void mcp_guard_build(mcp_policy *policy, mcp_lookup *lookup);

/* Lets the waiters in. status is MCP_OK if the key has been filled, MCP_MISS if the caller has no value for it, and
 * otherwise why it could not be. */
void mcp_guard_end(const mcp_key *key, mcp_status status);

/* Gives up all notices and leases, since nobody is to wait for what is stored after the response. */
void mcp_guard_end_response(void);

#endif
