/* The envelope: a value and its stamp, as the serialized array that the userland class stores. No I/O.
 * docs/format.md describes the bytes. */

#ifndef MCP_ENVELOPE_H
#define MCP_ENVELOPE_H

#include "src/base/stamp.h"
#include "src/base/status.h"

/* Where the serialized value lies in the bytes. Offsets, so that the bytes may move. */
typedef struct {
	mcp_stamp stamp;
	size_t payload_offset;
	size_t payload_length; /* 0 in a placeholder */
	/* Fields that this release does not know, as keys and values. They lie just before the closing brace. */
	size_t unknown_offset;
	uint32_t unknown_length;
	uint32_t unknown_count;
} mcp_envelope;

/* Serializes a value under a stamp. NULL if that threw. */
zend_string *mcp_envelope_seal(zval *value, const mcp_stamp *stamp);

/* The envelope in data under another stamp, or a placeholder if that stamp has no value. Unknown fields stay, unless
 * a value goes that they belonged to. If count is not NULL, it takes the value's place. Runs no user code. */
zend_string *mcp_envelope_restamp(
	const mcp_envelope *envelope, const char *data, const mcp_stamp *stamp, const zend_long *count);

/* Reads the stamp off NUL-terminated bytes laid out as we and the userland class write them, without looking into
 * the value or allocating. False for anything else. */
bool mcp_envelope_parse(mcp_envelope *envelope, const char *data, size_t length);

/* For bytes that the above declines: an envelope laid out another way is written anew, as normal, which envelope then
 * describes. Runs user code. */
mcp_status mcp_envelope_normalize(
	mcp_envelope *envelope, zend_string **normal, const char *data, size_t length, mcp_error *error);

/* Takes out a value that is a string, with one copy and no user code. False for any other value. */
bool mcp_envelope_string(zval *value, const mcp_envelope *envelope, const char *data);

/* Takes out any value. Runs user code. */
mcp_status mcp_envelope_value(zval *value, const mcp_envelope *envelope, const char *data, mcp_error *error);

#endif
