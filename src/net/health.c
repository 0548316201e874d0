#include "src/net/health.h"

#include <math.h>

/* A quicker failure, such as a refused connection, starts no back-off, so that no write is dropped once the server is
 * back. */
#define SLOW_FAILURE 0.1

/* Failures that are closer together than this are one outage. */
#define OUTAGE_GAP 1.5

#define LEAST_PROBE_TIMEOUT 0.005
#define FAR_LATENCY 0.04

/* The first probes follow each other at once if they are cheap, to find a working server behind a proxy. */
#define FIRST_PROBES 4
#define CHEAP_PROBE 0.02

/* Between probes. The longer limit is for those that cost much, as when the resolver hangs. */
#define USUAL_PAUSE 1.5
#define LONGEST_PAUSE 10.0

/* A call is let through after 8 timeouts, then after 16, 32 and always 64. */
#define FIRST_RETRY_TIMEOUTS 8U
#define MAX_RETRY_DOUBLINGS 3U

static double clamp(double value, double least, double most)
{
	return fmin(fmax(value, least), most);
}

/* An eighth of the outage so far: a short stall is soon forgiven, and a long one is seldom asked about. */
static double pause_for_age(const mcp_health *health, double now)
{
	return (now - health->avoided_since) / 8;
}

/* Probes take a tenth of the time at first, and a fiftieth or less in the end. */
static double probe_pause(const mcp_health *health, double now)
{
	double cost = health->probe_cost;

	if (health->failed_probes < FIRST_PROBES && cost <= CHEAP_PROBE) {
		return 0;
	}
	return fmin(clamp(pause_for_age(health, now), 10 * cost, fmax(50 * cost, USUAL_PAUSE)), LONGEST_PAUSE);
}

mcp_health_advice mcp_health_advise(const mcp_health *health, double timeout, double now)
{
	if (!mcp_health_is_avoided(health, timeout)) {
		return MCP_HEALTH_CALL;
	}
	if (now < health->probe_at) {
		return MCP_HEALTH_SKIP;
	}
	return now < health->retry_at ? MCP_HEALTH_PROBE : MCP_HEALTH_CALL;
}

double mcp_health_probe_timeout(const mcp_health *health, double timeout, double now)
{
	/* A server that has never answered may be far away, so its probes get longer as they get rarer. */
	double wanted = health->latency > 0 ? 2 * health->latency : fmin(pause_for_age(health, now) / 10, FAR_LATENCY);

	return fmin(fmax(fmin(wanted, timeout / 5), LEAST_PROBE_TIMEOUT), timeout);
}

bool mcp_health_is_down(const mcp_health *health, double now)
{
	return health->down
		&& (now < health->failed_at + OUTAGE_GAP || (health->failed_timeout > 0 && now < health->probe_at));
}

void mcp_health_answered(mcp_health *health, double took)
{
	/* One slow answer must not make probes dear. But one that ends a back-off may show that they were too short. */
	bool starts_over = health->latency == 0 || health->failed_timeout > 0;

	health->latency = starts_over ? took : fmin(health->latency, took);
	health->failed_timeout = 0;
	health->down = false;
}

static bool is_slow(const mcp_failure *failure)
{
	return failure->timed_out || failure->took >= fmin(SLOW_FAILURE, failure->timeout);
}

/* A proxy that has lost one of its servers mixes errors or timeouts with answers, and that is all one outage. */
static bool begins_outage(const mcp_health *health, const mcp_failure *failure)
{
	double began = failure->at - (failure->timed_out ? failure->timeout : 0);

	return !health->down && (health->outages == 0 || failure->hung_up || began >= health->failed_at + OUTAGE_GAP);
}

static void avoid(mcp_health *health, double timeout, double now)
{
	if (health->failed_timeout == 0) {
		health->avoided_since = now;
		health->probe_cost = 0;
		health->failed_probes = 0;
		health->failed_retries = 0;
	} else if (health->failed_retries < MAX_RETRY_DOUBLINGS && now - timeout >= health->avoided_since) {
		/* Not for the calls of other workers that were under way when the first timed out. */
		health->failed_retries++;
	}
	health->failed_timeout = timeout;
	health->probe_at = now + probe_pause(health, now);
	health->retry_at = now + timeout * (FIRST_RETRY_TIMEOUTS << health->failed_retries);
}

bool mcp_health_call_failed(mcp_health *health, const mcp_failure *failure)
{
	bool begins = begins_outage(health, failure);

	health->outages += begins;
	health->failed_at = failure->at;
	health->down = true;
	health->is_stalled = failure->timed_out && !failure->unreached;
	if (is_slow(failure)) {
		avoid(health, failure->timeout, failure->at);
	} else {
		health->failed_timeout = 0;
	}
	return begins;
}

void mcp_health_probe_failed(mcp_health *health, const mcp_failure *failure)
{
	health->failed_at = failure->at;
	health->probe_key++;
	if (!is_slow(failure)) {
		health->failed_timeout = 0;
		return;
	}
	health->failed_probes++;
	health->probe_cost = failure->took;
	health->probe_at = failure->at + probe_pause(health, failure->at);
}
