/* Where the keys of a dead server go in a pool that fails over: where the extension whose placement it has puts
 * them. May probe servers. */

#ifndef MCP_FAILOVER_H
#define MCP_FAILOVER_H

#include "src/format/key.h"

/* How often one command may follow its key, so that servers that come and go cannot keep it for ever. */
#define MCP_MOST_MOVES 20

/* The position of the server that takes a name while its own, at home, is dead. home if no other works. */
uint32_t mcp_failover_stand_in(mcp_pool *pool, const zend_string *name, uint32_t home);

/* The position of the server that takes a stored name now: its own if that works, or if no other does. */
uint32_t mcp_failover_find(mcp_pool *pool, const zend_string *name);

/* The route to the server that mcp_failover_find() gives. */
mcp_route mcp_failover_route_named(mcp_pool *pool, const zend_string *name);

/* Routes the key to the server that mcp_failover_find() gives. False if the key was routed there already. */
bool mcp_failover_move(mcp_key *key);

/* For a new key, before its first command. */
static inline void mcp_failover_route(mcp_key *key)
{
	if (UNEXPECTED(!key->route.server || key->route.server->health.down)) {
		mcp_failover_move(key);
	}
}

/* Whether the pool has somewhere to move keys to, if the settings allow it. */
static inline bool mcp_failover_possible(const mcp_pool *pool)
{
	return (pool->class->features & MCP_FAILS_OVER) && mcp_pool_size(pool) > 1;
}

#endif
