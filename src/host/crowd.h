/* Whether waiters crowd this worker's pool. A waiter holds a worker, and the site's other pages need those. */
#ifndef MCP_CROWD_H
#define MCP_CROWD_H

#include "src/base/globals.h"

/* Counts this worker as a waiter. Call it at each poll of a wait that has gone on for a while. */
void mcp_crowd_note_waiting(void);

/* Counts this worker as a member of its pool. Call it at the end of a request. */
void mcp_crowd_note_working(void);

/* Whether waiters hold half of the pool's workers. Never without a host store, nor in a script that no master
 * has forked. */
bool mcp_crowd_is_large(void);

/* Whether a waiter has found that to be so within the last seconds. */
bool mcp_crowd_was_large(double seconds);

#endif
