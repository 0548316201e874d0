/* The builder of McProxy\Cache. Its values are stored under the generations that its call had seen when it claimed
 * them, so that an invalidation from then on wins. */
#ifndef MCP_BUILDER_H
#define MCP_BUILDER_H

#include "src/core/build.h"
#include "src/cache/view.h"

/* What the site's code may say about its result. */
typedef struct {
	double ttl;
	bool skips;
	HashTable tags; /* a set */
} mcp_build_options;

typedef struct {
	mcp_builder builder; /* first, so that the rest can be found by it */
	mcp_view view;
	double began_at; /* Unix time at which the next build was deferred or began; else 0 */

	/* For the build that is running. */
	zval argument; /* the McProxy\Build */
	smart_str tags;
	bool stores_at_server;
} mcp_tagged_builder;

/* The parts of the builder's hooks that do not depend on the PHP class. */
void mcp_tagged_begin(mcp_tagged_builder *builder, mcp_lookup *const *lookups, size_t count);
double mcp_tagged_built(mcp_tagged_builder *builder, const mcp_build_options *options, const mcp_inputs *inputs);
bool mcp_tagged_describe(mcp_builder *base, const mcp_key *key, mcp_packing *packing);
void mcp_tagged_end(mcp_builder *base);

#endif
