/* McProxy\Cache's methods that read and write keys. */
#include "src/core/write.h"
#include "src/php/cache/deferred.h"
#include "src/php/cache/objects.h"
#include "src/php/reading.h"
#include "src/cache/counts.h"
#include "src/cache/values.h"

static zend_always_inline mcp_policy policy_of_get(mcp_view *view)
{
	return (mcp_policy){.max_stale = -1, .only_fresh = true, .view = view};
}

PHP_METHOD(McProxy_Cache, get)
{
	zend_string *name;
	zval *fallback = &EG(uninitialized_zval);
	mcp_view view;

	ZEND_PARSE_PARAMETERS_START(1, 2)
		Z_PARAM_STR(name)
		Z_PARAM_OPTIONAL
		Z_PARAM_ZVAL(fallback)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = mcp_cache_begin_with(execute_data, name);
	if (!space) {
		RETURN_THROWS();
	}
	mcp_lookup lookup = {.key = mcp_space_key(space, name)};
	mcp_policy policy = policy_of_get(&view);

	mcp_view_init(&view, space, 1);
	mcp_read(&policy, NULL, &lookup, 1);
	mcp_guard_misses(&policy, &lookup, 1);
	if (lookup.outcome == MCP_FOUND) {
		mcp_lookup_take_value(return_value, &lookup);
	} else {
		RETVAL_COPY(fallback);
	}
	mcp_lookup_release(&lookup);
	mcp_view_release(&view);
}

PHP_METHOD(McProxy_Cache, getMulti)
{
	HashTable *keys;
	mcp_view view;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_ARRAY_HT(keys)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = mcp_cache_begin(execute_data);
	if (!space) {
		RETURN_THROWS();
	}
	mcp_policy policy = policy_of_get(&view);

	mcp_call call = mcp_call_in(space);
	mcp_view_init(&view, space, zend_hash_num_elements(keys));
	mcp_read_many(return_value, &call, &policy, NULL, keys, &(mcp_flags_and_cas){0});
	mcp_view_release(&view);
}

PHP_METHOD(McProxy_Cache, has)
{
	zend_string *name;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_STR(name)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = mcp_cache_begin_with(execute_data, name);
	if (!space) {
		RETURN_THROWS();
	}
	RETVAL_BOOL(mcp_values_has(space, name));
}

static bool set_one(mcp_set_call *call, const zend_string *name, zval *value)
{
	mcp_change change = {.key = mcp_space_key(call->space, name)};

	mcp_values_set(&change, value, call);
	return !mcp_failed(mcp_change_finish(&change));
}

static void start_set(mcp_change *change, zval *value, const mcp_call *call, void *set_call)
{
	mcp_values_set(change, value, set_call);
}

static bool set_many(mcp_set_call *set_call, HashTable *values)
{
	mcp_call call = mcp_call_in(set_call->space);
	zval keys;

	ZVAL_ARR(&keys, values);
	return mcp_call_each(&call, &keys, &keys, start_set, set_call);
}

static void gather_key(zval *given, zval *unused, void *set)
{
	zend_string *name = mcp_strict_key_name(given);

	if (name) {
		zend_hash_add_empty_element(set, name);
		zend_string_release(name);
	}
}

PHP_METHOD(McProxy_Cache, set)
{
	zend_string *name;
	zval *value;
	zend_long ttl = 0;
	bool is_lasting = true;
	HashTable *tags = NULL;

	ZEND_PARSE_PARAMETERS_START(2, 4)
		Z_PARAM_STR(name)
		Z_PARAM_ZVAL(value)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG_OR_NULL(ttl, is_lasting)
		Z_PARAM_ARRAY_HT(tags)
	ZEND_PARSE_PARAMETERS_END();

	mcp_set_call call = {mcp_cache_begin_with(execute_data, name), .ttl = mcp_ttl_of(ttl, is_lasting)};
	if (!call.space || !mcp_tags_check(tags, 4)) {
		RETURN_THROWS();
	}
	mcp_values_begin_set(&call, tags);
	RETVAL_BOOL(set_one(&call, name, value));
	smart_str_free(&call.tags);
}

PHP_METHOD(McProxy_Cache, setMulti)
{
	HashTable *values;
	zend_long ttl = 0;
	bool is_lasting = true;
	HashTable *tags = NULL;

	ZEND_PARSE_PARAMETERS_START(1, 3)
		Z_PARAM_ARRAY_HT(values)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG_OR_NULL(ttl, is_lasting)
		Z_PARAM_ARRAY_HT(tags)
	ZEND_PARSE_PARAMETERS_END();

	if (zend_hash_exists(values, ZSTR_EMPTY_ALLOC())) {
		zend_argument_value_error(1, "must not contain an empty key");
		RETURN_THROWS();
	}
	mcp_set_call call = {mcp_cache_begin(execute_data), .ttl = mcp_ttl_of(ttl, is_lasting)};
	if (!call.space || !mcp_tags_check(tags, 3)) {
		RETURN_THROWS();
	}
	mcp_values_begin_set(&call, tags);
	RETVAL_BOOL(set_many(&call, values));
	smart_str_free(&call.tags);
}

