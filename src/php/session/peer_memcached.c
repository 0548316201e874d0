/* Where php-memcached keeps a session: in "<prefix><id>", with its lock in "<prefix>lock.<id>", each placed by its name
 * without the prefix. Replicas lie on the servers that follow in the list. */

#include "src/format/memcached.h"
#include "src/php/memcached/settings.h"
#include "src/php/session/handler.h"
#include "src/store/failover.h"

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

const mcp_session_peer mcp_peer_memcached = {mcp_open_memcached_path, place};
