#include "src/compat/memcached/fleet.h"

#include "src/format/memcached.h"
#include "src/host/process.h"

static const char *address_of(mcp_address *address, mcp_listed server)
{
	return mcp_address_make(address, mcp_text_trim(server.host, strlen(server.host)), server.port,
		MIN(MAX(server.weight, 1), MCP_MAX_WEIGHT));
}

/* Has libmemcached place the pool's keys, and gives each node the name and weight that it would hash. is_as_listed
 * says that no address has a scheme of ours, so that the list's own handle will do. */
static void place_by_library(mcp_pool *pool, const mcp_distribution *listed, bool is_as_listed)
{
	mcp_placement *placement = &pool->placement;

	for (uint32_t i = 0; i < placement->count; i++) {
		mcp_node *node = &placement->nodes[i];
		const mcp_server *server = pool->members[i].server;
		mcp_listed given = mcp_distribution_nth(listed, i);

		if (is_as_listed || !server->port) {
			zend_string_release(node->name);
			node->name = mcp_listed_name(is_as_listed ? given : (mcp_listed){server->target, .port = 0});
		}
		node->weight = pool->source_count ? node->weight : given.weight;
	}
	placement->method.model = listed;
	placement->distribution = is_as_listed ? listed : NULL;
	/* Nodes that come and go are put on a ketama continuum, or most keys would move each time. But AWS's client keeps
	 * to the object's own method, and its sites' keys must stay where they are. */
	placement->method.forces_ketama = pool->source_count && !mcp_distribution_has_endpoint(listed)
		&& listed->library->distribution == MEMCACHED_DISTRIBUTION_MODULA;
}

/* While servers are looked up, the object's connection options stand in for the worker's settings. Returns the settings
 * to put back. */
static const mcp_settings *apply_reach(mcp_fleet *fleet)
{
	const mcp_settings *usual = fleet->pool.settings;
	const mcp_reach *reach = &fleet->listed->reach;
	mcp_settings *own = &fleet->reaching;

	*own = *usual;
	own->tls_ca = reach->tls_ca ? reach->tls_ca : own->tls_ca;
	own->tls_cert = reach->tls_cert ? reach->tls_cert : own->tls_cert;
	own->tls_key = reach->tls_cert ? (reach->tls_key ? reach->tls_key : reach->tls_cert) : own->tls_key;
	own->tls_verify &= !reach->skips_verify;
	own->discovery_interval = reach->polling_seconds ? (double) reach->polling_seconds : own->discovery_interval;
	fleet->pool.settings = own;
	return usual;
}

void mcp_fleet_rediscover(mcp_fleet *fleet)
{
	const mcp_settings *usual = apply_reach(fleet);

	mcp_pool_follow(&fleet->pool);
	fleet->pool.settings = usual;
}

static void clear(mcp_fleet *fleet)
{
	mcp_pool_remove_all(&fleet->pool);
	if (fleet->prefix) {
		zend_string_release(fleet->prefix);
	}
}

/* Returns whether no address has a scheme of ours. Only a connection string can have listed a bad one. */
static bool add_servers(mcp_pool *pool, const mcp_distribution *listed)
{
	bool has_endpoint = mcp_distribution_has_endpoint(listed);
	bool is_spelled_bare = true;
	mcp_address address;

	for (uint32_t i = 0; i < mcp_distribution_count(listed); i++) {
		const char *problem = address_of(&address, mcp_distribution_nth(listed, i));

		if (problem) {
			mcp_pool_remove_all(pool);
			pool->why_empty = zend_strpprintf(0, "Server %u of the connection string is bad: %s", i + 1, problem);
			return false;
		}
		address.discovers |= has_endpoint;
		address.has_tls |= listed->reach.uses_tls && address.target_port;
		mcp_pool_add(pool, &address)->timeout = listed->timeout;
		is_spelled_bare &= address.host.length == address.given.length;
	}
	return is_spelled_bare;
}

void mcp_fleet_rebuild(mcp_fleet *fleet, const mcp_distribution *listed, const mcp_login *login)
{
	const char *prefix = mcp_distribution_prefix(listed);
	mcp_pool *pool = &fleet->pool;

	clear(fleet);
	pool->login = mcp_login_is_given(login) ? login : NULL;
	pool->connect_timeout = listed->connect_timeout;
	fleet->listed = listed;
	fleet->version = listed->version;
	fleet->prefix = zend_string_init(prefix, strlen(prefix), false);

	const mcp_settings *usual = apply_reach(fleet);
	pool->user = mcp_user_scope();
	bool is_spelled_bare = add_servers(pool, listed);
	pool->user = 0;
	pool->settings = usual;
	place_by_library(pool, listed, is_spelled_bare && !pool->source_count);
}

void mcp_fleet_destroy(mcp_fleet *fleet)
{
	clear(fleet);
	mcp_pool_destroy(&fleet->pool);
}

zend_string *mcp_fleet_name(const mcp_fleet *fleet, zend_string *key)
{
	const zend_string *prefix = fleet->prefix;
	zend_string *name = ZSTR_LEN(prefix)
		? zend_string_concat2(ZSTR_VAL(prefix), ZSTR_LEN(prefix), ZSTR_VAL(key), ZSTR_LEN(key))
		: zend_string_copy(key);

	if (EXPECTED(ZSTR_LEN(name) <= MCP_MAX_KEY_LENGTH)) {
		return name;
	}
	zend_string *digest = mcp_digest_name(name);
	zend_string_release(name);
	return digest;
}
