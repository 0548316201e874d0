/* What one call of McProxy\Cache has seen of markers. They are read along with the call's values, and
 * each value gets its verdict, so that the lease rules need know nothing of namespaces and tags. Along with a claim
 * come the generations that the built value is to be stored under. */
#ifndef MCP_VIEW_H
#define MCP_VIEW_H

#include "src/core/inputs.h"
#include "src/cache/tags.h"

typedef struct mcp_view {
	mcp_view_head head; /* first, where the tasks find it */
	mcp_tags tags;      /* those that the caller named, and then those that the values turned out to have */
	uint32_t named;
	uint32_t space_count;
	mcp_marker *spaces; /* the namespace's, on each server that was read from */
	mcp_marker *epoch;  /* NULL until something is claimed */
	mcp_marker only_space;
} mcp_view;

/* The view must not move. The second is for remember: named is NULL, or has passed mcp_tags_check(). */
void mcp_view_init(mcp_view *view, mcp_space *space, size_t key_count);
void mcp_view_init_to_build(mcp_view *view, mcp_space *space, HashTable *named, size_t key_count);
void mcp_view_copy(mcp_view *copy, const mcp_view *view);
void mcp_view_release(mcp_view *view);

/* As mcp_store_run(), for commands of which the first has the view. */
void mcp_view_run(mcp_command *const *commands, size_t count);

/* The namespace's marker on the route's server. */
mcp_marker *mcp_view_space(mcp_view *view, const mcp_route *route);

/* Before a build, reads the markers that did not come with the claim. */
void mcp_view_complete(mcp_view *view);

/* The generation that a tag had when the builder read a value with that tag, or NULL. */
const mcp_generation *mcp_inputs_generation(const mcp_inputs *inputs, const mcp_marker *tag);

#endif
