/* One command, sent to its server and answered. */

#ifndef MCP_SINGLE_H
#define MCP_SINGLE_H

#include "src/store/command.h"

/* A read's item is borrowed. */
void mcp_single_run(mcp_command *command);

mcp_status mcp_single_flush(const mcp_route *route, uint32_t delay);

#endif
