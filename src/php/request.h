/* The end of a request, whether PHP's own or one that a program declares. */

#ifndef MCP_REQUEST_H
#define MCP_REQUEST_H

#include "src/base/globals.h"

/* Gives up claims, forgets what the request has read, and starts the statistics of the next. Runs no user code. */
void mcp_request_end(void);

#endif
