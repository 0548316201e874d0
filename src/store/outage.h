/* The host store as a small memcached, which stands in for a server that is out. It keeps a server's items apart from
 * all others, and only until that server is heard from. */

#ifndef MCP_OUTAGE_H
#define MCP_OUTAGE_H

#include "src/store/layer.h"

/* Whether a key whose server is out can be kept on the host. */
bool mcp_outage_has_store(const mcp_key *key);

/* Routes a key whose own server works as if it were on one that is out. Any write to it from this host ends its item.
 */
void mcp_outage_borrow(mcp_key *key, mcp_server *lost);

/* Runs a get, gets, set, add, cas or delete. */
void mcp_outage_run(mcp_command *command);

/* Drops the key's item, now that the server has answered for it or it has been written to. */
void mcp_outage_forget(const mcp_key *key);

#endif
