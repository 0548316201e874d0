/* The memcache_*() functions, most of which share their code with a method. */

#ifndef MCP_MEMCACHE_FUNCTIONS_H
#define MCP_MEMCACHE_FUNCTIONS_H

#include "src/base/globals.h"

/* Declares them, or makes pecl/memcache's take our objects too. Its own objects still go to its own code. */
void mcp_functions_startup(bool beside_pecl);

void mcp_functions_shutdown(void);

#endif
