/* From a value's stored bytes to the value, by a decoded copy where this worker has one. */

#ifndef MCP_DECODE_H
#define MCP_DECODE_H

#include "src/base/item.h"
#include "src/base/serializer.h"
#include "src/net/command.h"

/* How a format keeps one kind of value. The result must depend on the bytes and the flags alone. */
typedef struct {
	/* Refuses bytes that are too many, and replaces them if they are compressed. */
	mcp_status (*expand)(mcp_item *bytes, const mcp_key *key);
	/* One of the next two, or the format's own. It gets bytes that have an owner, and may run user code. */
	mcp_status (*parse)(zval *value, const mcp_item *bytes, const mcp_key *key);
} mcp_codec;

/* The bytes as they are, which must be all that their owner holds. */
mcp_status mcp_parse_string(zval *value, const mcp_item *bytes, const mcp_key *key);

/* PHP's format, as a stream of its own or as the first element of an array. */
mcp_status mcp_parse_serialized(zval *value, const mcp_item *bytes, const mcp_key *key);
mcp_status mcp_parse_element(zval *value, const mcp_item *bytes, const mcp_key *key);

/* Decodes length bytes of the item, from offset. A failure leaves its cause in the key's error. Runs user code. */
mcp_status mcp_decode(
	zval *value, mcp_item *item, size_t offset, size_t length, const mcp_codec *codec, const mcp_key *key);

#endif
