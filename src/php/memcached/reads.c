/* Memcached's methods that read. */

#include "src/core/guard.h"
#include "src/core/read.h"
#include "src/php/memcached/object.h"
#include "src/store/outage.h"

#define GET_PRESERVE_ORDER 1
#define GET_EXTENDED 2

/* The items of a list of keys, still packed. */
typedef struct mcp_fetched fetched;

static zend_always_inline mcp_status decode(zval *value, const mcp_memcached *object, mcp_lookup *lookup)
{
	hashkit_st *cipher = object->profile->cipher;

	if (UNEXPECTED(cipher) && lookup->outcome == MCP_FOUND && !mcp_item_decrypt(&lookup->command.item, cipher)) {
		lookup->command.result = MCP_MISS;
	}
	return mcp_lookup_unpack(value, lookup);
}

static void add_token(zval *row, const mcp_item *item)
{
	if (item->cas < ZEND_LONG_MAX) {
		add_assoc_long(row, "cas", (zend_long) item->cas);
	} else {
		add_assoc_str(row, "cas", zend_strpprintf(0, "%" PRIu64, item->cas));
	}
	add_assoc_long(row, "flags", item->flags >> 16);
}

/* Puts the value into an array with its token and flags. */
static void extend(zval *value, const mcp_item *item)
{
	zval bare;

	ZVAL_COPY_VALUE(&bare, value);
	array_init(value);
	add_assoc_zval(value, "value", &bare);
	add_token(value, item);
}

typedef struct {
	zend_string *server_key, *key;
	zend_fcall_info call;
	zend_fcall_info_cache target;
	zend_long flags;
} get_arguments;

/* With GET_EXTENDED the callback has no fourth argument, and gives an array whose "cas" is the expiry. */
static mcp_status store_built(mcp_memcached *object, const mcp_key *key, zval *value, zval *expiry, bool is_extended)
{
	if (is_extended) {
		expiry = Z_TYPE_P(value) == IS_ARRAY ? zend_hash_str_find_deref(Z_ARRVAL_P(value), ZEND_STRL("cas")) : NULL;
		value = Z_TYPE_P(value) == IS_ARRAY ? zend_hash_str_find_deref(Z_ARRVAL_P(value), ZEND_STRL("value")) : NULL;
	}
	return value ? mcp_memcached_store(object, mcp_key_copy(key), value, MCP_SET, expiry ? zval_get_long(expiry) : 0, 0)
				 : MCP_MISS;
}

/* Asks the callback for the value of a key that is missing, and stores it. */
static void read_through(zval *result, mcp_memcached *object, const mcp_key *key, get_arguments *given)
{
	bool is_extended = given->flags & GET_EXTENDED;
	mcp_status status = MCP_MISS;
	zval arguments[4];
	zval answer;

	ZVAL_OBJ(&arguments[0], &object->std);
	ZVAL_STR(&arguments[1], given->key);
	ZVAL_NEW_REF(&arguments[2], &EG(uninitialized_zval));
	ZVAL_NEW_REF(&arguments[3], &EG(uninitialized_zval));
	given->call.params = arguments;
	given->call.param_count = is_extended ? 3 : 4;
	given->call.retval = &answer;
	zend_call_function(&given->call, &given->target);

	if (!EG(exception) && zend_is_true(&answer)) {
		ZVAL_COPY(result, Z_REFVAL(arguments[2]));
		status = store_built(object, key, result, Z_REFVAL(arguments[3]), is_extended);
	}
	mcp_guard_end(key, EG(exception) ? MCP_THROWN : status);
	if (status == MCP_MISS) {
		mcp_memcached_end(object, MEMCACHED_NOTFOUND);
	}
	if (status != MCP_OK) {
		zval_ptr_dtor(result);
		ZVAL_FALSE(result);
	}
	zval_ptr_dtor(&answer);
	zval_ptr_dtor(&arguments[2]);
	zval_ptr_dtor(&arguments[3]);
}

/* Sets the result and its code from a lookup that has ended, which it releases. */
static zend_always_inline void answer(zval *result, mcp_memcached *object, mcp_lookup *lookup, get_arguments *given)
{
	mcp_status status = decode(result, object, lookup);

	mcp_memcached_end(object, mcp_memcached_code(object, status, MCP_GET, lookup->key.route.server));
	if (status == MCP_OK && (given->flags & GET_EXTENDED)) {
		extend(result, &lookup->command.item);
	} else if (lookup->command.result == MCP_MISS && ZEND_FCI_INITIALIZED(given->call) && !EG(exception)) {
		mcp_outage_leave(&lookup->key);
		read_through(result, object, &lookup->key, given);
	}
	mcp_lookup_release(lookup);
}

