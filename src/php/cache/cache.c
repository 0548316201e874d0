/* McProxy\Cache: the class, and its methods that concern no key. */

#include "src/core/costs.h"
#include "src/net/statistics.h"
#include "src/php/cache/deferred.h"
#include "src/php/cache/objects.h"
#include "src/php/classes.h"
#include "src/php/default_pool.h"
#include "src/php/diagnose/diagnose.h"
#include "src/php/request.h"
#include "src/php/secrets.h"
#include "src/php/settings.h"
#include "src/host/host.h"
#include "src/cache/tags.h"

#include "src/php/cache/cache_arginfo.h"

#define OPTIONS_ARGUMENT 3

zend_class_entry *mcp_cache_class;
static zend_object_handlers handlers;

static bool set_option(mcp_settings *settings, zend_string *given_name, zval *value)
{
	mcp_text name = mcp_text_of(given_name);

	ZVAL_DEREF(value);
	mcp_text_skip(&name, "mcproxy.");
	if (Z_TYPE_P(value) > IS_STRING) {
		zend_argument_type_error(OPTIONS_ARGUMENT, "option \"%.100s\" must be a scalar, %s given", ZSTR_VAL(given_name),
			zend_zval_type_name(value));
		return false;
	}

	zend_string *text = Z_TYPE_P(value) == IS_TRUE ? zend_strpprintf(0, "true") : zval_get_string(value);
	const char *expected;
	bool known = mcp_settings_set(settings, name, value, text, &expected);
	if (!known) {
		zend_argument_value_error(
			OPTIONS_ARGUMENT, "has the unknown option \"%.100s\"; the options are %s", ZSTR_VAL(given_name), expected);
	} else if (expected) {
		zend_argument_value_error(OPTIONS_ARGUMENT, "option \"%.100s\" must be %s, \"%.100s\" given",
			ZSTR_VAL(given_name), expected, ZSTR_VAL(text));
	}
	zend_string_release(text);
	return known && !expected;
}

static bool set_options(mcp_cache *cache, HashTable *options)
{
	zend_string *name;
	zval *value;

	mcp_settings_copy(&cache->settings);
	cache->space.pool.settings = &cache->settings;
	ZEND_HASH_FOREACH_STR_KEY_VAL(options, name, value)
	{
		if (!name) {
			zend_argument_value_error(OPTIONS_ARGUMENT, "must have the names of options as its keys");
		}
		if (!name || !set_option(&cache->settings, name, value)) {
			return false;
		}
	}
	ZEND_HASH_FOREACH_END();
	return true;
}

static bool add_servers(mcp_pool *pool, const zend_string *servers)
{
	if (!servers) {
		mcp_add_configured_servers(pool);
		return true;
	}
	zend_string *problem = mcp_add_listed_servers(pool, mcp_text_of(servers));
	if (problem) {
		zend_argument_value_error(1, "must be a list of servers as in mcproxy.servers (%s)", ZSTR_VAL(problem));
		zend_string_release(problem);
	}
	return !problem;
}

static void drop_configuration(mcp_cache *cache)
{
	mcp_pool_destroy(&cache->space.pool);
	if (cache->space.pool.settings == &cache->settings) {
		mcp_settings_release(&cache->settings);
	}
	mcp_pool_init(&cache->space.pool, &mcp_class_cache);
}

PHP_METHOD(McProxy_Cache, __construct)
{
	mcp_cache *cache = mcp_cache_of(Z_OBJ_P(ZEND_THIS));
	zend_string *servers = NULL;
	zend_string *name = ZSTR_EMPTY_ALLOC();
	HashTable *options = NULL;

	ZEND_PARSE_PARAMETERS_START(0, 3)
		Z_PARAM_OPTIONAL
		Z_PARAM_STR_OR_NULL(servers)
		Z_PARAM_STR(name)
		Z_PARAM_ARRAY_HT(options)
	ZEND_PARSE_PARAMETERS_END();

	if (cache->space.prefix) {
		zend_throw_error(NULL, "Cannot call constructor twice");
		RETURN_THROWS();
	}
	if ((options && zend_hash_num_elements(options) && !set_options(cache, options))
		|| !add_servers(&cache->space.pool, servers)) {
		drop_configuration(cache);
		RETURN_THROWS();
	}
	mcp_host_provide(cache->space.pool.settings->local_size);
	mcp_space_init(&cache->space, name);
}

