#include "src/net/pool.h"
#include "src/host/process.h"
#include "src/net/discovery.h"
#include "src/net/placement.h"
#include "src/net/prefix.h"

#include "zend_smart_str.h"

/* pecl/memcache takes a socket only as "unix://<path>" and hashes that name. A bare path gets the same name, so that
 * both place keys alike. */
static zend_string *node_name(mcp_text host, zend_long port)
{
	smart_str name = {0};

	smart_str_appends(&name, host.length && host.data[0] == '/' ? "unix://" : "");
	smart_str_appendl(&name, host.data, host.length);
	smart_str_appendc(&name, ':');
	smart_str_append_long(&name, port);
	return smart_str_extract(&name);
}

void mcp_pool_init(mcp_pool *pool, const mcp_class *class)
{
	*pool = (mcp_pool){&MCP_G(settings), class, .compress_threshold = mcp_pecl_compress_threshold(),
		.min_saving = MCP_DEFAULT_MIN_SAVING};
}

static mcp_member *append_member(mcp_pool *pool, zend_string *name, uint32_t weight)
{
	pool->members = safe_erealloc(pool->members, mcp_pool_size(pool) + 1, sizeof(mcp_member), 0);
	mcp_placement_add(&pool->placement, name, weight);
	return &pool->members[mcp_pool_size(pool) - 1];
}

static void forget_why_empty(mcp_pool *pool)
{
	if (pool->why_empty) {
		zend_string_release(pool->why_empty);
		pool->why_empty = NULL;
	}
}

static mcp_server *find_server(const mcp_pool *pool, const mcp_address *address)
{
	mcp_login login = pool->login ? *pool->login : mcp_login_of(pool->settings);

	return mcp_server_find(address, &login, pool->settings, pool->user ? pool->user : mcp_user_scope());
}

static mcp_member *append_source(mcp_pool *pool, mcp_source source)
{
	pool->sources = safe_erealloc(pool->sources, pool->source_count + 1, sizeof(source), 0);
	pool->sources[pool->source_count] = source;
	return &pool->sources[pool->source_count++].member;
}

mcp_member *mcp_pool_add(mcp_pool *pool, const mcp_address *address)
{
	mcp_member added = {.server = find_server(pool, address)};

	if (mcp_pool_is_bare(pool)) {
		mcp_pool_remove_all(pool);
		pool->static_key = pool->follows_settings ? NULL : mcp_prefix_static_key();
		pool->placement.method.strategy = mcp_pecl_strategy();
		pool->placement.method.hash = mcp_pecl_hash();
	}
	if (address->discovers) {
		return append_source(pool, (mcp_source){added, .weight = (uint32_t) address->weight});
	}
	mcp_member *member = append_member(pool, node_name(address->host, address->port), (uint32_t) address->weight);
	*member = added;
	return member;
}

static void remove_discovered(mcp_pool *pool)
{
	mcp_placement *placement = &pool->placement;
	uint32_t kept = 0;

	for (uint32_t i = 0; i < placement->count; i++) {
		if (pool->members[i].is_discovered) {
			zend_string_release(placement->nodes[i].name);
		} else {
			pool->members[kept] = pool->members[i];
			placement->nodes[kept++] = placement->nodes[i];
		}
	}
	placement->count = kept;
	mcp_placement_invalidate(placement);
}

static void add_nodes(mcp_pool *pool, const mcp_source *source)
{
	const mcp_server *endpoint = source->member.server;
	mcp_text history;
	mcp_text nodes = mcp_cluster_nodes(endpoint, &history);
	mcp_address address;

	if (!nodes.length && !pool->why_empty) {
		pool->why_empty = zend_strpprintf(0, "%s does not name its nodes: %s", endpoint->label, endpoint->fault.cause);
	}
	while (mcp_cluster_take_node(&nodes, &address)) {
		mcp_member *member = append_member(pool, node_name(address.host, address.port), source->weight);

		address.has_tls = endpoint->peer.tls != NULL;
		*member = source->member;
		member->server = find_server(pool, &address);
		member->is_discovered = true;
	}
}

static void forget_pasts(mcp_pool *pool)
{
	while (pool->past_count) {
		mcp_placement_clear(&pool->pasts[--pool->past_count].placement);
	}
	if (pool->pasts) {
		efree(pool->pasts);
		pool->pasts = NULL;
	}
}

/* The pool as it would be if one source still had an earlier list. */
static void add_past(mcp_pool *pool, const mcp_source *changed, mcp_text earlier, double ended_at)
{
	mcp_placement placement = {.method = pool->placement.method};
	mcp_address address;
	mcp_text history;

	for (uint32_t i = 0; i < mcp_pool_size(pool) && !pool->members[i].is_discovered; i++) {
		mcp_placement_add(&placement, zend_string_copy(pool->placement.nodes[i].name), pool->placement.nodes[i].weight);
	}
	for (const mcp_source *source = pool->sources; source < pool->sources + pool->source_count; source++) {
		mcp_text nodes = source == changed ? earlier : mcp_cluster_nodes(source->member.server, &history);

		while (mcp_cluster_take_node(&nodes, &address)) {
			mcp_placement_add(&placement, node_name(address.host, address.port), source->weight);
		}
	}
	for (uint32_t i = 0; i < mcp_pool_size(pool); i++) {
		double *first_past = &pool->members[i].first_past;

		for (uint32_t j = 0; j < placement.count; j++) {
			if (zend_string_equals(placement.nodes[j].name, pool->placement.nodes[i].name)) {
				*first_past = *first_past != 0 ? MIN(*first_past, ended_at) : ended_at;
			}
		}
	}
	pool->pasts = safe_erealloc(pool->pasts, pool->past_count + 1, sizeof(mcp_past), 0);
	pool->pasts[pool->past_count++] = (mcp_past){placement, ended_at};
}

