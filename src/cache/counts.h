/* The counters of McProxy\Cache. An increment is a cas on the value, until processes contend for it. The counter is
 * then promoted: it gets a shadow item, which the server increments, as core/counter.h describes. An increment that is
 * made by cas still counts after that. */
#ifndef MCP_COUNTS_H
#define MCP_COUNTS_H

#include "src/cache/space.h"

/* count comes in as what a missing key starts from. */
mcp_status mcp_counts_increment(
	mcp_space *space, const zend_string *name, zend_long delta, double ttl, zend_long *count);

#endif
