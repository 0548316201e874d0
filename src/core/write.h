/* Changing envelopes. Each function starts a change. Every write but expire voids the claim on its key, and keeps the
 * key's shadow consistent. */

#ifndef MCP_WRITE_H
#define MCP_WRITE_H

#include "src/core/change.h"

typedef struct {
	mcp_verb verb;     /* MCP_SET, MCP_ADD, MCP_REPLACE or MCP_CAS */
	uint32_t flags;    /* compression, and the user's bits */
	zend_long timeout; /* up to MCP_MAX_TIMEOUT; negative: the key is to be gone */
	uint64_t cas;
} mcp_write_options;

/* Runs user code. add succeeds where there is no fresh value, replace where there is any. */
void mcp_write_value(mcp_change *change, zval *value, const mcp_write_options *options);

/* Stores a builder's result if the item still carries the claim, and as stale if expire() has marked that. Notes the
 * outcome in the claim. Runs user code. */
void mcp_write_built(mcp_change *change, mcp_claim *claim, zval *value, const mcp_packing *packing);

void mcp_write_delete(mcp_change *change);

/* MCP_MISS if there was no value. */
void mcp_write_expire(mcp_change *change);

#endif
