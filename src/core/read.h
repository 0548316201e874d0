/* get, getMulti, remember and rememberMulti: look the keys up, build what falls to us, and wait for the rest. */

#ifndef MCP_READ_H
#define MCP_READ_H

#include "src/base/platform.h"
#include "src/core/build.h"

/* By the current settings. */
static inline mcp_policy mcp_policy_of_get(void)
{
	const mcp_settings *settings = &MCP_G(settings);

	return (mcp_policy){
		.lease = settings->lease, .wait = settings->wait, .hedge = settings->hedge, .stretches = true, .max_stale = -1};
}

static inline mcp_policy mcp_policy_of_raw_get(bool wants_token)
{
	return (mcp_policy){.max_stale = -1, .wants_token = wants_token};
}

static inline mcp_policy mcp_policy_of_remember(const mcp_settings *settings)
{
	return (mcp_policy){.lease = settings->lease,
		.wait = settings->wait,
		.hedge = settings->hedge,
		.stretches = true,
		.max_stale = -1,
		.waits = true,
		.builds = true};
}

/* Leaves no lookup pending, unless user code throws. builder is NULL for a plain get. */
void mcp_read(mcp_policy *policy, mcp_builder *builder, mcp_lookup *lookups, size_t count);

/* Sleeps before the next poll, which is to take poll_time. Runs signal handlers. */
void mcp_pause(unsigned round, double poll_time, double deadline);

#endif
