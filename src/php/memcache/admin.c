/* Memcache's methods that address whole servers. */

#include "src/net/admin.h"
#include "src/php/call.h"

PHP_FUNCTION(memcache_get_version)
{
	zval *object;
	mcp_call call;

	if (zend_parse_method_parameters(ZEND_NUM_ARGS(), getThis(), "O", &object, NULL) == FAILURE) {
		RETURN_THROWS();
	}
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
	zval *object;
	static const char *const types[] = {"", "items", "slabs", "sizes", "malloc", "cachedump", "reset", NULL};
	zend_string *given_type = ZSTR_EMPTY_ALLOC();
	zend_long slab = 0;
	zend_long limit = 100;
	mcp_call call;

	if (zend_parse_method_parameters(ZEND_NUM_ARGS(), getThis(), "O|Sll", &object, NULL, &given_type, &slab, &limit)
		== FAILURE) {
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

PHP_FUNCTION(memcache_get_stats)
{
	get_stats(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_FUNCTION(memcache_get_extended_stats)
{
	get_stats(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

PHP_FUNCTION(memcache_flush)
{
	zval *object;
	zend_long delay = 0;
	mcp_call call;

	if (zend_parse_method_parameters(ZEND_NUM_ARGS(), getThis(), "O|l", &object, NULL, &delay) == FAILURE) {
		RETURN_THROWS();
	}
	if (!mcp_call_begin_raw(&call, execute_data)) {
		/* As in pecl/memcache: after close() there is no server that could fail. */
		RETURN_BOOL(call.client->had_servers && !EG(exception));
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
