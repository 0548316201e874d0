/* Runs clients of the lease rules against one simulated item, a server command at a time in a seeded random order, and
 * checks the protocol's promises by books of its own. Usage: interleavings SEEDS */

#include "src/cache/decision.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CLIENTS 6
#define STEPS 2000

typedef struct {
	mcp_stamp stamp; /* all zeros while the key is missing */
	unsigned cas;
	double evicted_at;
	double stale_at; /* by the books, as is the next */
	double dead_at;
} item;

typedef enum {
	IDLE,
	CLAIMING,
	BUILDING,
	STORING
} phase;

typedef struct {
	phase phase;
	mcp_reader reader;
	item seen;
	mcp_stamp claim;
	unsigned invalidations; /* how many there had been when it claimed */
} client;

typedef enum {
	SERVED_STALE,
	WAITS,
	LOST_CLAIMS,
	TAKEOVERS,
	LATE_STORES,
	FENCED,
	RELEASES,
	EVENTS
} event;

static const char *const event_names[EVENTS] = {
	"stale hits", "waits", "lost claims", "takeovers", "stores after the lease", "fenced writes", "releases"};
static unsigned events[EVENTS];
static unsigned seed;

static struct world {
	uint64_t random;
	double now;
	item item;
	unsigned invalidations;
	double leased_until; /* the end of the last lease granted, unless that was voided or given up */
	double last_token;
	client clients[CLIENTS];
} world;

static unsigned roll(unsigned sides)
{
	world.random = world.random * 6364136223846793005U + 1442695040888963407U;
	return (unsigned) (world.random >> 33) % sides;
}

static void expect(bool kept, const char *promise)
{
	if (!kept) {
		printf("Seed %u breaks: %s\n", seed, promise);
		exit(EXIT_FAILURE);
	}
}

static void restamp(mcp_stamp stamp)
{
	world.item.stamp = stamp;
	world.item.cas++;
	/* The server may drop an item up to a second early. */
	world.item.evicted_at = world.now + mcp_stamp_ttl(&stamp, world.now) - 1;
}

static void remove_item(void)
{
	world.item = (item){.cas = world.item.cas + 1};
	world.leased_until = 0;
}

static void write_value(double stale)
{
	double timeout = 1 + roll(5);

	restamp(mcp_stamp_written(timeout, stale, roll(4), world.now));
	/* Without a bound of its own, a value is fresh to the end of a whole second. */
	world.item.stale_at = stale < 0 ? floor(world.now) + timeout + 1 : world.now + timeout;
	world.item.dead_at = stale < 0 ? INFINITY : world.item.stale_at + stale;
	world.leased_until = 0;
}

static void invalidate(void)
{
	unsigned how = roll(3);

	if (how == 0) {
		write_value(-1);
	} else if (how == 1 && mcp_stamp_is_alive(&world.item.stamp, world.now)) {
		restamp(mcp_stamp_expired(&world.item.stamp, world.now));
		world.item.stale_at = fmin(world.item.stale_at, world.now);
		world.leased_until = 0;
	} else {
		remove_item();
	}
	world.invalidations++;
}

static void check_served(const mcp_reader *reader, mcp_action action)
{
	const item *item = &world.item;

	expect(world.now < item->dead_at, "no value is served past its own bound");
	expect(reader->max_stale < 0 || world.now < item->stale_at + reader->max_stale,
		"no value is served past the reader's bound");
	expect(action != MCP_DO_SERVE || world.now < item->stale_at, "no stale value passes for fresh");
	expect(action != MCP_DO_SERVE_STALE || world.now < world.leased_until, "a stale value gets a builder");
	events[SERVED_STALE] += action == MCP_DO_SERVE_STALE;
}

