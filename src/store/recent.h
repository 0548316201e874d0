/* What this worker has lately done with a key. A raw item does not say what it is for, so that is all there is to go by
 * when a write to it fails. */

#ifndef MCP_RECENT_H
#define MCP_RECENT_H

#include "src/store/layer.h"

/* Of an item's bytes and flags. Never 0. */
uint64_t mcp_item_digest(const mcp_item *item);

/* For a read that has hit. */
void mcp_recent_note_read(const mcp_command *read);

/* The digest of what was last read from the key, or 0 if that is not known. */
uint64_t mcp_recent_read(const mcp_key *key);

typedef enum {
	MCP_UNUSED,
	MCP_USED_AS_LOCK,  /* it was added unread */
	MCP_USED_AS_CACHE, /* it was read while its server was out */
} mcp_key_use;

/* How this request first used the key, which is as given if it has not used it before. */
mcp_key_use mcp_recent_use(const mcp_key *key, mcp_key_use use);

/* For a key that has been deleted. */
void mcp_recent_forget(const mcp_key *key);

void mcp_recent_end_request(void);

#endif
