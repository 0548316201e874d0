/* Where php-memcached keeps a session: in "<prefix><id>", with its lock in "<prefix>lock.<id>", each placed by its name
 * without the prefix. Replicas lie on the servers that follow in the list. */

#include "src/format/memcached.h"
#include "src/php/memcached/settings.h"
#include "src/php/session/handler.h"
#include "src/store/failover.h"

#define DEFAULT_PORT 11211

/* "host[:port[:weight]]", where a space may stand before the weight. The host must be freed. */
static const char *parse_server(mcp_listed *server, mcp_text text)
{
	char *entry = estrndup(text.data, text.length);
	char *space = strrchr(entry, ' ');
	mcp_address address;

	if (space && isdigit((unsigned char) space[-1]) && isdigit((unsigned char) space[1])) {
		*space = ':';
	}
	const char *problem = mcp_address_parse(&address, (mcp_text){entry, text.length}, DEFAULT_PORT);
	if (!problem) {
		mcp_text host = address.target_port ? address.given : address.target;

		*server =
			(mcp_listed){estrndup(host.data, host.length), (in_port_t) address.target_port, (uint32_t) address.weight};
	}
	efree(entry);
	return problem;
}

static zend_string *add_servers(mcp_distribution *distribution, mcp_text path)
{
	mcp_listed *servers = safe_emalloc(path.length / 2 + 1, sizeof(*servers), 0);
	zend_string *message = NULL;
	size_t count = 0;
	mcp_text text;

	while (!message && mcp_text_next(&path, &text)) {
		const char *problem = parse_server(&servers[count], text);

		message = problem ? mcp_address_blame(text, path, problem) : NULL;
		count += !problem;
	}
	mcp_distribution_add_list(distribution, servers, count);
	while (count) {
		efree((char *) servers[--count].host);
	}
	efree(servers);
	return message || mcp_distribution_count(distribution) ? message : ZSTR_EMPTY_ALLOC();
}

static zend_string *open_path(mcp_handler *handler, mcp_text path)
{
	mcp_distribution *distribution = &handler->distribution;
	bool is_weighted = mcp_text_find(mcp_memcached_setting("sess_consistent_hash_type"), mcp_ring_names) == 1;

	if (zend_memnstr(path.data, ZEND_STRL("PERSISTENT="), path.data + path.length)) {
		return zend_strpprintf(0, "PERSISTENT is replaced by memcached.sess_persistent = On");
	}
	mcp_distribution_init(distribution, (mcp_text){"", 0});
	zend_string *problem = add_servers(distribution, path);
	if (problem) {
		return problem;
	}
	if ((mcp_distribution_count(distribution) > 1 || strstr(path.data, "://"))
		&& mcp_memcached_switch("sess_consistent_hash")
		&& mcp_distribution_set(
			   distribution, is_weighted ? MEMCACHED_BEHAVIOR_KETAMA_WEIGHTED : MEMCACHED_BEHAVIOR_KETAMA, true)
			!= MEMCACHED_SUCCESS) {
		return zend_strpprintf(0, "it has more servers than memcached.sess_consistent_hash allows");
	}
	mcp_distribution_set_prefix(distribution, mcp_memcached_setting("sess_prefix").data);
	mcp_distribution_set(
		distribution, MEMCACHED_BEHAVIOR_CONNECT_TIMEOUT, mcp_memcached_number("sess_connect_timeout"));
	mcp_login login = {
		mcp_memcached_setting("sess_sasl_username"), mcp_memcached_setting("sess_sasl_password"), MCP_LOGIN_SASL};
	mcp_fleet_follow(&handler->fleet, distribution, &login);
	handler->fleet.pool.login = NULL;
	return NULL;
}

static mcp_key key_at(mcp_fleet *fleet, zend_string *key, uint32_t position)
{
	mcp_pool *pool = &fleet->pool;

	return (mcp_key){
		mcp_fleet_name(fleet, key), mcp_pool_route(pool, position, &pool->error), &mcp_format_memcached, pool};
}

static uint32_t find_working(mcp_fleet *fleet, const zend_string *key)
{
	uint32_t home = mcp_fleet_home(fleet, key);

	return mcp_pool_size(&fleet->pool) <= 1 || mcp_failover_works(&fleet->pool, home)
		? home
		: mcp_fleet_refuge(fleet, key, home);
}

/* As long as php-memcached would go on trying. */
static double patience(void)
{
	zend_long tries = mcp_memcached_number("sess_lock_retries");
	double pause = (double) mcp_memcached_number("sess_lock_wait_min") / 1000;
	double longest = (double) mcp_memcached_number("sess_lock_wait_max") / 1000;
	double sum = 0;

	for (; tries > 0 && pause > 0 && pause != longest; tries--) {
		sum += pause;
		pause = fmin(2 * pause, longest);
	}
	return sum + pause * (double) MAX(tries, 0);
}

/* Where php-memcached's would never lapse, ours does with the session. A TTL of 1 may be over at once. */
static uint32_t lock_ttl(void)
{
	zend_long seconds = mcp_memcached_number("sess_lock_expire");

	seconds = seconds > 0 ? seconds : INI_INT("max_execution_time");
	seconds = seconds > 0 ? seconds : INI_INT("session.gc_maxlifetime");
	return mcp_store_ttl_for(seconds == 1 ? 2 : (double) seconds);
}

static void place_copies(mcp_fleet *fleet, zend_string *id, mcp_session *session)
{
	uint32_t size = mcp_pool_size(&fleet->pool);
	uint32_t home = mcp_fleet_home(fleet, id);
	zend_long replicas =
		mcp_memcached_switch("sess_binary_protocol") ? mcp_memcached_number("sess_number_of_replicas") : 0;

	for (uint32_t i = 0; replicas > 0 && i <= replicas && i < MIN(size, MCP_MOST_SESSION_COPIES); i++) {
		if (mcp_failover_works(&fleet->pool, (home + i) % size)) {
			session->copies[session->count++] = key_at(fleet, id, (home + i) % size);
		}
	}
	if (!session->count) {
		session->copies[session->count++] = key_at(fleet, id, find_working(fleet, id));
	}
}

static void place(mcp_handler *handler, zend_string *id, mcp_session *session, bool with_refuge)
{
	mcp_fleet *fleet = &handler->fleet;

	place_copies(fleet, id, session);
	if (with_refuge && mcp_pool_size(&fleet->pool) > 1) {
		session->refuge = key_at(fleet, id, mcp_fleet_refuge(fleet, id, mcp_fleet_home(fleet, id)));
	}
	if (mcp_memcached_switch("sess_locking")) {
		zend_string *key = zend_string_concat2(ZEND_STRL("lock."), ZSTR_VAL(id), ZSTR_LEN(id));

		session->lock =
			(mcp_session_lock){key_at(fleet, key, find_working(fleet, key)), lock_ttl(), .patience = patience()};
		zend_string_release(key);
	}
}

const mcp_session_peer mcp_peer_memcached = {open_path, place};
