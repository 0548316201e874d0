/* The lease protocol's rules, as pure functions of an item's stamp and the time. Plain C, so that they can be tested
 * without PHP or a server. docs/leases.md explains them. */

#ifndef MCP_DECISION_H
#define MCP_DECISION_H

#include "src/base/stamp.h"

/* What one caller asks for. Times are in seconds. */
typedef struct {
	double lease;
	bool stretches;    /* the lease is the default one, which grows to cover a slow build */
	double max_stale;  /* how long after its fresh end a value will do; negative: as long as the item allows */
	double head_start; /* how many build times before the fresh end this caller rebuilds */
	bool waits;        /* it claims, or waits for, a key that has no value */
	bool builds;       /* it is sure to build what it claims, which a plain get is not */
} mcp_reader;

typedef enum {
	MCP_DO_SERVE,       /* the value, which is fresh */
	MCP_DO_SERVE_STALE, /* the value, which someone is rebuilding */
	MCP_DO_REFRESH,     /* claim it: the winner builds, and the losers are served the value */
	MCP_DO_CLAIM,       /* claim it: the winner builds, and the losers look again */
	MCP_DO_WAIT,        /* look again later */
	MCP_DO_MISS,        /* there is nothing to serve, and nothing to claim or wait for */
} mcp_action;

/* holding: this process has claimed the key, and has not finished with it. */
mcp_action mcp_decide(const mcp_stamp *stamp, const mcp_reader *reader, bool holding, double now);

/* The first moment at which the reader may not be served the value: 0 if there is none, infinity if nothing says. */
double mcp_served_until(const mcp_stamp *stamp, const mcp_reader *reader);

double mcp_lease_length(const mcp_stamp *stamp, const mcp_reader *reader);

/* The stamp after each change that an item can go through. stale is negative where the caller gave none. */
mcp_stamp mcp_stamp_written(double timeout, double stale, double cost, double now);
mcp_stamp mcp_stamp_claimed(const mcp_stamp *stamp, const mcp_reader *reader, double token, double now);
mcp_stamp mcp_stamp_released(const mcp_stamp *stamp, double served_until);
mcp_stamp mcp_stamp_expired(const mcp_stamp *stamp, double now);

/* How long the server has to keep an item. */
unsigned mcp_stamp_ttl(const mcp_stamp *stamp, double now);

#endif
