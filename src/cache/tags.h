/* The markers of a set of tags, by label. */

#ifndef MCP_TAGS_H
#define MCP_TAGS_H

#include "src/cache/space.h"

/* Starts as zeros but for the namespace and can_build. */
typedef struct {
	mcp_space *space;
	HashTable *markers; /* NULL while there are none */
	bool can_build;     /* the call may run a builder, and has that timeout */
} mcp_tags;

static inline mcp_key mcp_tags_route(const mcp_tags *tags, mcp_key key)
{
	if (tags->can_build) {
		mcp_route_for_builder(&key.route);
	}
	return key;
}

/* Gives the tag's marker, which is added if it is new. */
mcp_marker *mcp_tags_add_label(mcp_tags *tags, mcp_text label);

/* From an array that mcp_tags_check() has passed, or NULL. */
void mcp_tags_add_all(mcp_tags *tags, HashTable *given);

/* Throws for a list of tags that is too long, or has one that is no string or is empty. */
bool mcp_tags_check(HashTable *given, uint32_t position);

static inline uint32_t mcp_tags_count(const mcp_tags *tags)
{
	return tags->markers ? zend_hash_num_elements(tags->markers) : 0;
}

/* In the order that they were added. */
static inline mcp_marker *mcp_tags_nth(const mcp_tags *tags, uint32_t n)
{
	return Z_PTR(tags->markers->arData[n].val);
}

static inline mcp_text mcp_tags_nth_label(const mcp_tags *tags, uint32_t n)
{
	const zend_string *label = tags->markers->arData[n].key;

	return (mcp_text){ZSTR_VAL(label), ZSTR_LEN(label)};
}

/* A list of the markers, with room for so many more. It must be freed. */
mcp_marker **mcp_tags_list(const mcp_tags *tags, size_t room);

bool mcp_tags_establish(const mcp_tags *tags);

/* Writes the tags for a value to be stored under, with the generations that their markers have. */
void mcp_tags_write(smart_str *out, const mcp_tags *tags);

/* Zeroes the id of each tag that may have been invalidated between two readings of the epoch. */
void mcp_tags_heed_epochs(const mcp_tags *tags, uint64_t before, uint64_t after);

/* Voids the tags' values or, if soft, makes them stale. */
bool mcp_tags_invalidate(const mcp_tags *tags, bool soft);

void mcp_tags_release(mcp_tags *tags);

#endif
