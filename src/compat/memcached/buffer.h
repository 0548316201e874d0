/* The writes that this request has put off under OPT_BUFFER_WRITES. They are an ordinary batch, so each is sent once
 * and gets its own reply. All objects share it, as those with one persistent id do in php-memcached. */

#ifndef MCP_BUFFER_H
#define MCP_BUFFER_H

#include "src/core/change.h"

/* Whether a write should be sent at once all the same: others may be waiting for it, or its server may be out, which
 * php-memcached would report too. */
bool mcp_buffer_is_urgent(const mcp_key *key);

/* Takes the key and the item over. The key's pool must last until the next flush. May send the earlier writes. */
void mcp_buffer_add(mcp_key key, mcp_verb verb, mcp_item item, zend_long expiry);

bool mcp_buffer_send(void);

/* False if a server has not answered. Runs no user code. */
static zend_always_inline bool mcp_buffer_flush(void)
{
	return EXPECTED(!MCP_G(buffer)) || mcp_buffer_send();
}

#endif
