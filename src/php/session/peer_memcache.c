/* Where pecl/memcache keeps a session: in "<prefix><id>", on the first few servers that "<name>-0", "<name>-1" and so
 * on belong to. Its lock, "<name>.lock", is on the first of them that works. */

#include "src/net/prefix.h"
#include "src/php/options.h"
#include "src/php/session/handler.h"

#define MOST_ALIASES 1000

static zend_long number_named(const char *name)
{
	return ZEND_STRTOL(ZSTR_VAL(mcp_setting_named(name)), NULL, 10);
}

static bool is_among(const uint32_t *positions, uint32_t count, uint32_t position)
{
	while (count && positions[count - 1] != position) {
		count--;
	}
	return count != 0;
}

/* Lists the servers in the order of their turns, and returns how many. */
static uint32_t find_turns(mcp_placement *placement, const zend_string *name, uint32_t *positions, uint32_t most)
{
	zend_long attempts = MIN(number_named("memcache.max_failover_attempts"), MOST_ALIASES);
	uint32_t count = 0;

	for (zend_long i = 0; count < MIN(most, placement->count) && (i == 0 || i < attempts); i++) {
		zend_string *alias = zend_strpprintf(0, "%s-" ZEND_LONG_FMT, ZSTR_VAL(name), i);

		positions[count] = mcp_placement_find(placement, alias);
		count += !is_among(positions, count, positions[count]);
		zend_string_release(alias);
	}
	return count;
}

static mcp_key key_at(mcp_pool *pool, zend_string *name, uint32_t position, const mcp_format *format)
{
	return (mcp_key){zend_string_copy(name), mcp_pool_route(pool, position, &pool->error), format, pool};
}

/* A copy of the session is outdated if, at some time, its server was not among the session's servers. */
static void note_moves(mcp_pool *pool, mcp_key *copy, uint32_t position, uint32_t copies)
{
	uint32_t turns[MCP_MOST_SESSION_PLACES] = {0};

	for (mcp_past *past = pool->pasts; past < pool->pasts + pool->past_count; past++) {
		double moved_at = past->ended_at;

		for (uint32_t i = find_turns(&past->placement, copy->name, turns, copies); i-- > 0;) {
			mcp_route route = mcp_route_beside(&copy->route, NULL);

			mcp_pool_note_move(pool, &route, position, past, turns[i]);
			moved_at = MIN(moved_at, route.moved_at);
		}
		copy->route.moved_at = MAX(copy->route.moved_at, moved_at);
	}
}

/* With allow_failover, one more server takes the session while all of its own are gone. */
static void place(mcp_handler *handler, zend_string *id, mcp_session *session, bool with_spare)
{
	mcp_pool *pool = &handler->fleet.pool;
	zend_string *name = mcp_key_normalize(mcp_prefix_for_session(id));
	zend_string *lock = mcp_key_normalize(zend_string_concat2(ZSTR_VAL(name), ZSTR_LEN(name), ZEND_STRL(".lock")));
	zend_long timeout = MAX(number_named("memcache.lock_timeout"), 1);
	uint32_t copies = (uint32_t) MIN(MAX(number_named("memcache.session_redundancy"), 1), MCP_MOST_SESSION_COPIES);
	uint32_t turns[MCP_MOST_SESSION_PLACES] = {0};
	uint32_t count =
		find_turns(&pool->placement, name, turns, copies + (with_spare && mcp_pecl_failover_attempts() > 0));

	for (uint32_t i = 0; i < MAX(count, 1); i++) {
		mcp_key key = key_at(pool, name, turns[i], &mcp_format_memcache);

		if (i < copies) {
			note_moves(pool, &key, turns[i], copies);
		}
		mcp_places_add(&session->places, key, i == copies);
		session->lock_keys[session->lock_key_count++] = key_at(pool, lock, turns[i], &mcp_format_pecl);
	}
	session->lock = (mcp_session_lock){mcp_store_ttl_for((double) MAX(timeout, 2)), .patience = 2 * (double) timeout};
	zend_string_release(lock);
	zend_string_release(name);
}

const mcp_session_peer mcp_peer_memcache = {mcp_open_memcache_path, place};
