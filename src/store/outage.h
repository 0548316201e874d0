/* The host store as a small memcached, which stands in for a server that is out. It keeps a server's items apart from
 * all others, and only until that server is heard from. */

#ifndef MCP_OUTAGE_H
#define MCP_OUTAGE_H

#include "src/store/network.h"

/* Whether a key whose server is out can be kept on the host. */
bool mcp_outage_has_store(const mcp_key *key);

/* As mcp_outage_has_store(), for the plain gets and sets of mcproxy.outage_gets. */
static inline bool mcp_outage_serves_gets(const mcp_key *key)
{
	return UNEXPECTED(key->route.settings->outage_gets) && mcp_key_has(key, MCP_USES_HOST) && mcp_outage_has_store(key);
}

/* A TTL as the server takes it, cut to what a value may have if the key is on the host. */
uint32_t mcp_outage_ttl(const mcp_key *key, uint32_t ttl);

/* Routes a key whose own server works as if it were on the lost server. Any write to the key from this host ends its
 * item. */
void mcp_outage_borrow(mcp_key *key, mcp_server *lost);

/* Routes a key from the host back to its own server. */
void mcp_outage_leave(mcp_key *key);

/* Runs a get, gets, set, add, cas or delete. */
void mcp_outage_run(mcp_command *command);

/* Drops the key's item, now that the server has answered for it or it has been written to. */
void mcp_outage_forget(const mcp_key *key);

#endif
