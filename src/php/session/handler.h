/* The session handlers. What PHP calls is the same for both; a peer says where a session's items lie. */

#ifndef MCP_HANDLER_H
#define MCP_HANDLER_H

#include "src/compat/memcached/fleet.h"
#include "src/compat/session/session.h"

typedef struct mcp_handler mcp_handler;

typedef struct {
	/* Adds the servers of a save path. NULL, or what is wrong with it. */
	zend_string *(*open)(mcp_handler *handler, mcp_text path);
	/* Gives a session its keys. with_spare: also those for when its servers are gone. */
	void (*place)(mcp_handler *handler, zend_string *id, mcp_session *session, bool with_spare);
} mcp_session_peer;

struct mcp_handler {
	const mcp_session_peer *peer;
	mcp_fleet fleet;                 /* only its pool, for pecl/memcache */
	struct mcp_save_path *save_path; /* NULL for pecl/memcache */

	bool has_failed; /* a read has failed */
	bool is_reading; /* a signal handler that runs meanwhile must not free the session */

	zend_string *new_id; /* the id last generated, until it is read; else NULL */
	zend_string *id;     /* NULL unless the session has been read, and not yet written */
	mcp_session session;
	mcp_status status;  /* of that read */
	bool is_read_ahead; /* it was made for strict mode, and PHP has yet to ask for it */
};

extern const mcp_session_peer mcp_peer_memcached, mcp_peer_memcache;

zend_string *mcp_open_memcached_path(mcp_handler *handler, mcp_text path);
zend_string *mcp_open_memcache_path(mcp_handler *handler, mcp_text path);

/* The worker keeps the latest save path that a handler has given back, for the next to take. Each accepts NULL. */
void mcp_save_path_give_back(struct mcp_save_path *save_path);
void mcp_save_path_free(struct mcp_save_path *save_path);

/* Undoes what a failure did to keep a password out of PHP's warning. */
void mcp_session_end_request(void);

/* False if this PHP has no sessions. */
bool mcp_register_session_handler(const mcp_session_peer *peer);

#endif
