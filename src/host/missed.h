/* The block's list of writes that did not reach their servers. It is a table of its own, since the ring forgets. */

#ifndef MCP_MISSED_H
#define MCP_MISSED_H

#include "src/host/block.h"

/* A listing as it was seen. */
typedef struct {
	mcp_missed_write *place;
	uint64_t ticket;
	unsigned kind;
	uint32_t missed_at;
	uint64_t digest;
} mcp_listing;

/* False if there is no room, in which case the name has overflowed. */
bool mcp_missed_add(const mcp_block *block, uint64_t scope, zend_string *name, unsigned kind, uint64_t digest);

/* Also true for a few names that have not. */
bool mcp_missed_has_overflowed(const mcp_block *block, uint64_t scope, zend_string *name);

bool mcp_missed_find(const mcp_block *block, uint64_t scope, zend_string *name, mcp_listing *listing);

/* The name of the scope's next listing from *position on, or NULL. It is fit to be sent as a key. */
zend_string *mcp_missed_next(const mcp_block *block, uint64_t scope, size_t *position, mcp_listing *listing);

/* False if it has been added again, or removed, since it was seen. */
bool mcp_missed_remove(const mcp_listing *listing);

#endif
