/* Notices, by which the requests of one host that miss a key at the same site agree on one builder. They lie in the
 * host store, and cost no round trip. A notice that the ring drops lets its waiters go. */

#ifndef MCP_NOTICE_H
#define MCP_NOTICE_H

#include "src/core/guard_rules.h"
#include "src/host/ring.h"

/* site covers the user and the server. name is borrowed. */
mcp_ring_key mcp_notice_key(uint64_t site, zend_string *name);

/* Gives the token that the next function takes. */
uint64_t mcp_notice_read(const mcp_ring_key *key, mcp_notice *notice);

/* Puts up a notice of this request's. False if another has come since the token was read. */
bool mcp_notice_post(const mcp_ring_key *key, uint64_t token, unsigned takeovers);

/* Ends the key's notice whoever holds it, as the key has been stored. */
void mcp_notice_end_filled(const mcp_ring_key *key);

/* Removes the notice if it is still this request's. */
void mcp_notice_withdraw(const mcp_ring_key *key);

/* Tells the host that this request waits for a holder. False if that holder waits for this request, directly or not. */
bool mcp_notice_await(double holder);
void mcp_notice_stop_awaiting(void);

#endif
