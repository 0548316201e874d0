/* PHP's serializer, made safe to call from inside other serialization and on bytes that may be damaged.
 * Both directions run user code. */

#ifndef MCP_SERIALIZER_H
#define MCP_SERIALIZER_H

#include "src/base/status.h"

#include "zend_smart_str.h"

/* Back-references count values from the start of the stream, so the first element of an array, handled without
 * that array, has to count from two. */
typedef enum {
	MCP_WHOLE_STREAM,
	MCP_FIRST_ELEMENT,
} mcp_position;

/* Appends to out. MCP_OK or MCP_THROWN. */
mcp_status mcp_serialize(smart_str *out, zval *value, mcp_position position);

/* As mcp_serialize(), but gives MCP_TOO_LARGE, with no message, if unserialize_max_depth would keep the value from
 * being read. */
mcp_status mcp_serialize_readable(smart_str *out, zval *value, mcp_position position);

/* MCP_OK, MCP_DAMAGED, MCP_NO_ROOM or MCP_THROWN; value is set only by the first. The bytes must lie in a
 * NUL-terminated buffer that user code cannot take away. */
mcp_status mcp_unserialize_among(zval *value, const char *data, size_t length, mcp_position position,
	const mcp_settings *settings, mcp_error *error);

/* As mcp_unserialize_among(), with the classes of mcproxy.allowed_classes. */
static inline mcp_status mcp_unserialize(
	zval *value, const char *data, size_t length, mcp_position position, mcp_error *error)
{
	return mcp_unserialize_among(value, data, length, position, &MCP_G(settings), error);
}

/* Loads the allowed classes that the bytes name. MCP_DAMAGED if one of them is gone, or MCP_THROWN. */
mcp_status mcp_require_classes(const char *data, size_t length, const mcp_settings *settings, mcp_error *error);

/* A template for bytes that have just been unserialized. False if none can stand for them. Runs no user code. */
bool mcp_template_of_bytes(zval *template, const char *data, size_t length);

/* As mcp_unserialize_among() for a template's bytes, or else MCP_MISS. */
mcp_status mcp_unserialize_template(zval *value, const zval *template, const mcp_settings *settings, mcp_error *error);

/* Whether allowed_classes leaves no class out. */
bool mcp_serializer_allows_all(const mcp_settings *settings);

/* Whether unserialize_max_depth admits this many levels. */
bool mcp_serializer_allows_depth(unsigned depth);

/* Drops what was derived from mcproxy.allowed_classes. */
void mcp_serializer_reset(void);

#endif
