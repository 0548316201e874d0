/* McProxy\Cache's methods that read and write keys. */
#include "src/lease/write.h"
#include "src/php/cache/deferred.h"
#include "src/php/cache/objects.h"
#include "src/php/reading.h"
#include "src/tags/values.h"

static zend_always_inline mcp_policy policy_of_get(mcp_validator *validator)
{
	return (mcp_policy){.max_stale = -1, .only_fresh = true, .layer = &validator->layer};
}

PHP_METHOD(McProxy_Cache, get)
{
	zend_string *name;
	zval *fallback = &EG(uninitialized_zval);
	mcp_validator validator;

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
	mcp_policy policy = policy_of_get(&validator);

	mcp_validator_init(&validator, space, NULL);
	mcp_read(&policy, NULL, &lookup, 1);
	if (lookup.outcome == MCP_FOUND) {
		mcp_lookup_take_value(return_value, &lookup);
	} else {
		RETVAL_COPY(fallback);
	}
	mcp_lookup_release(&lookup);
	mcp_validator_release(&validator);
}

PHP_METHOD(McProxy_Cache, getMulti)
{
	HashTable *keys;
	mcp_validator validator;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_ARRAY_HT(keys)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = mcp_cache_begin(execute_data);
	if (!space) {
		RETURN_THROWS();
	}
	mcp_policy policy = policy_of_get(&validator);

	mcp_validator_init(&validator, space, NULL);
	mcp_read_many(return_value, &(mcp_call){.space = space}, &policy, NULL, keys, &(mcp_flags_and_cas){0});
	mcp_validator_release(&validator);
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
	mcp_key key = mcp_space_key(space, name);
	RETVAL_BOOL(mcp_values_has(space, &key));
	mcp_key_release(&key);
}

static void note_failure(const mcp_change *change, void *succeeded)
{
	*(bool *) succeeded &= !mcp_failed(change->status);
}

static zend_always_inline bool set_one(mcp_set_call *call, const zend_string *name, zval *value)
{
	bool succeeded = true;
	mcp_batch batch;

	mcp_batch_begin(&batch, 1, note_failure, &succeeded);
	mcp_values_set(mcp_batch_add(&batch, mcp_space_key(call->space, name)), value, call);
	mcp_batch_end(&batch);
	return succeeded;
}

