#include "src/php/session/handler.h"

#ifdef HAVE_MCPROXY_SESSION
#include "src/php/session/pause.h"

#include "ext/session/php_session.h"

#define DRAWS_PER_SERVER 16

/* Found through the module and not the linker, since ext/session may be a library that is not loaded. */
static zend_string *(*draw_id)(PS_CREATE_SID_ARGS);

static zend_string *masked_path;

/* PHP follows a failure with a warning of its own, which quotes the path. */
static void hide_path(void)
{
	php_ps_globals *globals = mcp_session_globals();

	if (strchr(MCP_SAVE_PATH_VAL(globals->save_path), '@')) {
		mcp_session_end_request();
		MCP_G(save_path_copy) = estrdup(MCP_SAVE_PATH_VAL(globals->save_path));
		globals->save_path = MCP_AS_SAVE_PATH(masked_path);
	}
}

void mcp_session_end_request(void)
{
	if (!MCP_G(save_path_copy)) {
		return;
	}
	if (mcp_session_globals()->save_path == MCP_AS_SAVE_PATH(masked_path)) {
		mcp_session_globals()->save_path = MCP_AS_SAVE_PATH(mcp_setting_named("session.save_path"));
	}
	efree(MCP_G(save_path_copy));
	MCP_G(save_path_copy) = NULL;
}

/* An error handler may close the session, which frees the handler. cause may be NULL. */
static zend_result warn(const char *failure, const zend_string *cause)
{
	php_error_docref(NULL, E_WARNING, "%s%s%s", failure, cause ? ": " : "", cause ? ZSTR_VAL(cause) : "");
	hide_path();
	return FAILURE;
}

/* The same for a command's failure, whose cause may quote a key with the session's id in it. */
static zend_result warn_without_key(const char *failure, const zend_string *cause)
{
	zend_string *shown = cause ? mcp_without_key(ZSTR_VAL(cause)) : NULL;

	warn(failure, shown);
	if (shown) {
		zend_string_release(shown);
	}
	return FAILURE;
}

static void forget_id(zend_string **id)
{
	if (*id) {
		zend_string_release(*id);
		*id = NULL;
	}
}

static void let_go(mcp_handler *handler)
{
	mcp_session_close(&handler->session);
	forget_id(&handler->id);
	handler->is_read_ahead = false;
}

static bool is_id(const zend_string *known, zend_string *id)
{
	return known && zend_string_equals((zend_string *) known, id);
}

/* NULL while it cannot be used. */
static mcp_handler *handler_of(void **mod_data)
{
	mcp_handler *handler = mod_data ? *mod_data : NULL;

	return handler && !handler->is_reading ? handler : NULL;
}

static uint32_t lifetime(void)
{
	return mcp_store_ttl_for((double) mcp_session_globals()->gc_maxlifetime);
}

static void free_handler(mcp_handler *handler)
{
	let_go(handler);
	forget_id(&handler->new_id);
	mcp_fleet_destroy(&handler->fleet);
	mcp_save_path_give_back(handler->save_path);
	efree(handler);
}

/* False if a signal handler has closed the session during the wait for its lock. The handler has been freed then. */
static bool take_up(mcp_handler *handler, zend_string *id)
{
	mcp_id_origin drawn = mcp_session_globals()->use_strict_mode ? MCP_ID_STRICT : MCP_ID_DRAWN;
	mcp_id_origin origin = is_id(handler->new_id, id) ? drawn : MCP_ID_GIVEN;
	bool has_bailed_out = false;

	if (!is_id(handler->id, id)) {
		let_go(handler);
		handler->id = zend_string_copy(id);
		handler->peer->place(handler, id, &handler->session, true);
	}
	forget_id(&handler->new_id);
	mcp_error_clear(&handler->fleet.pool.error);
	handler->is_reading = true;
	zend_try
	{
		handler->status = mcp_session_read(&handler->session, lifetime(), origin);
	}
	zend_catch
	{
		has_bailed_out = handler->has_failed = true;
	}
	zend_end_try();
	bool is_closed = handler->session.lock.is_cancelled;

	handler->is_reading = false;
	if (is_closed) {
		free_handler(handler);
	}
	if (has_bailed_out) {
		zend_bailout();
	}
	return !is_closed;
}

