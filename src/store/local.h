/* The worker's own copies of hot items. It lies below the store, so that every write passes it, whichever class
 * makes it. What is worth keeping, and whether a copy is still fresh, is the caller's business. */

#ifndef MCP_LOCAL_H
#define MCP_LOCAL_H

#include "src/store/command.h"

/* The moment before a read was sent. A copy's age counts from then, and a write since then keeps it out. */
typedef struct {
	double time;
	uint64_t writes;
} mcp_local_mark;

mcp_local_mark mcp_local_mark_now(double now);

/* Borrows the bytes of a copy that is younger than mcproxy.local_ttl. */
bool mcp_local_get(const mcp_key *key, double now, mcp_item *item);

void mcp_local_put(const mcp_key *key, const mcp_item *item, mcp_local_mark mark);

/* For each command that goes to a server. A write drops the name's copies from every server, since one server may go
 * by two addresses. A read drops its copy, which may be older than what it is about to see. */
void mcp_local_note(const mcp_command *command);

void mcp_local_clear(struct mcp_local *local);
void mcp_local_free(struct mcp_local *local);

#endif
