/* The commands, by key. A failure leaves its cause in the error of the key's route. None runs user code. */

#ifndef MCP_STORE_H
#define MCP_STORE_H

#include "src/pool/key.h"

/* The item is borrowed. */
mcp_status mcp_store_get(const mcp_key *key, bool with_cas, mcp_item *item);

/* Asks all the servers at once. Each item has its own status, and owns its data. */
void mcp_store_get_many(const mcp_key *const *keys, size_t count, bool with_cas, mcp_item *items);

/* For MCP_CAS the token is the item's. */
mcp_status mcp_store_put(const mcp_key *key, mcp_verb verb, const mcp_item *item, uint32_t ttl);

/* Stores item in place of seen, which was read with its token and may have been a miss. MCP_CONFLICT if the key has
 * changed since. A server without CAS cannot tell, and stores it anyway. */
mcp_status mcp_store_swap(const mcp_key *key, const mcp_item *seen, const mcp_item *item, uint32_t ttl);

/* Deletes the key on the same condition. */
mcp_status mcp_store_retire(const mcp_key *key, const mcp_item *seen);

mcp_status mcp_store_delete(const mcp_key *key);

/* The server's incr, or its decr for a negative step. A step past PHP_INT_MAX is taken back and refused. */
mcp_status mcp_store_count(const mcp_key *key, zend_long step, zend_long *count);

mcp_status mcp_store_flush(const mcp_route *route, uint32_t delay);

/* Stores a number as pecl/memcache does. */
mcp_status mcp_store_put_long(const mcp_key *key, mcp_verb verb, zend_long number, uint32_t ttl);

/* An expiry as callers give it, made safe to send. */
uint32_t mcp_store_ttl(zend_long expiry);

#endif
