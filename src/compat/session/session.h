/* One visitor's session on its servers. It is read under its lock, and its write is stopped only by a logout, or by
 * another request's changes once the lock has been lost. Where the items lie is the business of the peer whose handler
 * we stand in for. A failure leaves its cause in the error of the keys. */

#ifndef MCP_SESSION_H
#define MCP_SESSION_H

#include "src/compat/session/places.h"

/* Starts as zeros, and is then given the first four. It must not move after that. */
typedef struct {
	mcp_places places;
	mcp_key lock_keys[MCP_MOST_SESSION_PLACES]; /* each is for when those before it are out */
	uint32_t lock_key_count;                    /* 0 without locking */
	mcp_session_lock lock;

	zend_string *data; /* as it was read; NULL before that */
	mcp_session_state state;
	double opened_at; /* steady clock */
	bool exists;
} mcp_session;

typedef enum {
	MCP_ID_GIVEN,
	MCP_ID_DRAWN,  /* just now, so no server has its session */
	MCP_ID_STRICT, /* the same in strict mode, where it needs an item if it is to be accepted again */
} mcp_id_origin;

/* Takes the lock unless it is held, and sets the data, which is empty for a new session. Runs signal handlers. */
mcp_status mcp_session_read(mcp_session *session, uint32_t ttl, mcp_id_origin origin);

/* Gives the lock up. Gives MCP_MISS for a session that has been destroyed since it was read, and
 * MCP_CONFLICT for one that another request has changed. is_lazy: PHP has found no change, and asks only for more time.
 */
mcp_status mcp_session_write(mcp_session *session, zend_string *data, uint32_t ttl, bool is_lazy);

/* Gives the lock up too. is_logout: if the delete misses a server, the host repairs that later. */
mcp_status mcp_session_destroy(mcp_session *session, uint32_t ttl, bool is_logout);

/* Gives the lock up, and leaves zeros. */
void mcp_session_close(mcp_session *session);

#endif
