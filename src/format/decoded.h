/* A worker's decoded copies: the values of bytes that it keeps reading. A copy is found only by all of those bytes, so
 * it can never be outdated. Names serve only to place copies, and to tell which bytes are worth one. */

#ifndef MCP_DECODED_H
#define MCP_DECODED_H

#include "src/base/frozen.h"
#include "src/base/text.h"

/* Bytes as a server has sent them. */
typedef struct {
	zend_ulong place;  /* a hash of the key and the codec */
	const void *codec; /* with the flags, it decides what the bytes mean */
	uint32_t flags;
	mcp_text bytes;
} mcp_stored_bytes;

typedef struct {
	mcp_kept kept;
	size_t expanded_length; /* of the bytes without compression */
	bool is_template;
} mcp_decoded;

/* NULL if there is no copy. A frozen value lasts for the request, and the rest until the next call of any of these. */
const mcp_decoded *mcp_decoded_find(const mcp_stored_bytes *source);

/* Notes a read that found no copy, and says whether to make one. */
bool mcp_decoded_is_due(const mcp_stored_bytes *source);

/* Keeps a value or a template, if there is room. */
void mcp_decoded_add(const mcp_stored_bytes *source, zval *value, size_t expanded_length, bool is_template);

/* For bytes that can have no copy. They are tried again, ever more seldom. */
void mcp_decoded_refuse(const mcp_stored_bytes *source);

/* Only for the true end of a request, when none of its values can be used any more. */
void mcp_decoded_end_request(void);
void mcp_decoded_shutdown(zend_mcproxy_globals *globals);

#endif
