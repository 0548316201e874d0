/* Memcache_Proxy. The methods that the userland class had take any number of arguments, as methods written in PHP do.
 */
#include "src/core/costs.h"
#include "src/core/counter.h"
#include "src/core/write.h"
#include "src/net/statistics.h"
#include "src/php/call.h"
#include "src/php/classes.h"
#include "src/php/default_pool.h"
#include "src/php/reading.h"

#include "src/php/memcache_proxy/memcache_proxy_arginfo.h"

#define DEFAULT_TIMEOUT 3600

static void set_closed(zend_object *object, bool closed)
{
	zend_update_property_bool(object->ce, object, ZEND_STRL("closed"), closed);
}

PHP_METHOD(Memcache_Proxy, __construct)
{
	mcp_add_configured_servers(&mcp_client_of(Z_OBJ_P(ZEND_THIS))->pool);
	set_closed(Z_OBJ_P(ZEND_THIS), false);
}

/* The servers stay, since other destructors may still want the cache. */
PHP_METHOD(Memcache_Proxy, __destruct)
{
	ZEND_PARSE_PARAMETERS_NONE();

	set_closed(Z_OBJ_P(ZEND_THIS), true);
}

/* The userland class casts to int, and takes 0 for the longest. */
static bool parse_timeout(zval *argument, uint32_t position, zend_long *timeout)
{
	if (!argument) {
		*timeout = DEFAULT_TIMEOUT;
		return true;
	}
	if (Z_TYPE_P(argument) > IS_STRING && zend_is_true(argument)) {
		zend_argument_type_error(position, "must be of type int, %s given", zend_zval_type_name(argument));
		return false;
	}
	double seconds = zval_get_double(argument);
	if (seconds <= -1) {
		*timeout = -1;
	} else {
		*timeout = seconds >= 1 && seconds < MCP_MAX_TIMEOUT ? (zend_long) seconds : MCP_MAX_TIMEOUT;
	}
	return true;
}

static void start_write(mcp_change *change, zval *value, const mcp_call *call, void *options)
{
	mcp_write_value(change, value, options);
}

static void write_method(INTERNAL_FUNCTION_PARAMETERS, mcp_verb verb)
{
	zval *keys = &EG(uninitialized_zval);
	zval *value = &EG(uninitialized_zval);
	zval *given_flags = NULL;
	zval *given_timeout = NULL;
	zval *given_cas = NULL;

	ZEND_PARSE_PARAMETERS_START(0, -1)
		Z_PARAM_OPTIONAL
		Z_PARAM_ZVAL(keys)
		Z_PARAM_ZVAL(value)
		Z_PARAM_ZVAL(given_flags)
		Z_PARAM_ZVAL(given_timeout)
		Z_PARAM_ZVAL(given_cas)
	ZEND_PARSE_PARAMETERS_END();

	if (ZEND_NUM_ARGS() < EX(func)->common.required_num_args) {
		zend_wrong_parameters_count_error(EX(func)->common.required_num_args, EX(func)->common.num_args);
		RETURN_THROWS();
	}
	mcp_write_options options = {.verb = verb};
	zend_long flags = 0;
	zend_long cas = 0;
	if (!mcp_loose_long(given_flags, 3, &flags) || !parse_timeout(given_timeout, 4, &options.timeout)
		|| !mcp_loose_long(verb == MCP_CAS ? given_cas : NULL, 5, &cas)) {
		RETURN_THROWS();
	}
	options.cas = cas;

	mcp_call call;
	mcp_call_begin_enveloped(&call, execute_data);
	RETVAL_BOOL(
		mcp_call_flags(&call, flags, &options.flags) && mcp_call_each(&call, keys, value, start_write, &options));
	mcp_call_end(&call);
}

PHP_METHOD(Memcache_Proxy, set)
{
	write_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_SET);
}

PHP_METHOD(Memcache_Proxy, add)
{
	write_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_ADD);
}

PHP_METHOD(Memcache_Proxy, replace)
{
	write_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_REPLACE);
}

PHP_METHOD(Memcache_Proxy, cas)
{
	write_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, MCP_CAS);
}

PHP_METHOD(Memcache_Proxy, append)
{
	static const char reason[] = "Bytes cannot be joined to an envelope without breaking it; use get() and set()";
	zval *ignored;
	mcp_call call;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "z|zzzz", &ignored, &ignored, &ignored, &ignored, &ignored) == FAILURE) {
		RETURN_THROWS();
	}

	mcp_call_begin_enveloped(&call, execute_data);
	mcp_fail(&call.pool->error, MCP_REFUSED, reason);
	php_error_docref(NULL, E_WARNING, reason);
	mcp_call_end(&call);
	RETURN_FALSE;
}

static void start_delete(mcp_change *change, zval *value, const mcp_call *call, void *unused)
{
	mcp_write_delete(change);
}

PHP_METHOD(Memcache_Proxy, delete)
{
	zval *keys = &EG(uninitialized_zval);
	mcp_call call;

	ZEND_PARSE_PARAMETERS_START(0, -1)
		Z_PARAM_OPTIONAL
		Z_PARAM_ZVAL(keys)
	ZEND_PARSE_PARAMETERS_END();

	mcp_call_begin_enveloped(&call, execute_data);
	RETVAL_BOOL(mcp_call_each(&call, keys, NULL, start_delete, NULL));
	mcp_call_end(&call);
}

static void start_expire(mcp_change *change, zval *value, const mcp_call *call, void *unused)
{
	mcp_write_expire(change);
}

PHP_METHOD(Memcache_Proxy, expire)
{
	zend_string *name;
	zval key;
	mcp_call call;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_STR(name)
	ZEND_PARSE_PARAMETERS_END();

	ZVAL_STR(&key, name);
	mcp_call_begin_enveloped(&call, execute_data);
	RETVAL_BOOL(mcp_call_each(&call, &key, NULL, start_expire, NULL));
	mcp_call_end(&call);
}

