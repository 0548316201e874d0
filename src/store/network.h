/* Commands go to their servers. A list goes in waves, in which all servers are asked before any answer is awaited. Each
 * command gets its own reply, and a write is sent once. */

#ifndef MCP_NETWORK_H
#define MCP_NETWORK_H

#include "src/format/format.h"
#include "src/net/server.h"

/* Leaves each command with its result. The list is not empty, and stays as it is. A lone read's item may be borrowed;
 * in a longer list each owns its data. The same holds for every function that runs a list of commands. */
void mcp_network_run(mcp_command *const *commands, size_t count);

#endif
