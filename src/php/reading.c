/* What the methods that read have in common: remember's arguments, lookups for a list of keys, and the results. */
#include "src/php/reading.h"
#include "src/base/platform.h"
#include "src/cache/space.h"

#include <float.h>

void mcp_flags_and_cas_assign_one(zval *flags, zval *cas, uint32_t item_flags, uint64_t item_cas)
{
	if (flags) {
		zend_try_assign_typed_ref_long(Z_REF_P(flags), (zend_long) item_flags);
	}
	if (cas) {
		zend_try_assign_typed_ref_long(Z_REF_P(cas), (zend_long) item_cas);
	}
}

static void add_number(zval *by_key, zend_string *key, uint64_t number)
{
	if (Z_ISUNDEF_P(by_key)) {
		array_init(by_key);
	}
	add_assoc_long_ex(by_key, ZSTR_VAL(key), ZSTR_LEN(key), (zend_long) number);
}

void mcp_flags_and_cas_add(mcp_flags_and_cas *wanted, zend_string *key, uint32_t item_flags, uint64_t item_cas)
{
	if (wanted->flags) {
		add_number(&wanted->flags_by_key, key, item_flags);
	}
	if (wanted->cas) {
		add_number(&wanted->cas_by_key, key, item_cas);
	}
}

void mcp_flags_and_cas_assign(mcp_flags_and_cas *wanted)
{
	if (!Z_ISUNDEF(wanted->flags_by_key)) {
		zend_try_assign_typed_ref_arr(Z_REF_P(wanted->flags), Z_ARR(wanted->flags_by_key));
	}
	if (!Z_ISUNDEF(wanted->cas_by_key)) {
		zend_try_assign_typed_ref_arr(Z_REF_P(wanted->cas), Z_ARR(wanted->cas_by_key));
	}
}

typedef struct {
	zend_long stale;
	double lease, wait, early;
	bool default_stale, default_lease, default_wait;
} options;

static bool check_options(const options *options)
{
	return mcp_check_argument(options->default_stale || options->stale >= 0, 4, "greater than or equal to 0")
		&& mcp_check_argument(options->default_lease || (options->lease > 0 && options->lease <= MCP_MAX_LEASE), 5,
			"greater than 0 and at most " ZEND_TOSTR(MCP_MAX_LEASE))
		&& mcp_check_argument(options->default_wait || (options->wait >= 0 && options->wait <= MCP_MAX_LEASE), 6,
			"between 0 and " ZEND_TOSTR(MCP_MAX_LEASE))
		&& mcp_check_argument(options->early >= 0, 8, "greater than or equal to 0");
}

