/* What the methods of Memcached have in common: keys, and result codes. */

#include "src/php/memcached/object.h"
#include "src/store/failover.h"

mcp_memcached *mcp_memcached_called(zend_execute_data *execute_data)
{
	mcp_memcached *object = mcp_memcached_of(Z_OBJ_P(ZEND_THIS));

	if (UNEXPECTED(!object->profile)) {
		zend_throw_error(NULL, "Memcached constructor was not called");
		return NULL;
	}
	return object;
}

mcp_memcached *mcp_memcached_begin_local(zend_execute_data *execute_data)
{
	mcp_memcached *object = mcp_memcached_called(execute_data);

	if (EXPECTED(object)) {
		mcp_fleet_follow(&object->fleet, &object->profile->distribution, &object->profile->login);
		mcp_error_clear(&object->fleet.pool.error);
		object->code = MEMCACHED_SUCCESS;
	}
	return object;
}

void mcp_fetched_free(struct mcp_fetched *all)
{
	for (size_t i = 0; i < all->count; i++) {
		mcp_lookup_release(&all->lookups[i]);
	}
	efree(all);
}

void mcp_memcached_drop_delayed(mcp_memcached *object)
{
	if (object->delayed) {
		mcp_fetched_free(object->delayed);
		object->delayed = NULL;
	}
}

mcp_memcached *mcp_memcached_begin_write(zend_execute_data *execute_data)
{
	mcp_memcached *object = mcp_memcached_begin_local(execute_data);

	if (EXPECTED(object) && UNEXPECTED(object->delayed)) {
		mcp_memcached_drop_delayed(object);
	}
	return object;
}

mcp_memcached *mcp_memcached_begin(zend_execute_data *execute_data)
{
	mcp_buffer_flush();
	return mcp_memcached_begin_write(execute_data);
}

/* To libmemcached, a miss or a conflict is no error. */
static bool is_error(int code)
{
	return code != MEMCACHED_SUCCESS && code != MEMCACHED_NOTFOUND && code != MEMCACHED_NOTSTORED
		&& code != MEMCACHED_DATA_EXISTS && code != MEMCACHED_BUFFERED;
}

bool mcp_memcached_end(mcp_memcached *object, int code)
{
	mcp_error *error = &object->fleet.pool.error;

	object->code = code;
	/* php-memcached refuses a key without calling libmemcached, which keeps the last error. */
	if (UNEXPECTED(code == MEMCACHED_BAD_KEY_PROVIDED)) {
		return false;
	}
	if (UNEXPECTED(object->error)) {
		zend_string_release(object->error);
	}
	object->error = is_error(code) && error->message ? zend_string_copy(error->message) : NULL;
	object->error_code = is_error(code) ? code : MEMCACHED_SUCCESS;
	return code == MEMCACHED_SUCCESS || code == MEMCACHED_BUFFERED;
}

static int code_of_outage(mcp_memcached *object, mcp_server *server)
{
	if (!server) {
		return object->fleet.pool.source_count ? MEMCACHED_CONNECTION_FAILURE : MEMCACHED_NO_SERVERS;
	}
	object->last_lost = server;
	if (server->fault.turned_away && strcmp(server->fault.cause, MCP_SERVER_FULL) != 0) {
		return MEMCACHED_AUTH_FAILURE;
	}
	if (server->fault.timed_out || mcp_server_is_stalled(server)) {
		return MEMCACHED_TIMEOUT;
	}
	return MEMCACHED_CONNECTION_FAILURE;
}

static int code_of_conflict(mcp_verb verb, bool is_binary)
{
	if (verb == MCP_CAS || (is_binary && verb == MCP_ADD)) {
		return MEMCACHED_DATA_EXISTS;
	}
	return is_binary && verb == MCP_REPLACE ? MEMCACHED_NOTFOUND : MEMCACHED_NOTSTORED;
}

int mcp_memcached_code(mcp_memcached *object, mcp_status status, mcp_verb verb, mcp_server *server)
{
	switch (status) {
		case MCP_OK:
			return MEMCACHED_SUCCESS;
		case MCP_MISS:
			return MEMCACHED_NOTFOUND;
		case MCP_CONFLICT:
			return code_of_conflict(verb, mcp_memcached_is_binary(object));
		case MCP_TOO_LARGE:
			return MEMCACHED_E2BIG;
		case MCP_DOWN:
			return code_of_outage(object, server);
		case MCP_REFUSED:
			if (verb == MCP_INCREMENT) {
				return mcp_memcached_is_binary(object) ? MEMCACHED_UNKNOWN_READ_FAILURE : MEMCACHED_CLIENT_ERROR;
			}
			return MEMCACHED_SERVER_ERROR;
		default:
			return MCP_PAYLOAD_FAILURE;
	}
}

static bool is_ascii(const zend_string *key)
{
	for (size_t i = 0; i < ZSTR_LEN(key); i++) {
		if ((unsigned char) ZSTR_VAL(key)[i] > MCP_DEL) {
			return false;
		}
	}
	return true;
}

bool mcp_memcached_accepts(const mcp_memcached *object, const zend_string *key)
{
	if (!ZSTR_LEN(key) || ZSTR_LEN(key) > MCP_MAX_KEY_LENGTH - ZSTR_LEN(object->fleet.prefix)) {
		return false;
	}
	if (mcp_memcached_is_binary(object)) {
		return !memchr(ZSTR_VAL(key), '\n', ZSTR_LEN(key));
	}
	return mcp_is_key_name(ZSTR_VAL(key), ZSTR_LEN(key))
		&& (!object->profile->distribution.library->flags.verify_key || is_ascii(key));
}

mcp_key mcp_memcached_key(mcp_memcached *object, zend_string *key, const zend_string *server_key)
{
	const mcp_profile *profile = object->profile;
	mcp_fleet *fleet = &object->fleet;
	const zend_string *placed_by = server_key ? server_key : key;

	/* User code in the middle of a list may have changed the servers. */
	if (UNEXPECTED(fleet->listed != &profile->distribution || fleet->version != profile->distribution.version)) {
		mcp_fleet_follow(fleet, &profile->distribution, &profile->login);
	}
	mcp_pool *pool = &fleet->pool;
	mcp_route route = UNEXPECTED(profile->distribution.library->flags.auto_eject_hosts)
		? mcp_failover_route_named(pool, placed_by)
		: mcp_pool_route_named(pool, mcp_pool_home(pool, placed_by), placed_by, &pool->error);
	zend_string *name = ZSTR_LEN(fleet->prefix) ? mcp_fleet_name(fleet, key) : zend_string_copy(key);
	return (mcp_key){name, route,
		profile->serializer == MCP_SERIALIZER_JSON_ARRAY ? &mcp_format_memcached_arrays : &mcp_format_memcached, pool};
}
