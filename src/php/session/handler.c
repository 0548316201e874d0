#include "src/php/session/handler.h"

#ifdef HAVE_MCPROXY_SESSION
#include "ext/session/php_session.h"

/* The server of a session, then that of its lock, and then the ones that stand in for them. */
#define MOST_PLACINGS 3
#define DRAWS_PER_SERVER 8

/* Found through the module and not the linker, since ext/session may be a library that is not loaded. */
static zend_string *(*draw_id)(PS_CREATE_SID_ARGS);

static zend_result warn(mcp_handler *handler, const char *failure)
{
	const zend_string *cause = handler->fleet.pool.error.message;

	php_error_docref(NULL, E_WARNING, "%s%s%s", failure, cause ? ": " : "", cause ? ZSTR_VAL(cause) : "");
	return handler->hides_failures ? SUCCESS : FAILURE;
}

static void let_go(mcp_handler *handler)
{
	mcp_session_close(&handler->session);
	if (handler->id) {
		zend_string_release(handler->id);
	}
	if (handler->data) {
		zend_string_release(handler->data);
	}
	handler->id = handler->data = NULL;
}

static bool is_at_hand(const mcp_handler *handler, zend_string *id)
{
	return handler->id && zend_string_equals(handler->id, id);
}

static bool lies_on_dead_server(const mcp_session *session)
{
	const mcp_server *server = session->copies[0].route.server;
	const mcp_server *of_lock = session->lock.key.route.server;

	return !server || server->health.down || (of_lock && of_lock->health.down);
}

static void take_up(mcp_handler *handler, zend_string *id)
{
	mcp_pool *pool = &handler->fleet.pool;

	for (int attempt = 0; attempt < MOST_PLACINGS; attempt++) {
		let_go(handler);
		handler->id = zend_string_copy(id);
		handler->peer->place(handler, id, &handler->session, false);
		bool is_last_hope = lies_on_dead_server(&handler->session) || mcp_pool_size(pool) == 1;

		mcp_error_clear(&pool->error);
		handler->status = mcp_session_read(&handler->session, &handler->data);
		if (handler->status != MCP_DOWN || is_last_hope) {
			return;
		}
	}
}

static zend_result close_handler(PS_CLOSE_ARGS)
{
	mcp_handler *handler = *mod_data;

	if (handler) {
		let_go(handler);
		mcp_fleet_destroy(&handler->fleet);
		if (handler->distribution.library) {
			mcp_distribution_destroy(&handler->distribution);
		}
		efree(handler);
		*mod_data = NULL;
	}
	return SUCCESS;
}

/* session_reset() opens a session that is open, and it keeps its lock. */
static zend_result open_handler(void **mod_data, const mcp_session_peer *peer, const char *path)
{
	if (*mod_data) {
		return SUCCESS;
	}
	mcp_handler *handler = *mod_data = ecalloc(1, sizeof(*handler));

	handler->peer = peer;
	handler->hides_failures = strchr(path, '@') != NULL;
	mcp_pool_init(&handler->fleet.pool, peer == &mcp_peer_memcached ? MCP_LIKE_MEMCACHED : MCP_LIKE_MEMCACHE);
	zend_string *problem = peer->open(handler, mcp_text_trim(path, strlen(path)));
	if (!problem) {
		return SUCCESS;
	}
	close_handler(mod_data);
	php_error_docref(
		NULL, E_WARNING, "failed to parse session.save_path%s%s", ZSTR_LEN(problem) ? ": " : "", ZSTR_VAL(problem));
	zend_string_release(problem);
	/* Only an exception keeps PHP from a warning of its own, with the whole path. */
	if (strchr(path, '@')) {
		zend_value_error("session.save_path is malformed");
	}
	return FAILURE;
}

static zend_result open_memcached(PS_OPEN_ARGS)
{
	return open_handler(mod_data, &mcp_peer_memcached, save_path);
}

static zend_result open_memcache(PS_OPEN_ARGS)
{
	return open_handler(mod_data, &mcp_peer_memcache, save_path);
}

static zend_result fail_read(mcp_handler *handler)
{
	mcp_status status = handler->status;

	let_go(handler);
	handler->has_failed = true;
	return warn(handler, status == MCP_CONFLICT ? "Unable to clear session lock record" : "The session cannot be read");
}

static zend_result read_session(PS_READ_ARGS)
{
	mcp_handler *handler = *mod_data;

	if (!handler) {
		return FAILURE;
	}
	if (!is_at_hand(handler, key)) {
		take_up(handler, key);
	} else if (!handler->data) {
		handler->status = mcp_session_read(&handler->session, &handler->data);
	}
	if (handler->status != MCP_OK) {
		*val = ZSTR_EMPTY_ALLOC();
		return fail_read(handler);
	}
	handler->has_failed = false;
	*val = handler->data;
	handler->data = NULL;
	return SUCCESS;
}