static void look(client *client)
{
	bool builds = roll(3);

	client->reader = (mcp_reader){
		.lease = 1 + roll(3),
		.stretches = roll(2),
		.max_stale = builds ? (double) roll(5) - 1 : -1,
		.head_start = builds && !roll(4),
		.waits = builds || roll(2),
		.builds = builds,
	};
	mcp_action action = mcp_decide(&world.item.stamp, &client->reader, false, world.now);

	/* The loser of a refresh is served too. */
	if (action == MCP_DO_SERVE || action == MCP_DO_SERVE_STALE || action == MCP_DO_REFRESH) {
		check_served(&client->reader, action);
	}
	expect(action != MCP_DO_WAIT || world.now < world.leased_until, "nobody waits without a live lease");
	expect(action != MCP_DO_MISS || !builds, "a builder is never turned away");
	expect(mcp_decide(&world.item.stamp, &client->reader, true, world.now) != MCP_DO_WAIT, "a holder does not wait");
	events[WAITS] += action == MCP_DO_WAIT;

	if (action == MCP_DO_REFRESH || action == MCP_DO_CLAIM) {
		client->seen = world.item;
		client->claim = mcp_stamp_claimed(&world.item.stamp, &client->reader, ++world.last_token, world.now);
		client->phase = CLAIMING;
	}
}

static void claim(client *client)
{
	client->phase = IDLE;
	if (client->seen.cas != world.item.cas) {
		events[LOST_CLAIMS]++;
		return;
	}
	expect(world.now >= world.leased_until, "at most one lease is live");
	events[TAKEOVERS] += world.item.stamp.lease != 0;

	/* The first claim on a value is the last thing to lengthen its life. */
	double two_leases = client->claim.lease_end + mcp_lease_length(&world.item.stamp, &client->reader);
	if (world.item.dead_at == INFINITY) {
		world.item.dead_at = fmax(world.item.stamp.life_end, two_leases);
	}
	restamp(client->claim);
	world.leased_until = client->claim.lease_end;
	client->invalidations = world.invalidations;
	client->phase = BUILDING;
}

static void give_up(const client *client)
{
	const mcp_stamp *stamp = &world.item.stamp;
	double served_until = mcp_served_until(&client->claim, &client->reader);

	if (stamp->lease == client->claim.lease && stamp->lease_end == client->claim.lease_end) {
		restamp(mcp_stamp_released(stamp, served_until));
		world.leased_until = fmin(world.leased_until, served_until);
		events[RELEASES]++;
	}
}

static void end_build(client *client)
{
	unsigned fate = roll(8);

	client->phase = IDLE;
	if (fate == 0) {
		return; /* killed */
	}
	if (fate == 1) {
		give_up(client);
	} else if (!client->reader.builds) {
		write_value(-1);
		world.invalidations++;
	} else if (world.item.stamp.lease == client->claim.lease) {
		client->seen = world.item;
		client->phase = STORING;
	} else {
		expect(client->invalidations != world.invalidations, "a build lands unless something overtook it");
		events[FENCED]++;
	}
}

static void store(client *client)
{
	if (client->seen.cas != world.item.cas) {
		client->phase = BUILDING;
		return;
	}
	expect(client->invalidations == world.invalidations, "an overtaken build is not stored");
	events[LATE_STORES] += world.now >= client->claim.lease_end;
	write_value(client->reader.max_stale);
	world.invalidations++;
	client->phase = IDLE;
}

/* In eighths of a second, which doubles hold exactly, so that steps fall on the very ends of leases and values. */
static void pass_time(void)
{
	world.now += roll(12) / 8.0;
	if (world.item.evicted_at != 0 && world.now >= world.item.evicted_at) {
		remove_item();
	}
}

static void step(void)
{
	client *client = &world.clients[roll(CLIENTS)];
	unsigned what = roll(60);

	if (what == 0) {
		invalidate();
	} else if (what < 12) {
		pass_time();
	} else if (client->phase == IDLE) {
		look(client);
	} else if (client->phase == CLAIMING) {
		claim(client);
	} else if (client->phase == STORING) {
		store(client);
	} else if (!roll(4)) {
		end_build(client);
	}
}

int main(int argc, char **argv)
{
	unsigned long seeds = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;

	for (seed = 1; seed <= seeds; seed++) {
		world = (struct world){.random = seed, .now = 1700000000};
		for (int i = 0; i < STEPS; i++) {
			step();
		}
	}
	for (int event = 0; event < EVENTS; event++) {
		printf("%s: %s\n", event_names[event], events[event] >= seeds ? "covered" : "too few");
	}
	return EXIT_SUCCESS;
}
