/* Which block this worker uses: its Unix user's, mcproxy.local_file, or the one that it inherited from the process that
 * started PHP. */
#ifndef MCP_HOST_H
#define MCP_HOST_H

#include "src/host/block.h"

/* Maps the block that all children of this process will share. A size of 0 is none. */
void mcp_host_startup(size_t size);
void mcp_host_shutdown(void);

/* Maps the named block. It is put off until a worker first names a server, so that the block belongs to the worker's
 * user, and a request that never uses the cache pays nothing. Call it again when the process's user has changed. */
void mcp_host_attach(void);
/* Where PHP started without a block, and a script then asks for one: maps one for this worker alone. */
void mcp_host_provide(size_t size);

void mcp_host_detach(zend_mcproxy_globals *globals);

/* NULL if there is none. A worker that has a server has attached. */
static inline const mcp_block *mcp_host(void)
{
	return MCP_G(host);
}

#endif
