/* Reading and writing items that have no stamps, for Memcache and Memcached. Keys follow their pool's failover, the
 * host stands in for a server that is out, and misses are guarded, each if it is switched on. */

#ifndef MCP_PLAIN_H
#define MCP_PLAIN_H

#include "src/lease/change.h"

/* Fills in an item for each key, and may route a key anew. A lone item may be borrowed. Runs no user code, but for
 * signal handlers while it waits. */
void mcp_plain_get(mcp_key *keys, size_t count, mcp_read_mode mode, mcp_item *items);

/* The same for a caller that is sure to fill a miss. True if it is to do so, and then to call mcp_guard_end(). */
bool mcp_plain_get_to_fill(mcp_key *key, mcp_read_mode mode, mcp_item *item);

/* Starts a change with the command that it has. It ends with that command's result, and a step's count. */
void mcp_plain_send(mcp_change *change);

/* Starts one that writes the change's item, whose packing gave the status. */
void mcp_plain_write(mcp_change *change, mcp_status status, mcp_verb verb, zend_long expiry);

#endif