PHP_METHOD(McProxy_Cache, delete)
{
	zend_string *name;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_STR(name)
	ZEND_PARSE_PARAMETERS_END();

	mcp_set_call call = {mcp_cache_begin_with(execute_data, name), .ttl = 0};
	if (!call.space) {
		RETURN_THROWS();
	}
	RETURN_BOOL(set_one(&call, name, NULL));
}

PHP_METHOD(McProxy_Cache, deleteMulti)
{
	HashTable *keys;
	HashTable set;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_ARRAY_HT(keys)
	ZEND_PARSE_PARAMETERS_END();

	mcp_set_call call = {mcp_cache_begin(execute_data), .ttl = 0};
	if (!call.space) {
		RETURN_THROWS();
	}
	zend_hash_init(&set, zend_hash_num_elements(keys), NULL, NULL, false);
	/* Nothing is deleted if any element is not a valid key. */
	mcp_each_key(keys, false, gather_key, &set);
	RETVAL_BOOL(!EG(exception) && set_many(&call, &set));
	zend_hash_destroy(&set);
}

PHP_METHOD(McProxy_Cache, expire)
{
	zend_string *name;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_STR(name)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = mcp_cache_begin_with(execute_data, name);
	if (!space) {
		RETURN_THROWS();
	}
	mcp_view view;

	mcp_view_init(&view, space, 1);
	mcp_change change = {.key = mcp_space_key(space, name), .view = &view};
	mcp_write_expire(&change);
	RETVAL_BOOL(mcp_change_finish(&change) == MCP_OK);
	mcp_view_release(&view);
}

PHP_METHOD(McProxy_Cache, add)
{
	zend_string *name;
	zval *value;
	zend_long ttl = 0;
	bool is_lasting = true;

	ZEND_PARSE_PARAMETERS_START(2, 3)
		Z_PARAM_STR(name)
		Z_PARAM_ZVAL(value)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG_OR_NULL(ttl, is_lasting)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = mcp_cache_begin_with(execute_data, name);
	if (!space) {
		RETURN_THROWS();
	}
	RETVAL_BOOL(mcp_values_add(space, name, value, mcp_ttl_of(ttl, is_lasting)) == MCP_OK);
}

PHP_METHOD(McProxy_Cache, touch)
{
	zend_string *name;
	zend_long ttl;
	bool is_lasting;

	ZEND_PARSE_PARAMETERS_START(2, 2)
		Z_PARAM_STR(name)
		Z_PARAM_LONG_OR_NULL(ttl, is_lasting)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = mcp_cache_begin_with(execute_data, name);
	if (!space) {
		RETURN_THROWS();
	}
	RETVAL_BOOL(mcp_values_touch(space, name, mcp_ttl_of(ttl, is_lasting)) == MCP_OK);
}

PHP_METHOD(McProxy_Cache, increment)
{
	zend_string *name;
	zend_long delta = 1;
	zend_long count = 0;
	zend_long ttl = 0;
	bool is_lasting = true;

	ZEND_PARSE_PARAMETERS_START(1, 4)
		Z_PARAM_STR(name)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG(delta)
		Z_PARAM_LONG(count)
		Z_PARAM_LONG_OR_NULL(ttl, is_lasting)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = mcp_cache_begin_with(execute_data, name);
	if (!space) {
		RETURN_THROWS();
	}
	if (mcp_counts_increment(space, name, delta, mcp_ttl_of(ttl, is_lasting), &count) == MCP_OK) {
		RETVAL_LONG(count);
	} else {
		RETVAL_FALSE;
	}
}

#define TAGS_ARGUMENT 9

static void remember(INTERNAL_FUNCTION_PARAMETERS, bool batch)
{
	mcp_policy policy = mcp_policy_of_remember(mcp_cache_of(Z_OBJ_P(ZEND_THIS))->space.pool.settings);
	mcp_tagged_builder builder;
	mcp_remembered what;

	builder.builder.takes_keys = batch;
	builder.builder.hooks = &mcp_cache_hooks;
	builder.began_at = 0;
	policy.view = &builder.view;
	if (!mcp_remember_parse(execute_data, &what, &policy, &builder.builder)) {
		RETURN_THROWS();
	}
	mcp_space *space = batch ? mcp_cache_begin(execute_data) : mcp_cache_begin_with(execute_data, what.name);
	if (!space || !mcp_tags_check(what.tags, TAGS_ARGUMENT)) {
		RETURN_THROWS();
	}
	mcp_call call = mcp_call_in(space);
	policy.defers = policy.defers && mcp_deferred_is_possible();
	builder.builder.ttl = mcp_ttl_of(what.ttl, what.is_lasting);
	mcp_view_init_to_build(&builder.view, space, what.tags, batch ? zend_hash_num_elements(what.keys) : 1);
	mcp_remember(return_value, &call, &what, &policy, &builder.builder);
	mcp_view_release(&builder.view);
}

PHP_METHOD(McProxy_Cache, remember)
{
	remember(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_METHOD(McProxy_Cache, rememberMulti)
{
	remember(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}
