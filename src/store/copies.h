/* The host's copies of hot items, for mcproxy.local_ttl. Every command passes here, whichever class makes it. What is
 * worth keeping, and whether a copy is still fresh, is the caller's business. */

#ifndef MCP_COPIES_H
#define MCP_COPIES_H

#include "src/host/host.h"
#include "src/store/network.h"

/* The moment before a read was sent. A copy's age counts from then, and a write or a later read keeps the copy from
 * being used. */
typedef struct {
	double time;
	uint64_t writes;
	uint64_t token;
} mcp_copy_mark;

/* Whether a caller with these settings reads and keeps copies. */
static inline bool mcp_copies_are_on(const mcp_settings *settings)
{
	return settings->local_ttl > 0 && settings->local_size > 0 && mcp_host();
}

/* Whether any request of the host has used copies. */
static inline bool mcp_copies_exist(void)
{
	return mcp_host() && mcp_word_get(&mcp_host()->head->has_copies);
}

/* Gives a copy that is younger than mcproxy.local_ttl, if there is one, and in any case the mark for a read. */
bool mcp_copy_get(const mcp_key *key, mcp_item *item, mcp_copy_mark *mark);

/* For an item that was read after the mark. */
void mcp_copy_put(const mcp_key *key, const mcp_item *item, const mcp_copy_mark *mark);

/* For an item that was read and is not to be kept: no older copy may be served after it. */
void mcp_copy_supersede(const mcp_key *key, const mcp_item *item);

/* Outdates a name's copies. Call it before a write, in case this process is killed in it, and again after. It holds for
 * the name on every server and for every user, since one server may go by two addresses. hash is the name's, or a
 * route's group. */
void mcp_copy_outdate(zend_ulong hash);

/* Keeps this request from reading any copy that was made before now. */
void mcp_copy_note_lock(void);

/* Call it after a write. A write that may have taken a lock also calls mcp_copy_note_lock(). */
void mcp_copy_note_write(const mcp_command *write);

/* A count that changes with each mcp_copy_outdate() for this hash, and with some for other hashes. */
uint64_t mcp_copy_writes(zend_ulong hash);

/* mcp_copy_writes() for a key's group, or 0 if the key has none. */
static inline uint64_t mcp_copy_group_writes(const mcp_key *key)
{
	return key->route.group ? mcp_copy_writes(key->route.group) : 0;
}

#endif
