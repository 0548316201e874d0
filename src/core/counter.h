/* Counters. An increment is the server's incr on a second item, the shadow, and is then mirrored into the key's
 * envelope.
 *
 * MC's shadow, "<key>_increment", holds the count, and get and old nodes read the mirror. A shadow that cannot be
 * reached does not fail a write to its key: the item is marked MCP_FLAG_RESEED, and the next increment starts it again.
 *
 * McProxy\Cache gives a counter a shadow only once it is contended, which promotes it. That shadow holds a position:
 * the count is the envelope's value, plus what the shadow has moved by since the envelope noted its position. */

#ifndef MCP_COUNTER_H
#define MCP_COUNTER_H

#include "src/core/change.h"

/* Refuses an increment that would overflow. */
mcp_status mcp_counter_check_delta(const mcp_key *key, zend_long count, zend_long delta);

/* Unpacks a value and leaves the envelope whole, so that it can be rewritten. Runs user code. */
mcp_status mcp_counter_unpack(zval *value, const mcp_envelope *envelope, const mcp_key *key);

/* Notes a position in a promoted counter's stamp, and gives the count there. */
zend_long mcp_counter_advance(mcp_stamp *stamp, zend_long value, int64_t position);

/* For a decision that has found a promoted counter, and has set the change's shadow and delta: takes the envelope over,
 * and goes on with the change, which ends with the new count. */
void mcp_counter_increment_promoted(mcp_change *change, mcp_envelope *seen, zend_long value);

/* The rest are for MC's counters. */

/* Whether the value stands for an integer, so that a write of it must see to the shadow. */
bool mcp_counter_accepts(const zval *value, zend_long *count);

/* Starts a change that ends with the new count, or with MCP_MISS for a missing key. */
void mcp_counter_increment(mcp_change *change, zend_long delta);

/* Goes on with a change whose item stands for a count: stores that, and starts the shadow again from there. */
void mcp_counter_set(mcp_change *change);

/* Goes on with an update whose command stores a count, and which has read the shadow too: removes that by cas, so that
 * it is left alone unless the write goes ahead. */
void mcp_counter_replace(mcp_change *change);

#endif
