#include "src/php/call.h"
#include "src/php/default_pool.h"

void mcp_call_begin_enveloped(mcp_call *call, zend_execute_data *execute_data)
{
	call->client = Z_TYPE_P(ZEND_THIS) == IS_OBJECT ? mcp_client_of(Z_OBJ_P(ZEND_THIS)) : NULL;
	call->pool = call->client ? &call->client->pool : mcp_default_pool();
	call->enveloped = true;
	call->index = NULL;
	mcp_error_clear(&call->pool->error);
}

bool mcp_call_begin_raw(mcp_call *call, zend_execute_data *execute_data)
{
	mcp_client *client = mcp_client_of(Z_OBJ_P(ZEND_THIS));

	*call = (mcp_call){.pool = &client->pool, .client = client};
	mcp_error_clear(&call->pool->error);

	if (!mcp_pool_size(call->pool)) {
		mcp_pool_route(call->pool, 0, &call->pool->error);
		if (!client->had_servers && !client->enveloped) {
			php_error_docref(NULL, E_WARNING, "No servers added to memcache connection");
		}
		return false;
	}
	if (client->describe_index && client->describe_index(&call->index_storage, &client->std)) {
		call->index = &call->index_storage;
	}
	return !EG(exception);
}

zend_string *mcp_call_key_name(const mcp_call *call, zval *given)
{
	ZVAL_DEREF(given);
	if (UNEXPECTED(Z_TYPE_P(given) == IS_ARRAY)) {
		zend_argument_type_error(1, "must not contain arrays");
		return NULL;
	}
	zend_string *name = zval_try_get_string(given);
	if (!name) {
		return NULL;
	}
	/* The userland class tests keys with empty(), which also holds for -0.0. */
	bool zero = zend_string_equals_literal(name, "0") || (Z_TYPE_P(given) == IS_DOUBLE && Z_DVAL_P(given) == 0);
	if (ZSTR_LEN(name) && !(call->enveloped && zero)) {
		return name;
	}

	zend_string_release(name);
	if (call->enveloped) {
		mcp_fail(&call->pool->error, MCP_REFUSED, "The key is empty, or \"0\"");
	} else {
		mcp_fail(&call->pool->error, MCP_REFUSED, "The key is empty");
		php_error_docref(NULL, E_WARNING, "Invalid key");
	}
	return NULL;
}

static bool apply(const mcp_call *call, zval *given, zval *value, mcp_operation operation, void *context)
{
	zend_string *name = mcp_call_key_name(call, given);
	if (!name) {
		return false;
	}
	mcp_operand operand = {call, mcp_call_key(call, name), name, value};
	mcp_status status = operation(&operand, context);

	mcp_key_release(&operand.key);
	zend_string_release(name);
	return status == MCP_OK;
}

static bool apply_to_pair(
	const mcp_call *call, zend_string *name, zend_long number, zval *element, mcp_operation operation, void *context)
{
	zval given;
	zval value;

	if (name) {
		ZVAL_STR(&given, name);
	} else {
		ZVAL_LONG(&given, number);
	}
	/* User code could change the element through a reference while it is being serialized. */
	ZVAL_COPY_DEREF(&value, element);
	bool done = apply(call, &given, &value, operation, context);
	zval_ptr_dtor(&value);
	return done;
}

bool mcp_call_each(const mcp_call *call, zval *keys, zval *value, mcp_operation operation, void *context)
{
	if (Z_TYPE_P(keys) != IS_ARRAY) {
		return apply(call, keys, value, operation, context);
	}

	bool all = zend_hash_num_elements(Z_ARRVAL_P(keys)) > 0;
	zend_string *name;
	zend_ulong number;
	zval *element;

	ZEND_HASH_FOREACH_KEY_VAL(Z_ARRVAL_P(keys), number, name, element) {
		all &= value ? apply_to_pair(call, name, (zend_long) number, element, operation, context)
					 : apply(call, element, NULL, operation, context);
		if (EG(exception)) {
			return false;
		}
	}
	ZEND_HASH_FOREACH_END();
	return all;
}

typedef struct {
	mcp_counting counting;
	zend_long step;
	zval *result;
} tally;

static mcp_status count_one(const mcp_operand *operand, void *context)
{
	const tally *tally = context;
	zend_long count;
	zval answer;

	mcp_status status = tally->counting(operand, tally->step, &count);
	if (status == MCP_OK) {
		ZVAL_LONG(&answer, count);
	} else {
		ZVAL_FALSE(&answer);
	}
	if (Z_TYPE_P(tally->result) == IS_ARRAY) {
		zend_symtable_update(
			Z_ARRVAL_P(tally->result), operand->call->enveloped ? operand->name : operand->key.name, &answer);
	} else {
		ZVAL_COPY_VALUE(tally->result, &answer);
	}
	return status;
}

void mcp_call_count(zval *result, const mcp_call *call, zval *keys, zend_long step, bool down, mcp_counting counting)
{
	if (Z_TYPE_P(keys) == IS_ARRAY && (!call->enveloped || zend_hash_num_elements(Z_ARRVAL_P(keys)))) {
		array_init(result);
	} else {
		ZVAL_FALSE(result);
	}
	mcp_call_each(call, keys, NULL, count_one, &(tally){counting, down ? -MAX(step, -ZEND_LONG_MAX) : step, result});
}

bool mcp_call_flags(const mcp_call *call, zend_long given, uint32_t *flags)
{
	/* Sites that had a userland class define MEMCACHE_COMPRESSED themselves, as 1, 2 or true. */
	uint32_t compress = MCP_FLAG_COMPRESSED | (call->enveloped || call->client->describe_index ? 1 : 0);
	uint32_t bits = (uint32_t) given;

	if (bits & ~(MCP_FLAGS_USER | compress)) {
		mcp_fail(&call->pool->error, MCP_REFUSED,
			"The lowest two bytes of the flags are reserved, but for MEMCACHE_COMPRESSED; " ZEND_LONG_FMT " given",
			given);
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