static void invalidate_tags(INTERNAL_FUNCTION_PARAMETERS, bool soft)
{
	HashTable *given;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_ARRAY_HT(given)
	ZEND_PARSE_PARAMETERS_END();

	mcp_tags tags = {.space = mcp_tags_check(given, 1) ? mcp_cache_begin(execute_data) : NULL};
	if (!tags.space) {
		RETURN_THROWS();
	}
	mcp_tags_add_all(&tags, given);
	RETVAL_BOOL(mcp_tags_invalidate(&tags, soft));
	mcp_tags_release(&tags);
}

PHP_METHOD(McProxy_Cache, deleteTags)
{
	invalidate_tags(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_METHOD(McProxy_Cache, expireTags)
{
	invalidate_tags(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

PHP_METHOD(McProxy_Cache, clear)
{
	ZEND_PARSE_PARAMETERS_NONE();

	mcp_space *space = mcp_cache_begin(execute_data);
	if (!space) {
		RETURN_THROWS();
	}
	RETURN_BOOL(mcp_space_clear(space));
}

PHP_METHOD(McProxy_Cache, lastError)
{
	ZEND_PARSE_PARAMETERS_NONE();

	zend_string *message = mcp_cache_of(Z_OBJ_P(ZEND_THIS))->space.pool.error.message;
	if (message) {
		RETURN_STR_COPY(message);
	}
}

PHP_METHOD(McProxy_Cache, stats)
{
	ZEND_PARSE_PARAMETERS_NONE();

	mcp_statistics_report(return_value);
	mcp_costs_report(return_value);
}

PHP_METHOD(McProxy_Cache, diagnose)
{
	ZEND_PARSE_PARAMETERS_NONE();

	mcp_diagnose_all(return_value);
}

PHP_METHOD(McProxy_Cache, endRequest)
{
	ZEND_PARSE_PARAMETERS_NONE();

	mcp_deferred_run();
	mcp_request_end();
}

PHP_METHOD(McProxy_Cache, afterResponse)
{
	bool last = false;

	ZEND_PARSE_PARAMETERS_START(0, 1)
		Z_PARAM_OPTIONAL
		Z_PARAM_BOOL(last)
	ZEND_PARSE_PARAMETERS_END();

	mcp_deferred_at_shutdown(last);
}

static zend_object *create_cache(zend_class_entry *class_entry)
{
	mcp_cache *cache = zend_object_alloc(sizeof(*cache), class_entry);

	mcp_pool_init(&cache->space.pool, &mcp_class_cache);
	zend_object_std_init(&cache->std, class_entry);
	cache->std.handlers = &handlers;
	return &cache->std;
}

static void free_cache(zend_object *object)
{
	mcp_cache *cache = mcp_cache_of(object);

	drop_configuration(cache);
	if (cache->space.prefix) {
		mcp_space_destroy(&cache->space);
	}
	zend_object_std_dtor(object);
}

void mcp_register_cache(void)
{
	handlers = std_object_handlers;
	handlers.offset = offsetof(mcp_cache, std);
	handlers.free_obj = free_cache;
	handlers.clone_obj = NULL;

	mcp_cache_class = register_class_McProxy_Cache();
	mcp_cache_class->create_object = create_cache;
	mcp_build_adopt_class(register_class_McProxy_Build());
	mcp_lock_adopt_class(register_class_McProxy_Lock());
	mcp_hide_secrets_in(mcp_cache_class);
}
