/* TLS on a socket that does not block, through OpenSSL. Without that library, opening fails and says so. */

#ifndef MCP_TLS_H
#define MCP_TLS_H

#include "src/net/wire.h"

#include "php_network.h"

typedef struct ssl_st mcp_tls;

/* What an attempt at I/O gives, if not a count of bytes. */
enum {
	MCP_IO_CLOSED = 0,
	MCP_IO_WANTS_READ = -1,
	MCP_IO_WANTS_WRITE = -2,
	MCP_IO_FAILED = -3, /* and the fault says why */
};

/* NULL leaves the cause in the fault. */
mcp_tls *mcp_tls_open(php_socket_t socket, const mcp_tls_options *options, mcp_fault *fault);

/* Sends nothing, so a forked child may do it too. */
void mcp_tls_close(mcp_tls *tls);

/* mcp_tls_shake_hands() gives 1 once the server has been verified. */
ssize_t mcp_tls_shake_hands(mcp_tls *tls, mcp_fault *fault);
ssize_t mcp_tls_send(mcp_tls *tls, const char *data, size_t length, mcp_fault *fault);
ssize_t mcp_tls_receive(mcp_tls *tls, char *buffer, size_t room, mcp_fault *fault);

const char *mcp_tls_library(void);
void mcp_tls_shutdown(zend_mcproxy_globals *globals);

#endif
