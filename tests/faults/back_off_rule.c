/* Runs the back-off rule on a made-up clock: one busy worker, and servers that are silent from the start for a while.
 */

#include "src/net/health.h"

#include <math.h>
#include <stdio.h>

#define MAX_SERVERS 16
#define START 1000.0
#define WORK_PER_CALL 0.005
#define CALLS_PER_REQUEST 50
#define NEAR 0.0003

typedef struct {
	const char *name;
	double silent_for;
	double known_latency; /* 0 if the worker has had no answer before */
	double latency;       /* once the silence is over */
	double lookup;        /* what the resolver adds to each failure */
	int servers;
} scene;

typedef struct {
	mcp_health health;
	double probed_at;
	double answer_at, kept_until; /* of a probe that has timed out, and is still listened to */
} server;

typedef enum {
	SERVED,
	TIMED_OUT,
	TURNED_AWAY
} outcome;

static double now;

static double answer_time(const scene *scene)
{
	return fmax(now, START + scene->silent_for) + scene->latency;
}

/* Passes the time until the answer or the limit. True for the answer. */
static bool await(const scene *scene, double limit)
{
	bool is_answered = answer_time(scene) <= now + limit;

	now = is_answered ? answer_time(scene) : now + limit + scene->lookup;
	return is_answered;
}

static void probe(const scene *scene, server *server, const mcp_caller *caller)
{
	double answer_at = answer_time(scene);

	mcp_health_reserve_probe(&server->health, now);
	bool is_silent = !await(scene, mcp_health_probe_timeout(&server->health, caller));
	if (is_silent && now >= server->kept_until) {
		server->answer_at = answer_at;
		server->kept_until = caller->now + 2 * caller->timeout;
	}
	mcp_health_probed(&server->health, is_silent, now - caller->now, now);
	server->probed_at = caller->can_build ? 0 : now;
}

static outcome call(const scene *scene, server *server, mcp_caller caller)
{
	for (;;) {
		caller.now = now;
		caller.probed_at = server->probed_at;
		mcp_health_advice advice = mcp_health_advise(&server->health, &caller);

		if (advice == MCP_HEALTH_CALL) {
			break;
		}
		if (now >= server->answer_at && now < server->kept_until) {
			mcp_health_probed(&server->health, false, 0, now);
		} else if (advice == MCP_HEALTH_SKIP) {
			return TURNED_AWAY;
		} else {
			probe(scene, server, &caller);
		}
	}
	if (await(scene, caller.timeout)) {
		return SERVED;
	}
	mcp_health_call_failed(
		&server->health, &(mcp_failure){now, now - caller.now, .timeout = caller.timeout, .timed_out = true});
	return TIMED_OUT;
}

static void play(const scene *scene, mcp_caller caller)
{
	server servers[MAX_SERVERS] = {0};
	double back_at = START + scene->silent_for;
	double worked = 0;
	int timeouts = 0, failed_requests = 0;
	bool turns_away = false;

	for (int i = 0; i < scene->servers; i++) {
		servers[i].health.latency = scene->known_latency;
	}
	now = START;
	for (int calls = 0; now < back_at + 1000; calls++) {
		bool begins_request = calls % CALLS_PER_REQUEST == 0;
		bool is_back = now >= back_at;

		for (int i = 0; begins_request && i < scene->servers; i++) {
			servers[i].probed_at = 0;
		}
		outcome outcome = call(scene, &servers[calls % scene->servers], caller);
		if (outcome == SERVED) {
			break;
		}
		timeouts += outcome == TIMED_OUT;
		turns_away |= outcome == TURNED_AWAY;
		failed_requests += begins_request && is_back;
		now += WORK_PER_CALL;
		worked += WORK_PER_CALL;
	}
	printf("  %s: %d timed out, %s turned away, waited %.0f%%, back after %.1f s, %d later requests failed\n",
		scene->name, timeouts, turns_away ? "some" : "none", 100 * (1 - worked / (now - START)), now - back_at,
		failed_requests);
}

/* One call times out, and the next comes after a while. */
static void ask_after(const char *name, double timeout, double gap, mcp_caller next)
{
	mcp_health health = {0};

	mcp_health_call_failed(&health, &(mcp_failure){START, .timeout = timeout, .timed_out = true});
	next.now = START + gap;
	printf("%s: %s\n", name, mcp_health_advise(&health, &next) == MCP_HEALTH_CALL ? "call" : "probe");
}

int main(void)
{
	static const mcp_caller callers[] = {{.timeout = 0.5, .can_build = true}, {.timeout = 1}, {.timeout = 5}};
	static const scene scenes[] = {
		{"0.7 s", 0.7, NEAR, NEAR, 0, 1},
		{"3.9 s", 3.9, NEAR, NEAR, 0, 1},
		{"an hour", 3600, NEAR, NEAR, 0, 1},
		{"four for an hour", 3600, NEAR, NEAR, 0, 4},
		{"sixteen for an hour", 3600, NEAR, NEAR, 0, 16},
		{"far, an hour", 3600, 0.03, 0.03, 0, 1},
		{"far, an hour, new worker", 3600, 0, 0.04, 0, 1},
		{"back too slow for probes", 3600, NEAR, 0.3, 0, 1},
		{"hung resolver", 3600, NEAR, NEAR, 5, 1},
	};

	for (const mcp_caller *caller = callers; caller < callers + sizeof(callers) / sizeof(*callers); caller++) {
		printf("%s, timeout %g s\n", caller->can_build ? "can build" : "cannot build", caller->timeout);
		for (size_t i = 0; i < sizeof(scenes) / sizeof(*scenes); i++) {
			play(&scenes[i], *caller);
		}
	}
	ask_after("a builder, after a builder", 0.5, 0, callers[0]);
	ask_after("a builder, after a shorter timeout", 0.1, 0, callers[0]);
	ask_after("another call, 3.9 s into the silence", 0.5, 3.4, callers[1]);
	ask_after("4.1 s into it", 0.5, 3.6, callers[1]);
	ask_after("4.1 s into it, with a longer timeout", 0.5, 3.6, callers[2]);
	ask_after("a minute after a pause", 1, 60, callers[1]);
	ask_after("a minute after a long silence", 5, 60, callers[1]);
	return 0;
}
