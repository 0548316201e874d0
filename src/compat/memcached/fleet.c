#include "src/compat/memcached/fleet.h"

#include "src/format/memcached.h"
#include "src/store/failover.h"

#include "zend_smart_str.h"

static const char *address_of(mcp_address *address, mcp_listed server)
{
	return mcp_address_make(address, mcp_text_trim(server.host, strlen(server.host)), server.port,
		MIN(MAX(server.weight, 1), MCP_MAX_WEIGHT));
}

static void forget_survivors(mcp_fleet *fleet)
{
	if (fleet->survivor_set) {
		mcp_distribution_destroy(&fleet->survivors);
		zend_string_release(fleet->survivor_set);
		fleet->survivor_set = NULL;
	}
}

static void forget_derived(mcp_fleet *fleet)
{
	forget_survivors(fleet);
	while (fleet->past_count) {
		mcp_distribution_destroy(&fleet->pasts[--fleet->past_count]);
	}
	if (fleet->pasts) {
		efree(fleet->pasts);
		fleet->pasts = NULL;
	}
	if (fleet->bare.library) {
		mcp_distribution_destroy(&fleet->bare);
	}
}

/* Nodes that come and go are put on a ring, or most keys would move each time. But AWS's client keeps to the
 * object's own method, and its sites' keys must stay where they are. */
static void place_among_members(mcp_fleet *fleet)
{
	const mcp_pool *pool = &fleet->pool;
	mcp_listed *servers = safe_emalloc(mcp_pool_size(pool), sizeof(*servers), 0);

	for (uint32_t i = 0; i < mcp_pool_size(pool); i++) {
		const mcp_node *node = &pool->placement.nodes[i];
		const mcp_server *server = pool->members[i].server;
		const char *name = server->port ? ZSTR_VAL(node->name) : server->target;

		servers[i] = (mcp_listed){estrndup(name, server->port ? (size_t) (strrchr(name, ':') - name) : strlen(name)),
			(in_port_t) server->port,
			pool->source_count ? node->weight : mcp_distribution_nth(fleet->listed, i).weight};
	}
	forget_derived(fleet);
	mcp_distribution_derive(&fleet->bare, fleet->listed, servers, mcp_pool_size(pool));
	if (pool->source_count && !mcp_distribution_has_endpoint(fleet->listed)
		&& fleet->listed->library->distribution == MEMCACHED_DISTRIBUTION_MODULA) {
		mcp_distribution_set(&fleet->bare, MEMCACHED_BEHAVIOR_DISTRIBUTION, MEMCACHED_DISTRIBUTION_CONSISTENT);
	}
	for (uint32_t i = 0; i < mcp_pool_size(pool); i++) {
		efree((char *) servers[i].host);
	}
	efree(servers);
}

static void derive_past(mcp_distribution *derived, const mcp_fleet *fleet, const mcp_placement *past)
{
	mcp_listed *servers = safe_emalloc(past->count, sizeof(*servers), 0);

	for (uint32_t i = 0; i < past->count; i++) {
		const char *name = ZSTR_VAL(past->nodes[i].name);
		const char *colon = strrchr(name, ':');

		servers[i] =
			(mcp_listed){estrndup(name, colon - name), (in_port_t) ZEND_ATOL(colon + 1), past->nodes[i].weight};
	}
	mcp_distribution_derive(derived, &fleet->bare, servers, past->count);
	for (uint32_t i = 0; i < past->count; i++) {
		efree((char *) servers[i].host);
	}
	efree(servers);
}

void mcp_fleet_note_moves(const mcp_fleet *fleet, mcp_route *route, uint32_t position, const zend_string *key)
{
	for (uint32_t i = 0; i < fleet->past_count; i++) {
		mcp_pool_note_move(
			&fleet->pool, route, position, &fleet->pool.pasts[i], mcp_distribution_find(&fleet->pasts[i], key));
	}
}

