/* Memcache_Proxy::get() and getMulti(). */

#include "src/php/many_keys.h"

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