static zend_always_inline void get(INTERNAL_FUNCTION_PARAMETERS, bool by_key)
{
	get_arguments given;

	given.server_key = NULL;
	given.call.size = 0;
	given.flags = 0;
	ZEND_PARSE_PARAMETERS_START(1 + by_key, 3 + by_key)
		if (by_key) {
			Z_PARAM_STR(given.server_key)
		}
		Z_PARAM_STR(given.key)
		Z_PARAM_OPTIONAL
		Z_PARAM_FUNC_OR_NULL(given.call, given.target)
		Z_PARAM_LONG(given.flags)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_begin(execute_data);
	RETVAL_FALSE;
	if (!object || !mcp_memcached_accepts(object, given.key)) {
		RETURN_BOOL(object && mcp_memcached_end(object, MEMCACHED_BAD_KEY_PROVIDED));
	}
	mcp_lookup lookup = {.key = mcp_memcached_key(object, given.key, given.server_key)};
	mcp_policy policy = mcp_policy_of_raw_get(given.flags & GET_EXTENDED);

	mcp_read(&policy, NULL, &lookup, 1);
	if (!ZEND_FCI_INITIALIZED(given.call)) {
		mcp_guard_misses(&policy, &lookup, 1);
	} else if (lookup.command.result == MCP_MISS) {
		mcp_guard_build(&policy, &lookup);
	}
	answer(return_value, object, &lookup, &given);
}

