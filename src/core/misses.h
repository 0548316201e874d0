/* The keys that this request's plain gets have missed, and what it goes on to do with each. From that the host learns
 * which shapes are worth guarding. */

#ifndef MCP_MISSES_H
#define MCP_MISSES_H

#include "src/net/server.h"

typedef struct mcp_missed mcp_missed;

/* Notes a miss. NULL if the request has missed the key already, or has missed too many. It lasts until user code runs.
 */
mcp_missed *mcp_misses_add(const mcp_key *key);

/* Says that the key has a lease, which its fill is to remove. */
void mcp_missed_note_lease(mcp_missed *missed);

/* For a key of an unknown shape: for how long another worker of this host has been at work since it missed the key, or
 * a negative number if none is. The second makes this request that worker. */
double mcp_misses_at_work(const mcp_key *key);
void mcp_missed_announce(mcp_missed *missed);

/* For a key that has come while it was waited for. */
void mcp_misses_note_found(const mcp_key *key);

/* Is shown every write, and removes the lease of each missed key that one fills. */
void mcp_misses_heed_writes(mcp_command *const *commands, size_t count);

/* The key of the item that a guarded key is claimed on. */
mcp_key mcp_guard_lease(const mcp_key *key);
void mcp_guard_remove_lease(const mcp_key *key);

void mcp_misses_end_request(void);

#endif
