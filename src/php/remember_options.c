#include "src/php/remember_options.h"
#include "src/base/platform.h"

#include <float.h>

bool mcp_check_argument(bool valid, uint32_t position, const char *expected)
{
	if (!valid) {
		zend_argument_value_error(position, "must be %s", expected);
	}
	return valid;
}

static bool check_options(const mcp_remember_options *options)
{
	return mcp_check_argument(options->default_stale || options->stale >= 0, 4, "greater than or equal to 0")
		&& mcp_check_argument(options->default_lease || (options->lease > 0 && options->lease <= MCP_MAX_LEASE), 5,
			"greater than 0 and at most " ZEND_TOSTR(MCP_MAX_LEASE))
		&& mcp_check_argument(options->default_wait || (options->wait >= 0 && options->wait <= MCP_MAX_LEASE), 6,
			"between 0 and " ZEND_TOSTR(MCP_MAX_LEASE))
		&& mcp_check_argument(options->early >= 0, 8, "greater than or equal to 0");
}

bool mcp_remember_options_apply(mcp_policy *policy, const mcp_remember_options *options)
{
	if (!check_options(options)) {
		return false;
	}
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
	return true;
}
