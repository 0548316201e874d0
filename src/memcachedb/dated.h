/* Values without envelopes, for Memcache and memcachedb. Where index is not NULL the server expires nothing by
 * itself, and these keep the deadlines: a value past its own is as good as missing. */

#ifndef MCP_DATED_H
#define MCP_DATED_H

#include "src/memcachedb/index.h"

typedef struct {
	mcp_verb verb;
	uint32_t flags;
	zend_long expiry; /* seconds, or a Unix time; 0: never */
	uint64_t cas;
} mcp_raw_options;

/* A single item may be borrowed. */
void mcp_raw_get(const mcp_index *index, const mcp_key *const *keys, size_t count, bool with_cas, mcp_item *items);

/* Runs user code. given is the key as the caller wrote it. */
mcp_status mcp_raw_put(
	const mcp_index *index, const mcp_key *key, zend_string *given, zval *value, const mcp_raw_options *options);

mcp_status mcp_raw_delete(const mcp_index *index, const mcp_key *key);
mcp_status mcp_raw_count(const mcp_index *index, const mcp_key *key, zend_long step, zend_long *count);

#endif