static zend_result close_handler(PS_CLOSE_ARGS)
{
	mcp_handler *handler = *mod_data;

	*mod_data = NULL;
	if (handler && handler->is_reading) {
		handler->session.lock.is_cancelled = true;
	} else if (handler) {
		free_handler(handler);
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

	/* A program may have read the masked path and set it again, which frees the hidden one. */
	path = MCP_G(save_path_copy) && strcmp(path, ZSTR_VAL(masked_path)) == 0 ? MCP_G(save_path_copy) : path;
	handler->peer = peer;
	mcp_pool_init(&handler->fleet.pool, peer == &mcp_peer_memcached ? &mcp_class_memcached : &mcp_class_memcache);
	zend_string *problem = peer->open(handler, (mcp_text){path, strlen(path)});
	if (!problem) {
		return SUCCESS;
	}
	close_handler(mod_data);
	warn("failed to parse session.save_path", ZSTR_LEN(problem) ? problem : NULL);
	zend_string_release(problem);
	return FAILURE;
}

static zend_result open_memcached(PS_OPEN_ARGS)
{
	return open_handler(mod_data, &mcp_peer_memcached, MCP_OPENED_PATH_VAL(save_path));
}

static zend_result open_memcache(PS_OPEN_ARGS)
{
	return open_handler(mod_data, &mcp_peer_memcache, MCP_OPENED_PATH_VAL(save_path));
}

static zend_result fail_read(mcp_handler *handler)
{
	bool is_locked = handler->status == MCP_CONFLICT;

	let_go(handler);
	handler->has_failed = true;
	return warn_without_key(is_locked ? "Unable to clear session lock record" : "The session cannot be read",
		handler->fleet.pool.error.message);
}

static zend_result read_session(PS_READ_ARGS)
{
	mcp_handler *handler = handler_of(mod_data);

	*val = ZSTR_EMPTY_ALLOC();
	if (!handler) {
		return FAILURE;
	}
	if ((!handler->is_read_ahead || !is_id(handler->id, key)) && !take_up(handler, key)) {
		hide_path();
		return FAILURE;
	}
	if (handler->status != MCP_OK) {
		return fail_read(handler);
	}
	handler->has_failed = handler->is_read_ahead = false;
	*val = zend_string_copy(handler->session.data);
	return SUCCESS;
}

/* A site's own handler may write a session that it has not read. */
static zend_result store(mcp_handler *handler, zend_string *id, zend_string *data, zend_long seconds, bool is_lazy)
{
	if (!handler || handler->has_failed || (!is_id(handler->id, id) && !take_up(handler, id))) {
		hide_path();
		return FAILURE;
	}
	if (handler->status != MCP_OK) {
		return fail_read(handler);
	}
	mcp_error_clear(&handler->fleet.pool.error);
	mcp_status status = mcp_session_write(&handler->session, data, mcp_store_ttl_for((double) seconds), is_lazy);
	let_go(handler);
	switch (status) {
		case MCP_OK:
			return SUCCESS;
		case MCP_MISS:
			return warn("The session is not written, since it has been destroyed", NULL);
		case MCP_CONFLICT:
			return warn("The session is not written, since another request has taken it over", NULL);
		default:
			return warn_without_key("The session cannot be written", handler->fleet.pool.error.message);
	}
}

static zend_result write_session(PS_WRITE_ARGS)
{
	return store(handler_of(mod_data), key, val, maxlifetime, false);
}

static zend_result renew_session(PS_UPDATE_TIMESTAMP_ARGS)
{
	return store(handler_of(mod_data), key, val, maxlifetime, true);
}

/* If the old session cannot be destroyed, PHP keeps its id, and the visitor has no other. */
static bool is_regenerating(void)
{
	for (const zend_execute_data *frame = EG(current_execute_data); frame; frame = frame->prev_execute_data) {
		const zend_function *function = frame->func;

		if (function && function->type == ZEND_INTERNAL_FUNCTION && function->common.function_name
			&& zend_string_equals_literal(function->common.function_name, "session_regenerate_id")) {
			return true;
		}
	}
	return false;
}

static zend_result destroy_session(PS_DESTROY_ARGS)
{
	mcp_handler *handler = handler_of(mod_data);

	if (!handler) {
		return FAILURE;
	}
	bool is_open = is_id(handler->id, key);
	mcp_session *session = is_open ? &handler->session : ecalloc(1, sizeof(*session));

	if (!is_open) {
		handler->peer->place(handler, key, session, true);
	}
	mcp_error_clear(&handler->fleet.pool.error);
	mcp_status status = mcp_session_destroy(session, lifetime(), !is_regenerating());
	if (is_open) {
		let_go(handler);
	} else {
		mcp_session_close(session);
		efree(session);
	}
	return status == MCP_OK ? SUCCESS
							: warn_without_key("The session cannot be destroyed", handler->fleet.pool.error.message);
}

static zend_long collect_garbage(PS_GC_ARGS)
{
	return *nrdels = 0;
}

/* An id whose lock lies beside its item saves each request two round trips. And its server should work. */
static bool is_well_placed(mcp_handler *handler, zend_string *id)
{
	mcp_session session = {0};
	const mcp_route *route = &session.places.list[0].key.route;

	handler->peer->place(handler, id, &session, false);
	bool is_good = (!session.lock_key_count || session.lock_keys[0].route.server == route->server) && route->server
		&& !mcp_server_is_down(route->server) && mcp_server_connect(route) == MCP_OK;
	mcp_session_close(&session);
	return is_good;
}

static zend_string *create_id(PS_CREATE_SID_ARGS)
{
	mcp_handler *handler = handler_of(mod_data);
	uint32_t draws = handler ? DRAWS_PER_SERVER * (MAX(mcp_pool_size(&handler->fleet.pool), 1) - 1) : 0;
	zend_string *id = draw_id(mod_data);

	while (id && draws-- && !is_well_placed(handler, id)) {
		zend_string_release(id);
		id = draw_id(mod_data);
	}
	if (handler && id) {
		forget_id(&handler->new_id);
		handler->new_id = zend_string_copy(id);
	}
	return id;
}

/* The read that follows in strict mode is made now. If it fails, the visitor keeps the id, and the read reports it.
 * Beside an open session, PHP asks only whether an id that it has just drawn is taken. */
static zend_result validate_id(PS_VALIDATE_SID_ARGS)
{
	mcp_handler *handler = handler_of(mod_data);

	if (!handler || handler->id || is_id(handler->new_id, key)) {
		return handler && is_id(handler->id, key) ? SUCCESS : FAILURE;
	}
	if (!take_up(handler, key)) {
		return SUCCESS;
	}
	if (handler->status != MCP_OK || handler->session.exists) {
		handler->is_read_ahead = true;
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
#ifdef PHP_WIN32
	/* There ext/session is never a library of its own. */
	zend_result (*add)(const ps_module *) = php_session_register_module;
	draw_id = php_session_create_id;
#else
	void *library = module->handle ? module->handle : RTLD_DEFAULT;
	zend_result (*add)(const ps_module *) = DL_FETCH_SYMBOL(library, "php_session_register_module");
	draw_id = DL_FETCH_SYMBOL(library, "php_session_create_id");
#endif
	masked_path = zend_string_init_interned(ZEND_STRL("***"), true);
	return add && draw_id && add(peer == &mcp_peer_memcached ? &memcached : &memcache) == SUCCESS;
}
#else
void mcp_session_end_request(void)
{
}

bool mcp_register_session_handler(const mcp_session_peer *peer)
{
	return false;
}
#endif
