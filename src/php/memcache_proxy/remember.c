/* Memcache_Proxy::remember() and rememberMulti(). */

#include "src/base/platform.h"
#include "src/php/many_keys.h"

#include <float.h>

/* The optional arguments of both methods. */
typedef struct {
	zend_long stale;
	double lease;
	double wait;
	double early;
	bool default_stale;
	bool default_lease;
	bool default_wait;
	bool stale_if_error;
} options;

static const options default_options = {.default_stale = true, .default_lease = true, .default_wait = true};

static bool check(bool valid, uint32_t position, const char *expected)
{
	if (!valid) {
		zend_argument_value_error(position, "must be %s", expected);
	}
	return valid;
}

static bool check_options(const options *options)
{
	return check(options->default_stale || options->stale >= 0, 4, "greater than or equal to 0")
		&& check(options->default_lease || (options->lease > 0 && options->lease <= MCP_MAX_LEASE), 5,
			"greater than 0 and at most " ZEND_TOSTR(MCP_MAX_LEASE))
		&& check(options->default_wait || (options->wait >= 0 && options->wait <= MCP_MAX_LEASE), 6,
			"between 0 and " ZEND_TOSTR(MCP_MAX_LEASE))
		&& check(options->early >= 0, 8, "greater than or equal to 0");
}

static void apply_options(mcp_policy *policy, const options *options)
{
	policy->keeps_old = options->stale_if_error;
	if (!options->default_stale) {
		policy->max_stale = (double) MIN(options->stale, MCP_MAX_TIMEOUT);
	}
	if (!options->default_lease) {
		policy->lease = options->lease;
		policy->stretches = false;
	}
	if (!options->default_wait) {
		policy->wait = options->wait;
	}
	if (zend_isinf(options->early)) {
		policy->head_start = INFINITY;
	} else if (options->early > 0) {
		policy->head_start = fmin(-options->early * log(mcp_random_fraction()), DBL_MAX);
	}
}

static void remember_one(
	zval *result, const mcp_call *call, mcp_policy *policy, mcp_builder *builder, zend_string *name)
{
	mcp_lookup lookup = {.key = mcp_key_to_read(call, name)};

	mcp_read(policy, builder, &lookup, 1);
	if (lookup.outcome == MCP_FOUND) {
		mcp_lookup_take_value(result, &lookup);
	}
	mcp_lookup_release(&lookup);
}

static zend_always_inline void remember(INTERNAL_FUNCTION_PARAMETERS, bool batch)
{
	zend_string *name = NULL;
	HashTable *keys = NULL;
	mcp_builder builder;
	options options = default_options;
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

	if (!check(batch || ZSTR_LEN(name), 1, "a non-empty string")
		|| !check(builder.timeout >= 0, 2, "greater than or equal to 0")) {
		RETURN_THROWS();
	}
	builder.takes_keys = batch;
	builder.timeout = builder.timeout ? MIN(builder.timeout, MCP_MAX_TIMEOUT) : MCP_MAX_TIMEOUT;

	mcp_policy policy = mcp_policy_of_remember();
	if (ZEND_NUM_ARGS() > 3) {
		if (!check_options(&options)) {
			RETURN_THROWS();
		}
		apply_options(&policy, &options);
	}

	mcp_call_begin_enveloped(&call, execute_data);
	if (batch) {
		mcp_read_many(return_value, &call, &policy, &builder, keys, &(mcp_flags_and_cas){0});
	} else {
		remember_one(return_value, &call, &policy, &builder, name);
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
