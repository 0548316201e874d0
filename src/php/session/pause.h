/* Letting go of the visitor's session while deferred builds run, so that the next request neither waits for its lock
 * nor misses what this one has written. */
#ifndef MCP_PAUSE_H
#define MCP_PAUSE_H

#include "src/base/globals.h"

typedef struct {
	zval variables; /* the reference behind $_SESSION; undefined if no session was open */
	zval written;   /* the same, as it was stored */
} mcp_paused_session;

/* Both run user code. The second opens the session again, for destructors to write to. */
mcp_paused_session mcp_session_pause(void);
void mcp_session_resume(mcp_paused_session *session);

#ifdef HAVE_MCPROXY_SESSION
#include "ext/session/php_session.h"

/* NULL if ext/session is not loaded. */
php_ps_globals *mcp_session_globals(void);
#endif

#endif
