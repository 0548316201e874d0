/* A lock of McProxy\Cache: an item that holds its owner. Its name has the namespace's generation, so clear() frees it.
 * Its commands go straight to the server: no layer may answer for a lock, or remove it. */

#ifndef MCP_USER_LOCK_H
#define MCP_USER_LOCK_H

#include "src/cache/space.h"

typedef struct {
	mcp_space *space;
	zend_string *name; /* any bytes */
	zend_string *owner;
} mcp_user_lock;

/* A TTL is seconds above 0, or INFINITY. A failure leaves its cause in the pool's error. */
bool mcp_user_lock_acquire(const mcp_user_lock *lock, double ttl);

/* Extends the lock, if the owner holds it. A TTL of 0 or less releases it. */
bool mcp_user_lock_refresh(const mcp_user_lock *lock, double ttl);

bool mcp_user_lock_break(const mcp_user_lock *lock);

/* NULL if nobody is known to hold it. */
zend_string *mcp_user_lock_holder(const mcp_user_lock *lock);

#endif
