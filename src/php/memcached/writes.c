/* Memcached's methods that write. */

#include "src/core/plain.h"
#include "src/php/call.h"
#include "src/php/memcached/object.h"

/* Also tells the pool when to compress. */
static mcp_packing packing_for(mcp_memcached *object)
{
	static const uint32_t methods[] = {
		[MCP_COMPRESSION_ZLIB] = MCP_PACKED_ZLIB,
		[MCP_COMPRESSION_FASTLZ] = MCP_PACKED_FASTLZ,
		[MCP_COMPRESSION_ZSTD] = MCP_PACKED_ZSTD,
	};
	const mcp_profile *profile = object->profile;
	const mcp_compression_settings *settings = &MCP_G(memcached_compression);
	mcp_packing packing = {.flags = mcp_serializer_type(profile->serializer)};

	if (profile->compresses) {
		packing.flags |= methods[profile->compression_type];
		object->fleet.pool.compress_threshold = (size_t) MAX(settings->threshold, 0);
		object->fleet.pool.min_saving = settings->factor > 1 ? 1 - 1 / settings->factor : 0;
	}
	packing.flags |= (uint32_t) MAX(profile->user_flags, 0) << 16;
	return packing;
}

/* The binary protocol has no sign, so a negative expiry lies far in the future there. */
static zend_long expiry_for(const mcp_memcached *object, zend_long expiry)
{
	return UNEXPECTED(expiry < 0) && mcp_memcached_is_binary(object) ? 0 : expiry;
}

/* Runs user code. */
static mcp_status pack(mcp_item *item, mcp_memcached *object, const mcp_key *key, zval *value)
{
	size_t limit = (size_t) object->profile->item_size_limit;
	mcp_packing packing = packing_for(object);
	mcp_status status = key->format->pack(item, value, key, &packing);

	if (status == MCP_OK && limit && item->length > limit) {
		status = mcp_fail(key->route.error, MCP_TOO_LARGE, "The value for \"%s\" is larger than OPT_ITEM_SIZE_LIMIT",
			ZSTR_VAL(key->name));
	}
	if (status == MCP_OK && UNEXPECTED(object->profile->cipher) && !mcp_item_encrypt(item, object->profile->cipher)) {
		status =
			mcp_fail(key->route.error, MCP_DAMAGED, "The value for \"%s\" cannot be encrypted", ZSTR_VAL(key->name));
	}
	return status;
}

static bool buffers(const mcp_memcached *object, mcp_verb verb)
{
	return UNEXPECTED(object->profile->distribution.library->flags.buffer_requests)
		&& (verb == MCP_SET || verb == MCP_DELETE);
}

static bool wants_no_reply(const mcp_memcached *object, mcp_verb verb)
{
	return UNEXPECTED(!object->profile->distribution.library->flags.reply) && verb != MCP_TOUCH;
}

/* What php-memcached says of a write whose reply it has not read. */
static int code_without_reply(const mcp_memcached *object, mcp_verb verb)
{
	bool is_quiet_set = verb == MCP_SET && wants_no_reply(object, verb) && !mcp_memcached_is_binary(object);

	return buffers(object, verb) && !is_quiet_set ? MEMCACHED_BUFFERED : MEMCACHED_SUCCESS;
}

/* is_packed: the failure, if any, is the server's. */
static int code_of(mcp_memcached *object, const mcp_change *change, bool is_packed)
{
	const mcp_command *command = &change->command;
	bool is_missing = change->status == MCP_CONFLICT && command->item.status == MCP_MISS;

	if ((buffers(object, command->verb) || wants_no_reply(object, command->verb)) && is_packed
		&& change->status != MCP_DOWN) {
		return code_without_reply(object, command->verb);
	}
	return mcp_memcached_code(object, is_missing ? MCP_MISS : change->status, command->verb, change->key.route.server);
}

/* Runs a change that has been started, after the buffered writes, and sets the result code. */
static bool finish(mcp_memcached *object, mcp_change *change, bool is_packed)
{
	mcp_buffer_flush();
	mcp_change_finish(change);
	return mcp_memcached_end(object, code_of(object, change, is_packed));
}

