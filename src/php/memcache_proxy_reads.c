/* Memcache_Proxy's methods that read: get, getMulti, remember and rememberMulti. */

#include "src/base/platform.h"
#include "src/cache/remember.h"
#include "src/php/call.h"
#include "src/php/extras.h"

#include <float.h>

static void get_one(zval *result, const mcp_call *call, zval *given, zval *flags, zval *cas)
{
	zend_string *name = mcp_call_key_name(call, given);
	if (!name) {
		return;
	}
	mcp_lookup lookup = {.key = mcp_call_key(call, name)};
	mcp_query query = mcp_query_default();

	query.wants_extras = flags || cas;
	mcp_lookup_run(&query, &lookup, 1);
	if (lookup.outcome == MCP_FOUND) {
		ZVAL_COPY(result, &lookup.value);
		mcp_extras_assign_one(flags, cas, lookup.flags, lookup.cas);
	}
	mcp_lookup_release(&lookup);
	zend_string_release(name);
}

/* As for get, "0" is no key, since delete could not remove it. But a builder can still be asked for its value. */
static mcp_key key_to_remember(const mcp_call *call, zend_string *name)
{
	mcp_key key = mcp_call_key(call, name);

	if (zend_string_equals_literal(name, "0")) {
		mcp_fail(key.route.error, MCP_REFUSED, "The key \"0\" is built each time, and never cached");
		key.route.server = NULL;
	}
	return key;
}

/* NULL if it threw. */
static zend_string *name_to_remember(zval *given)
{
	bool stringable = Z_TYPE_P(given) == IS_OBJECT && Z_OBJCE_P(given)->__tostring;

	if (Z_TYPE_P(given) != IS_STRING && Z_TYPE_P(given) != IS_LONG && !stringable) {
		zend_argument_type_error(1, "must contain only strings and integers, %s found", zend_zval_type_name(given));
		return NULL;
	}
	zend_string *name = zval_try_get_string(given);
	if (name && !ZSTR_LEN(name)) {
		zend_string_release(name);
		zend_argument_value_error(1, "must not contain an empty key");
		return NULL;
	}
	return name;
}

/* Makes a lookup for each distinct key, and keeps its place in the result. */
static size_t prepare(mcp_lookup *lookups, HashTable *result, const mcp_call *call, HashTable *keys, bool remembers)
{
	size_t count = 0;
	zval *given;

	ZEND_HASH_FOREACH_VAL(keys, given) {
		ZVAL_DEREF(given);
		bool is_integer = Z_TYPE_P(given) == IS_LONG;
		zend_string *name = remembers ? name_to_remember(given) : mcp_call_key_name(call, given);
		if (EG(exception)) {
			break;
		}
		if (!name) {
			continue;
		}
		uint32_t before = zend_hash_num_elements(result);
		zend_symtable_update(result, name, &EG(uninitialized_zval));
		if (zend_hash_num_elements(result) > before) {
			lookups[count] = (mcp_lookup){.key = key_to_remember(call, name), .given_as_integer = is_integer};
			lookups[count++].given = zend_string_copy(name);
		}
		zend_string_release(name);
	}
	ZEND_HASH_FOREACH_END();
	return count;
}

static void read_many(zval *result, const mcp_call *call, const mcp_query *query, HashTable *keys, mcp_extras *extras)
{
	mcp_lookup *lookups = safe_emalloc(zend_hash_num_elements(keys), sizeof(*lookups), 0);

	array_init_size(result, zend_hash_num_elements(keys));
	size_t count = prepare(lookups, Z_ARRVAL_P(result), call, keys, query->reader.builds);
	if (!EG(exception)) {
		mcp_lookup_run(query, lookups, count);
	}

	for (mcp_lookup *lookup = lookups; lookup < lookups + count; lookup++) {
		/* To get, a stored false looks like a miss. */
		if (lookup->outcome == MCP_FOUND && (query->reader.builds || Z_TYPE(lookup->value) != IS_FALSE)) {
			zend_symtable_update(Z_ARRVAL_P(result), lookup->given, &lookup->value);
			ZVAL_UNDEF(&lookup->value);
			mcp_extras_add(extras, lookup->given, lookup->flags, lookup->cas);
		} else {
			zend_symtable_del(Z_ARRVAL_P(result), lookup->given);
		}
		mcp_lookup_release(lookup);
	}
	mcp_extras_assign(extras);
	efree(lookups);
}

