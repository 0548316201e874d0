/* One visitor's session on its servers. It is read under its lock and written by cas, so a request that has been
 * overtaken, by another or by a logout, changes nothing. Where the items lie is the business of the peer whose handler
 * we stand in for. A failure leaves its cause in the error of the keys. */

#ifndef MCP_SESSION_H
#define MCP_SESSION_H

#include "src/compat/session/session_lock.h"

/* Starts as zeros, and is then given its places. */
typedef struct {
	mcp_key copies[MCP_MOST_SESSION_COPIES]; /* any but the first counts only where those before it are missing */
	uint32_t count;
	mcp_key refuge;        /* its name is NULL, or it is where the session goes while those servers are dead */
	mcp_session_lock lock; /* its key's name is NULL without locking */

	mcp_item seen[MCP_MOST_SESSION_COPIES]; /* how each copy was found, without its bytes */
	bool exists;
} mcp_session;

/* Takes the lock unless it is held, and gives the data, which is empty for a new session. */
mcp_status mcp_session_read(mcp_session *session, zend_string **data);

/* Both give the lock up. The first gives MCP_MISS for a session that has been destroyed since it was read. */
mcp_status mcp_session_write(mcp_session *session, zend_string *data, uint32_t ttl, bool is_unchanged);
mcp_status mcp_session_destroy(mcp_session *session);

/* Gives the lock up, and leaves zeros. */
void mcp_session_close(mcp_session *session);

#endif
