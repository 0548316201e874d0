/* stats(): this request's counts, this worker's, and those that all workers of the host add up in its store. */

#ifndef MCP_STATISTICS_H
#define MCP_STATISTICS_H

#include "src/base/globals.h"

void mcp_statistics_startup(void);
void mcp_statistics_report(zval *report);

/* Adds what this worker has counted since the last call to the host's counts. */
void mcp_statistics_publish(void);

#endif
