/* Counters. The truth is the server's incr on a shadow item, "<key>_increment"; the envelope mirrors it, for get and
 * for old nodes. A shadow that cannot be reached does not fail a write to its key: the item is marked
 * MCP_FLAG_RESEED, and the next step starts the shadow again. */

#ifndef MCP_COUNTER_H
#define MCP_COUNTER_H

#include "src/lease/change.h"

/* Whether the value stands for an integer, so that a write of it must see to the shadow. */
bool mcp_counter_accepts(const zval *value, zend_long *count);

/* The key of the change's shadow. Its failures are told to nobody. */
mcp_key *mcp_counter_shadow(mcp_change *change);

/* Starts a change that ends with the new count, or with MCP_MISS for a missing key. */
void mcp_counter_step(mcp_change *change, zend_long step);

/* Goes on with a change whose item stands for a count: stores that, and starts the shadow again from there. */
void mcp_counter_set(mcp_change *change);

/* Goes on with an update whose command stores a count, and which has read the shadow too: removes that by cas, so that
 * it is left alone unless the write goes ahead. */
void mcp_counter_replace(mcp_change *change);

#endif
