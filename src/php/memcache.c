/* Memcache: the class, and its methods that manage servers. Those that handle values are in memcache_values.c. */

#include "src/php/call.h"
#include "src/php/classes.h"
#include "src/php/default_pool.h"
#include "src/base/stamp.h"
#include "src/store/admin.h"
#include "src/store/pecl_settings.h"

#include "src/php/memcache_arginfo.h"

#define THIS_CLIENT mcp_client_of(Z_OBJ_P(ZEND_THIS))

static double timeout_of(double seconds)
{
	return seconds > 0 ? MIN(seconds, MCP_MAX_LEASE) : 0;
}

/* NULL, after a warning, for a bad address. */
static mcp_member *add_server(mcp_client *client, const zend_string *host, zend_long port, zend_long weight)
{
	mcp_address address;
	const char *problem = mcp_address_make(&address, mcp_text_of(host), port, weight);

	mcp_error_clear(&client->pool.error);
	if (problem) {
		mcp_fail(&client->pool.error, MCP_REFUSED, "Cannot add server \"%.300s:" ZEND_LONG_FMT "\": %s", ZSTR_VAL(host),
			port, problem);
		php_error_docref(NULL, E_WARNING, "%s", ZSTR_VAL(client->pool.error.message));
		return NULL;
	}
	client->had_servers = true;
	return mcp_pool_add(&client->pool, &address);
}

/* NULL, after a warning, if it is not there. */
static mcp_member *find_server(const mcp_client *client, const zend_string *host, zend_long port)
{
	mcp_member *member = mcp_pool_member(&client->pool, mcp_text_of(host), port);

	if (!member) {
		php_error_docref(NULL, E_WARNING, "Server not found in pool");
	}
	return member;
}

static bool is_callback(zval *callback)
{
	if (!callback || Z_TYPE_P(callback) == IS_NULL || zend_is_callable(callback, 0, NULL)) {
		return true;
	}
	php_error_docref(NULL, E_WARNING, "Invalid failure callback");
	return false;
}

static void set_callback(mcp_client *client, zval *callback)
{
	zval previous;

	ZVAL_COPY_VALUE(&previous, &client->on_failure);
	if (Z_TYPE_P(callback) == IS_NULL) {
		ZVAL_UNDEF(&client->on_failure);
	} else {
		ZVAL_COPY(&client->on_failure, callback);
	}
	zval_ptr_dtor(&previous);
}

PHP_METHOD(Memcache, connect)
{
	zend_string *host;
	zend_long port = 0;
	double timeout = 0;
	bool no_port = true;
	bool no_timeout;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "S|l!d!", &host, &port, &no_port, &timeout, &no_timeout) == FAILURE) {
		RETURN_THROWS();
	}
	mcp_client *client = THIS_CLIENT;
	mcp_pool *pool = &client->pool;
	mcp_member *member = add_server(client, host, no_port ? mcp_pecl_default_port() : port, 1);
	if (!member) {
		RETURN_FALSE;
	}
	member->timeout = timeout_of(timeout);

	mcp_route route = mcp_pool_route(pool, mcp_pool_size(pool) - 1, &pool->error);
	if (mcp_server_probe(&route) == MCP_OK) {
		RETURN_TRUE;
	}
	mcp_client_report_outages(client);
	if (!client->enveloped && !EG(exception)) {
		php_error_docref(NULL, E_WARNING, "Can't connect to %s", ZSTR_VAL(pool->error.message));
	}
	RETURN_FALSE;
}

PHP_METHOD(Memcache, addServer)
{
	zend_string *host;
	zend_long port = 0;
	zend_long weight = 1;
	double timeout = 0;
	bool no_port = true;
	bool no_timeout;
	bool online = true;
	zval *ignored;
	zval *callback = NULL;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "S|l!zld!zbz!", &host, &port, &no_port, &ignored, &weight, &timeout,
			&no_timeout, &ignored, &online, &callback)
		== FAILURE) {
		RETURN_THROWS();
	}
	mcp_member *member =
		is_callback(callback) ? add_server(THIS_CLIENT, host, no_port ? mcp_pecl_default_port() : port, weight) : NULL;
	if (!member) {
		RETURN_FALSE;
	}
	member->timeout = timeout_of(timeout);
	member->offline = !online;
	if (callback) {
		set_callback(THIS_CLIENT, callback);
	}
	RETURN_TRUE;
}