/* Sends or buffers a change's item, and sets the result code. status is the result of packing the item. */
static bool submit(mcp_memcached *object, mcp_change *change, mcp_status status, mcp_verb verb, zend_long expiry)
{
	if (buffers(object, verb) && status == MCP_OK && !mcp_buffer_is_urgent(&change->key)) {
		mcp_buffer_add(change->key, verb, change->item, expiry_for(object, expiry));
		return mcp_memcached_end(object, code_without_reply(object, verb));
	}
	mcp_plain_write(change, status, verb, expiry_for(object, expiry));
	return finish(object, change, status == MCP_OK);
}

static bool write_value(mcp_memcached *object, mcp_key key, zval *value, mcp_verb verb, zend_long expiry, uint64_t cas)
{
	mcp_change change = {.key = key};
	mcp_status status = pack(&change.item, object, &change.key, value);

	change.item.cas = cas;
	/* In the binary protocol, a token of 0 matches any item. */
	verb = verb == MCP_CAS && !cas && mcp_memcached_is_binary(object) ? MCP_REPLACE : verb;
	return submit(object, &change, status, verb, expiry);
}

mcp_status mcp_memcached_store(
	mcp_memcached *object, mcp_key key, zval *value, mcp_verb verb, zend_long expiry, uint64_t cas)
{
	mcp_change change = {.key = key};
	mcp_status status = pack(&change.item, object, &change.key, value);

	change.item.cas = cas;
	mcp_plain_write(&change, status, verb, expiry_for(object, expiry));
	finish(object, &change, status == MCP_OK);
	return change.status;
}

/* For a method with one key. NULL if it has thrown, or if the key is refused. */
static mcp_memcached *begin_with(zend_execute_data *execute_data, const zend_string *key)
{
	mcp_memcached *object = mcp_memcached_begin_write(execute_data);

	if (object && !mcp_memcached_accepts(object, key)) {
		mcp_memcached_end(object, MEMCACHED_BAD_KEY_PROVIDED);
		return NULL;
	}
	return object;
}

static uint64_t token_of(zval *given)
{
	if (Z_TYPE_P(given) == IS_STRING) {
		return strtoull(Z_STRVAL_P(given), NULL, 10);
	}
	return Z_TYPE_P(given) == IS_LONG || Z_TYPE_P(given) == IS_DOUBLE ? (uint64_t) zval_get_long(given) : 0;
}

static zend_always_inline void store(INTERNAL_FUNCTION_PARAMETERS, mcp_verb verb, bool by_key)
{
	uint32_t leading = by_key + (verb == MCP_CAS);
	zend_string *server_key = NULL;
	zend_string *key;
	zval *token = NULL;
	zval *value;
	zend_long expiry = 0;

	ZEND_PARSE_PARAMETERS_START(leading + 2, leading + 3)
		if (verb == MCP_CAS) {
			Z_PARAM_ZVAL(token)
		}
		if (by_key) {
			Z_PARAM_STR(server_key)
		}
		Z_PARAM_STR(key)
		Z_PARAM_ZVAL(value)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG(expiry)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = begin_with(execute_data, key);
	RETURN_BOOL(object
		&& write_value(
			object, mcp_memcached_key(object, key, server_key), value, verb, expiry, token ? token_of(token) : 0));
}

static void join(INTERNAL_FUNCTION_PARAMETERS, mcp_verb verb, bool by_key)
{
	zend_string *server_key = NULL;
	zend_string *key;
	zend_string *piece;
	zval value;

	ZEND_PARSE_PARAMETERS_START(2 + by_key, 2 + by_key)
		if (by_key) {
			Z_PARAM_STR(server_key)
		}
		Z_PARAM_STR(key)
		Z_PARAM_STR(piece)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = begin_with(execute_data, key);
	if (object && object->profile->compresses) {
		php_error_docref(NULL, E_WARNING, "cannot append/prepend with compression turned on");
		RETURN_NULL();
	}
	if (object && object->profile->cipher) {
		RETURN_BOOL(mcp_memcached_end(object, MEMCACHED_NOT_SUPPORTED));
	}
	ZVAL_STR(&value, piece);
	RETURN_BOOL(object && write_value(object, mcp_memcached_key(object, key, server_key), &value, verb, 0, 0));
}

