/* PHP values as items, in pecl/memcache's formats. No I/O. */

#ifndef MCP_VALUE_H
#define MCP_VALUE_H

#include "src/format/key.h"

/* Releases an item that is past mcproxy.max_value_size, and says so. */
mcp_status mcp_value_refuse(mcp_item *item, const mcp_key *key);

/* Gets the item ready to send: refuses one past mcproxy.max_value_size, and compresses it if its flag or the pool's
 * threshold says so. The item is released on failure. */
mcp_status mcp_value_finish(mcp_item *item, const mcp_key *key);

/* Why a value could not be serialized: MCP_THROWN, or else MCP_TOO_LARGE for its depth. */
mcp_status mcp_value_unserializable(const mcp_key *key);

/* Makes an item of value, not finished yet. Runs user code. */
mcp_status mcp_value_encode(mcp_item *item, const mcp_key *key, zval *value, uint32_t flags);

/* The reverse, for an item that was read. Runs user code. */
mcp_status mcp_value_decode(zval *value, mcp_item *item, const mcp_key *key);

/* Whether an item is a count, as the server's incr leaves one. */
bool mcp_value_long(const mcp_item *item, zend_long *number);

/* Puts the key's name before the cause of an unreadable item. Returns status. */
mcp_status mcp_value_blame(const mcp_key *key, mcp_status status);

#endif
