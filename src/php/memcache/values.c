/* Memcache's methods that handle values. */

#include "src/php/memcache/values.h"
#include "src/base/status.h"
#include "src/format/raw.h"
#include "src/core/plain.h"
#include "src/php/reading.h"

#include "zend_exceptions.h"

/* memcachedb reads each key's deadline along with it. */
static void read_keys(const mcp_call *call, mcp_lookup *lookups, size_t count, bool wants_token)
{
	mcp_policy policy = mcp_policy_of_raw_get(wants_token);

	if (call->index) {
		mcp_indexed_get(call->index, lookups, count);
		return;
	}
	mcp_read(&policy, NULL, lookups, count);
	mcp_guard_misses(&policy, lookups, count);
}

static void get_one(zval *result, const mcp_call *call, zval *given, zval *flags, zval *cas)
{
	zend_string *name = mcp_call_key_name(call, given);
	if (!name) {
		return;
	}
	mcp_lookup lookup = {.key = mcp_call_key(call, name), .given = name};

	read_keys(call, &lookup, 1, cas);
	if (mcp_lookup_unpack(result, &lookup) == MCP_OK) {
		mcp_flags_and_cas_assign_one(flags, cas, lookup.command.item.flags, lookup.command.item.cas);
	}
	/* pecl/memcache gives false for a stored null, except in an array. */
	if (Z_TYPE_P(result) == IS_NULL) {
		ZVAL_FALSE(result);
	}
	mcp_lookup_release(&lookup);
}

typedef struct {
	const mcp_call *call;
	mcp_lookup *next;
} key_list;

static void add_key(zval *given, zval *unused, void *context)
{
	key_list *list = context;
	zend_string *name = mcp_call_key_name(list->call, given);

	if (name) {
		list->next->key = mcp_call_key(list->call, name);
		list->next++->given = name;
	}
}

static void get_many(zval *result, const mcp_call *call, HashTable *keys, zval *flags, zval *cas)
{
	mcp_lookup *lookups = ecalloc(zend_hash_num_elements(keys), sizeof(*lookups));
	mcp_flags_and_cas wanted = {.flags = flags, .cas = cas};
	key_list list = {call, lookups};
	zval value;

	mcp_each_key(keys, false, add_key, &list);
	read_keys(call, lookups, list.next - lookups, cas);
	array_init_size(result, (uint32_t) (list.next - lookups));
	for (mcp_lookup *lookup = lookups; lookup < list.next; lookup++) {
		if (mcp_lookup_unpack(&value, lookup) == MCP_OK) {
			zend_symtable_update(Z_ARRVAL_P(result), lookup->key.name, &value);
			mcp_flags_and_cas_add(&wanted, lookup->key.name, lookup->command.item.flags, lookup->command.item.cas);
		}
		mcp_lookup_release(lookup);
	}
	mcp_flags_and_cas_assign(&wanted);
	efree(lookups);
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

PHP_FUNCTION(memcache_get)
{
	zval *keys;
	zval *flags = NULL;
	zval *cas = NULL;
	mcp_call call;
	bool is_function = Z_TYPE_P(ZEND_THIS) != IS_OBJECT;
	zval *object;

	ZEND_PARSE_PARAMETERS_START(1 + is_function, 3 + is_function)
		if (is_function) {
			Z_PARAM_OBJECT(object)
		}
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

static void start_write(mcp_change *change, zval *value, const mcp_call *call, void *context)
{
	const mcp_raw_options *options = context;
	mcp_item *item = &change->item;
	mcp_packing packing = {
		.flags = options->flags, .is_piece = options->verb == MCP_APPEND || options->verb == MCP_PREPEND};
	mcp_status status = change->key.format->pack(item, value, &change->key, &packing);

	item->cas = options->cas;

	if (!call->index) {
		mcp_plain_write(change, status, options->verb, options->expiry);
	} else {
		/* MemcacheDB is no cache, and keeps the old value if the new one is refused. */
		mcp_change_end(change,
			status == MCP_OK ? mcp_indexed_put(call->index, &change->key, change->given, item, options) : status);
	}
}

bool mcp_memcache_put(const mcp_call *call, zval *keys, zval *value, zend_long flags, mcp_raw_options options)
{
	return mcp_call_flags(call, flags, &options.flags) && mcp_call_each(call, keys, value, start_write, &options);
}

static void write_method(INTERNAL_FUNCTION_PARAMETERS, mcp_verb verb)
{
	zval *object;
	zval *keys;
	zval *value = &EG(uninitialized_zval);
	zend_long flags = 0;
	zend_long expiry = 0;
	zend_long cas = 0;
	mcp_call call;

	if (zend_parse_method_parameters(
			ZEND_NUM_ARGS(), getThis(), "Oz|zlll", &object, NULL, &keys, &value, &flags, &expiry, &cas)
		== FAILURE) {
		RETURN_THROWS();
	}
	if (value == &EG(uninitialized_zval) && Z_TYPE_P(keys) != IS_ARRAY) {
		zend_argument_error(
			zend_ce_argument_count_error, ZEND_NUM_ARGS() + 1, "must be given unless the key is an array");
		RETURN_THROWS();
	}
	if (!mcp_call_begin_raw(&call, execute_data)) {
		RETURN_FALSE;
	}
	RETVAL_BOOL(mcp_memcache_put(&call, keys, value, flags, (mcp_raw_options){verb, .expiry = expiry, .cas = cas}));
	mcp_call_end(&call);
}

PHP_FUNCTION(memcache_set)
{
	write_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_SET);
}

PHP_FUNCTION(memcache_add)
{
	write_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_ADD);
}

