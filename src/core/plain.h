/* Writing raw items, for Memcache and Memcached. */

#ifndef MCP_PLAIN_H
#define MCP_PLAIN_H

#include "src/core/change.h"

/* Starts a change with the command that it has. It ends with that command's result, and a step's count. */
void mcp_plain_send(mcp_change *change);

/* Starts one that writes the change's item, whose packing gave the status. */
void mcp_plain_write(mcp_change *change, mcp_status status, mcp_verb verb, zend_long expiry);

#endif