static void add_pasts(mcp_pool *pool, const mcp_source *source)
{
	mcp_text history;
	double ended_at;

	for (mcp_cluster_nodes(source->member.server, &history); history.length;) {
		mcp_text earlier = mcp_cluster_take_earlier(&history, &ended_at);

		add_past(pool, source, earlier, ended_at);
	}
}

void mcp_pool_note_move(const mcp_pool *pool, mcp_route *route, uint32_t position, const mcp_past *past, uint32_t then)
{
	double first_past = route->server ? pool->members[position].first_past : 0;

	if (first_past != 0 && first_past <= past->ended_at && then < past->placement.count
		&& !zend_string_equals(past->placement.nodes[then].name, pool->placement.nodes[position].name)) {
		route->moved_at = MAX(route->moved_at, past->ended_at);
	}
}

void mcp_pool_note_moves(const mcp_pool *pool, mcp_route *route, uint32_t position, const zend_string *name)
{
	for (mcp_past *past = pool->pasts; past < pool->pasts + pool->past_count; past++) {
		mcp_pool_note_move(pool, route, position, past, mcp_placement_find(&past->placement, name));
	}
}

void mcp_pool_rediscover(mcp_pool *pool)
{
	bool has_changed = false;

	for (mcp_source *source = pool->sources; source < pool->sources + pool->source_count; source++) {
		double timeout = mcp_pool_timeout(pool, source->member.timeout);
		unsigned version = mcp_cluster_follow(source->member.server, pool->settings, timeout);

		has_changed |= version != source->version;
		source->version = version;
	}
	if (!has_changed) {
		return;
	}
	remove_discovered(pool);
	forget_why_empty(pool);
	for (uint32_t i = 0; i < pool->source_count; i++) {
		add_nodes(pool, &pool->sources[i]);
	}
	forget_pasts(pool);
	for (uint32_t i = 0; i < pool->source_count; i++) {
		add_pasts(pool, &pool->sources[i]);
	}
}

mcp_member *mcp_pool_member(const mcp_pool *pool, mcp_text host, zend_long port)
{
	mcp_address address;
	zend_string *name = node_name(mcp_address_make(&address, host, port, 1) ? host : address.host, port);
	mcp_member *member = NULL;

	for (uint32_t i = 0; !member && i < mcp_pool_size(pool); i++) {
		if (zend_string_equals(pool->placement.nodes[i].name, name)) {
			member = &pool->members[i];
		}
	}
	zend_string_release(name);
	return member;
}

void mcp_pool_remove_all(mcp_pool *pool)
{
	mcp_placement_clear(&pool->placement);
	mcp_placement_clear(&pool->survivors);
	forget_pasts(pool);
	if (pool->members) {
		efree(pool->members);
		pool->members = NULL;
	}
	if (pool->static_key) {
		zend_string_release(pool->static_key);
		pool->static_key = NULL;
	}
	if (pool->sources) {
		efree(pool->sources);
		pool->sources = NULL;
		pool->source_count = 0;
	}
	forget_why_empty(pool);
}

void mcp_pool_copy(mcp_pool *copy, const mcp_pool *pool)
{
	*copy = (mcp_pool){
		.settings = pool->settings,
		.class = pool->class,
		.placement = {.method = pool->placement.method},
		.static_key = pool->static_key ? zend_string_copy(pool->static_key) : NULL,
		.compress_threshold = pool->compress_threshold,
		.min_saving = pool->min_saving,
		.why_empty = pool->why_empty ? zend_string_copy(pool->why_empty) : NULL,
	};
	for (uint32_t i = 0; i < mcp_pool_size(pool); i++) {
		const mcp_node *node = &pool->placement.nodes[i];
		*append_member(copy, zend_string_copy(node->name), node->weight) = pool->members[i];
	}
	for (uint32_t i = 0; i < pool->source_count; i++) {
		append_source(copy, pool->sources[i]);
		copy->sources[i].version = 0;
	}
}

void mcp_pool_destroy(mcp_pool *pool)
{
	mcp_pool_remove_all(pool);
	mcp_error_clear(&pool->error);
}

mcp_route mcp_pool_route_nowhere(const mcp_pool *pool, uint32_t position, mcp_error *error)
{
	if (position >= mcp_pool_size(pool)) {
		mcp_fail(error, MCP_DOWN, "%s", pool->why_empty ? ZSTR_VAL(pool->why_empty) : "No servers were added");
	} else {
		mcp_fail(error, MCP_DOWN, "%s: marked offline", pool->members[position].server->label);
	}
	return (mcp_route){.error = error, .settings = pool->settings, .features = pool->class->features};
}
