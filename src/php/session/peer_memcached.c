/* Where php-memcached keeps a session: in "<prefix><id>", with its lock in "<prefix>lock.<id>", each placed by its name
 * without the prefix. Replicas lie on the servers that follow in the list. */

#include "src/format/memcached.h"
#include "src/php/memcached/settings.h"
#include "src/php/session/handler.h"
#include "src/store/failover.h"

static mcp_key key_at(mcp_fleet *fleet, zend_string *key, uint32_t position, const mcp_format *format)
{
	mcp_pool *pool = &fleet->pool;

	return (mcp_key){mcp_fleet_name(fleet, key), mcp_pool_route(pool, position, &pool->error), format, pool};
}

/* Seconds to wait for a lock: as long as php-memcached would go on trying. Its default of five tries 0.15 s apart would
 * fail behind any slow request, so with that default we wait until the lock lapses. */
static double patience(double lock_seconds)
{
	zend_long tries = mcp_memcached_number("sess_lock_retries");
	double pause = (double) mcp_memcached_number("sess_lock_wait_min") / 1000;
	double longest = (double) mcp_memcached_number("sess_lock_wait_max") / 1000;
	double sum = 0;

	if (tries == 5 && pause == 0.15 && longest == 0.15) {
		return lock_seconds > 0 ? lock_seconds + 1 : MCP_MAX_LEASE;
	}
	for (; tries > 0 && pause > 0 && pause != longest; tries--) {
		sum += pause;
		pause = fmin(2 * pause, longest);
	}
	return sum + pause * (double) MAX(tries, 0);
}

/* Where php-memcached's lock would never expire, ours expires with the session. memcached may end a TTL of 1 at
 * once. */
static double lock_seconds(void)
{
	zend_long seconds = mcp_memcached_number("sess_lock_expire");

	seconds = seconds > 0 ? seconds : MCP_INI_LONG("max_execution_time");
	seconds = seconds > 0 ? seconds : MCP_INI_LONG("session.gc_maxlifetime");
	return seconds == 1 ? 2 : (double) seconds;
}

static uint32_t count_copies(uint32_t servers)
{
	zend_long replicas =
		mcp_memcached_switch("sess_binary_protocol") ? mcp_memcached_number("sess_number_of_replicas") : 0;

	return (uint32_t) MIN(replicas, (zend_long) MIN(servers, MCP_MOST_SESSION_COPIES) - 1) + 1;
}

static void place_lock(mcp_fleet *fleet, zend_string *id, mcp_session *session, bool may_move)
{
	zend_string *key = zend_string_concat2(ZEND_STRL("lock."), ZSTR_VAL(id), ZSTR_LEN(id));
	uint32_t home = mcp_pool_home(&fleet->pool, key);
	double seconds = lock_seconds();

	session->lock = (mcp_session_lock){mcp_store_ttl_for(seconds), .patience = patience(seconds)};
	session->lock_keys[session->lock_key_count++] = key_at(fleet, key, home, &mcp_format_pecl);
	uint32_t substitute = may_move ? mcp_failover_stand_in(&fleet->pool, key, home) : home;
	if (substitute != home) {
		session->lock_keys[session->lock_key_count++] = key_at(fleet, key, substitute, &mcp_format_pecl);
	}
	zend_string_release(key);
}

/* With sess_remove_failed_servers, a session whose server is gone lies where it would without that server. */
static void place(mcp_handler *handler, zend_string *id, mcp_session *session, bool with_spare)
{
	mcp_fleet *fleet = &handler->fleet;
	uint32_t servers = MAX(mcp_pool_size(&fleet->pool), 1);
	uint32_t copies = count_copies(servers);
	uint32_t home = mcp_pool_home(&fleet->pool, id);
	bool moves = with_spare && servers > copies && mcp_memcached_switch("sess_remove_failed_servers");

	for (uint32_t i = 0; i < copies; i++) {
		mcp_key key = key_at(fleet, id, (home + i) % servers, &mcp_format_memcached);

		/* Of several copies, the one that has the latest tombstone wins instead. */
		key.route = copies == 1 ? mcp_pool_route_named(&fleet->pool, home, id, &fleet->pool.error) : key.route;
		mcp_places_add(&session->places, key, false);
	}
	uint32_t substitute = moves && copies == 1 ? mcp_failover_stand_in(&fleet->pool, id, home) : home;
	if (substitute != home) {
		mcp_places_add(&session->places, key_at(fleet, id, substitute, &mcp_format_memcached), true);
	}
	if (mcp_memcached_switch("sess_locking")) {
		place_lock(fleet, id, session, moves || (with_spare && copies > 1));
	}
}

const mcp_session_peer mcp_peer_memcached = {mcp_open_memcached_path, place};
