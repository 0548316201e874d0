/* Reading a contended counter of McProxy\Cache. Its shadow is a second item, which the server increments. The value
 * notes where the shadow stood when it was written, so the count is the value plus how far the shadow has moved. */
#ifndef MCP_SHADOW_H
#define MCP_SHADOW_H

#include "src/format/format.h"
#include "src/store/store.h"

/* A shadow cannot go below 0, so it starts in the middle of what a stamp can note. */
#define MCP_SHADOW_START (INT64_C(1) << 52)
#define MCP_SHADOW_REACH (INT64_C(1) << 50)

mcp_key mcp_shadow_key(const mcp_key *key);

/* 0 unless the item is a shadow that is within its range. */
int64_t mcp_shadow_position(const mcp_item *shadow);

/* The count as the value has it. Fails if that is no integer. */
mcp_status mcp_count_read(const mcp_key *key, const mcp_envelope *seen, zend_long *count);

/* Brings the counts among the values that have been read up to date with their shadows. */
void mcp_shadows_apply(mcp_command *const *commands, size_t count);

#endif