/* A site's own handler may write a session that it has not read. */
static zend_result store(
	mcp_handler *handler, zend_string *id, zend_string *data, zend_long lifetime, bool is_unchanged)
{
	if (!handler || handler->has_failed) {
		return handler && handler->hides_failures ? SUCCESS : FAILURE;
	}
	if (!is_at_hand(handler, id)) {
		take_up(handler, id);
	}
	if (handler->status != MCP_OK) {
		return fail_read(handler);
	}
	mcp_error_clear(&handler->fleet.pool.error);
	mcp_status status = mcp_session_write(&handler->session, data, mcp_store_ttl_for((double) lifetime), is_unchanged);
	let_go(handler);
	if (status == MCP_CONFLICT) {
		return warn(handler, "The session is not written, since another request has taken it over");
	}
	return mcp_failed(status) ? warn(handler, "The session cannot be written") : SUCCESS;
}

static zend_result write_session(PS_WRITE_ARGS)
{
	return store(*mod_data, key, val, maxlifetime, false);
}

static zend_result renew_session(PS_UPDATE_TIMESTAMP_ARGS)
{
	return store(*mod_data, key, val, maxlifetime, true);
}

static zend_result destroy_session(PS_DESTROY_ARGS)
{
	mcp_handler *handler = *mod_data;
	mcp_session places = {0};

	if (!handler) {
		return FAILURE;
	}
	/* It is removed from where it was read, and from wherever it would be looked for now. */
	handler->peer->place(handler, key, &places, true);
	mcp_error_clear(&handler->fleet.pool.error);
	mcp_status status = mcp_session_destroy(&places);
	if (is_at_hand(handler, key)) {
		if (handler->session.copies[0].route.server != places.copies[0].route.server) {
			status = mcp_session_destroy(&handler->session);
		}
		let_go(handler);
	}
	mcp_session_close(&places);
	return status == MCP_OK ? SUCCESS : warn(handler, "The session cannot be destroyed");
}

static zend_long collect_garbage(PS_GC_ARGS)
{
	return *nrdels = 0;
}

/* An id whose lock lies beside its item saves each request two round trips. */
static bool is_well_placed(mcp_handler *handler, zend_string *id)
{
	mcp_session places = {0};

	handler->peer->place(handler, id, &places, false);
	bool is_good = !places.lock.key.name || places.lock.key.route.server == places.copies[0].route.server;
	mcp_session_close(&places);
	return is_good;
}

static zend_string *create_id(PS_CREATE_SID_ARGS)
{
	mcp_handler *handler = mod_data ? *mod_data : NULL;
	uint32_t draws = handler ? DRAWS_PER_SERVER * (MAX(mcp_pool_size(&handler->fleet.pool), 1) - 1) : 0;
	zend_string *id = draw_id(mod_data);

	while (id && draws-- && !is_well_placed(handler, id)) {
		zend_string_release(id);
		id = draw_id(mod_data);
	}
	return id;
}

/* For session_create_id(), beside the session that is open. */
static bool is_in_use(mcp_handler *handler, zend_string *id)
{
	mcp_session places = {0};
	mcp_command read = {0};

	handler->peer->place(handler, id, &places, false);
	mcp_command_read(&read, &places.copies[0], MCP_GET);
	mcp_session_run(&(mcp_command *){&read}, 1);
	mcp_item_release(&read.item);
	mcp_session_close(&places);
	return read.result == MCP_OK;
}

/* The read that follows in strict mode is made now. If it fails, the visitor keeps the id, and the read reports it. */
static zend_result validate_id(PS_VALIDATE_SID_ARGS)
{
	mcp_handler *handler = *mod_data;

	if (!handler || handler->id) {
		return handler && (is_at_hand(handler, key) || is_in_use(handler, key)) ? SUCCESS : FAILURE;
	}
	take_up(handler, key);
	if (handler->status != MCP_OK || handler->session.exists) {
		return SUCCESS;
	}
	let_go(handler);
	return FAILURE;
}

#define HANDLER(name) \
	{ \
#name, open_##name, close_handler, read_session, write_session, destroy_session, collect_garbage, create_id, \
			validate_id, renew_session \
	}

bool mcp_register_session_handler(const mcp_session_peer *peer)
{
	static const ps_module memcached = HANDLER(memcached);
	static const ps_module memcache = HANDLER(memcache);
	const zend_module_entry *module = zend_hash_str_find_ptr(&module_registry, ZEND_STRL("session"));

	if (!module) {
		return false;
	}
	void *library = module->handle ? module->handle : RTLD_DEFAULT;
	zend_result (*add)(const ps_module *) = DL_FETCH_SYMBOL(library, "php_session_register_module");
	draw_id = DL_FETCH_SYMBOL(library, "php_session_create_id");
	return add && draw_id && add(peer == &mcp_peer_memcached ? &memcached : &memcache) == SUCCESS;
}
#else
bool mcp_register_session_handler(const mcp_session_peer *peer)
{
	return false;
}
#endif
