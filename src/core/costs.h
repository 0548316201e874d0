/* What the costliest sites have cost, for stats(). Only slow builds and waits come here, so a hit pays nothing. */

#ifndef MCP_COSTS_H
#define MCP_COSTS_H

#include "src/base/stack.h"

/* How a site's latest build came about. */
typedef enum {
	MCP_AFTER_MISS,
	MCP_AFTER_HIT,
	MCP_OBSERVED,
	MCP_BY_BUILDER,
} mcp_build_kind;

/* One event: a build, or what a wait has come to. Times are in seconds. */
typedef struct {
	double build_time;
	mcp_build_kind kind; /* these two are of that build */
	size_t bytes;
	double wait_time;
	int waits, waits_in_vain;
	int builds_saved; /* negative if a waiter has built after all */
} mcp_cost;

/* Also adds to the request's builds_saved and waits_in_vain. stack is the read's, and record the id of what has been
 * learned about its site. */
void mcp_costs_add(const mcp_stack *stack, uint64_t record, const mcp_cost *cost);

/* Adds the list of sites to a report of statistics. */
void mcp_costs_report(zval *report);

#endif