static void start_increment(mcp_change *change, zval *value, const mcp_call *call, void *delta)
{
	mcp_counter_increment(change, *(zend_long *) delta);
}

static void start_decrement(mcp_change *change, zval *value, const mcp_call *call, void *delta)
{
	change->stops_at_zero = true;
	start_increment(change, value, call, delta);
}

static void increment_method(INTERNAL_FUNCTION_PARAMETERS, bool down)
{
	zval *keys = &EG(uninitialized_zval);
	zval *given_delta = NULL;
	zend_long delta = 1;
	mcp_call call;

	ZEND_PARSE_PARAMETERS_START(0, -1)
		Z_PARAM_OPTIONAL
		Z_PARAM_ZVAL(keys)
		Z_PARAM_ZVAL(given_delta)
	ZEND_PARSE_PARAMETERS_END();

	if (!mcp_loose_long(given_delta, 2, &delta)) {
		RETURN_THROWS();
	}
	mcp_call_begin_enveloped(&call, execute_data);
	mcp_call_count(return_value, &call, keys, delta, down, down ? start_decrement : start_increment);
	mcp_call_end(&call);
}

PHP_METHOD(Memcache_Proxy, increment)
{
	increment_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_METHOD(Memcache_Proxy, decrement)
{
	increment_method(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

PHP_METHOD(Memcache_Proxy, stats)
{
	ZEND_PARSE_PARAMETERS_NONE();

	mcp_statistics_report(return_value);
	mcp_costs_report(return_value);
}

static zend_object *create_proxy(zend_class_entry *class_entry)
{
	zend_object *object = mcp_client_create(class_entry);

	mcp_client_of(object)->pool.class = &mcp_class_proxy;
	return object;
}

void mcp_register_memcache_proxy(zend_class_entry *base)
{
	register_class_Memcache_Proxy(base)->create_object = create_proxy;
}

static void get_one(zval *result, const mcp_call *call, zval *given, zval *flags, zval *cas)
{
	zend_string *name = mcp_call_key_name(call, given);
	if (!name) {
		return;
	}
	mcp_lookup lookup = {.key = mcp_call_key(call, name)};
	mcp_policy policy = mcp_policy_of_get();

	policy.wants_token = flags || cas;
	mcp_read(&policy, NULL, &lookup, 1);
	mcp_guard_misses(&policy, &lookup, 1);
	if (lookup.outcome == MCP_FOUND) {
		mcp_lookup_take_value(result, &lookup);
		if (policy.wants_token) {
			mcp_flags_and_cas_assign_one(flags, cas, lookup.flags, lookup.cas);
		}
	}
	mcp_lookup_release(&lookup);
	zend_string_release(name);
}

static void get_many(zval *result, const mcp_call *call, HashTable *keys, zval *flags, zval *cas)
{
	mcp_policy policy = mcp_policy_of_get();

	policy.wants_token = flags || cas;
	mcp_read_many(result, call, &policy, NULL, keys, &(mcp_flags_and_cas){.flags = flags, .cas = cas});
}

PHP_METHOD(Memcache_Proxy, get)
{
	zval *keys = &EG(uninitialized_zval);
	zval *flags = NULL;
	zval *cas = NULL;
	mcp_call call;

	ZEND_PARSE_PARAMETERS_START(0, -1)
		Z_PARAM_OPTIONAL
		Z_PARAM_ZVAL(keys)
		Z_PARAM_ZVAL(flags)
		Z_PARAM_ZVAL(cas)
	ZEND_PARSE_PARAMETERS_END();

	RETVAL_FALSE;
	mcp_call_begin_enveloped(&call, execute_data);
	if (Z_TYPE_P(keys) != IS_ARRAY) {
		get_one(return_value, &call, keys, mcp_reference_or_null(flags), mcp_reference_or_null(cas));
	} else if (zend_hash_num_elements(Z_ARRVAL_P(keys))) {
		get_many(return_value, &call, Z_ARRVAL_P(keys), mcp_reference_or_null(flags), mcp_reference_or_null(cas));
	}
	mcp_call_end(&call);
}

PHP_METHOD(Memcache_Proxy, getMulti)
{
	HashTable *keys;
	mcp_call call;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_ARRAY_HT(keys)
	ZEND_PARSE_PARAMETERS_END();

	mcp_call_begin_enveloped(&call, execute_data);
	get_many(return_value, &call, keys, NULL, NULL);
	mcp_call_end(&call);
}

static void remember(INTERNAL_FUNCTION_PARAMETERS, bool batch)
{
	mcp_policy policy = mcp_policy_of_remember(&MCP_G(settings));
	mcp_remembered what;
	mcp_builder builder;
	mcp_call call;

	builder.takes_keys = batch;
	builder.hooks = NULL;
	if (!mcp_remember_parse(execute_data, &what, &policy, &builder)
		|| !mcp_check_argument(batch || ZSTR_LEN(what.name), 1, "a non-empty string")
		|| !mcp_check_argument(what.ttl >= 0, 2, "greater than or equal to 0")) {
		RETURN_THROWS();
	}
	builder.ttl = (double) (what.ttl ? MIN(what.ttl, MCP_MAX_TIMEOUT) : MCP_MAX_TIMEOUT);
	mcp_call_begin_enveloped(&call, execute_data);
	mcp_remember(return_value, &call, &what, &policy, &builder);
	mcp_call_end(&call);
}

PHP_METHOD(Memcache_Proxy, remember)
{
	remember(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_METHOD(Memcache_Proxy, rememberMulti)
{
	remember(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}
