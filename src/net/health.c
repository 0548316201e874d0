#include "src/net/health.h"

#include <math.h>

/* A shorter silence is a pause. While it lasts, a call waits for its whole timeout, as on the replaced extensions. */
#define LONGEST_PAUSE 4.0

/* If nobody has asked for this long since a pause, it is not known to have lasted. */
#define LONGEST_GAP 6.0

/* A quicker failure, such as a refused connection, is no silence. */
#define SLOW_FAILURE 0.1

/* Failures that are closer together than this are one outage. */
#define OUTAGE_GAP 1.5

/* A request's first probe leaves time for a server that has just come back, and is busy. */
#define FIRST_PROBE_TIMEOUT 0.05
#define LEAST_PROBE_TIMEOUT 0.005

/* The first probes follow each other at once, to find a working server behind a proxy. */
#define FIRST_PROBES 4

/* Probes take a tenth of the time, unless that would put the next one off for too long. */
#define PAUSE_PER_COST 10
#define LONGEST_PROBE_PAUSE 10.0

static bool has_costly_probes(const mcp_health *health)
{
	return health->probe_cost >= SLOW_FAILURE;
}

static bool is_silence_outdated(const mcp_health *health, double now)
{
	return health->failed_at - health->silent_since < LONGEST_PAUSE && now - health->failed_at > LONGEST_GAP;
}

/* That one site ran out of a short timeout says nothing to a site with a longer timeout. */
static bool is_avoided(const mcp_health *health, const mcp_caller *caller)
{
	return health->silent_since != 0 && !is_silence_outdated(health, caller->now)
		&& caller->now - health->silent_since >= fmax(caller->timeout, caller->can_build ? 0 : LONGEST_PAUSE);
}

bool mcp_health_is_gone(const mcp_health *health, const mcp_caller *caller)
{
	return health->down && (health->silent_since == 0 || is_avoided(health, caller));
}

/* Callers that can build share the host's probes. Any other request has its own, so that it is served if it begins
 * after the server has come back. */
mcp_health_advice mcp_health_advise(const mcp_health *health, const mcp_caller *caller)
{
	if (!is_avoided(health, caller)) {
		return MCP_HEALTH_CALL;
	}
	bool is_due = caller->can_build || has_costly_probes(health) ? caller->now >= health->probe_at
																 : caller->probed_at == 0
			|| caller->now >= caller->probed_at + MCP_RETRY_PAUSE || health->failed_probes < FIRST_PROBES;

	return is_due ? MCP_HEALTH_PROBE : MCP_HEALTH_SKIP;
}

double mcp_health_probe_timeout(const mcp_health *health, const mcp_caller *caller)
{
	double least = caller->can_build || caller->probed_at != 0 ? LEAST_PROBE_TIMEOUT : FIRST_PROBE_TIMEOUT;

	return fmin(fmax(fmin(2 * health->latency, caller->timeout / 5), least), caller->timeout);
}

bool mcp_health_is_down(const mcp_health *health, double now)
{
	return health->down
		&& (now < health->failed_at + OUTAGE_GAP || (health->silent_since != 0 && now < health->probe_at));
}

void mcp_health_answered(mcp_health *health, double took, double now)
{
	if (health->down) {
		health->returned_at = now;
	}
	if (took > 0) {
		health->latency = health->latency == 0 ? took : fmin(health->latency, took);
	}
	health->silent_since = health->out_since = 0;
	health->down = false;
}

/* Silences with no answer between them add up, less the gaps. A worker that waits for many hung servers in turn leaves
 * such gaps, and would otherwise never avoid any. */
static void note_silence(mcp_health *health, double began, double now)
{
	if (health->silent_since == 0) {
		health->silent_since = began;
		health->probe_at = health->probe_cost = 0;
		health->failed_probes = 0;
	} else if (is_silence_outdated(health, began)) {
		health->silent_since += began - health->failed_at;
	}
	health->failed_at = now;
}

bool mcp_health_call_failed(mcp_health *health, const mcp_failure *failure)
{
	double began = failure->at - (failure->timed_out ? failure->timeout : failure->took);
	/* A proxy that has lost one of its servers mixes errors or timeouts with answers, and that is all one outage. */
	bool begins =
		!health->down && (health->outages == 0 || failure->hung_up || began >= health->failed_at + OUTAGE_GAP);

	if (failure->timed_out || failure->took >= fmin(SLOW_FAILURE, failure->timeout)) {
		note_silence(health, began, failure->at);
	} else {
		health->silent_since = 0;
		health->failed_at = failure->at;
	}
	health->out_since = begins ? began : health->out_since;
	health->outages += begins;
	health->down = true;
	health->is_stalled = failure->timed_out && !failure->unreached;
	return begins;
}

bool mcp_health_reserve_probe(mcp_health *health, double now)
{
	if (has_costly_probes(health)) {
		health->probe_at = now + 2 * health->probe_cost;
	}
	return has_costly_probes(health);
}

/* Another worker may have had an answer meanwhile, which stands. */
void mcp_health_probed(mcp_health *health, bool is_silent, double took, double now)
{
	if (!is_silent || health->silent_since == 0) {
		health->silent_since = 0;
		return;
	}
	health->failed_at = now;
	health->probe_key++;
	health->probe_cost = took;
	if (++health->failed_probes >= FIRST_PROBES || has_costly_probes(health)) {
		health->probe_at = now + fmin(fmax(MCP_RETRY_PAUSE, PAUSE_PER_COST * took), LONGEST_PROBE_PAUSE);
	}
}
