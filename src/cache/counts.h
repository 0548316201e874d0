/* The counters of McProxy\Cache. A delta is a cas on the value, until processes contend for it. The counter is then
 * promoted to a shadow item, which the server steps, as core/counter.h describes. A delta by cas still counts then. */
#ifndef MCP_COUNTS_H
#define MCP_COUNTS_H

#include "src/cache/space.h"

/* count comes in as what a missing key starts from. */
mcp_status mcp_counts_increment(
	mcp_space *space, const zend_string *name, zend_long delta, double ttl, zend_long *count);

#endif
