/* The compact envelope, in which McProxy\Cache stores its values. No I/O. docs/format.md describes the bytes.
 *
 * To the lease rules it is an mcp_envelope like the userland one. Its payload is the generations that the value
 * depends on, and then the value, which alone may be compressed. */

#ifndef MCP_COMPACT_H
#define MCP_COMPACT_H

#include "src/base/text.h"
#include "src/format/format.h"

#include "zend_smart_str.h"

#define MCP_COMPACT_VERSION 1

#define MCP_LEAST_SHADOWED 0x1p51

/* What invalidates a namespace or a tag: a new id voids its values, and an expiry makes them stale. */
typedef struct {
	uint64_t id; /* 0 matches nothing */
	uint64_t expiries;
} mcp_generation;

/* A marker's item. When a missed invalidation is repaired late, it spares the values that have been set since it was
 * missed. */
typedef struct {
	mcp_generation generation;
	double expired_at;  /* Unix time of the last expiry */
	uint64_t spared_id; /* 0, or the first of the ids before this one whose values may be spared */
	double spared_from; /* Unix time */
} mcp_marker_state;

/* A marker with a new id, which is the time and a random number. */
mcp_marker_state mcp_marker_new(double now);

/* When the marker was made, by its maker's clock, so this is good for saving work and no more. A stored id that holds
 * no time seems to be from 1970. */
double mcp_marker_made_at(const mcp_marker_state *state);

mcp_marker_state mcp_marker_parse(const mcp_item *item);
zend_string *mcp_marker_text(const mcp_marker_state *state);

/* Whether a value that was stored under the id is still valid. */
bool mcp_marker_admits(const mcp_marker_state *state, uint64_t id, const mcp_item *value);

/* label is a tag's part of its marker's name. */
void mcp_compact_add_tag(smart_str *tags, mcp_text label, mcp_generation generation);

/* Takes the next tag off a list from a parsed envelope. False at its end. */
bool mcp_compact_take_tag(mcp_text *tags, mcp_text *label, mcp_generation *generation);

/* Finds what an item's value depends on, without reading its stamp. False if it has no value. Borrowed from it. */
bool mcp_compact_dependencies(const mcp_item *item, mcp_packing *dependencies);

#endif
