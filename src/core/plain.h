/* Writing raw items, for Memcache and Memcached. */

#ifndef MCP_PLAIN_H
#define MCP_PLAIN_H

#include "src/core/change.h"

/* Starts a change whose command is filled in. It ends with the command's result, and the new count after incr or
 * decr. */
void mcp_plain_send(mcp_change *change);

/* Starts a change that writes its item. status is the result of packing the item. */
void mcp_plain_write(mcp_change *change, mcp_status status, mcp_verb verb, zend_long expiry);

#endif
