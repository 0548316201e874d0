/* mcproxy.provides: modules under the names of the extensions that we stand in for. */

#ifndef MCP_PROVIDES_H
#define MCP_PROVIDES_H

#include "src/base/globals.h"

/* NULL-terminated, in the order of their bits in the setting. */
extern const char *const mcp_provided_names[];

/* Starts those that the setting names and that are not loaded, and declares McProxy\Memcached in any case. */
void mcp_provide_modules(void);

typedef enum {
	MCP_PROVIDER_NONE,
	MCP_PROVIDER_MCPROXY,
	MCP_PROVIDER_PEER, /* the extension that we would stand in for */
} mcp_provider;

/* Who is behind the module with one of those names. */
mcp_provider mcp_provider_of(const char *name);

#endif
