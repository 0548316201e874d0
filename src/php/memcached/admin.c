/* Memcached's methods that address whole servers. */

#include "src/net/admin.h"
#include "src/php/memcached/object.h"
#include "src/store/store.h"

#include "ext/standard/url.h"

#define LONGEST_TYPE 64

/* Does its work on one server, and adds to the result. */
typedef mcp_status (*server_call)(zval *result, const mcp_route *route, const void *argument);

/* Every server is tried. The result is false unless all have answered. */
static void on_each_server(zval *result, zend_execute_data *execute_data, server_call run, const void *argument)
{
	mcp_memcached *object = mcp_memcached_begin(execute_data);

	if (!object) {
		return;
	}
	mcp_pool *pool = &object->fleet.pool;
	int code = mcp_pool_size(pool) ? MEMCACHED_SUCCESS : MEMCACHED_NO_SERVERS;

	for (uint32_t i = 0; i < mcp_pool_size(pool); i++) {
		mcp_route route = mcp_pool_route(pool, i, &pool->error);
		mcp_status status = run(result, &route, argument);

		code = status == MCP_OK ? code : mcp_memcached_code(object, status, MCP_FLUSH, route.server);
	}
	if (!mcp_memcached_end(object, code)) {
		zval_ptr_dtor(result);
		ZVAL_FALSE(result);
	}
}

static void add_for_server(zval *result, const mcp_server *server, zval *value)
{
	zend_string *name = zend_strpprintf(0, "%s:%d", server->target, server->port);

	zend_hash_update(Z_ARRVAL_P(result), name, value);
	zend_string_release(name);
}

static void add_stat(zval *stats, mcp_text line)
{
	mcp_text_take(&line, ' ');
	mcp_text name = mcp_text_take(&line, ' ');
	zend_long whole;
	double real;
	int type = is_numeric_string(line.data, line.length, &whole, &real, false);

	if (type == IS_LONG) {
		add_assoc_long_ex(stats, name.data, name.length, whole);
	} else if (type == IS_DOUBLE) {
		add_assoc_double_ex(stats, name.data, name.length, real);
	} else if (name.length) {
		add_assoc_stringl_ex(stats, name.data, name.length, line.data, line.length);
	}
}

static mcp_status add_stats(zval *result, const mcp_route *route, const void *command)
{
	zval lines;
	zval stats;
	zval *line;

	array_init(&lines);
	mcp_status status = mcp_admin_ask(route, command, &lines);
	if (zend_hash_num_elements(Z_ARRVAL(lines))) {
		array_init(&stats);
		ZEND_HASH_FOREACH_VAL(Z_ARRVAL(lines), line) {
			add_stat(&stats, mcp_text_of(Z_STR_P(line)));
		}
		ZEND_HASH_FOREACH_END();
		add_for_server(result, route->server, &stats);
	}
	zval_ptr_dtor(&lines);
	return status;
}

PHP_METHOD(McProxy_Memcached, getStats)
{
	zend_string *type = NULL;
	char command[sizeof("stats ") + LONGEST_TYPE] = "stats";

	ZEND_PARSE_PARAMETERS_START(0, 1)
		Z_PARAM_OPTIONAL
		Z_PARAM_STR_OR_NULL(type)
	ZEND_PARSE_PARAMETERS_END();

	mcp_text words = type ? mcp_text_of(type) : (mcp_text){"", 0};
	if (words.length > LONGEST_TYPE || strspn(words.data, "abcdefghijklmnopqrstuvwxyz0123456789_ ") < words.length) {
		mcp_memcached *object = mcp_memcached_begin(execute_data);

		RETURN_BOOL(object && mcp_memcached_end(object, MEMCACHED_INVALID_ARGUMENTS));
	}
	if (words.length) {
		strlcat(command, " ", sizeof(command));
		mcp_text_copy(command + strlen(command), LONGEST_TYPE + 1, words);
	}
	array_init(return_value);
	on_each_server(return_value, execute_data, add_stats, command);
}

static mcp_status add_version(zval *result, const mcp_route *route, const void *unused)
{
	zval version;

	mcp_admin_version(&version, route);
	add_for_server(result, route->server, &version);
	return Z_TYPE(version) == IS_STRING ? MCP_OK : MCP_DOWN;
}

PHP_METHOD(McProxy_Memcached, getVersion)
{
	ZEND_PARSE_PARAMETERS_NONE();

	array_init(return_value);
	on_each_server(return_value, execute_data, add_version, NULL);
}

static mcp_status add_keys(zval *result, const mcp_route *route, const void *unused)
{
	zval lines;
	zval *next;

	array_init(&lines);
	mcp_status status = mcp_admin_ask(route, "lru_crawler metadump all", &lines);
	ZEND_HASH_FOREACH_VAL(Z_ARRVAL(lines), next) {
		mcp_text line = mcp_text_of(Z_STR_P(next));

		mcp_text_skip(&line, "key=");
		line = mcp_text_take(&line, ' ');
		zend_string *key = zend_string_init(line.data, line.length, false);
		ZSTR_LEN(key) = php_raw_url_decode(ZSTR_VAL(key), ZSTR_LEN(key));
		add_next_index_str(result, key);
	}
	ZEND_HASH_FOREACH_END();
	zval_ptr_dtor(&lines);
	return status;
}

PHP_METHOD(McProxy_Memcached, getAllKeys)
{
	ZEND_PARSE_PARAMETERS_NONE();

	array_init(return_value);
	on_each_server(return_value, execute_data, add_keys, NULL);
}

static mcp_status flush_server(zval *result, const mcp_route *route, const void *delay)
{
	return mcp_store_flush(route, mcp_store_ttl(MAX(*(const zend_long *) delay, 0)));
}

PHP_METHOD(McProxy_Memcached, flush)
{
	zend_long delay = 0;

	ZEND_PARSE_PARAMETERS_START(0, 1)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG(delay)
	ZEND_PARSE_PARAMETERS_END();

	RETVAL_TRUE;
	on_each_server(return_value, execute_data, flush_server, &delay);
}
