/* The counters of McProxy\Cache. A step is a cas on the value, until processes contend for it. The counter is then
 * promoted to a shadow item, which the server steps, as lease/counter.h describes. A step by cas still counts then. */
#ifndef MCP_COUNTS_H
#define MCP_COUNTS_H

#include "src/tags/space.h"

/* count comes in as what a missing key starts from. */
mcp_status mcp_counts_step(mcp_space *space, const zend_string *name, zend_long step, double ttl, zend_long *count);

/* Brings the counts among the values that have been read up to date with their shadows. */
void mcp_counts_update(mcp_command *const *commands, size_t count);

#endif
