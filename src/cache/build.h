/* Calling remember's builder, and storing what it returns. */

#ifndef MCP_BUILD_H
#define MCP_BUILD_H

#include "src/cache/lookup.h"

typedef struct {
	zend_fcall_info call;
	zend_fcall_info_cache target;
	bool takes_keys;   /* it is given a list of keys, and returns an array by key */
	zend_long timeout; /* from 1 to MCP_MAX_TIMEOUT */
} mcp_builder;

/* Calls the builder once for the lookups that are MCP_WON or MCP_ALONE, if there are any, and ends their claims. */
void mcp_build(mcp_builder *builder, mcp_lookup *lookups, size_t count);

#endif