PHP_METHOD(Memcache, setServerParams)
{
	zend_string *host;
	zend_long port = mcp_pecl_default_port();
	zend_long ignored;
	double timeout = 0;
	bool online = true;
	zval *callback = NULL;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "S|ldlbz", &host, &port, &timeout, &ignored, &online, &callback)
		== FAILURE) {
		RETURN_THROWS();
	}
	mcp_member *member = is_callback(callback) ? find_server(THIS_CLIENT, host, port) : NULL;
	if (!member) {
		RETURN_FALSE;
	}
	member->timeout = timeout_of(timeout);
	member->offline = !online;
	if (callback) {
		set_callback(THIS_CLIENT, callback);
	}
	RETURN_TRUE;
}

PHP_METHOD(Memcache, setFailureCallback)
{
	zval *callback;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "z", &callback) == FAILURE) {
		RETURN_THROWS();
	}
	if (!is_callback(callback)) {
		RETURN_FALSE;
	}
	set_callback(THIS_CLIENT, callback);
	RETURN_TRUE;
}

PHP_METHOD(Memcache, getServerStatus)
{
	zend_string *host;
	zend_long port = mcp_pecl_default_port();

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "S|l", &host, &port) == FAILURE) {
		RETURN_THROWS();
	}
	const mcp_member *member = find_server(THIS_CLIENT, host, port);
	if (!member) {
		RETURN_FALSE;
	}
	RETURN_LONG(!member->offline && !mcp_server_is_down(member->server));
}

PHP_METHOD(Memcache, findServer)
{
	zval *given;
	mcp_call call;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "z", &given) == FAILURE) {
		RETURN_THROWS();
	}
	RETVAL_FALSE;
	if (!mcp_call_begin_raw(&call, execute_data)) {
		return;
	}
	call.enveloped = call.client->enveloped;

	zend_string *name = mcp_call_key_name(&call, given);
	if (name && mcp_pool_size(call.pool)) {
		mcp_key key = mcp_call_key(&call, name);
		RETVAL_STR_COPY(call.pool->placement.nodes[mcp_placement_find(&call.pool->placement, key.name)].name);
		mcp_key_release(&key);
	}
	if (name) {
		zend_string_release(name);
	}
	mcp_call_end(&call);
}

PHP_METHOD(Memcache, getVersion)
{
	mcp_call call;

	ZEND_PARSE_PARAMETERS_NONE();
	RETVAL_FALSE;
	if (!mcp_call_begin_raw(&call, execute_data)) {
		return;
	}
	for (uint32_t i = 0; i < mcp_pool_size(call.pool) && Z_TYPE_P(return_value) == IS_FALSE; i++) {
		mcp_route route = mcp_pool_route(call.pool, i, &call.pool->error);
		mcp_admin_version(return_value, &route);
	}
	mcp_call_end(&call);
}

static void get_stats(INTERNAL_FUNCTION_PARAMETERS, bool of_all)
{
	static const char *const types[] = {"", "items", "slabs", "sizes", "malloc", "cachedump", "reset", NULL};
	zend_string *given_type = ZSTR_EMPTY_ALLOC();
	zend_long slab = 0;
	zend_long limit = 100;
	mcp_call call;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "|Sll", &given_type, &slab, &limit) == FAILURE) {
		RETURN_THROWS();
	}
	RETVAL_FALSE;
	int type = mcp_text_find(mcp_text_of(given_type), types);
	if (type < 0) {
		php_error_docref(NULL, E_WARNING, "Invalid stats type");
		return;
	}
	if (!mcp_call_begin_raw(&call, execute_data)) {
		return;
	}

	if (of_all) {
		array_init(return_value);
	}
	for (uint32_t i = 0; i < mcp_pool_size(call.pool) && (of_all || Z_TYPE_P(return_value) == IS_FALSE); i++) {
		mcp_route route = mcp_pool_route(call.pool, i, &call.pool->error);
		zval *stats =
			of_all ? zend_hash_lookup(Z_ARRVAL_P(return_value), call.pool->placement.nodes[i].name) : return_value;

		zval_ptr_dtor(stats);
		mcp_admin_stats(stats, &route, types[type], slab, limit);
	}
	mcp_call_end(&call);
}

