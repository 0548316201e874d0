/* A user name and password, as memcached -Y takes them. No I/O. */
#ifndef MCP_LOGIN_H
#define MCP_LOGIN_H

#include "src/base/globals.h"
#include "src/base/text.h"

/* A login is a set of "user password". To a server that wants none it is an ordinary set, so it carries a Unix time in
 * 1970, and the item is gone at once. */
#define MCP_LOGIN_KEY "mcproxy:login"
#define MCP_LOGIN_EXPIRY 2592001

#define MCP_NO_LOGIN "the server asks for a login, and none is set (mcproxy.username, mcproxy.password)"
#define MCP_WRONG_LOGIN "the server refused the user name or password"

/* Both are empty for no login. */
typedef struct {
	mcp_text username;
	mcp_text password;
} mcp_login;

/* Borrowed from the settings. */
mcp_login mcp_login_of(const mcp_settings *settings);

static inline bool mcp_login_is_given(const mcp_login *login)
{
	return login->username.length || login->password.length;
}

/* NULL, or why the login cannot be sent. That never quotes it. */
const char *mcp_login_problem(const mcp_login *login);

/* The value of the set, in persistent memory. */
char *mcp_login_token(const mcp_login *login);

/* Why a server takes connections and then serves nothing. libmemcached drops what such a server says, so this asks on
 * a socket of its own. */

/* The cause, or NULL if none shows in time. The peer is an IP address, or with port 0 the path of a socket. */
const char *mcp_diagnose(const char *peer, int port, double timeout);

#endif
