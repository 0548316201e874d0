/* The back-off rule: which calls a failing server gets. No I/O and no clock. Times are seconds on the steady clock.
 *
 * A server that has paused gets every call, since programs keep logins, locks and invalidations there. One that has
 * been silent for too long is avoided: a call is then made only after a short probe has been answered. */

#ifndef MCP_HEALTH_H
#define MCP_HEALTH_H

#include <stdbool.h>
#include <stdint.h>

/* How soon a worker tries a failed server again within one request. */
#define MCP_RETRY_PAUSE 0.1

/* Plain data, so that it can lie in shared memory. All zeros is a server of which nothing is known. */
typedef struct {
	double latency;     /* the shortest time to a first answer on a new connection; 0 if there has been none */
	double failed_at;   /* the latest failure, of a call or a probe */
	double returned_at; /* the end of the latest outage, or 0 */
	double out_since;   /* the start of the latest outage, or 0 once it has had an answer */
	uint32_t outages;   /* how many there have been */
	uint32_t probe_key; /* changes when a probe fails, so that probes settle on a working server behind a proxy */
	bool down;          /* the last exchange failed */
	bool is_stalled;    /* it failed by timing out on a connection that the server had taken */

	double silent_since; /* 0 unless failures cost time; the fields below count only while they do */
	double probe_at;
	double probe_cost; /* how long the latest probe took */
	uint32_t failed_probes;
} mcp_health;

/* A call that is about to be made. */
typedef struct {
	double now;
	double timeout;
	bool can_build;   /* it loses nothing if it is turned away */
	double probed_at; /* 0, or when its request last probed for a call that cannot build */
} mcp_caller;

typedef enum {
	MCP_HEALTH_CALL,
	MCP_HEALTH_PROBE, /* report how the probe went, and ask again */
	MCP_HEALTH_SKIP,
} mcp_health_advice;

/* An exchange that failed. */
typedef struct {
	double at;
	double took; /* 0 if it is not known */
	double timeout;
	bool timed_out;
	bool hung_up;
	bool unreached;
} mcp_failure;

mcp_health_advice mcp_health_advise(const mcp_health *health, const mcp_caller *caller);

/* Whether the server refuses connections or is avoided, and so has not merely paused. */
bool mcp_health_is_gone(const mcp_health *health, const mcp_caller *caller);

/* How long to wait for the answer to a probe. */
double mcp_health_probe_timeout(const mcp_health *health, const mcp_caller *caller);

/* Whether the server has failed just now. */
bool mcp_health_is_down(const mcp_health *health, double now);

/* took is the time since the connection was opened, or 0 if this is not the first answer on it. */
void mcp_health_answered(mcp_health *health, double took, double now);

/* Returns true if this begins an outage. */
bool mcp_health_call_failed(mcp_health *health, const mcp_failure *failure);

/* Holds the other workers back from a probe that is costly, as when the resolver hangs. False if there is no need. */
bool mcp_health_reserve_probe(mcp_health *health, double now);
void mcp_health_probed(mcp_health *health, bool is_silent, double took, double now);

#endif
