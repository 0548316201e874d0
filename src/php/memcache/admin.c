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

/* "items:1:number 5" gives ["items"][1]["number"] = "5". */
static void add_stat(zval *stats, mcp_text line)
{
	mcp_text path = mcp_text_take(&line, ' ');
	mcp_text name = mcp_text_take(&path, ':');

	for (; path.length; name = mcp_text_take(&path, ':')) {
		zval *group = zend_symtable_str_find(Z_ARRVAL_P(stats), name.data, name.length);

		if (!group || Z_TYPE_P(group) != IS_ARRAY) {
			zval empty;

			array_init(&empty);
			group = zend_symtable_str_update(Z_ARRVAL_P(stats), name.data, name.length, &empty);
		}
		stats = group;
	}
	add_assoc_stringl_ex(stats, name.data, name.length, line.data, line.length);
}

/* "key [3 b; 1157099416 s]" gives ["key"] = ["3", "1157099416"]. */
static void add_dumped_item(zval *stats, mcp_text line)
{
	mcp_text key = mcp_text_take(&line, ' ');
	zval figures;

	array_init(&figures);
	mcp_text_skip(&line, "[");
	while (line.length) {
		mcp_text figure = mcp_text_take(&line, ' ');

		add_next_index_stringl(&figures, figure.data, figure.length);
		mcp_text_take(&line, ' ');
	}
	add_assoc_zval_ex(stats, key.data, key.length, &figures);
}

/* As in pecl/memcache, an answer with no statistics gives false, like a failure, but "stats reset" gives true. */
static void ask_for_stats(zval *stats, const mcp_route *route, const char *type, zend_long slab, zend_long limit)
{
	char command[80];
	bool was_reset = false;
	zval lines;
	zval *next;

	if (*type && slab) {
		slprintf(command, sizeof(command), "stats %s " ZEND_LONG_FMT " " ZEND_LONG_FMT, type, slab, limit);
	} else {
		slprintf(command, sizeof(command), "stats%s%s", *type ? " " : "", type);
	}
	array_init(&lines);
	array_init(stats);
	if (mcp_admin_ask(route, command, &lines) != MCP_OK) {
		zend_hash_clean(Z_ARRVAL(lines));
	}
	ZEND_HASH_FOREACH_VAL(Z_ARRVAL(lines), next) {
		mcp_text line = mcp_text_of(Z_STR_P(next));

		if (mcp_text_skip(&line, "STAT ")) {
			add_stat(stats, line);
		} else if (mcp_text_skip(&line, "ITEM ")) {
			add_dumped_item(stats, line);
		} else {
			was_reset = mcp_text_skip(&line, "RESET");
		}
	}
	ZEND_HASH_FOREACH_END();
	zval_ptr_dtor(&lines);
	if (!zend_hash_num_elements(Z_ARRVAL_P(stats))) {
		zval_ptr_dtor(stats);
		ZVAL_BOOL(stats, was_reset);
	}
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
		ask_for_stats(stats, &route, types[type], slab, limit);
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
