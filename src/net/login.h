/* A user name and password, and the ways to send them that are commands. SASL is the direct transport's business. */

#ifndef MCP_LOGIN_H
#define MCP_LOGIN_H

#include "src/base/text.h"
#include "src/net/wire.h"

#define MCP_FULL_REPLY "ERROR Too many open connections"
#define MCP_SERVER_FULL "the server has too many open connections (memcached -c)"
#define MCP_NO_LOGIN "the server asks for a login, and none is set (mcproxy.username, mcproxy.password)"
#define MCP_WRONG_LOGIN "the server refused the user name or password"

/* Both are empty for no login. */
typedef struct mcp_login {
	mcp_text username;
	mcp_text password;
	mcp_login_method method;
} mcp_login;

/* NULL-terminated, in the order of mcp_login_method. */
extern const char *const mcp_login_names[];

/* Borrowed from the settings. */
mcp_login mcp_login_of(const mcp_settings *settings);

/* Sets the user name and the password from an address's "user:password". Gives the memory that they borrow, to efree().
 */
char *mcp_login_decode(mcp_login *login, mcp_text credentials);

/* A copy in persistent memory. */
mcp_login mcp_login_keep(const mcp_login *login);
void mcp_login_free(mcp_login *kept);

static inline bool mcp_login_is_given(const mcp_login *login)
{
	return login->username.length || login->password.length;
}

/* NULL, or why the login cannot be sent. tls is NULL without TLS. The message never quotes the login. */
const char *mcp_login_problem(const mcp_login *login, const mcp_tls_options *tls);

mcp_status mcp_login_run(const mcp_login *login, mcp_wire *wire);

/* Why a server takes connections and then serves nothing, or NULL if no cause shows in time. libmemcached drops what
 * such a server says, so this asks on a socket of its own. */
const char *mcp_diagnose(const mcp_peer *peer, double timeout);

#endif
