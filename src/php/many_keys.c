#include "src/php/many_keys.h"
#include "src/namespace/space.h"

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