PHP_FUNCTION(memcache_replace)
{
	write_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_REPLACE);
}

PHP_FUNCTION(memcache_cas)
{
	write_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_CAS);
}

PHP_FUNCTION(memcache_append)
{
	write_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_APPEND);
}

PHP_FUNCTION(memcache_prepend)
{
	write_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_PREPEND);
}

static void start_delete(mcp_change *change, zval *value, const mcp_call *call, void *unused)
{
	if (call->index) {
		mcp_change_end(change, mcp_indexed_delete(call->index, &change->key));
	} else {
		mcp_command_delete(&change->command, &change->key);
		mcp_plain_send(change);
	}
}

PHP_FUNCTION(memcache_delete)
{
	zval *object;
	zval *keys;
	zend_long ignored;
	mcp_call call;

	if (zend_parse_method_parameters(ZEND_NUM_ARGS(), getThis(), "Oz|l", &object, NULL, &keys, &ignored) == FAILURE) {
		RETURN_THROWS();
	}
	if (!mcp_call_begin_raw(&call, execute_data)) {
		RETURN_FALSE;
	}
	RETVAL_BOOL(mcp_call_each(&call, keys, NULL, start_delete, NULL));
	mcp_call_end(&call);
}

static void start_increment(mcp_change *change, zval *value, const mcp_call *call, void *context)
{
	zend_long delta = *(zend_long *) context;

	if (call->index) {
		mcp_change_end(change, mcp_indexed_count(call->index, &change->key, delta, &change->count));
	} else {
		mcp_command_increment(&change->command, &change->key, delta);
		mcp_plain_send(change);
	}
}

static void increment_method(INTERNAL_FUNCTION_PARAMETERS, bool down)
{
	zval *object;
	zval *keys;
	zend_long delta = 1;
	zend_long ignored;
	mcp_call call;

	if (zend_parse_method_parameters(
			ZEND_NUM_ARGS(), getThis(), "Oz|lll", &object, NULL, &keys, &delta, &ignored, &ignored)
		== FAILURE) {
		RETURN_THROWS();
	}
	if (!mcp_call_begin_raw(&call, execute_data)) {
		RETURN_FALSE;
	}
	mcp_call_count(return_value, &call, keys, delta, down, start_increment);
	mcp_call_end(&call);
}

PHP_FUNCTION(memcache_increment)
{
	increment_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_FUNCTION(memcache_decrement)
{
	increment_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

PHP_FUNCTION(memcache_set_compress_threshold)
{
	zval *object;
	zend_long threshold;
	double min_saving = MCP_DEFAULT_MIN_SAVING;

	if (zend_parse_method_parameters(ZEND_NUM_ARGS(), getThis(), "Ol|d", &object, NULL, &threshold, &min_saving)
		== FAILURE) {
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
	mcp_pool *pool = &mcp_client_of(Z_OBJ_P(object))->pool;
	pool->compress_threshold = (size_t) threshold;
	pool->min_saving = min_saving;
	RETURN_TRUE;
}
