/* A lock made of add, get, set and delete, for MemcacheDB, which has no cas and never expires anything. The lock's
 * value is its own deadline, so one whose holder was killed can be taken over. */
#ifndef MCP_LOCK_H
#define MCP_LOCK_H

#include "src/core/task.h"

/* Seconds: long enough to outlast two dead holders in a row. */
#define MCP_LOCK_PATIENCE 10.0

typedef struct {
	mcp_key key;
	const zend_string *prefix; /* borrowed */
	double safe_until;         /* steady clock; a margin short of when others may take the lock over */
} mcp_lock;

/* Takes the lock that protects a key, waiting until give_up on the steady clock. prefix is that of the expiry index.
 * The lock must be released if this gives MCP_OK, and only then. */
mcp_status mcp_lock_acquire(mcp_lock *lock, const mcp_key *key, const zend_string *prefix, double give_up);

/* MCP_OK if there is still time to act under the lock, or else a failure. */
mcp_status mcp_lock_check(const mcp_lock *lock);

/* For long work: extends the lock if it is running out, and takes it again if it has. That gives
 * MCP_CONFLICT, since another process may have held it in between. */
mcp_status mcp_lock_renew(mcp_lock *lock, double give_up);

void mcp_lock_release(mcp_lock *lock);

/* A MemcacheDB that cannot write, as on a full disk, answers NOT_STORED: the reply that otherwise means that a write's
 * condition did not hold. These tell the two apart, and make the first a failure that is logged. */

/* Takes the status of a write, and passes it on unless it is the conflict of a set, which has no condition. */
mcp_status mcp_unless_unwritable(const mcp_key *key, mcp_verb verb, mcp_status status);

/* For a conflict that is hard to believe: tries a set on the key's server. MCP_CONFLICT if that works, or else a
 * failure. prefix is that of the expiry index. */
mcp_status mcp_confirm_conflict(const mcp_key *key, const zend_string *prefix);

#endif