/* touch and delete. No server has taken a time with a delete since 1.4. */
static void change_life(INTERNAL_FUNCTION_PARAMETERS, mcp_verb verb, bool by_key)
{
	zend_string *server_key = NULL;
	zend_string *key;
	zend_long seconds = 0;

	ZEND_PARSE_PARAMETERS_START(1 + by_key, 2 + by_key)
		if (by_key) {
			Z_PARAM_STR(server_key)
		}
		Z_PARAM_STR(key)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG(seconds)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = begin_with(execute_data, key);
	if (!object || (verb == MCP_DELETE && seconds)) {
		RETURN_BOOL(object && mcp_memcached_end(object, MEMCACHED_INVALID_ARGUMENTS));
	}
	mcp_change change = {.key = mcp_memcached_key(object, key, server_key)};
	RETURN_BOOL(submit(object, &change, MCP_OK, verb, seconds));
}

/* One call of setMulti() or deleteMulti(). */
typedef struct {
	mcp_memcached *object;
	const zend_string *server_key;
	zend_long seconds;
	zval *answers; /* NULL for setMulti() */
	int code;
	mcp_batch batch;
} many;

static bool is_success(int code)
{
	return code == MEMCACHED_SUCCESS || code == MEMCACHED_BUFFERED;
}

/* setMulti() tells of a failure whatever follows it. */
static void note_code(many *call, zend_string *key, int code)
{
	zval answer;

	call->code = call->answers || !is_success(code) || is_success(call->code) ? code : call->code;
	if (call->answers) {
		ZVAL_LONG(&answer, code);
		if (is_success(code)) {
			ZVAL_TRUE(&answer);
		}
		zend_symtable_update(Z_ARRVAL_P(call->answers), key, &answer);
	}
}

static void note_change(const mcp_change *change, void *context)
{
	many *call = context;

	note_code(call, change->given, code_of(call->object, change, change->context == NULL));
}

static void add_change(zval *given, zval *value, void *context)
{
	many *call = context;
	zend_string *key = zval_try_get_string(given);

	if (!key || (!value && !ZSTR_LEN(key))) {
		return;
	}
	if (!mcp_memcached_accepts(call->object, key) || (!value && call->seconds)) {
		note_code(call, key, !value && call->seconds ? MEMCACHED_INVALID_ARGUMENTS : MEMCACHED_BAD_KEY_PROVIDED);
		zend_string_release(key);
		return;
	}
	mcp_change *change = mcp_batch_add(&call->batch, mcp_memcached_key(call->object, key, call->server_key));
	change->given = key;
	mcp_status status = value ? pack(&change->item, call->object, &change->key, value) : MCP_OK;

	/* Any context marks a value that could not be packed. */
	change->context = status == MCP_OK ? NULL : call;
	mcp_plain_write(change, status, value ? MCP_SET : MCP_DELETE, expiry_for(call->object, call->seconds));
}

static void change_many(INTERNAL_FUNCTION_PARAMETERS, mcp_verb verb, bool by_key)
{
	zend_string *server_key = NULL;
	HashTable *list;
	many call;

	call.seconds = 0;
	ZEND_PARSE_PARAMETERS_START(1 + by_key, 2 + by_key)
		if (by_key) {
			Z_PARAM_STR(server_key)
		}
		Z_PARAM_ARRAY_HT(list)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG(call.seconds)
	ZEND_PARSE_PARAMETERS_END();

	if (!(call.object = mcp_memcached_begin(execute_data))) {
		RETURN_THROWS();
	}
	call.server_key = server_key;
	call.code = MEMCACHED_SUCCESS;
	call.answers = verb == MCP_DELETE ? return_value : NULL;
	if (call.answers) {
		array_init(return_value);
	}
	mcp_batch_begin(&call.batch, zend_hash_num_elements(list), note_change, &call);
	mcp_each_key(list, verb == MCP_SET, add_change, &call);
	mcp_batch_end(&call.batch);
	if (!call.answers) {
		RETVAL_BOOL(is_success(call.code));
	}
	mcp_memcached_end(call.object, call.code);
}

