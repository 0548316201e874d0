/* The block's list of writes that did not reach their servers. It is a table of its own, since the ring overwrites its
 * oldest records. */

#ifndef MCP_MISSED_H
#define MCP_MISSED_H

#include "src/host/block.h"

/* An entry of the list, as it was when it was read. */
typedef struct {
	mcp_missed_write *place;
	uint64_t ticket;
	unsigned kind;
	uint32_t missed_at;
	uint64_t digest;
} mcp_listing;

/* False if the list has no room, in which case the name goes into the overflow filter. */
bool mcp_missed_add(const mcp_block *block, uint64_t scope, zend_string *name, unsigned kind, uint64_t digest);

/* Whether the name is in the overflow filter. That is a Bloom filter, so a few other names give true too. */
bool mcp_missed_has_overflowed(const mcp_block *block, uint64_t scope, zend_string *name);

bool mcp_missed_find(const mcp_block *block, uint64_t scope, zend_string *name, mcp_listing *listing);

/* The name of the scope's next listing from *position on, or NULL. It is fit to be sent as a key. */
zend_string *mcp_missed_next(const mcp_block *block, uint64_t scope, size_t *position, mcp_listing *listing);

/* False if the name has been added again, or removed, since the listing was read. */
bool mcp_missed_remove(const mcp_listing *listing);

#endif
