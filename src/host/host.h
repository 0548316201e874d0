/* Which block this worker uses: its Unix user's, mcproxy.local_file, or the one that it inherited from the process that
 * started PHP. */
#ifndef MCP_HOST_H
#define MCP_HOST_H

#include "src/host/named.h"

typedef enum {
	MCP_HOST_NONE,
	MCP_HOST_SHARED_MEMORY,
	MCP_HOST_FILE,
	MCP_HOST_INHERITED,
	MCP_HOST_PRIVATE, /* made by mcp_host_provide() */
} mcp_host_kind;

typedef struct {
	mcp_host_kind kind;             /* that the settings ask for */
	char problem[MCP_PROBLEM_SIZE]; /* empty, or why that is refused and the inherited block stands in */
} mcp_host_state;

/* Maps the block that all children of this process will share. A size of 0 is none. */
void mcp_host_startup(size_t size);
void mcp_host_shutdown(void);

/* Maps the named block. It is put off until a worker first names a server, so that the block belongs to the worker's
 * user, and a request that never uses the cache pays nothing. Call it again when the process's user has changed. */
void mcp_host_attach(void);
/* Where PHP started without a block, and a script then asks for one: maps one for this worker alone. */
void mcp_host_provide(size_t size);

/* Attaches a block that exists. It never creates mcproxy.local_file, which would then belong to whoever looked, such as
 * root, and be refused to the site. may_create is for this user's own shared memory. */
mcp_host_state mcp_host_inspect(bool may_create);

void mcp_host_detach(zend_mcproxy_globals *globals);

/* NULL if there is none. A worker that has a server has attached. */
static inline const mcp_block *mcp_host(void)
{
	return MCP_G(host);
}

#endif