PHP_METHOD(McProxy_Memcached, get)
{
	get(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_METHOD(McProxy_Memcached, getByKey)
{
	get(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

/* Reads the keys that the object accepts. places is NULL, or gets a null for each key. */
static fetched *fetch_all(
	mcp_memcached *object, HashTable *list, const zend_string *server_key, bool with_cas, HashTable *places)
{
	fetched *all = safe_emalloc(zend_hash_num_elements(list), sizeof(mcp_lookup), sizeof(*all));
	mcp_policy policy = mcp_policy_of_raw_get(with_cas);
	zval *element;

	all->count = all->taken = 0;
	ZEND_HASH_FOREACH_VAL(list, element) {
		zend_string *key = zval_try_get_string(element);

		if (!key) {
			break;
		}
		if (places) {
			zend_symtable_update(places, key, &EG(uninitialized_zval));
		}
		if (mcp_memcached_accepts(object, key)) {
			all->lookups[all->count++] = (mcp_lookup){.key = mcp_memcached_key(object, key, server_key), .given = key};
		} else {
			zend_string_release(key);
		}
	}
	ZEND_HASH_FOREACH_END();
	mcp_read(&policy, NULL, all->lookups, all->count);
	mcp_guard_misses(&policy, all->lookups, all->count);
	if (all->count == 1) {
		mcp_item_own(&all->lookups[0].command.item);
	}
	return all;
}

/* Success if any server has answered, and otherwise why none has. */
static int code_of_asking(mcp_memcached *object, const fetched *all)
{
	for (size_t i = 0; i < all->count; i++) {
		if (!mcp_failed(mcp_lookup_status(&all->lookups[i]))) {
			return MEMCACHED_SUCCESS;
		}
	}
	return all->count
		? mcp_memcached_code(object, mcp_lookup_status(all->lookups), MCP_GET, all->lookups->key.route.server)
		: MEMCACHED_BAD_KEY_PROVIDED;
}

/* Gives the next value, and leaves its place in all->taken - 1. Notes in code what has come of the keys so far. */
static zend_always_inline bool take_value(zval *value, mcp_memcached *object, fetched *all, int *code)
{
	while (all->taken < all->count && !EG(exception)) {
		size_t next = all->taken++;
		mcp_status status = decode(value, object, &all->lookups[next]);

		if (status == MCP_OK) {
			*code = *code == MEMCACHED_NOTFOUND ? MEMCACHED_SUCCESS : *code;
			return true;
		}
		if (mcp_failed(status)) {
			object->last_lost = status == MCP_DOWN ? all->lookups[next].key.route.server : object->last_lost;
			*code = status == MCP_THROWN ? MCP_PAYLOAD_FAILURE : MEMCACHED_SOME_ERRORS;
		}
	}
	return false;
}

static void get_many(
	zval *result, mcp_memcached *object, HashTable *keys, const zend_string *server_key, zend_long flags)
{
	fetched *all = fetch_all(
		object, keys, server_key, flags & GET_EXTENDED, flags & GET_PRESERVE_ORDER ? Z_ARRVAL_P(result) : NULL);
	int code = code_of_asking(object, all);
	zval value;

	if (code == MEMCACHED_SUCCESS) {
		for (code = MEMCACHED_NOTFOUND; take_value(&value, object, all, &code);) {
			if (flags & GET_EXTENDED) {
				extend(&value, &all->lookups[all->taken - 1].command.item);
			}
			zend_symtable_update(Z_ARRVAL_P(result), all->lookups[all->taken - 1].given, &value);
		}
	} else {
		zval_ptr_dtor(result);
		ZVAL_FALSE(result);
	}
	mcp_memcached_end(object, code);
	mcp_fetched_free(all);
}

static void get_multi(INTERNAL_FUNCTION_PARAMETERS, bool by_key)
{
	zend_string *server_key = NULL;
	HashTable *keys;
	zend_long flags = 0;

	ZEND_PARSE_PARAMETERS_START(1 + by_key, 2 + by_key)
		if (by_key) {
			Z_PARAM_STR(server_key)
		}
		Z_PARAM_ARRAY_HT(keys)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG(flags)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_begin(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	array_init_size(return_value, zend_hash_num_elements(keys));
	if (zend_hash_num_elements(keys)) {
		get_many(return_value, object, keys, server_key, flags);
	} else {
		mcp_memcached_end(object, MEMCACHED_NOTFOUND);
	}
}

PHP_METHOD(McProxy_Memcached, getMulti)
{
	get_multi(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_METHOD(McProxy_Memcached, getMultiByKey)
{
	get_multi(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

static bool take_row(zval *row, mcp_memcached *object, fetched *all, int *code)
{
	zval value;

	if (!take_value(&value, object, all, code)) {
		return false;
	}
	const mcp_item *item = &all->lookups[all->taken - 1].command.item;
	array_init(row);
	add_assoc_str(row, "key", zend_string_copy(all->lookups[all->taken - 1].given));
	add_assoc_zval(row, "value", &value);
	if (item->cas) {
		add_token(row, item);
	}
	return true;
}

static int call_for_each(mcp_memcached *object, fetched *all, zend_fcall_info call, zend_fcall_info_cache *target)
{
	int code = MEMCACHED_NOTFOUND;
	zval arguments[2];
	zval result;

	ZVAL_OBJ(&arguments[0], &object->std);
	call.params = arguments;
	call.param_count = 2;
	call.retval = &result;
	while (take_row(&arguments[1], object, all, &code)) {
		zend_call_function(&call, target);
		zval_ptr_dtor(&result);
		zval_ptr_dtor(&arguments[1]);
	}
	return code;
}

/* The replies are read at once, since the connection is the worker's, and another object may need it next. */
static void get_delayed(INTERNAL_FUNCTION_PARAMETERS, bool by_key)
{
	zend_string *server_key = NULL;
	HashTable *keys;
	bool with_cas = false;
	zend_fcall_info call = empty_fcall_info;
	zend_fcall_info_cache target;

	ZEND_PARSE_PARAMETERS_START(1 + by_key, 3 + by_key)
		if (by_key) {
			Z_PARAM_STR(server_key)
		}
		Z_PARAM_ARRAY_HT(keys)
		Z_PARAM_OPTIONAL
		Z_PARAM_BOOL(with_cas)
		Z_PARAM_FUNC_OR_NULL(call, target)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_begin(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	/* In the binary protocol, every reply has a token. */
	fetched *all = fetch_all(object, keys, server_key, with_cas || mcp_memcached_is_binary(object), NULL);
	int code = code_of_asking(object, all);
	if (code == MEMCACHED_SUCCESS && !ZEND_FCI_INITIALIZED(call)) {
		mcp_memcached_drop_delayed(object);
		object->delayed = all;
	} else {
		code = code == MEMCACHED_SUCCESS ? call_for_each(object, all, call, &target) : code;
		mcp_fetched_free(all);
	}
	RETURN_BOOL(mcp_memcached_end(object, code));
}

PHP_METHOD(McProxy_Memcached, getDelayed)
{
	get_delayed(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_METHOD(McProxy_Memcached, getDelayedByKey)
{
	get_delayed(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

/* The list is taken off the object meanwhile, since unpacking runs user code. */
static void fetch(INTERNAL_FUNCTION_PARAMETERS, bool takes_all)
{
	ZEND_PARSE_PARAMETERS_NONE();

	mcp_memcached *object = mcp_memcached_called(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	fetched *all = object->delayed;
	int code = MEMCACHED_NOTFOUND;
	zval row;

	object->delayed = NULL;
	RETVAL_FALSE;
	if (all && !takes_all) {
		take_row(return_value, object, all, &code);
	}
	while (all && takes_all && take_row(&row, object, all, &code)) {
		if (Z_TYPE_P(return_value) == IS_FALSE) {
			array_init(return_value);
		}
		add_next_index_zval(return_value, &row);
	}
	mcp_memcached_drop_delayed(object);
	object->delayed = all;
	mcp_memcached_end(object, code);
}

PHP_METHOD(McProxy_Memcached, fetch)
{
	fetch(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_METHOD(McProxy_Memcached, fetchAll)
{
	fetch(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}
