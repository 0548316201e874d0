/* What the methods that read have in common: remember's arguments, lookups for a list of keys, and the results. */
#include "src/php/reading.h"
#include "src/base/platform.h"
#include "src/tags/space.h"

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

zend_string *mcp_strict_key_name(zval *given)
{
	ZVAL_DEREF(given);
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

/* False if the result has the key already. */
static bool keep_place(HashTable *result, zend_string *name)
{
	zend_ulong number;

	return ZEND_HANDLE_NUMERIC(name, number) ? zend_hash_index_add(result, number, &EG(uninitialized_zval))
											 : zend_hash_add(result, name, &EG(uninitialized_zval));
}

/* Makes a lookup for each distinct key. The nth of them has the nth bucket of the result. */
static size_t prepare(mcp_lookup *lookups, HashTable *result, const mcp_call *call, HashTable *keys, bool is_strict)
{
	size_t count = 0;
	zval *given;

	ZEND_HASH_FOREACH_VAL(keys, given) {
		ZVAL_DEREF(given);
		bool is_integer = Z_TYPE_P(given) == IS_LONG;
		zend_string *name = is_strict ? mcp_strict_key_name(given) : mcp_call_key_name(call, given);
		if (EG(exception)) {
			break;
		}
		if (!name) {
			continue;
		}
		if (keep_place(result, name)) {
			mcp_key key = call->space ? mcp_space_key(call->space, name) : mcp_key_to_read(call, name);
			lookups[count++] = (mcp_lookup){.key = key, .given = name, .given_as_integer = is_integer};
		} else {
			zend_string_release(name);
		}
	}
	ZEND_HASH_FOREACH_END();
	return count;
}

void mcp_read_many(zval *result, const mcp_call *call, mcp_policy *policy, mcp_builder *builder, HashTable *keys,
	mcp_flags_and_cas *wanted)
{
	mcp_lookup *lookups = safe_emalloc(zend_hash_num_elements(keys), sizeof(*lookups), 0);
	bool is_strict = policy->builds || call->space;

	array_init_size(result, zend_hash_num_elements(keys));
	zend_hash_real_init_mixed(Z_ARRVAL_P(result));
	size_t count = prepare(lookups, Z_ARRVAL_P(result), call, keys, is_strict);
	if (!EG(exception)) {
		mcp_read(policy, builder, lookups, count);
	}

	for (mcp_lookup *lookup = lookups; lookup < lookups + count; lookup++) {
		Bucket *place = &Z_ARRVAL_P(result)->arData[lookup - lookups];

		/* To the old classes' get, a stored false looks like a miss. */
		if (lookup->outcome == MCP_FOUND && (is_strict || Z_TYPE(lookup->value) != IS_FALSE)) {
			mcp_lookup_take_value(&place->val, lookup);
			mcp_flags_and_cas_add(wanted, lookup->given, lookup->flags, lookup->cas);
		} else {
			zend_hash_del_bucket(Z_ARRVAL_P(result), place);
		}
		mcp_lookup_release(lookup);
	}
	mcp_flags_and_cas_assign(wanted);
	efree(lookups);
}
