/* Why a server takes connections and then serves nothing. libmemcached drops what such a server says, so this asks on
 * a socket of its own. */

#ifndef MCP_DIAGNOSIS_H
#define MCP_DIAGNOSIS_H

#include "src/base/globals.h"

/* The cause, or NULL if none shows in time. The peer is an IP address, or with port 0 the path of a socket. */
const char *mcp_diagnose(const char *peer, int port, double timeout);

#endif