/* The binary protocol creates a missing counter in the same command. The text protocol needs an add, and a process
 * whose add fails increments again. */
static void add_if_missing(mcp_change *change);

static void increment_if_lost(mcp_change *change)
{
	change->count = *(const zend_long *) change->context;
	if (change->status == MCP_CONFLICT
		&& mcp_count_attempt(&change->attempts, MCP_MOST_ATTEMPTS, &change->key) == MCP_CONFLICT) {
		change->then = add_if_missing;
		mcp_command_increment(&change->command, &change->key, change->delta);
		mcp_plain_send(change);
	}
}

static void add_if_missing(mcp_change *change)
{
	if (change->status == MCP_MISS) {
		change->then = increment_if_lost;
		mcp_command_write(&change->command, &change->key, MCP_ADD,
			mcp_item_of(zend_ulong_to_str(*(const zend_long *) change->context), MCP_TYPE_STRING), change->ttl);
		mcp_plain_send(change);
	}
}

static void delta(INTERNAL_FUNCTION_PARAMETERS, bool down, bool by_key)
{
	bool has_initial = ZEND_NUM_ARGS() > 2U + by_key;
	zend_string *server_key = NULL;
	zend_string *key;
	zend_long offset = 1;
	zend_long initial = 0;
	zend_long expiry = 0;

	ZEND_PARSE_PARAMETERS_START(1 + by_key, 4 + by_key)
		if (by_key) {
			Z_PARAM_STR(server_key)
		}
		Z_PARAM_STR(key)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG(offset)
		Z_PARAM_LONG(initial)
		Z_PARAM_LONG(expiry)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = begin_with(execute_data, key);
	if (!object) {
		RETURN_FALSE;
	}
	if (offset < 0 || (has_initial && !mcp_memcached_is_binary(object))) {
		php_error_docref(NULL, E_WARNING,
			offset < 0 ? "offset cannot be a negative value" : "Initial value is only supported with binary protocol");
		RETURN_FALSE;
	}
	if (object->profile->cipher) {
		RETURN_BOOL(mcp_memcached_end(object, MEMCACHED_NOT_SUPPORTED));
	}
	/* An expiry of -1 is how the binary protocol asks that a missing counter be left missing. */
	mcp_change change = {.key = mcp_memcached_key(object, key, server_key),
		.context = &initial,
		.then = has_initial && expiry != -1 ? add_if_missing : NULL,
		.ttl = mcp_store_ttl(expiry_for(object, expiry)),
		.delta = down ? -offset : offset};
	mcp_command_increment(&change.command, &change.key, change.delta);
	mcp_plain_send(&change);
	if (!finish(object, &change, true) || wants_no_reply(object, MCP_INCREMENT)) {
		RETURN_FALSE;
	}
	RETURN_LONG(change.count);
}

/* A method, and its twin that takes a server key. */
#define METHODS(name, function, kind) \
	PHP_METHOD(McProxy_Memcached, name) \
	{ \
		function(INTERNAL_FUNCTION_PARAM_PASSTHRU, kind, false); \
	} \
	PHP_METHOD(McProxy_Memcached, name##ByKey) \
	{ \
		function(INTERNAL_FUNCTION_PARAM_PASSTHRU, kind, true); \
	}

METHODS(set, store, MCP_SET)
METHODS(add, store, MCP_ADD)
METHODS(replace, store, MCP_REPLACE)
METHODS(cas, store, MCP_CAS)
METHODS(append, join, MCP_APPEND)
METHODS(prepend, join, MCP_PREPEND)
METHODS(touch, change_life, MCP_TOUCH)
METHODS(delete, change_life, MCP_DELETE)
METHODS(setMulti, change_many, MCP_SET)
METHODS(deleteMulti, change_many, MCP_DELETE)
METHODS(increment, delta, false)
METHODS(decrement, delta, true)
