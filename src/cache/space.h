/* A namespace of McProxy\Cache: the names of its items, and its generation. Each server has a marker of its own for
 * that, so a value is checked in the round trip that reads it, and a dead server takes only its own keys with it. */

#ifndef MCP_SPACE_H
#define MCP_SPACE_H

#include "src/cache/marker.h"

#define MCP_MOST_TAGS 1000

typedef struct mcp_space {
	mcp_pool pool;
	zend_string *prefix;      /* of every name */
	zend_string *marker_name; /* the same on every server */
} mcp_space;

void mcp_space_init(mcp_space *space, const zend_string *name);
void mcp_space_destroy(mcp_space *space);

/* For the start of a call. */
static inline void mcp_space_begin(mcp_space *space)
{
	mcp_pool_follow(&space->pool);
	mcp_error_clear(&space->pool.error);
}

/* given is any bytes. */
mcp_key mcp_space_key(mcp_space *space, const zend_string *given);

/* A tag's label, which is its part of its marker's name, and the key of that marker. */
zend_string *mcp_space_tag_label(const zend_string *tag);
mcp_key mcp_space_tag_key(mcp_space *space, mcp_text label);

/* The epoch: a counter that every invalidation of a tag increments first. */
mcp_key mcp_space_epoch_key(mcp_space *space);

/* The namespace's marker on the route's server. */
mcp_key mcp_space_marker_key(mcp_space *space, const mcp_route *route);

/* Remembers the generation that the namespace's marker has just shown. */
void mcp_space_note(const mcp_space *space, const mcp_marker *marker);
void mcp_spaces_forget(void);

/* The generation to store a value under. It is asked for, or made, unless this request has seen it a moment ago.
 * 0 after a failure. */
uint64_t mcp_space_generation(mcp_space *space, const mcp_route *route);

/* Asks the lock's server for the generation. False after a failure. */
bool mcp_space_lock_key(mcp_key *key, mcp_space *space, const zend_string *given);

bool mcp_space_clear(mcp_space *space);

/* Keeps the host from serving any copy, or item from an outage, that it has of the namespace's values. */
void mcp_space_outdate_host(const mcp_space *space);

#endif
