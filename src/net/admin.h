/* version, stats and their like. libmemcached cannot pass on all of their replies, and twemproxy hangs up on stats, so
 * each goes over a direct wire of its own and leaves the kept one be. */

#ifndef MCP_ADMIN_H
#define MCP_ADMIN_H

#include "src/net/server.h"

/* Appends each line of the answer to an array, without its line end and but for a last END. The command must be one
 * line. Any answer that is no statistic, version, key or RESET is a failure. */
mcp_status mcp_admin_ask(const mcp_route *route, const char *command, zval *lines);

/* The server's version, or false. */
void mcp_admin_version(zval *version, const mcp_route *route);

#endif
