/* Writes that depend on what the key holds: add, replace, cas, and a builder's result. */

#ifndef MCP_CONDITIONAL_H
#define MCP_CONDITIONAL_H

#include "src/lease/change.h"

/* Reads the key and, if the change's verb or claim allows, writes its item by cas. MCP_CONFLICT if not. */
void mcp_conditional_write(mcp_change *change);

/* Makes the change's item that of a build which expire() overtook. False if there can be none: its own bound has ended
 * it, or it has no room for the mark. */
bool mcp_conditional_outdate(mcp_change *change, double now);

#endif
