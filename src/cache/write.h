/* Changing envelopes: every write voids the lease, and keeps the key's shadow counter in step. */

#ifndef MCP_WRITE_H
#define MCP_WRITE_H

#include "src/cache/lease.h"

typedef struct {
	mcp_verb verb;     /* MCP_SET, MCP_ADD, MCP_REPLACE or MCP_CAS */
	uint32_t flags;    /* compression, and the user's bits */
	zend_long timeout; /* up to MCP_MAX_TIMEOUT; negative: the key is to be gone */
	uint64_t cas;
} mcp_write_options;

/* Runs user code. add succeeds where there is no fresh value, replace where there is any. */
mcp_status mcp_write(const mcp_key *key, zval *value, const mcp_write_options *options);

/* Stores a builder's result if the item still carries its claim, and as stale if expire() has marked that. Runs user
 * code. */
mcp_status mcp_write_built(const mcp_key *key, zval *value, const mcp_stamp *stamp, const mcp_fence *fence);

/* How a claim ends with a write that gave this status. */
static inline mcp_ending mcp_ending_of(mcp_status status)
{
	if (mcp_is_refusal(status)) {
		return MCP_NOT_STORABLE;
	}
	return mcp_failed(status) ? MCP_NOT_BUILT : MCP_SETTLED;
}

mcp_status mcp_write_delete(const mcp_key *key);

/* MCP_MISS if there was no value. */
mcp_status mcp_write_expire(const mcp_key *key);

#endif
