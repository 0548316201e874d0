/* McProxy\Cache::remember() and rememberMulti(). */

#include "src/php/cache/deferred.h"
#include "src/php/cache/objects.h"
#include "src/php/many_keys.h"
#include "src/php/remember_options.h"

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
