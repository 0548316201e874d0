/* Writes that did not reach their server leave an outdated item there. Their keys are listed in the host store, and
 * before this host uses one again, it removes the item, unless that has been written since or is what a missed set
 * wrote. A set over an item that has not changed since the request read it is made instead. */
#ifndef MCP_CATCH_UP_H
#define MCP_CATCH_UP_H

#include "src/store/network.h"

/* write is NULL if the key only counts as having missed one. */
void mcp_note_missed_write(const mcp_key *key, const mcp_command *write);

/* Takes a key off the list, because it has been set or deleted since. */
void mcp_forget_missed_write(const mcp_key *key);

/* Repairs the commands' keys that are listed, and now and then all keys that are listed for their servers. A command
 * whose key is still outdated fails, and is removed from commands. Returns how many commands are left. */
size_t mcp_catch_up(mcp_command **commands, size_t count);

#endif
