#include "src/store/failover.h"
#include "src/base/platform.h"
#include "src/net/distribution.h"

/* A server that has failed its probe is not asked again for every key. It rests for this long, or for ten times what
 * the failure took. */
#define LEAST_REST 0.05
#define REST_PER_SECOND_LOST 10

/* More attempts would find no other server, and only take time while all are dead. */
#define MOST_ATTEMPTS 1000

/* One failed command does not prove a server dead, and keys that leave a live server come back outdated. So a probe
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

static bool works(mcp_pool *pool, uint32_t position)
{
	const mcp_member *member = &pool->members[position];

	if (member->offline) {
		return false;
	}
	if (!member->server->health.down || answers_probe(pool, position)) {
		return true;
	}
	/* For Memcache's lastError() and failure callback. */
	if (mcp_failover_possible(pool) && !pool->error.message) {
		mcp_fail(&pool->error, MCP_DOWN, "%s: %s", member->server->label, member->server->fault.cause);
	}
	return false;
}

/* pecl/memcache tries the servers of "<name>-0", "<name>-1" and so on. */
static uint32_t find_by_alias(mcp_pool *pool, const zend_string *name, uint32_t home)
{
	zend_long attempts = mcp_pecl_failover_attempts();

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

/* libmemcached places the name as if the dead servers were not listed. Its continuum is costly to build, so the pool
 * keeps the latest. */
static uint32_t find_among_survivors(mcp_pool *pool, const zend_string *name, uint32_t home)
{
	const mcp_node *nodes = pool->placement.nodes;
	mcp_placement *survivors = &pool->survivors;
	uint32_t *positions = safe_emalloc(mcp_pool_size(pool), sizeof(*positions), 0);
	uint32_t count = 0;
	bool is_same = true;

	for (uint32_t i = 0; i < mcp_pool_size(pool); i++) {
		if (pool->members[i].server != pool->members[home].server && works(pool, i)) {
			is_same &= count < survivors->count && survivors->nodes[count].name == nodes[i].name;
			positions[count++] = i;
		}
	}
	if (!is_same || count != survivors->count) {
		mcp_placement_clear(survivors);
		survivors->method = pool->placement.method;
		for (uint32_t i = 0; i < count; i++) {
			mcp_placement_add(survivors, zend_string_copy(nodes[positions[i]].name), nodes[positions[i]].weight);
		}
	}
	uint32_t position = count ? positions[mcp_placement_find(survivors, name)] : home;

	efree(positions);
	return position;
}

uint32_t mcp_failover_stand_in(mcp_pool *pool, const zend_string *name, uint32_t home)
{
	return (pool->placement.method.model ? find_among_survivors : find_by_alias)(pool, name, home);
}

static bool is_switched_on(const mcp_pool *pool)
{
	const mcp_distribution *model = pool->placement.method.model;

	return model ? mcp_pool_size(pool) > 1 && model->library->flags.auto_eject_hosts
				 : mcp_failover_possible(pool) && mcp_pecl_failover_attempts() > 0;
}

static uint32_t find_from(mcp_pool *pool, const zend_string *name, uint32_t home)
{
	return is_switched_on(pool) && !works(pool, home) ? mcp_failover_stand_in(pool, name, home) : home;
}

uint32_t mcp_failover_find(mcp_pool *pool, const zend_string *name)
{
	return find_from(pool, name, mcp_pool_home(pool, name));
}

/* What the stand-in held when the key's own server last answered is from an earlier outage. */
static void mark(mcp_route *route, mcp_server *home)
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

mcp_route mcp_failover_route_named(mcp_pool *pool, const zend_string *name)
{
	uint32_t home = mcp_pool_home(pool, name);
	uint32_t position = find_from(pool, name, home);
	mcp_route route = mcp_pool_route_named(pool, position, name, &pool->error);

	if (position != home) {
		mark(&route, pool->members[home].server);
	}
	return route;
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
	mark(&key->route, pool->members[mcp_placement_find(&pool->placement, key->name)].server);
	return true;
}
