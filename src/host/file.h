/* mcproxy.local_file: a block that processes share although they were started separately. */

#ifndef MCP_FILE_H
#define MCP_FILE_H

#include "src/host/block.h"

#define MCP_FILE_PROBLEM_SIZE 200

/* Maps the file, and first creates it if it is missing. NULL, with the reason in problem, if it is not fit for use. */
void *mcp_file_map(const char *path, size_t size, char problem[MCP_FILE_PROBLEM_SIZE]);

#endif
