/* The session handlers. What PHP calls is the same for both; a peer says where a session's items lie. */

#ifndef MCP_HANDLER_H
#define MCP_HANDLER_H

#include "src/compat/memcached/fleet.h"
#include "src/compat/session/session.h"

typedef struct mcp_handler mcp_handler;

typedef struct {
	/* Adds the servers of a save path. NULL, or what is wrong with it. */
	zend_string *(*open)(mcp_handler *handler, mcp_text path);
	/* Gives a session its keys, on servers that work if there are any. */
	void (*place)(mcp_handler *handler, zend_string *id, mcp_session *session, bool with_refuge);
} mcp_session_peer;

struct mcp_handler {
	const mcp_session_peer *peer;
	mcp_fleet fleet;               /* only its pool, for pecl/memcache */
	mcp_distribution distribution; /* its library is NULL likewise */

	bool hides_failures; /* from PHP, whose warning would show a save path that has a password */
	bool has_failed;     /* a read has, and PHP takes the session for a new one */

	zend_string *id; /* NULL unless the session has been read, and not yet written */
	mcp_session session;
	mcp_status status; /* of that read */
	zend_string *data; /* NULL, or what it gave, if that has yet to be asked for */
};

extern const mcp_session_peer mcp_peer_memcached, mcp_peer_memcache;

zend_string *mcp_open_memcached_path(mcp_handler *handler, mcp_text path);
zend_string *mcp_open_memcache_path(mcp_handler *handler, mcp_text path);

/* False if this PHP has no sessions. */
bool mcp_register_session_handler(const mcp_session_peer *peer);

#endif
