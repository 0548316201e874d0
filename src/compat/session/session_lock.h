/* A session's lock, as php-memcached and pecl/memcache take it: an item that holds "1". pecl/memcache's waiters
 * increment that, and it leaves "0" behind. Our lock has a random id in its flags, which neither extension reads or
 * changes. There is no cas, since behind a replicating proxy that reaches only one copy. */

#ifndef MCP_SESSION_LOCK_H
#define MCP_SESSION_LOCK_H

#include "src/store/store.h"

/* Starts as zeros but for the first two. */
typedef struct {
	uint32_t ttl;
	double patience; /* seconds that one holder is waited for */

	const mcp_key *key;  /* NULL until it has been asked for */
	uint32_t id;         /* 0 unless it is held */
	unsigned generation; /* of the process that took it */
	bool is_cancelled;   /* a signal handler has ended the wait */
} mcp_session_lock;

/* A session's copies, and the server that stands in for them. */
#define MCP_MOST_SESSION_COPIES 8
#define MCP_MOST_SESSION_PLACES (MCP_MOST_SESSION_COPIES + 1)

/* Commands that share a round trip: three for each place, and two for the lock. */
typedef struct {
	mcp_command *list[3 * MCP_MOST_SESSION_PLACES + 2];
	size_t count;
} mcp_session_commands;

static inline mcp_command *mcp_session_add(mcp_session_commands *commands, mcp_command *command)
{
	return commands->list[commands->count++] = command;
}

/* Sends the commands straight to their servers: no layer may answer for a session. Only a missed logout is repaired. */
void mcp_session_run(mcp_session_commands commands);

/* Takes the lock, and runs the commands under it. The first is for the item that the lock protects, and they may be run
 * more than once. MCP_CONFLICT if it has waited in vain. Runs signal handlers. */
mcp_status mcp_session_lock_take(mcp_session_lock *lock, const mcp_key *key, mcp_session_commands commands);

/* Whether this process is a forked child of the one that took it. */
bool mcp_session_lock_is_inherited(const mcp_session_lock *lock);

/* Runs the commands, and finds out in the same round trip whether the lock is still held. */
void mcp_session_lock_check(mcp_session_lock *lock, mcp_session_commands commands);

/* Runs the commands, and gives the lock up once the first has been made. */
void mcp_session_lock_release(mcp_session_lock *lock, mcp_session_commands commands);

#endif
