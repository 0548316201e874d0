/* The builder of McProxy\Cache: it takes down the generations before it builds, so that an invalidation during the
 * build wins. */

#ifndef MCP_BUILDER_H
#define MCP_BUILDER_H

#include "src/lease/build.h"
#include "src/tags/validator.h"

typedef struct {
	mcp_builder builder; /* first, so that the rest can be found by it */
	mcp_validator validator;
	double ttl;

	/* For the build that is running. */
	zval build;       /* the McProxy\Build */
	uint64_t *spaces; /* for each of its lookups, the generation on that one's server, or 0 */
	uint64_t epoch;
	smart_str tags;
	bool can_store;
} mcp_cache_builder;

/* For one whose callable, validator and ttl have been set. */
void mcp_cache_builder_init(mcp_cache_builder *builder, bool takes_keys);

/* For a build of these lookups that is put off. Any other takes its generations down as it begins. */
void mcp_cache_builder_take_down(mcp_cache_builder *builder, mcp_lookup *const *lookups, size_t count);

#endif