PHP_METHOD(Memcache, getStats)
{
	get_stats(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_METHOD(Memcache, getExtendedStats)
{
	get_stats(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

PHP_METHOD(Memcache, flush)
{
	zend_long delay = 0;
	mcp_call call;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "|l", &delay) == FAILURE) {
		RETURN_THROWS();
	}
	if (!mcp_call_begin_raw(&call, execute_data)) {
		RETURN_FALSE;
	}
	if (call.index) {
		mcp_fail(&call.pool->error, MCP_REFUSED, "MemcacheDB has no flush_all command");
	}
	for (uint32_t i = 0; i < mcp_pool_size(call.pool) && !call.index; i++) {
		mcp_route route = mcp_pool_route(call.pool, i, &call.pool->error);
		mcp_store_flush(&route, mcp_store_ttl(MAX(delay, 0)));
	}
	RETVAL_BOOL(!call.pool->error.message);
	mcp_call_end(&call);
}

PHP_METHOD(Memcache, close)
{
	ZEND_PARSE_PARAMETERS_NONE();

	mcp_pool_destroy(&THIS_CLIENT->pool);
	RETURN_TRUE;
}

PHP_METHOD(Memcache, setCompressThreshold)
{
	zend_long threshold;
	double min_saving = MCP_DEFAULT_MIN_SAVING;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "l|d", &threshold, &min_saving) == FAILURE) {
		RETURN_THROWS();
	}
	if (threshold < 0) {
		php_error_docref(NULL, E_WARNING, "threshold must be a positive integer");
		RETURN_FALSE;
	}
	if (!(min_saving >= 0 && min_saving <= 1)) {
		php_error_docref(NULL, E_WARNING, "min_savings must be a float in the 0..1 range");
		RETURN_FALSE;
	}
	THIS_CLIENT->pool.compress_threshold = (size_t) threshold;
	THIS_CLIENT->pool.min_saving = min_saving;
	RETURN_TRUE;
}

PHP_METHOD(Memcache, setSaslAuthData)
{
	zend_string *ignored;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "SS", &ignored, &ignored) == FAILURE) {
		RETURN_THROWS();
	}
	php_error_docref(NULL, E_WARNING, "SASL is not supported: it needs the binary protocol, and mcproxy speaks text");
	RETURN_FALSE;
}

/* Also MC's, which must not fix the servers merely by asking. */
PHP_METHOD(Memcache, lastError)
{
	ZEND_PARSE_PARAMETERS_NONE();

	const mcp_pool *pool = Z_TYPE_P(ZEND_THIS) == IS_OBJECT ? &THIS_CLIENT->pool : MCP_G(default_pool);
	if (pool && pool->error.message) {
		RETURN_STR_COPY(pool->error.message);
	}
}

/* Our methods under the signatures of the pecl/memcache that is loaded, which differ between its releases. */
static zend_class_entry *register_as_child(zend_class_entry *pecl_class)
{
	static zend_function_entry methods[sizeof(class_Memcache_methods) / sizeof(*class_Memcache_methods)];
	zend_class_entry entry;

	memcpy(methods, class_Memcache_methods, sizeof(methods));
	for (zend_function_entry *method = methods; method->fname; method++) {
		const zend_function *theirs =
			zend_hash_str_find_ptr_lc(&pecl_class->function_table, method->fname, strlen(method->fname));
		if (theirs && theirs->internal_function.arg_info) {
			method->arg_info = (const zend_internal_arg_info *) theirs->internal_function.arg_info - 1;
			method->num_args = theirs->common.num_args;
		}
	}
	INIT_NS_CLASS_ENTRY(entry, "McProxy", "Memcache", methods);
	return zend_register_internal_class_ex(&entry, pecl_class);
}

zend_class_entry *mcp_register_memcache(zend_class_entry *pecl_class, int module_number)
{
	zend_class_entry *class_entry = pecl_class ? register_as_child(pecl_class) : register_class_Memcache();

	if (!pecl_class) {
		register_memcache_symbols(module_number);
	}
	mcp_client_adopt_class(class_entry);
	return class_entry;
}
