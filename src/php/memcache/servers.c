/* Memcache's methods that say which servers an object has. */

#include "src/base/stamp.h"
#include "src/net/placement.h"
#include "src/php/call.h"
#include "src/php/classes.h"
#include "src/store/failover.h"

#define THIS_CLIENT mcp_client_called(execute_data)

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
		zend_string *shown = mcp_address_show(mcp_text_of(host), (mcp_text){"", 0});
		mcp_fail(&client->pool.error, MCP_REFUSED, "Cannot add server \"%s:" ZEND_LONG_FMT "\": %s", ZSTR_VAL(shown),
			port, problem);
		zend_string_release(shown);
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

/* pecl/memcache warns and returns false for a bad callback, where Z_PARAM_FUNC would throw a TypeError. */
static bool check_callback(zval *callback)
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

static bool connect_last_server(mcp_client *client)
{
	mcp_pool *pool = &client->pool;

	mcp_pool_follow(pool);
	mcp_route route = mcp_pool_route(pool, mcp_pool_size(pool) - 1, &pool->error);
	if (mcp_server_connect(&route) == MCP_OK) {
		mcp_error_clear(&pool->error);
		return true;
	}
	mcp_client_report_outages(client);
	if (!mcp_client_is_proxy(client) && !EG(exception)) {
		php_error_docref(NULL, E_WARNING, "Can't connect to %s", ZSTR_VAL(pool->error.message));
	}
	return false;
}

static bool connect_client(mcp_client *client, uint32_t argument_count)
{
	zend_string *host;
	zend_long port = 0;
	double timeout = 0;
	bool no_port = true;
	bool no_timeout;

	if (zend_parse_parameters(argument_count, "S|l!d!", &host, &port, &no_port, &timeout, &no_timeout) == FAILURE) {
		return false;
	}
	mcp_member *member = add_server(client, host, no_port ? mcp_pecl_default_port() : port, 1);
	if (!member) {
		return false;
	}
	member->timeout = timeout_of(timeout);
	return connect_last_server(client);
}

PHP_METHOD(Memcache, connect)
{
	RETURN_BOOL(connect_client(THIS_CLIENT, ZEND_NUM_ARGS()));
}

PHP_FUNCTION(memcache_connect)
{
	zend_object *object = mcp_client_create(mcp_memcache_class);

	if (connect_client(mcp_client_of(object), ZEND_NUM_ARGS())) {
		RETURN_OBJ(object);
	}
	OBJ_RELEASE(object);
	RETURN_FALSE;
}

PHP_FUNCTION(memcache_add_server)
{
	zval *object;
	zend_string *host;
	zend_long port = 0;
	zend_long weight = 1;
	double timeout = 0;
	bool no_port = true;
	bool no_timeout;
	bool online = true;
	zval *ignored;
	zval *callback = NULL;

	if (zend_parse_method_parameters(ZEND_NUM_ARGS(), getThis(), "OS|l!zld!zbz!", &object, mcp_memcache_class, &host,
			&port, &no_port, &ignored, &weight, &timeout, &no_timeout, &ignored, &online, &callback)
		== FAILURE) {
		RETURN_THROWS();
	}
	mcp_member *member = check_callback(callback)
		? add_server(THIS_CLIENT, host, no_port ? mcp_pecl_default_port() : port, weight)
		: NULL;
	if (!member) {
		RETURN_FALSE;
	}
	member->timeout = timeout_of(timeout);
	member->offline = !online;
	if (callback && Z_TYPE_P(callback) != IS_NULL) {
		set_callback(THIS_CLIENT, callback);
	}
	RETURN_TRUE;
}