/* While servers are looked up, what the object was told about reaching them stands in for the worker's settings.
 * Returns the settings to put back. */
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
	if (fleet->pool_changes != fleet->pool.changes) {
		fleet->pool_changes = fleet->pool.changes;
		place_among_members(fleet);
		fleet->pasts = safe_emalloc(fleet->pool.past_count, sizeof(mcp_distribution), 0);
		for (; fleet->past_count < fleet->pool.past_count; fleet->past_count++) {
			derive_past(&fleet->pasts[fleet->past_count], fleet, &fleet->pool.pasts[fleet->past_count].placement);
		}
	}
}

static void clear(mcp_fleet *fleet)
{
	forget_derived(fleet);
	mcp_pool_remove_all(&fleet->pool);
	if (fleet->prefix) {
		zend_string_release(fleet->prefix);
	}
}

/* Only a connection string can have listed a bad address. */
void mcp_fleet_rebuild(mcp_fleet *fleet, const mcp_distribution *listed, const mcp_login *login)
{
	const char *prefix = mcp_distribution_prefix(listed);
	bool is_spelled_bare = true;
	mcp_address address;

	clear(fleet);
	fleet->pool.login = mcp_login_is_given(login) ? login : NULL;
	fleet->pool.connect_timeout = listed->connect_timeout;
	fleet->listed = listed;
	fleet->version = listed->version;
	fleet->prefix = zend_string_init(prefix, strlen(prefix), false);
	for (uint32_t i = 0; i < mcp_distribution_count(listed); i++) {
		const char *problem = address_of(&address, mcp_distribution_nth(listed, i));

		if (problem) {
			mcp_pool_remove_all(&fleet->pool);
			fleet->pool.why_empty = zend_strpprintf(0, "Server %u of the connection string is bad: %s", i + 1, problem);
			return;
		}
		const mcp_settings *usual = apply_reach(fleet);

		address.discovers |= mcp_distribution_has_endpoint(listed);
		address.has_tls |= listed->reach.uses_tls && address.target_port;
		mcp_pool_add(&fleet->pool, &address)->timeout = listed->timeout;
		fleet->pool.settings = usual;
		is_spelled_bare &= address.host.length == address.given.length;
	}
	if (!is_spelled_bare) {
		place_among_members(fleet);
	}
}

void mcp_fleet_destroy(mcp_fleet *fleet)
{
	clear(fleet);
	mcp_pool_destroy(&fleet->pool);
}

static void place_among(mcp_fleet *fleet, zend_string *set)
{
	const uint32_t *positions = (const uint32_t *) ZSTR_VAL(set);
	size_t count = ZSTR_LEN(set) / sizeof(*positions);
	mcp_listed *servers = safe_emalloc(count, sizeof(*servers), 0);

	for (size_t i = 0; i < count; i++) {
		servers[i] = mcp_distribution_nth(mcp_fleet_placing(fleet), positions[i]);
	}
	forget_survivors(fleet);
	mcp_distribution_derive(&fleet->survivors, mcp_fleet_placing(fleet), servers, count);
	fleet->survivor_set = zend_string_copy(set);
	efree(servers);
}

uint32_t mcp_fleet_refuge(mcp_fleet *fleet, const zend_string *key, uint32_t home)
{
	mcp_pool *pool = &fleet->pool;
	smart_str set = {0};

	for (uint32_t i = 0; i < mcp_pool_size(pool); i++) {
		if (pool->members[i].server != pool->members[home].server && mcp_failover_works(pool, i)) {
			smart_str_appendl(&set, (const char *) &i, sizeof(i));
		}
	}
	if (!set.s) {
		return home;
	}
	if (!fleet->survivor_set || !zend_string_equals(fleet->survivor_set, set.s)) {
		place_among(fleet, set.s);
	}
	smart_str_free(&set);
	return ((const uint32_t *) ZSTR_VAL(fleet->survivor_set))[mcp_distribution_find(&fleet->survivors, key)];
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
