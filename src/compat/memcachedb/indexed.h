/* Values on a server that expires nothing by itself. These keep the deadlines: a value past its own is as good as
 * missing. */

#ifndef MCP_INDEXED_H
#define MCP_INDEXED_H

#include "src/compat/memcachedb/index.h"
#include "src/core/lookup.h"

typedef struct {
	mcp_verb verb;
	uint32_t flags;
	zend_long expiry; /* seconds, or a Unix time; 0: never */
	uint64_t cas;
} mcp_raw_options;

void mcp_indexed_get(const mcp_index *index, mcp_lookup *lookups, size_t count);

/* Runs user code. given is the key as the caller wrote it. */
mcp_status mcp_indexed_put(const mcp_index *index, const mcp_key *key, zend_string *given, const mcp_item *item,
	const mcp_raw_options *options);

mcp_status mcp_indexed_delete(const mcp_index *index, const mcp_key *key);
mcp_status mcp_indexed_count(const mcp_index *index, const mcp_key *key, zend_long delta, zend_long *count);

#endif
