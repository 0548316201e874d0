/* version and stats. libmemcached cannot pass on all of their replies (cachedump, reset, a version with letters in
 * it), and twemproxy hangs up on stats, so each goes over a PHP stream of its own and leaves the kept connection be. */

#ifndef MCP_ADMIN_H
#define MCP_ADMIN_H

#include "src/net/server.h"

/* Both give false on failure, and otherwise what pecl/memcache gives. type must be a plain word, or empty. */
void mcp_admin_version(zval *version, const mcp_route *route);
void mcp_admin_stats(zval *stats, const mcp_route *route, const char *type, zend_long slab, zend_long limit);

#endif
