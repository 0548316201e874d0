/* A session's lock, as both peers take it: an item that holds "1". pecl/memcache's waiters add to that, and it leaves
 * "0" behind. Ours has a token in its flags, which neither peer reads or changes. */

#ifndef MCP_SESSION_LOCK_H
#define MCP_SESSION_LOCK_H

#include "src/store/store.h"

/* Starts as zeros but for the first three. */
typedef struct {
	mcp_key key;
	uint32_t ttl;
	double patience; /* seconds that one holder is waited for */

	uint32_t token; /* 0 unless it is held */
	uint64_t cas;
	double taken_at;     /* steady clock */
	unsigned generation; /* of the process that took it */
	bool has_lapsed;     /* others may have had it in between */
} mcp_session_lock;

/* Sessions go straight to their servers: no layer may answer for one, or remove it. */
static inline void mcp_session_run(mcp_command *const *commands, size_t count)
{
	mcp_layer_network(NULL, commands, count);
}

#define MCP_MOST_SESSION_COPIES 8

/* Takes the lock, and runs the reads under it. The first is of the item that the lock is for. MCP_CONFLICT if it has
 * waited in vain. */
mcp_status mcp_session_lock_take(mcp_session_lock *lock, mcp_command *reads, size_t count);

/* For before a write. MCP_CONFLICT if another request has it by now, or the parent of a forked child. */
mcp_status mcp_session_lock_confirm(mcp_session_lock *lock);

/* Runs the writes, if there are any, and gives the lock up once the first has been made. */
void mcp_session_lock_release(mcp_session_lock *lock, mcp_command *writes, size_t count);

#endif
