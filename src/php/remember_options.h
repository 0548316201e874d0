/* The optional arguments that every remember() and rememberMulti() has, in positions 4 to 8. */

#ifndef MCP_REMEMBER_OPTIONS_H
#define MCP_REMEMBER_OPTIONS_H

#include "src/base/globals.h"
#include "src/cache/rules.h"

typedef struct {
	zend_long stale;
	double lease;
	double wait;
	double early;
	bool default_stale;
	bool default_lease;
	bool default_wait;
	bool stale_if_error;
} mcp_remember_options;

#define MCP_DEFAULT_REMEMBER_OPTIONS \
	{ \
		.default_stale = true, .default_lease = true, .default_wait = true \
	}

/* Throws unless the argument is valid, and returns that. */
bool mcp_check_argument(bool valid, uint32_t position, const char *expected);

/* False if it has thrown. */
bool mcp_remember_options_apply(mcp_policy *policy, const mcp_remember_options *options);

#endif
