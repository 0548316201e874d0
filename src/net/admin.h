/* version, stats and their like. libmemcached cannot pass on all of their replies, and twemproxy hangs up on stats, so
 * the kept connection is used only if it is direct and leads to memcached itself. Otherwise, and for a listing of
 * keys, a question gets a connection of its own. */

#ifndef MCP_ADMIN_H
#define MCP_ADMIN_H

#include "src/net/server.h"

/* Puts each line of the answer in an empty array, without its line end and but for a last END. The command must be one
 * line. Any answer that is no statistic, version, key or RESET is a failure. A busy server is asked again, until the
 * timeout. */
mcp_status mcp_admin_ask(const mcp_route *route, const char *command, zval *lines);

/* The server's version, or false. */
void mcp_admin_version(zval *version, const mcp_route *route);

/* Finds out whether the server is a proxy, unless the host has lately done so. Fails only if the server is down. */
mcp_status mcp_admin_identify(const mcp_route *route);

/* False for a proxy, and for a server that has not been identified yet. */
static inline bool mcp_is_plain_memcached(const mcp_server *server)
{
	return server && (mcp_word_get(&server->row->identity) & 1);
}

#endif