/* MemcachePool's connect() and addServer() take the same arguments, but for the last of addServer(). */
static void add_pool_server(INTERNAL_FUNCTION_PARAMETERS, bool connects)
{
	zend_string *host;
	zend_long port = 0;
	zend_long weight = 1;
	double timeout = 0;
	bool no_port = true;
	bool no_timeout;
	bool online = true;
	zval *ignored;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), connects ? "S|l!zzld!z" : "S|l!zzld!zb", &host, &port, &no_port,
			&ignored, &ignored, &weight, &timeout, &no_timeout, &ignored, &online)
		== FAILURE) {
		RETURN_THROWS();
	}
	mcp_member *member = add_server(THIS_CLIENT, host, no_port ? mcp_pecl_default_port() : port, weight);
	if (!member) {
		RETURN_FALSE;
	}
	member->timeout = timeout_of(timeout);
	member->offline = !online;
	RETURN_BOOL(!connects || connect_last_server(THIS_CLIENT));
}

PHP_METHOD(MemcachePool, connect)
{
	add_pool_server(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

PHP_METHOD(MemcachePool, addServer)
{
	add_pool_server(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_FUNCTION(memcache_set_server_params)
{
	zval *object;
	zend_string *host;
	zend_long port = mcp_pecl_default_port();
	zend_long ignored;
	double timeout = 0;
	bool online = true;
	zval *callback = NULL;

	if (zend_parse_method_parameters(
			ZEND_NUM_ARGS(), getThis(), "OS|ldlbz", &object, NULL, &host, &port, &timeout, &ignored, &online, &callback)
		== FAILURE) {
		RETURN_THROWS();
	}
	mcp_member *member = check_callback(callback) ? find_server(THIS_CLIENT, host, port) : NULL;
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

PHP_FUNCTION(memcache_set_failure_callback)
{
	zval *object;
	zval *callback;

	if (zend_parse_method_parameters(ZEND_NUM_ARGS(), getThis(), "Oz", &object, NULL, &callback) == FAILURE) {
		RETURN_THROWS();
	}
	if (!check_callback(callback)) {
		RETURN_FALSE;
	}
	set_callback(THIS_CLIENT, callback);
	RETURN_TRUE;
}

PHP_FUNCTION(memcache_get_server_status)
{
	zval *object;
	zend_string *host;
	zend_long port = mcp_pecl_default_port();

	if (zend_parse_method_parameters(ZEND_NUM_ARGS(), getThis(), "OS|l", &object, NULL, &host, &port) == FAILURE) {
		RETURN_THROWS();
	}
	const mcp_member *member = find_server(THIS_CLIENT, host, port);
	if (!member) {
		RETURN_FALSE;
	}
	RETURN_LONG(!member->offline && !mcp_server_is_down(member->server));
}

PHP_METHOD(MemcachePool, findServer)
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
	call.class = call.pool->class;

	zend_string *name = mcp_call_key_name(&call, given);
	if (name && mcp_pool_size(call.pool)) {
		mcp_key key = mcp_call_key(&call, name);
		RETVAL_STR_COPY(call.pool->placement.nodes[mcp_failover_find(call.pool, key.name)].name);
		mcp_key_release(&key);
	}
	if (name) {
		zend_string_release(name);
	}
	mcp_call_end(&call);
}

PHP_FUNCTION(memcache_close)
{
	zval *object;

	if (zend_parse_method_parameters(ZEND_NUM_ARGS(), getThis(), "O", &object, NULL) == FAILURE) {
		RETURN_THROWS();
	}

	mcp_pool_destroy(&THIS_CLIENT->pool);
	RETURN_TRUE;
}

PHP_FUNCTION(memcache_set_sasl_auth_data)
{
	zval *object;
	zend_string *ignored;

	if (zend_parse_method_parameters(ZEND_NUM_ARGS(), getThis(), "OSS", &object, NULL, &ignored, &ignored) == FAILURE) {
		RETURN_THROWS();
	}
	php_error_docref(NULL, E_WARNING,
		"SASL is not supported here: set mcproxy.login = sasl, with mcproxy.username and mcproxy.password");
	RETURN_FALSE;
}
