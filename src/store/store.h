/* Running commands: past the host store, which stands in for a server that is out, repairs missed writes and keeps its
 * copies current; then past prefetching; then over the network. A failure leaves its cause in the error of the key's
 * route. Nothing here runs user code. */
#ifndef MCP_STORE_H
#define MCP_STORE_H

#include "src/format/key.h"
#include "src/store/network.h"

void mcp_store_run(mcp_command *const *commands, size_t count);

/* The rest make one command and run it. A read's item is borrowed. */
mcp_status mcp_store_get(const mcp_key *key, mcp_item *item);
mcp_status mcp_store_put(const mcp_key *key, mcp_verb verb, const mcp_item *item, uint32_t ttl);
mcp_status mcp_store_put_long(const mcp_key *key, mcp_verb verb, zend_long number, uint32_t ttl);
mcp_status mcp_store_delete(const mcp_key *key);
mcp_status mcp_store_count(const mcp_key *key, zend_long delta, zend_long *count);
mcp_status mcp_store_flush(const mcp_route *route, uint32_t delay);

#endif
