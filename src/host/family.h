/* The processes that descend by fork from one start of PHP, such as FPM's or Workerman's master and its workers. */

#ifndef MCP_FAMILY_H
#define MCP_FAMILY_H

#include "src/base/globals.h"

void mcp_family_startup(void);
void mcp_family_shutdown(void);

uint64_t mcp_family_id(void);

/* A hash of a process's title, in which a master names the pool. 0 if the system does not say. */
uint64_t mcp_title_of(long pid);

/* How many live processes of the family have this one's parent, user and title. At least 1. */
size_t mcp_sibling_count(void);

#endif
