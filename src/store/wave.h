/* One round trip for many commands: each server is sent its writes, with no replies, and then one read of all its
 * keys. All servers are asked before any answer is awaited. Keys that do not fit in one request line go in further
 * rounds of the same kind. */

#ifndef MCP_WAVE_H
#define MCP_WAVE_H

#include "src/store/command.h"

/* What became of a command, in its sighting. */
typedef enum {
	MCP_ABSENT,    /* the read found no item */
	MCP_PRESENT,   /* it found one: for a write, somebody else's */
	MCP_WRITTEN,   /* it found what the command writes */
	MCP_UNCHANGED, /* it found the item that a cas is to replace */
	MCP_RENEWED,   /* it found a later item than the one that a delete was for, such as the next holder's lock */
	MCP_UNSEEN,    /* the reply was an error, which may be about another key */
	MCP_UNSENT,    /* an earlier command of the wave has the same key */
	MCP_FAILED,    /* the result says how */
} mcp_sighting;

/* A read gets its item and result. Without send_writes, the keys of writes are only looked at, and a delete keeps
 * the token of the item that it is for. */
void mcp_wave_run(mcp_command *const *commands, size_t count, bool send_writes);

mcp_sighting mcp_sighting_of(const mcp_command *write, const mcp_item *found);

#endif
