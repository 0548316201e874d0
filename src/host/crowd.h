/* Whether waiters crowd this worker's pool. A waiter holds a worker, and the site's other pages need those. */
#ifndef MCP_CROWD_H
#define MCP_CROWD_H

#include "src/base/globals.h"

/* For each poll of a wait that has gone on for a while. */
void mcp_crowd_note_waiting(void);

/* For the end of a request. */
void mcp_crowd_note_working(void);

/* Whether they hold half of its workers. Never for a command-line script, nor without a host store. */
bool mcp_crowd_is_large(void);

#endif
