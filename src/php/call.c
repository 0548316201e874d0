#include "src/php/call.h"
#include "src/php/default_pool.h"

void mcp_call_begin_enveloped(mcp_call *call, zend_execute_data *execute_data)
{
	call->client = Z_TYPE_P(ZEND_THIS) == IS_OBJECT ? mcp_client_of(Z_OBJ_P(ZEND_THIS)) : NULL;
	call->pool = call->client ? &call->client->pool : mcp_default_pool();
	call->class = &mcp_class_proxy;
	call->index = NULL;
	call->space = NULL;
	mcp_pool_follow(call->pool);
	mcp_error_clear(&call->pool->error);
}

bool mcp_call_begin_raw(mcp_call *call, zend_execute_data *execute_data)
{
	mcp_client *client = mcp_client_called(execute_data);

	*call = (mcp_call){
		&client->pool, mcp_client_is_proxy(client) ? &mcp_class_memcache : client->pool.class, .client = client};
	mcp_error_clear(&call->pool->error);

	mcp_pool_follow(call->pool);
	if (!mcp_pool_size(call->pool)) {
		mcp_pool_route(call->pool, 0, &call->pool->error);
		if (!client->had_servers && !mcp_client_is_proxy(client)) {
			php_error_docref(NULL, E_WARNING, "No servers added to memcache connection");
		}
		return false;
	}
	if (client->describe_index && client->describe_index(&call->index_storage, &client->std)) {
		call->index = &call->index_storage;
	}
	return !EG(exception);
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

zend_string *mcp_call_key_name(const mcp_call *call, zval *given)
{
	if (call->space) {
		return mcp_strict_key_name(given);
	}
	ZVAL_DEREF(given);
	if (UNEXPECTED(Z_TYPE_P(given) == IS_ARRAY)) {
		/* A memcache_*() function has its object before the keys. */
		zend_argument_type_error(EG(current_execute_data)->func->common.scope ? 1 : 2, "must not contain arrays");
		return NULL;
	}
	zend_string *name = zval_try_get_string(given);
	if (!name) {
		return NULL;
	}
	/* The userland class tests keys with empty(), which also holds for -0.0. */
	bool zero = zend_string_equals_literal(name, "0") || (Z_TYPE_P(given) == IS_DOUBLE && Z_DVAL_P(given) == 0);
	if (ZSTR_LEN(name) && !(mcp_call_is_proxy(call) && zero)) {
		return name;
	}

	zend_string_release(name);
	if (mcp_call_is_proxy(call)) {
		mcp_fail(&call->pool->error, MCP_REFUSED, "The key is empty, or \"0\"");
	} else {
		mcp_fail(&call->pool->error, MCP_REFUSED, "The key is empty");
		php_error_docref(NULL, E_WARNING, "Invalid key");
	}
	return NULL;
}

/* One method's changes, and what has come of them. */
typedef struct {
	const mcp_call *call;
	mcp_operation operation;
	void *context;
	zval *counts; /* NULL unless the method answers with them */
	bool all_done;
	mcp_batch batch;
} changes;

static void note_count(zval *counts, const mcp_change *change, zend_string *name)
{
	zval *answer = counts;

	if (Z_TYPE_P(counts) == IS_ARRAY) {
		answer = zend_symtable_update(Z_ARRVAL_P(counts), name, &EG(uninitialized_zval));
	}
	if (change->status == MCP_OK) {
		ZVAL_LONG(answer, change->count);
	} else {
		ZVAL_FALSE(answer);
	}
}

static void note_result(const mcp_change *change, void *context)
{
	changes *changes = context;

	changes->all_done &= change->status == MCP_OK || (changes->call->space && !mcp_failed(change->status));
	if (changes->counts) {
		note_count(changes->counts, change, mcp_call_is_proxy(changes->call) ? change->given : change->key.name);
	}
}

static zend_always_inline void add_change(zval *given, zval *value, void *context)
{
	changes *changes = context;
	zend_string *name = mcp_call_key_name(changes->call, given);

	if (!name) {
		changes->all_done = false;
		return;
	}
	mcp_change *change = mcp_batch_add(&changes->batch, mcp_call_key(changes->call, name));
	change->given = name;
	changes->operation(change, value, changes->call, changes->context);
}

static zend_never_inline void add_changes(changes *changes, HashTable *list, bool has_values)
{
	mcp_each_key(list, has_values, add_change, changes);
}

static zend_always_inline bool run_changes(changes *changes, zval *keys, zval *value)
{
	bool is_list = Z_TYPE_P(keys) == IS_ARRAY;
	size_t count = is_list ? zend_hash_num_elements(Z_ARRVAL_P(keys)) : 1;

	changes->all_done = count > 0 || changes->call->space;
	mcp_batch_begin(&changes->batch, count, note_result, changes);
	if (is_list) {
		add_changes(changes, Z_ARRVAL_P(keys), value != NULL);
	} else {
		add_change(keys, value, changes);
	}
	mcp_batch_end(&changes->batch);
	return changes->all_done;
}

bool mcp_call_each(const mcp_call *call, zval *keys, zval *value, mcp_operation operation, void *context)
{
	changes changes;

	changes.call = call;
	changes.operation = operation;
	changes.context = context;
	changes.counts = NULL;
	return run_changes(&changes, keys, value);
}

void mcp_call_count(zval *result, const mcp_call *call, zval *keys, zend_long delta, bool down, mcp_operation operation)
{
	if (Z_TYPE_P(keys) == IS_ARRAY && (!mcp_call_is_proxy(call) || zend_hash_num_elements(Z_ARRVAL_P(keys)))) {
		array_init(result);
	} else {
		ZVAL_FALSE(result);
	}
	delta = down ? -MAX(delta, -ZEND_LONG_MAX) : delta;
	run_changes(&(changes){call, operation, &delta, .counts = result}, keys, NULL);
}

bool mcp_call_flags(const mcp_call *call, zend_long given, uint32_t *flags)
{
	uint32_t compress = MCP_FLAG_COMPRESSED | (call->class->compresses_on_1 ? 1 : 0);
	uint32_t bits = (uint32_t) given;

	if (bits & ~(MCP_FLAGS_USER | compress)) {
		mcp_fail(&call->pool->error, MCP_REFUSED,
			"The lowest two bytes of the flags are reserved, but for MEMCACHE_COMPRESSED; " ZEND_LONG_FMT " given%s",
			given, given > 0 ? ". The timeout is the fourth argument" : "");
		php_error_docref(NULL, E_WARNING, "%s", ZSTR_VAL(call->pool->error.message));
		return false;
	}
	*flags = (bits & MCP_FLAGS_USER) | (bits & compress ? MCP_FLAG_COMPRESSED : 0);
	return true;
}

bool mcp_loose_long(zval *argument, uint32_t position, zend_long *number)
{
	if (!argument) {
		return true;
	}
	if (Z_TYPE_P(argument) == IS_LONG || Z_TYPE_P(argument) == IS_NULL) {
		*number = zval_get_long(argument);
		return true;
	}
	if (zend_parse_arg_long_weak(argument, number, position)) {
		return true;
	}
	if (!EG(exception)) {
		zend_argument_type_error(position, "must be of type int, %s given", zend_zval_type_name(argument));
	}
	return false;
}
