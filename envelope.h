/* The envelope: a value and its stamp, as the serialized array that the userland class stores. No I/O.
 * docs/format.md describes the bytes. */

#ifndef MCP_ENVELOPE_H
#define MCP_ENVELOPE_H

#include "src/format/format.h"

/* Serializes a value under a stamp. NULL if that threw, or else if the value is too deep to be read back. */
zend_string *mcp_envelope_seal(zval *value, const mcp_stamp *stamp);

/* The envelope under another stamp, or a placeholder if that stamp has no value. Unknown fields stay, unless a value
 * goes that they belonged to. If count is not NULL, it takes the value's place. Runs no user code. */
zend_string *mcp_envelope_restamp(const mcp_envelope *envelope, const mcp_stamp *stamp, const zend_long *count);

/* Reads the stamp off an item laid out as we and the userland class write it, without looking into the value or
 * allocating. False for anything else. */
bool mcp_envelope_parse(mcp_envelope *envelope);

/* For an item that mcp_envelope_parse() declines: an envelope laid out another way is written anew. Runs user code. */
mcp_status mcp_envelope_normalize(mcp_envelope *envelope, mcp_error *error);

/* Takes the value out. Runs user code. */
mcp_status mcp_envelope_value(zval *value, mcp_envelope *envelope, const mcp_key *key);

#endif
