/* Counters. The truth is the server's incr on a shadow item, "<key>_increment"; the envelope mirrors it, for get and
 * for old nodes. A shadow that cannot be reached does not fail a write to its key: the item is marked
 * MCP_FLAG_RESEED, and the next step starts the shadow again. */

#ifndef MCP_COUNTER_H
#define MCP_COUNTER_H

#include "src/cache/entry.h"

/* Whether the value stands for an integer, so that a write of it must see to the shadow. */
bool mcp_counter_accepts(const zval *value, zend_long *count);

/* MCP_MISS for a missing key. */
mcp_status mcp_counter_step(const mcp_key *key, zend_long step, zend_long *count);

/* Stores an envelope whose value stands for count, and starts the shadow again from there. */
mcp_status mcp_counter_set(const mcp_key *key, const mcp_item *item, uint32_t ttl, zend_long count, bool is_integer);

void mcp_counter_delete(const mcp_key *key);

/* For conditional writes, which must leave the count alone unless they go ahead. retire deletes the shadow that peek
 * saw, if any, and gives MCP_CONFLICT if it has changed since. */
void mcp_counter_peek(const mcp_key *key, mcp_item *shadow);
mcp_status mcp_counter_retire(const mcp_key *key, const mcp_item *shadow);

#endif
