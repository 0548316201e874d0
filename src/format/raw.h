/* pecl/memcache's format, which has no stamps, and what the others take from it. */

#ifndef MCP_VALUE_H
#define MCP_VALUE_H

#include "src/format/decode.h"
#include "src/format/key.h"

/* Releases an item that is past mcproxy.max_value_size, and says so. */
mcp_status mcp_value_refuse(mcp_item *item, const mcp_key *key);

/* Gets the item ready to send: refuses one past mcproxy.max_value_size, and compresses it if its flag or the pool's
 * threshold says so. The item is released on failure. */
mcp_status mcp_value_finish(mcp_item *item, const mcp_key *key);

/* Why a value could not be serialized: MCP_THROWN, or else MCP_TOO_LARGE for its depth. */
mcp_status mcp_value_unserializable(const mcp_key *key);

/* What a codec expands with, for bytes that MCP_FLAG_COMPRESSED may mark. */
mcp_status mcp_value_inflate(mcp_item *bytes, const mcp_key *key);
extern const mcp_codec mcp_codec_deflated_string;

/* Whether an item is a count, as the server's incr leaves one. */
bool mcp_value_long(const mcp_item *item, zend_long *number);

/* These ignore text after the number, which append() can put there. words spell infinity, its negative and NaN. */
bool mcp_decode_long(const mcp_item *item, zend_long *number);
bool mcp_decode_double(const mcp_item *item, const char *const *words, double *number);

#endif
