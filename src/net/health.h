/* The back-off rule: which calls a failing server gets. No I/O and no clock. Times are seconds on the steady clock.
 *
 * After a failure that cost the caller time, the server is avoided. Frequent probes with a short timeout find out when
 * it is back. Now and then a call goes through with its whole timeout, in case the probes are too short for it. */

#ifndef MCP_HEALTH_H
#define MCP_HEALTH_H

#include <stdbool.h>
#include <stdint.h>

/* Plain data, so that it can lie in shared memory. All zeros is a server of which nothing is known. */
typedef struct {
	double latency;     /* the least that a new connection has taken to be answered on; 0 if none has been */
	double failed_at;   /* the latest failure, of a call or a probe */
	uint32_t outages;   /* how many there have been */
	uint32_t probe_key; /* changes when a probe fails, so that probes settle on a working server behind a proxy */
	bool down;          /* the last exchange failed */
	bool is_stalled;    /* and that by timing out on a connection that the server had taken */

	double failed_timeout; /* 0 unless the server is avoided; the fields below count only while it is */
	double avoided_since;
	double probe_at;
	double probe_cost; /* how long the latest probe took */
	double retry_at;   /* when a call is next let through */
	uint32_t failed_probes;
	uint32_t failed_retries;
} mcp_health;

typedef enum {
	MCP_HEALTH_CALL,
	MCP_HEALTH_PROBE, /* report how the probe went, and ask again */
	MCP_HEALTH_SKIP,
} mcp_health_advice;

/* An exchange that failed. */
typedef struct {
	double at;
	double took;    /* 0 if it is not known */
	double timeout; /* the caller's, also for a probe */
	bool timed_out;
	bool hung_up;
	bool unreached;
} mcp_failure;

/* Whether a call with this timeout is held back at all. That one site or pool ran out of a short timeout says nothing
 * to another with a longer one. */
static inline bool mcp_health_is_avoided(const mcp_health *health, double timeout)
{
	return timeout <= health->failed_timeout;
}

mcp_health_advice mcp_health_advise(const mcp_health *health, double timeout, double now);
double mcp_health_probe_timeout(const mcp_health *health, double timeout, double now);

/* Whether the server has failed just now. */
bool mcp_health_is_down(const mcp_health *health, double now);

/* For the first answer on a new connection, with the time since that was opened. */
void mcp_health_answered(mcp_health *health, double took);

/* Returns true if this begins an outage. */
bool mcp_health_call_failed(mcp_health *health, const mcp_failure *failure);
void mcp_health_probe_failed(mcp_health *health, const mcp_failure *failure);

#endif