static void get_many(zval *result, const mcp_call *call, HashTable *keys, zval *flags, zval *cas)
{
	mcp_query query = mcp_query_default();

	query.wants_extras = flags || cas;
	read_many(result, call, &query, keys, &(mcp_extras){.flags = flags, .cas = cas});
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

/* The arguments that remember and rememberMulti share. */
typedef struct {
	zend_long timeout;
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
	return check(options->timeout >= 0, 2, "greater than or equal to 0")
		&& check(options->default_stale || options->stale >= 0, 4, "greater than or equal to 0")
		&& check(options->default_lease || (options->lease > 0 && options->lease <= MCP_MAX_LEASE), 5,
			"greater than 0 and at most " ZEND_TOSTR(MCP_MAX_LEASE))
		&& check(options->default_wait || (options->wait >= 0 && options->wait <= MCP_MAX_LEASE), 6,
			"between 0 and " ZEND_TOSTR(MCP_MAX_LEASE))
		&& check(options->early >= 0 && zend_finite(options->early), 8, "finite, and greater than or equal to 0");
}

static void apply_options(mcp_recipe *recipe, const options *options)
{
	mcp_reader *reader = &recipe->query.reader;

	recipe->timeout = options->timeout ? MIN(options->timeout, MCP_MAX_TIMEOUT) : MCP_MAX_TIMEOUT;
	recipe->query = mcp_remember_query();
	recipe->query.keeps_old = options->stale_if_error;
	if (!options->default_stale) {
		reader->max_stale = (double) MIN(options->stale, MCP_MAX_TIMEOUT);
	}
	if (!options->default_lease) {
		reader->lease = options->lease;
		reader->stretches = false;
	}
	if (!options->default_wait) {
		recipe->query.wait = options->wait;
	}
	if (options->early > 0) {
		reader->head_start = fmin(-options->early * log(mcp_random_fraction()), DBL_MAX);
	}
}

static void remember_one(zval *result, const mcp_call *call, const mcp_recipe *recipe, zend_string *name)
{
	mcp_lookup lookup = {.key = key_to_remember(call, name)};

	mcp_lookup_run(&recipe->query, &lookup, 1);
	if (lookup.outcome == MCP_FOUND) {
		ZVAL_COPY(result, &lookup.value);
	}
	mcp_lookup_release(&lookup);
}

static void remember(INTERNAL_FUNCTION_PARAMETERS, bool batch)
{
	zend_string *name = NULL;
	HashTable *keys = NULL;
	mcp_recipe recipe = {.batch = batch};
	options options = default_options;
	mcp_call call;

	ZEND_PARSE_PARAMETERS_START(3, 8)
		if (batch) {
			Z_PARAM_ARRAY_HT(keys)
		} else {
			Z_PARAM_STR(name)
		}
		Z_PARAM_LONG(options.timeout)
		Z_PARAM_FUNC(recipe.call, recipe.call_cache)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG_OR_NULL(options.stale, options.default_stale)
		Z_PARAM_DOUBLE_OR_NULL(options.lease, options.default_lease)
		Z_PARAM_DOUBLE_OR_NULL(options.wait, options.default_wait)
		Z_PARAM_BOOL(options.stale_if_error)
		Z_PARAM_DOUBLE(options.early)
	ZEND_PARSE_PARAMETERS_END();

	if (!check(batch || ZSTR_LEN(name), 1, "a non-empty string") || !check_options(&options)) {
		RETURN_THROWS();
	}
	apply_options(&recipe, &options);

	mcp_call_begin_enveloped(&call, execute_data);
	if (batch) {
		read_many(return_value, &call, &recipe.query, keys, &(mcp_extras){0});
	} else {
		remember_one(return_value, &call, &recipe, name);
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
