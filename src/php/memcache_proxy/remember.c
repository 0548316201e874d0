/* Memcache_Proxy::remember() and rememberMulti(). */

#include "src/php/many_keys.h"
#include "src/php/remember_options.h"

static zend_always_inline void remember(INTERNAL_FUNCTION_PARAMETERS, bool batch)
{
	zend_string *name = NULL;
	HashTable *keys = NULL;
	mcp_builder builder;
	mcp_remember_options options = MCP_DEFAULT_REMEMBER_OPTIONS;
	mcp_call call;

	ZEND_PARSE_PARAMETERS_START(3, 8)
		if (batch) {
			Z_PARAM_ARRAY_HT(keys)
		} else {
			Z_PARAM_STR(name)
		}
		Z_PARAM_LONG(builder.timeout)
		Z_PARAM_FUNC(builder.call, builder.target)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG_OR_NULL(options.stale, options.default_stale)
		Z_PARAM_DOUBLE_OR_NULL(options.lease, options.default_lease)
		Z_PARAM_DOUBLE_OR_NULL(options.wait, options.default_wait)
		Z_PARAM_BOOL(options.stale_if_error)
		Z_PARAM_DOUBLE(options.early)
	ZEND_PARSE_PARAMETERS_END();

	if (!mcp_check_argument(batch || ZSTR_LEN(name), 1, "a non-empty string")
		|| !mcp_check_argument(builder.timeout >= 0, 2, "greater than or equal to 0")) {
		RETURN_THROWS();
	}
	builder.takes_keys = batch;
	builder.hooks = NULL;
	builder.timeout = builder.timeout ? MIN(builder.timeout, MCP_MAX_TIMEOUT) : MCP_MAX_TIMEOUT;

	mcp_policy policy = mcp_policy_of_remember(&MCP_G(settings));
	if (ZEND_NUM_ARGS() > 3 && !mcp_remember_options_apply(&policy, &options)) {
		RETURN_THROWS();
	}

	mcp_call_begin_enveloped(&call, execute_data);
	if (batch) {
		mcp_read_many(return_value, &call, &policy, &builder, keys, &(mcp_flags_and_cas){0});
	} else {
		mcp_remember_one(return_value, mcp_key_to_read(&call, name), &policy, &builder);
	}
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
