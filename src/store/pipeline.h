/* A list of commands, in as few round trips as is safe. libmemcached gives no result for a pipelined write, so that is
 * read back, and one whose outcome is then in doubt is settled by itself. */

#ifndef MCP_PIPELINE_H
#define MCP_PIPELINE_H

#include "src/store/command.h"

void mcp_pipeline_run(mcp_command *const *commands, size_t count);

#endif
