/* Memcache's methods that handle values. */

#include "src/php/memcache/values.h"
#include "src/base/stats.h"
#include "src/php/flags_and_cas.h"
#include "src/value/value.h"

#include "zend_exceptions.h"

static bool decode(zval *value, mcp_item *item, const mcp_key *key)
{
	bool found = !EG(exception) && mcp_value_decode(value, item, key) == MCP_OK;

	mcp_count(found ? MCP_STAT_HITS : MCP_STAT_MISSES);
	mcp_item_release(item);
	return found;
}

static void get_one(zval *result, const mcp_call *call, zval *given, zval *flags, zval *cas)
{
	zend_string *name = mcp_call_key_name(call, given);
	if (!name) {
		return;
	}
	mcp_key key = mcp_call_key(call, name);
	const mcp_key *keys = &key;
	mcp_item item;

	mcp_raw_get(call->index, &keys, 1, cas != NULL, &item);
	if (decode(result, &item, &key)) {
		mcp_extras_assign_one(flags, cas, item.flags, item.cas);
	}
	/* pecl/memcache gives false for a stored null, except in an array. */
	if (Z_TYPE_P(result) == IS_NULL) {
		ZVAL_FALSE(result);
	}
	mcp_key_release(&key);
	zend_string_release(name);
}

static size_t make_keys(mcp_key *keys, const mcp_key **pointers, const mcp_call *call, HashTable *list)
{
	size_t count = 0;
	zval *given;

	ZEND_HASH_FOREACH_VAL(list, given) {
		zend_string *name = EG(exception) ? NULL : mcp_call_key_name(call, given);
		if (name) {
			keys[count] = mcp_call_key(call, name);
			pointers[count] = &keys[count];
			count++;
			zend_string_release(name);
		}
	}
	ZEND_HASH_FOREACH_END();
	return count;
}

static void get_many(zval *result, const mcp_call *call, HashTable *list, zval *flags, zval *cas)
{
	mcp_key *keys = safe_emalloc(zend_hash_num_elements(list), sizeof(*keys), 0);
	const mcp_key **pointers = safe_emalloc(zend_hash_num_elements(list), sizeof(mcp_key *), 0);
	size_t count = make_keys(keys, pointers, call, list);
	mcp_item *items = safe_emalloc(count, sizeof(*items), 0);
	mcp_extras extras = {.flags = flags, .cas = cas};

	mcp_raw_get(call->index, pointers, count, cas != NULL, items);
	array_init_size(result, (uint32_t) count);
	for (size_t i = 0; i < count; i++) {
		zval value;
		if (decode(&value, &items[i], &keys[i])) {
			zend_symtable_update(Z_ARRVAL_P(result), keys[i].name, &value);
			mcp_extras_add(&extras, keys[i].name, items[i].flags, items[i].cas);
		}
		mcp_key_release(&keys[i]);
	}
	mcp_extras_assign(&extras);
	efree(items);
	efree(pointers);
	efree(keys);
}

void mcp_memcache_get(zval *result, const mcp_call *call, zval *keys, zval *flags, zval *cas)
{
	ZVAL_FALSE(result);
	if (Z_TYPE_P(keys) == IS_ARRAY) {
		get_many(result, call, Z_ARRVAL_P(keys), flags, cas);
	} else {
		get_one(result, call, keys, flags, cas);
	}
}

PHP_METHOD(Memcache, get)
{
	zval *keys;
	zval *flags = NULL;
	zval *cas = NULL;
	mcp_call call;

	ZEND_PARSE_PARAMETERS_START(1, 3)
		Z_PARAM_ZVAL(keys)
		Z_PARAM_OPTIONAL
		Z_PARAM_ZVAL(flags)
		Z_PARAM_ZVAL(cas)
	ZEND_PARSE_PARAMETERS_END();

	if (!mcp_call_begin_raw(&call, execute_data)) {
		RETURN_FALSE;
	}
	mcp_memcache_get(return_value, &call, keys, mcp_reference_or_null(flags), mcp_reference_or_null(cas));
	mcp_call_end(&call);
}

static mcp_status put_one(const mcp_operand *operand, void *options)
{
	return mcp_raw_put(operand->call->index, &operand->key, operand->name, operand->value, options);
}

bool mcp_memcache_put(const mcp_call *call, zval *keys, zval *value, zend_long flags, mcp_raw_options options)
{
	return mcp_call_flags(call, flags, &options.flags) && mcp_call_each(call, keys, value, put_one, &options);
}

static void put(INTERNAL_FUNCTION_PARAMETERS, mcp_verb verb)
{
	zval *keys;
	zval *value = &EG(uninitialized_zval);
	zend_long flags = 0;
	zend_long expiry = 0;
	zend_long cas = 0;
	mcp_call call;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "z|zlll", &keys, &value, &flags, &expiry, &cas) == FAILURE) {
		RETURN_THROWS();
	}
	if (ZEND_NUM_ARGS() == 1 && Z_TYPE_P(keys) != IS_ARRAY) {
		zend_argument_error(zend_ce_argument_count_error, 2, "must be given unless the key is an array");
		RETURN_THROWS();
	}
	if (!mcp_call_begin_raw(&call, execute_data)) {
		RETURN_FALSE;
	}
	RETVAL_BOOL(mcp_memcache_put(&call, keys, value, flags, (mcp_raw_options){verb, .expiry = expiry, .cas = cas}));
	mcp_call_end(&call);
}

PHP_METHOD(Memcache, set)
{
	put(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_SET);
}

PHP_METHOD(Memcache, add)
{
	put(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_ADD);
}

PHP_METHOD(Memcache, replace)
{
	put(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_REPLACE);
}

PHP_METHOD(Memcache, cas)
{
	put(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_CAS);
}

PHP_METHOD(Memcache, append)
{
	put(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_APPEND);
}

PHP_METHOD(Memcache, prepend)
{
	put(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_PREPEND);
}

static mcp_status delete_one(const mcp_operand *operand, void *unused)
{
	return mcp_raw_delete(operand->call->index, &operand->key);
}

PHP_METHOD(Memcache, delete)
{
	zval *keys;
	zend_long ignored;
	mcp_call call;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "z|l", &keys, &ignored) == FAILURE) {
		RETURN_THROWS();
	}
	if (!mcp_call_begin_raw(&call, execute_data)) {
		RETURN_FALSE;
	}
	RETVAL_BOOL(mcp_call_each(&call, keys, NULL, delete_one, NULL));
	mcp_call_end(&call);
}

static mcp_status count_one(const mcp_operand *operand, zend_long step, zend_long *count)
{
	return mcp_raw_count(operand->call->index, &operand->key, step, count);
}

static void count(INTERNAL_FUNCTION_PARAMETERS, bool down)
{
	zval *keys;
	zend_long step = 1;
	zend_long ignored;
	mcp_call call;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "z|lll", &keys, &step, &ignored, &ignored) == FAILURE) {
		RETURN_THROWS();
	}
	if (!mcp_call_begin_raw(&call, execute_data)) {
		RETURN_FALSE;
	}
	mcp_call_count(return_value, &call, keys, step, down, count_one);
	mcp_call_end(&call);
}

PHP_METHOD(Memcache, increment)
{
	count(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_METHOD(Memcache, decrement)
{
	count(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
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
	mcp_pool *pool = &mcp_client_of(Z_OBJ_P(ZEND_THIS))->pool;
	pool->compress_threshold = (size_t) threshold;
	pool->min_saving = min_saving;
	RETURN_TRUE;
}
