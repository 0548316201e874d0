/* Runs the back-off rule on a made-up clock: one busy worker, and servers that hang from the start for a while. */

#include "src/net/health.h"

#include <stdio.h>

#define MAX_SERVERS 16
#define WORK_PER_CALL 0.001

typedef struct {
	const char *name;
	double timeout;
	double hangs_for;
	double known_latency; /* 0 if the worker has had no answer before */
	double latency;       /* once the hang is over */
	double lookup;        /* what the resolver adds to each failure */
	int servers;
} scene;

static double now;

static bool exchange(const scene *scene, mcp_health *health, bool is_probe)
{
	double limit = is_probe ? mcp_health_probe_timeout(health, scene->timeout, now) : scene->timeout;

	if (now >= scene->hangs_for && scene->latency <= limit) {
		now += scene->latency;
		mcp_health_answered(health, scene->latency);
		return true;
	}
	now += limit + scene->lookup;
	mcp_failure failure = {.at = now, .took = limit + scene->lookup, .timeout = scene->timeout, .timed_out = true};
	if (is_probe) {
		mcp_health_probe_failed(health, &failure);
	} else {
		mcp_health_call_failed(health, &failure);
	}
	return false;
}

static bool call(const scene *scene, mcp_health *health)
{
	mcp_health_advice advice;

	while ((advice = mcp_health_advise(health, scene->timeout, now)) == MCP_HEALTH_PROBE) {
		exchange(scene, health, true);
	}
	return advice == MCP_HEALTH_CALL && exchange(scene, health, false);
}

static void play(const scene *scene)
{
	mcp_health health[MAX_SERVERS] = {0};
	double worked = 0;

	for (int i = 0; i < scene->servers; i++) {
		health[i].latency = scene->known_latency;
	}
	now = 0;
	for (int i = 0; !call(scene, &health[i]) && now < scene->hangs_for + 1000; i = (i + 1) % scene->servers) {
		now += WORK_PER_CALL;
		worked += WORK_PER_CALL;
	}
	printf("%s: waited %.0f%%, back after %.1f s\n", scene->name, 100 * (1 - worked / now), now - scene->hangs_for);
}

int main(void)
{
	static const scene scenes[] = {
		{"short stall", 0.5, 0.7, 0.0003, 0.0003, 0, 1},
		{"short stall, new worker", 0.5, 0.7, 0, 0.0003, 0, 1},
		{"one for an hour", 0.5, 3600, 0.0003, 0.0003, 0, 1},
		{"four for an hour", 0.5, 3600, 0.0003, 0.0003, 0, 4},
		{"sixteen for an hour", 0.5, 3600, 0.0003, 0.0003, 0, 16},
		{"two with a long timeout", 2, 3600, 0.0003, 0.0003, 0, 2},
		{"far, short stall", 0.5, 0.7, 0.03, 0.03, 0, 1},
		{"far, for an hour", 0.5, 3600, 0.03, 0.03, 0, 1},
		{"far, new worker, short stall", 0.5, 0.7, 0, 0.03, 0, 1},
		{"far, new worker, for an hour", 0.5, 3600, 0, 0.03, 0, 1},
		{"comes back too slow for probes", 0.5, 3600, 0.0003, 0.3, 0, 1},
		{"hung resolver", 0.5, 3600, 0.0003, 0.0003, 5, 1},
	};

	for (size_t i = 0; i < sizeof(scenes) / sizeof(*scenes); i++) {
		play(&scenes[i]);
	}
	return 0;
}
