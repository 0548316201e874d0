/* Running commands. A failure leaves its cause in the error of the key's route. Nothing here runs user code. */

#ifndef MCP_STORE_H
#define MCP_STORE_H

#include "src/store/command.h"

/* Commands for one key run in the order given. A lone read's item is borrowed; in a longer list each owns its data.
 * Only a list of more than two can have reads postponed. */
void mcp_store_run(mcp_command *const *commands, size_t count);

/* The same, whatever layer they name. */
void mcp_store_run_below(mcp_command *const *commands, size_t count);

/* Seconds that one key of a batch may take to read, claim and store, at worst. */
double mcp_store_pace(const mcp_key *key);

mcp_status mcp_store_flush(const mcp_route *route, uint32_t delay);

/* An expiry as callers give it, made safe to send. */
uint32_t mcp_store_ttl(zend_long expiry);

typedef enum {
	MCP_READ_NOW,
	MCP_READ_WITH_CAS,
	MCP_READ_AHEAD, /* a reply that mcproxy.prefetch has fetched ahead will do */
} mcp_read_mode;

/* The rest make a command and run it at once, for callers that are no tasks. */
mcp_status mcp_store_get(const mcp_key *key, mcp_read_mode mode, mcp_item *item);
void mcp_store_get_many(const mcp_key *const *keys, size_t count, mcp_read_mode mode, mcp_item *items);
mcp_status mcp_store_put(const mcp_key *key, mcp_verb verb, const mcp_item *item, uint32_t ttl);
mcp_status mcp_store_put_long(const mcp_key *key, mcp_verb verb, zend_long number, uint32_t ttl);
mcp_status mcp_store_delete(const mcp_key *key);
mcp_status mcp_store_count(const mcp_key *key, zend_long step, zend_long *count);

#endif