static bool set_many(mcp_set_call *call, HashTable *values)
{
	bool succeeded = true;
	zend_string *name;
	zend_ulong number;
	mcp_batch batch;
	zval *element;
	zval value;

	mcp_batch_begin(&batch, zend_hash_num_elements(values), note_failure, &succeeded);
	ZEND_HASH_FOREACH_KEY_VAL(values, number, name, element) {
		name = name ? zend_string_copy(name) : zend_long_to_str((zend_long) number);
		/* User code could change the element through a reference while it is being serialized. */
		ZVAL_COPY_DEREF(&value, element);
		mcp_values_set(mcp_batch_add(&batch, mcp_space_key(call->space, name)), &value, call);
		zval_ptr_dtor(&value);
		zend_string_release(name);
		if (EG(exception)) {
			break;
		}
	}
	ZEND_HASH_FOREACH_END();
	mcp_batch_end(&batch);
	return succeeded;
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

/* The keys as a set. False if one is no key, so that nothing is deleted. */
static bool gather_keys(HashTable *set, HashTable *keys)
{
	zval *given;

	ZEND_HASH_FOREACH_VAL(keys, given) {
		zend_string *name = mcp_strict_key_name(given);
		if (!name) {
			return false;
		}
		zend_hash_add_empty_element(set, name);
		zend_string_release(name);
	}
	ZEND_HASH_FOREACH_END();
	return true;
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
	RETVAL_BOOL(gather_keys(&set, keys) && set_many(&call, &set));
	zend_hash_destroy(&set);
}

static void note_success(const mcp_change *change, void *result)
{
	ZVAL_BOOL((zval *) result, change->status == MCP_OK);
}

PHP_METHOD(McProxy_Cache, expire)
{
	zend_string *name;
	mcp_batch batch;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_STR(name)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = mcp_cache_begin_with(execute_data, name);
	if (!space) {
		RETURN_THROWS();
	}
	mcp_validator validator;

	mcp_validator_init(&validator, space, NULL);
	mcp_batch_begin(&batch, 1, note_success, return_value);
	mcp_change *change = mcp_batch_add(&batch, mcp_space_key(space, name));
	change->layer = &validator.layer;
	mcp_write_expire(change);
	mcp_batch_end(&batch);
	mcp_validator_release(&validator);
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
	mcp_key key = mcp_space_key(space, name);
	RETVAL_BOOL(mcp_values_add(space, &key, value, mcp_ttl_of(ttl, is_lasting)) == MCP_OK);
	mcp_key_release(&key);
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
	mcp_key key = mcp_space_key(space, name);
	RETVAL_BOOL(mcp_values_touch(space, &key, mcp_ttl_of(ttl, is_lasting)) == MCP_OK);
	mcp_key_release(&key);
}

PHP_METHOD(McProxy_Cache, increment)
{
	zend_string *name;
	zend_long step = 1;
	zend_long count = 0;
	zend_long ttl = 0;
	bool is_lasting = true;

	ZEND_PARSE_PARAMETERS_START(1, 4)
		Z_PARAM_STR(name)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG(step)
		Z_PARAM_LONG(count)
		Z_PARAM_LONG_OR_NULL(ttl, is_lasting)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = mcp_cache_begin_with(execute_data, name);
	if (!space) {
		RETURN_THROWS();
	}
	mcp_key key = mcp_space_key(space, name);
	if (mcp_values_step(space, &key, step, mcp_ttl_of(ttl, is_lasting), &count) == MCP_OK) {
		RETVAL_LONG(count);
	} else {
		RETVAL_FALSE;
	}
	mcp_key_release(&key);
}

#define TAGS_ARGUMENT 9

static void defer(mcp_builder *builder, const mcp_policy *policy, mcp_lookup *lookups, size_t count)
{
	mcp_cache_builder *whole = (mcp_cache_builder *) builder;
	mcp_cache *cache = (mcp_cache *) whole->validator.tags.space;

	mcp_defer(whole, policy, &cache->std, lookups, count);
}

static zend_always_inline void remember(INTERNAL_FUNCTION_PARAMETERS, bool batch)
{
	zend_string *name = NULL;
	HashTable *keys = NULL;
	HashTable *tags = NULL;
	zend_long ttl;
	bool is_lasting;
	bool defers = false;
	mcp_cache_builder builder;
	mcp_remember_options options = MCP_DEFAULT_REMEMBER_OPTIONS;

	ZEND_PARSE_PARAMETERS_START(3, 10)
		if (batch) {
			Z_PARAM_ARRAY_HT(keys)
		} else {
			Z_PARAM_STR(name)
		}
		Z_PARAM_LONG_OR_NULL(ttl, is_lasting)
		Z_PARAM_FUNC(builder.builder.call, builder.builder.target)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG_OR_NULL(options.stale, options.default_stale)
		Z_PARAM_DOUBLE_OR_NULL(options.lease, options.default_lease)
		Z_PARAM_DOUBLE_OR_NULL(options.wait, options.default_wait)
		Z_PARAM_BOOL(options.stale_if_error)
		Z_PARAM_DOUBLE(options.early)
		Z_PARAM_ARRAY_HT(tags)
		Z_PARAM_BOOL(defers)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = batch ? mcp_cache_begin(execute_data) : mcp_cache_begin_with(execute_data, name);
	if (!space) {
		RETURN_THROWS();
	}
	mcp_policy policy = mcp_policy_of_remember(space->pool.settings);
	if (ZEND_NUM_ARGS() > 3
		&& !(mcp_remember_options_apply(&policy, &options) && mcp_tags_check(tags, TAGS_ARGUMENT))) {
		RETURN_THROWS();
	}
	policy.layer = &builder.validator.layer;
	policy.defers = defers && mcp_deferred_is_possible();
	builder.builder.defer = defer;
	builder.ttl = mcp_ttl_of(ttl, is_lasting);
	mcp_validator_init(&builder.validator, space, tags);
	mcp_cache_builder_init(&builder, batch);

	if (batch) {
		mcp_read_many(
			return_value, &(mcp_call){.space = space}, &policy, &builder.builder, keys, &(mcp_flags_and_cas){0});
	} else {
		mcp_remember_one(return_value, mcp_space_key(space, name), &policy, &builder.builder);
	}
	mcp_validator_release(&builder.validator);
}

PHP_METHOD(McProxy_Cache, remember)
{
	remember(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_METHOD(McProxy_Cache, rememberMulti)
{
	remember(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}