static bool apply_options(mcp_policy *policy, const options *options)
{
	if (!check_options(options)) {
		return false;
	}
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

bool mcp_remember_parse(zend_execute_data *execute_data, mcp_remembered *what, mcp_policy *policy, mcp_builder *builder)
{
	options options = {.default_stale = true, .default_lease = true, .default_wait = true};

	*what = (mcp_remembered){0};
	ZEND_PARSE_PARAMETERS_START(3, policy->view ? 10 : 8)
		if (builder->takes_keys) {
			Z_PARAM_ARRAY_HT(what->keys)
		} else {
			Z_PARAM_STR(what->name)
		}
		if (policy->view) {
			Z_PARAM_LONG_OR_NULL(what->ttl, what->is_lasting)
		} else {
			Z_PARAM_LONG(what->ttl)
		}
		Z_PARAM_FUNC(builder->call, builder->target)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG_OR_NULL(options.stale, options.default_stale)
		Z_PARAM_DOUBLE_OR_NULL(options.lease, options.default_lease)
		Z_PARAM_DOUBLE_OR_NULL(options.wait, options.default_wait)
		Z_PARAM_BOOL(policy->keeps_old)
		Z_PARAM_DOUBLE(options.early)
		Z_PARAM_ARRAY_HT(what->tags)
		Z_PARAM_BOOL(policy->defers)
	ZEND_PARSE_PARAMETERS_END_EX(return false);

	return ZEND_NUM_ARGS() == 3 || apply_options(policy, &options);
}

/* As for get, "0" is no key of the old classes, since delete could not remove it. But a builder can still be asked for
 * its value. */
static zend_always_inline mcp_key key_to_read(const mcp_call *call, zend_string *name, bool can_build)
{
	mcp_key key = mcp_call_key(call, name);

	if (can_build) {
		mcp_route_for_builder(&key.route);
	}
	if (mcp_call_is_proxy(call) && zend_string_equals_literal(name, "0")) {
		mcp_fail(key.route.error, MCP_REFUSED, "The key \"0\" is built each time, and never cached");
		key.route.server = NULL;
	}
	return key;
}

void mcp_remember(
	zval *result, const mcp_call *call, const mcp_remembered *what, mcp_policy *policy, mcp_builder *builder)
{
	if (what->keys) {
		mcp_read_many(result, call, policy, builder, what->keys, &(mcp_flags_and_cas){0});
		return;
	}
	mcp_lookup lookup = {.key = key_to_read(call, what->name, true)};
	mcp_read(policy, builder, &lookup, 1);
	if (lookup.outcome == MCP_FOUND) {
		mcp_lookup_take_value(result, &lookup);
	}
	mcp_lookup_release(&lookup);
}

/* False if the result has the key already. */
static bool keep_place(HashTable *result, zend_string *name)
{
	zend_ulong number;

	return ZEND_HANDLE_NUMERIC(name, number) ? zend_hash_index_add(result, number, &EG(uninitialized_zval))
											 : zend_hash_add(result, name, &EG(uninitialized_zval));
}

/* A lookup for each distinct key. The nth of them has the nth bucket of the result. */
typedef struct {
	const mcp_call *call;
	HashTable *result;
	bool is_strict, can_build;
	mcp_lookup *next;
} preparation;

static zend_always_inline void prepare(zval *given, zval *unused, void *context)
{
	preparation *list = context;
	zend_string *name = list->is_strict ? mcp_strict_key_name(given) : mcp_call_key_name(list->call, given);

	if (name && keep_place(list->result, name)) {
		list->next->key = key_to_read(list->call, name, list->can_build);
		list->next->given = name;
		list->next++->given_as_integer = Z_TYPE_P(given) == IS_LONG;
	} else if (name) {
		zend_string_release(name);
	}
}

void mcp_read_many(zval *result, const mcp_call *call, mcp_policy *policy, mcp_builder *builder, HashTable *keys,
	mcp_flags_and_cas *wanted)
{
	mcp_lookup *lookups = ecalloc(zend_hash_num_elements(keys), sizeof(*lookups));
	bool is_strict = policy->builds || call->space;

	array_init_size(result, zend_hash_num_elements(keys));
	zend_hash_real_init_mixed(Z_ARRVAL_P(result));
	preparation list = {call, Z_ARRVAL_P(result), is_strict, policy->builds, lookups};
	mcp_each_key(keys, false, prepare, &list);
	size_t count = list.next - lookups;
	if (!EG(exception)) {
		mcp_read(policy, builder, lookups, count);
	}
	if (!builder) {
		mcp_guard_misses(policy, lookups, count);
	}

	for (mcp_lookup *lookup = lookups; lookup < lookups + count; lookup++) {
		Bucket *place = &Z_ARRVAL_P(result)->arData[lookup - lookups];

		/* To the old classes' get, a stored false looks like a miss. */
		if (lookup->outcome == MCP_FOUND && (is_strict || Z_TYPE(lookup->value) != IS_FALSE)) {
			mcp_lookup_take_value(&place->val, lookup);
			if (policy->wants_token) {
				mcp_flags_and_cas_add(wanted, lookup->given, lookup->flags, lookup->cas);
			}
		} else {
			zend_hash_del_bucket(Z_ARRVAL_P(result), place);
		}
		mcp_lookup_release(lookup);
	}
	mcp_flags_and_cas_assign(wanted);
	efree(lookups);
}
