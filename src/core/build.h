/* Calling remember's builder, and storing what it returns. */

#ifndef MCP_BUILD_H
#define MCP_BUILD_H

#include "src/core/change.h"
#include "src/core/inputs.h"
#include "src/core/lookup.h"

typedef struct mcp_builder mcp_builder;

/* What a builder whose values depend on markers does around each call, in this order. */
typedef struct {
	zval *(*begin)(mcp_builder *builder, mcp_lookup *const *lookups, size_t count); /* gives a last argument */
	double (*built)(mcp_builder *builder, const mcp_inputs *inputs); /* unless it threw; gives the TTL, or 0 */
	bool (*describe)(mcp_builder *builder, const mcp_key *key, mcp_packing *packing); /* false if it cannot be stored */
	void (*end)(mcp_builder *builder);

	/* For a policy that defers: takes over the claims of lookups that were served the old value. */
	void (*defer)(mcp_builder *builder, const mcp_policy *policy, mcp_lookup *lookups, size_t count);
} mcp_builder_hooks;

struct mcp_builder {
	zend_fcall_info call;
	zend_fcall_info_cache target;
	bool takes_keys; /* it is given a list of keys, and returns an array by key */
	double ttl;
	const mcp_builder_hooks *hooks; /* or NULL */
};

/* Calls the builder once for the lookups that are MCP_WON or MCP_ALONE, if there are any, and ends their claims. */
void mcp_build(mcp_builder *builder, mcp_lookup *lookups, size_t count);

/* Logs a builder's exception, and makes it the key's error. action is what was done with the old value. */
void mcp_build_log_exception(zend_object *exception, const mcp_key *key, const char *action);

#endif
