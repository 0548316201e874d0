/* A marker is an item that holds the generation of a namespace or a tag. A value is good only while the generations
 * that it was stored under stand. An id is the time and a random number, so a marker that is deleted or evicted revives
 * nothing when it is made again. */
#ifndef MCP_MARKER_H
#define MCP_MARKER_H

#include "src/format/compact.h"
#include "src/core/change.h"

/* Starts as zeros but for the key, and must not move. */
typedef struct {
	mcp_command command; /* its result says whether the state could be read */
	mcp_key key;
	mcp_marker_state state; /* zeros if there is no marker, or if it is not known */
	mcp_generation pinned;
	double missed_at; /* when a view's latest read found none, or 0 */
} mcp_marker;

/* The first makes the command that reads the marker, and the second takes that command's result. */
static inline mcp_command *mcp_marker_ask(mcp_marker *marker)
{
	mcp_command_read(&marker->command, &marker->key, MCP_GET);
	marker->command.is_shared = true;
	return &marker->command;
}

static inline void mcp_marker_take(mcp_marker *marker)
{
	marker->state = mcp_marker_parse(&marker->command.item);
}

static inline void mcp_marker_release(mcp_marker *marker)
{
	mcp_item_release(&marker->command.item);
	mcp_key_release(&marker->key);
}

/* Runs the commands, and for each marker an add and a read, so that every marker exists after one round trip. A new
 * marker dates from when it was found missing, or a claim that is slow to be sent with it would seem older, and
 * void. */
void mcp_markers_propose(mcp_marker *const *markers, size_t count, mcp_command *const *commands, size_t command_count);

/* Each of these runs its commands together, and returns whether all succeeded. The first reads the markers that have no
 * id, and creates those that are missing. After a failure, a marker's id is 0. */
bool mcp_markers_establish(mcp_marker *const *markers, size_t count);
bool mcp_markers_delete(mcp_marker *const *markers, size_t count);
bool mcp_markers_expire(mcp_marker *const *markers, size_t count);

#endif
