/* A store that lies over the others for one call of McProxy\Cache. It reads markers along with the values, and gives
 * each value its verdict, so that the lease rules need know nothing of namespaces and tags. */

#ifndef MCP_VALIDATOR_H
#define MCP_VALIDATOR_H

#include "src/tags/tags.h"

typedef struct {
	mcp_layer layer; /* first, so that the rest can be found by it */
	mcp_tags tags;   /* those that the caller named, and then those that the values turned out to have */
	uint32_t named;
} mcp_validator;

/* named is NULL, or has passed mcp_tags_check(). */
void mcp_validator_init(mcp_validator *validator, mcp_space *space, HashTable *named);

static inline void mcp_validator_release(mcp_validator *validator)
{
	mcp_tags_release(&validator->tags);
}

#endif
