#include "src/store/failover.h"
#include "src/base/platform.h"
#include "src/net/placement.h"

/* A server that has failed its probe is not asked again for every key. It gets this long a rest, or ten times what the
 * failure took. */
#define LEAST_REST 0.05
#define REST_PER_SECOND_LOST 10

/* More would find no other server, and only take time while all are dead. */
#define MOST_ATTEMPTS 1000

/* One failed command does not prove a server dead, and keys that leave a live one come back outdated. So a probe
 * decides. */
static bool answers_probe(mcp_pool *pool, uint32_t position)
{
	mcp_member *member = &pool->members[position];
	double began = mcp_steady();

	if (began < member->rests_until) {
		return false;
	}
	mcp_route route = mcp_pool_route(pool, position, NULL);
	if (mcp_server_probe(&route) != MCP_DOWN) {
		return true;
	}
	double now = mcp_steady();
	member->rests_until = now + MAX(LEAST_REST, REST_PER_SECOND_LOST * (now - began));
	return false;
}

bool mcp_failover_works(mcp_pool *pool, uint32_t position)
{
	const mcp_member *member = &pool->members[position];

	return !member->offline && (!member->server->health.down || answers_probe(pool, position));
}

static bool works(mcp_pool *pool, uint32_t position)
{
	const mcp_member *member = &pool->members[position];

	if (mcp_failover_works(pool, position)) {
		return true;
	}
	/* For lastError() and the failure callback. */
	if (!member->offline && !pool->error.message) {
		mcp_fail(&pool->error, MCP_DOWN, "%s: %s", member->server->label, member->server->fault.cause);
	}
	return false;
}

uint32_t mcp_failover_find(mcp_pool *pool, const zend_string *name)
{
	uint32_t home = mcp_placement_find(&pool->placement, name);
	zend_long attempts = mcp_failover_possible(pool) ? mcp_pecl_failover_attempts() : 0;

	if (attempts < 1 || works(pool, home)) {
		return home;
	}
	for (zend_long i = 0; i < MIN(attempts, MOST_ATTEMPTS); i++) {
		zend_string *alias = zend_strpprintf(0, "%s-" ZEND_LONG_FMT, ZSTR_VAL(name), i);
		uint32_t position = mcp_placement_find(&pool->placement, alias);

		zend_string_release(alias);
		if (position != home && works(pool, position)) {
			return position;
		}
	}
	return home;
}

/* What the stand-in held when the key's own server last answered is from an earlier outage. */
void mcp_failover_mark(mcp_route *route, mcp_server *home)
{
	double answered_at = home->health.returned_at;

	if (route->server == home) {
		return;
	}
	for (size_t i = 0; i < sizeof(home->connections) / sizeof(*home->connections); i++) {
		answered_at = fmax(answered_at, home->connections[i].answered_at);
	}
	route->home = home;
	route->moved_at = answered_at != 0 ? mcp_now() - (mcp_steady() - answered_at) : 1;
}

bool mcp_failover_move(mcp_key *key)
{
	mcp_pool *pool = key->pool;

	if (!mcp_failover_possible(pool)) {
		return false;
	}
	uint32_t position = mcp_failover_find(pool, key->name);
	if (pool->members[position].offline || pool->members[position].server == key->route.server) {
		return false;
	}
	key->route = mcp_pool_route(pool, position, &pool->error);
	mcp_failover_mark(&key->route, pool->members[mcp_placement_find(&pool->placement, key->name)].server);
	return true;
}
