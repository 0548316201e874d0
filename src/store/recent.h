/* What this request has done with a key. A raw item does not say what it is for, so that is all there is to go by when
 * a write to it fails. */

#ifndef MCP_RECENT_H
#define MCP_RECENT_H

#include "src/store/network.h"

typedef enum {
	MCP_USE_TAKEN = 1,      /* by an add that succeeded */
	MCP_USE_READ = 2,       /* read on the host, while its server was out */
	MCP_USE_ADD_UNREAD = 4, /* an add failed before the key was read */
} mcp_key_use;

/* A digest of an item's bytes and flags. Never 0. */
zend_ulong mcp_item_digest(const mcp_item *item);

/* For a command that was meant for a server. count is the length of its list. */
void mcp_recent_note(const mcp_command *command, size_t count);

/* The digest of the item that the request has read from the key, or written over that. 0 if there is none. */
zend_ulong mcp_recent_digest(const mcp_key *key);

/* A set of mcp_key_use. */
unsigned mcp_recent_uses(const mcp_key *key);
void mcp_recent_add_use(const mcp_key *key, mcp_key_use use);

void mcp_recent_end_request(void);

#endif
