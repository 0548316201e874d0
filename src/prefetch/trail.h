/* The keys that this request has read, in order. */

#ifndef MCP_TRAIL_H
#define MCP_TRAIL_H

#include "src/store/command.h"

typedef struct {
	zend_string *name;
	mcp_server *server;
	size_t size;          /* of its item */
	uint32_t fingerprint; /* of its item, to tell whether a later read finds it changed */
	uint32_t call;        /* keys that were asked for together have the same */
	bool was_asked;       /* it was the first of its call to go to its server, and so the occasion for a guess */
} mcp_footprint;

#define MCP_LONGEST_TRAIL 512

typedef struct mcp_trail {
	HashTable places; /* by name, each footprint */
	uint32_t count, calls;
	uint64_t used_before; /* the worker's count of replies used, when it began */
	mcp_footprint footprints[MCP_LONGEST_TRAIL];
} mcp_trail;

static inline mcp_footprint *mcp_trail_find(const mcp_trail *trail, const char *name, size_t length)
{
	return zend_hash_str_find_ptr(&trail->places, name, length);
}

mcp_trail *mcp_trail_new(void);
void mcp_trail_free(mcp_trail *trail);

/* Adds a read that was answered, to a trail that has room. True if the key has been read before, and has changed. */
bool mcp_trail_add(mcp_trail *trail, const mcp_command *read, bool was_asked);

#endif
