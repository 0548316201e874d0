/* Blocks that have a name, by which processes find them whatever started them: a file, or POSIX shared memory. */
#ifndef MCP_NAMED_H
#define MCP_NAMED_H

#include "src/host/block.h"

#define MCP_PROBLEM_SIZE 200
#define MCP_SHM_NAME_SIZE 64

/* These two map a block, and first create it if it is missing. False, with the reason in problem, if it is unfit. */
bool mcp_file_map(mcp_block *block, const char *path, size_t size, char problem[MCP_PROBLEM_SIZE]);

/* Whether there is nothing at the path yet. If so, problem says why this process could not create it, or is left as it
 * is. */
bool mcp_file_is_missing(const char *path, char problem[MCP_PROBLEM_SIZE]);
bool mcp_shm_is_missing(size_t size);

#ifndef PHP_WIN32
/* The block of this process's user, for this layout and size. Fills in name either way. */
bool mcp_shm_map(mcp_block *block, char name[MCP_SHM_NAME_SIZE], size_t size, char problem[MCP_PROBLEM_SIZE]);

/* Leaves a marker beside a block that was refused. False if the marker is there already. mcp_shm_map() removes the
 * marker once the block is usable. */
bool mcp_shm_mark_refused(const char *name);
#endif

#endif
