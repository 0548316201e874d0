/* Memcached's options. Those that are not php-memcached's own are libmemcached's behaviours. */

#include "src/php/memcached/object.h"
#include "src/php/memcached/settings.h"

enum {
	OPT_COMPRESSION = -1001,
	OPT_PREFIX_KEY = -1002,
	OPT_SERIALIZER = -1003,
	OPT_COMPRESSION_TYPE = -1004,
	OPT_STORE_RETRY_COUNT = -1005,
	OPT_USER_FLAGS = -1006,
	OPT_COMPRESSION_LEVEL = -1007,
	OPT_ITEM_SIZE_LIMIT = -1008,
	OPT_CLIENT_MODE = -1101,
	OPT_DYNAMIC_POLLING_INTERVAL_SECS = -1102,
	OPT_USE_TLS = -1103,
};

/* NULL for an option that is no plain number of the profile's. */
static zend_long *field_of(mcp_profile *profile, zend_long option)
{
	switch (option) {
		case OPT_SERIALIZER:
			return &profile->serializer;
		case OPT_COMPRESSION_TYPE:
			return &profile->compression_type;
		case OPT_STORE_RETRY_COUNT:
			return &profile->store_retry_count;
		case OPT_USER_FLAGS:
			return &profile->user_flags;
		case OPT_COMPRESSION_LEVEL:
			return &profile->compression_level;
		case OPT_ITEM_SIZE_LIMIT:
			return &profile->item_size_limit;
		case OPT_CLIENT_MODE:
			return &profile->distribution.reach.client_mode;
		case OPT_DYNAMIC_POLLING_INTERVAL_SECS:
			return &profile->distribution.reach.polling_seconds;
		case OPT_USE_TLS:
			return &profile->distribution.reach.uses_tls;
		default:
			return NULL;
	}
}

/* NULL, or the warning that refuses a value, which may be empty. */
static const char *objection_to(zend_long option, zend_long value)
{
	if (option == OPT_SERIALIZER
		&& (!mcp_serializer_type(value) || !mcp_type_is_available(mcp_serializer_type(value)))) {
		return "invalid serializer provided";
	}
	if (option == OPT_COMPRESSION_TYPE && (value < MCP_COMPRESSION_ZLIB || value > MCP_COMPRESSION_ZSTD)) {
		return "";
	}
	if ((option == OPT_CLIENT_MODE && value != MCP_STATIC_CLIENT && value != MCP_DYNAMIC_CLIENT)
		|| (option == OPT_DYNAMIC_POLLING_INTERVAL_SECS && value < 1)) {
		return "error setting memcached option: INVALID ARGUMENTS";
	}
	if (option == OPT_USER_FLAGS && value > UINT16_MAX) {
		return "MEMC_OPT_USER_FLAGS must be < 65535";
	}
	return option == OPT_ITEM_SIZE_LIMIT && value < 0 ? "ITEM_SIZE_LIMIT must be >= 0" : NULL;
}

static bool refuse(mcp_memcached *object, int code, const char *warning)
{
	mcp_memcached_end(object, code);
	if (*warning) {
		php_error_docref(NULL, E_WARNING, "%s", warning);
	}
	return false;
}

static bool set_prefix(mcp_memcached *object, zval *value)
{
	zend_string *prefix = zval_try_get_string(value);

	if (!prefix) {
		return false;
	}
	bool is_set = strlen(ZSTR_VAL(prefix)) == ZSTR_LEN(prefix)
		&& mcp_distribution_set_prefix(&object->profile->distribution, ZSTR_VAL(prefix)) == MEMCACHED_SUCCESS;
	zend_string_release(prefix);
	return is_set || refuse(object, MEMCACHED_INVALID_ARGUMENTS, "bad key provided");
}

/* libmemcached sends what it has buffered when one of several options is set, OPT_BUFFER_WRITES among them. */
static bool set_behavior(mcp_memcached *object, zend_long option, zend_long value)
{
	mcp_buffer_flush();
	memcached_return_t code = mcp_distribution_set(&object->profile->distribution, option, (uint64_t) value);

	if (!mcp_memcached_end(object, code) && code != MEMCACHED_NOT_SUPPORTED) {
		php_error_docref(NULL, E_WARNING, "error setting memcached option: %s", memcached_strerror(NULL, code));
	}
	return code == MEMCACHED_SUCCESS;
}

static bool set_option(mcp_memcached *object, zend_long option, zval *value)
{
	if (option == OPT_PREFIX_KEY) {
		return set_prefix(object, value);
	}
	zend_long number = zval_get_long(value);
	zend_long *field = field_of(object->profile, option);
	const char *objection = objection_to(option, number);

	if (objection) {
		return refuse(object, MEMCACHED_INVALID_ARGUMENTS, objection);
	}
	if (field) {
		*field = option == OPT_USER_FLAGS ? MAX(number, -1) : number;
		object->profile->distribution.version += option <= OPT_CLIENT_MODE;
	} else if (option == OPT_COMPRESSION) {
		object->profile->compresses = number != 0;
	} else {
		return set_behavior(object, option, number);
	}
	return true;
}

PHP_METHOD(McProxy_Memcached, setOption)
{
	zend_long option;
	zval *value;

	ZEND_PARSE_PARAMETERS_START(2, 2)
		Z_PARAM_LONG(option)
		Z_PARAM_ZVAL(value)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_called(execute_data);
	RETURN_BOOL(object && set_option(object, option, value));
}

PHP_METHOD(McProxy_Memcached, setOptions)
{
	HashTable *options;
	zend_ulong option;
	zend_string *name;
	zval *value;
	int code = MEMCACHED_SUCCESS;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_ARRAY_HT(options)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_called(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	ZEND_HASH_FOREACH_KEY_VAL(options, option, name, value) {
		bool is_set = name ? refuse(object, MEMCACHED_INVALID_ARGUMENTS, "invalid configuration option")
						   : set_option(object, (zend_long) option, value);

		code = is_set ? code : object->code;
	}
	ZEND_HASH_FOREACH_END();
	RETURN_BOOL(mcp_memcached_end(object, code));
}

PHP_METHOD(McProxy_Memcached, getOption)
{
	zend_long option;
	uint64_t value;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_LONG(option)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_called(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	const mcp_distribution *distribution = &object->profile->distribution;
	const zend_long *field = field_of(object->profile, option);
	const mcp_pool unset = {&MCP_G(settings), .class = &mcp_class_memcached};
	bool is_of_socket = option == MEMCACHED_BEHAVIOR_SOCKET_SEND_SIZE || option == MEMCACHED_BEHAVIOR_SOCKET_RECV_SIZE;

	if (field) {
		RETVAL_LONG(*field);
	} else if (option == OPT_COMPRESSION) {
		RETVAL_BOOL(object->profile->compresses);
	} else if (option == OPT_PREFIX_KEY) {
		RETVAL_STRING(mcp_distribution_prefix(distribution));
	} else if (option == MEMCACHED_BEHAVIOR_POLL_TIMEOUT && distribution->timeout == 0) {
		RETVAL_LONG(lround(mcp_pool_timeout(&unset, 0) * 1000));
	} else if (option == MEMCACHED_BEHAVIOR_CONNECT_TIMEOUT && distribution->connect_timeout == 0) {
		RETVAL_LONG(lround(mcp_pool_connect_timeout(&unset) * 1000));
	} else if (is_of_socket && !mcp_distribution_count(distribution)) {
		php_error_docref(NULL, E_WARNING, "no servers defined");
	} else if (mcp_distribution_get(distribution, option, &value)) {
		RETVAL_LONG((zend_long) value);
	} else {
		RETVAL_BOOL(mcp_memcached_end(object, MEMCACHED_INVALID_ARGUMENTS));
	}
}

PHP_METHOD(McProxy_Memcached, setEncodingKey)
{
	zend_string *key;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_STR(key)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_begin_local(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	/* A program that went on after a false would store in the clear what it meant to hide. */
	hashkit_st *cipher = mcp_cipher_make(key);
	if (!cipher) {
		zend_throw_error(NULL, "libhashkit cannot make a cipher of this key");
		RETURN_THROWS();
	}
	if (object->profile->cipher) {
		hashkit_free(object->profile->cipher);
	}
	object->profile->cipher = cipher;
	RETURN_TRUE;
}

PHP_METHOD(McProxy_Memcached, setSaslAuthData)
{
	zend_string *username;
	zend_string *password;

	ZEND_PARSE_PARAMETERS_START(2, 2)
		Z_PARAM_STR(username)
		Z_PARAM_STR(password)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_begin_local(execute_data);
	if (!object || !mcp_memcached_is_binary(object)) {
		RETURN_BOOL(
			object && refuse(object, MEMCACHED_INVALID_ARGUMENTS, "SASL is only supported with binary protocol"));
	}
	mcp_profile *profile = object->profile;

	mcp_login_free(&profile->login);
	profile->login = mcp_login_keep(&(mcp_login){
		{ZSTR_VAL(username), ZSTR_LEN(username)}, {ZSTR_VAL(password), ZSTR_LEN(password)}, MCP_LOGIN_SASL});
	profile->distribution.version++;
	RETURN_TRUE;
}

PHP_METHOD(McProxy_Memcached, createAndSetTLSContext)
{
	zend_string *texts[MCP_TLS_FIELD_COUNT] = {NULL};
	mcp_text context[MCP_TLS_FIELD_COUNT];
	bool is_sound = true;
	HashTable *given;
	zend_string *name;
	zval *value;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_ARRAY_HT(given)
	ZEND_PARSE_PARAMETERS_END();

	ZEND_HASH_FOREACH_STR_KEY_VAL(given, name, value)
	{
		int field = name ? mcp_text_find(mcp_text_of(name), mcp_tls_field_names) : -1;

		if (field < 0) {
			php_error_docref(NULL, E_WARNING, "a TLS context has no field \"%s\"", name ? ZSTR_VAL(name) : "");
			is_sound = false;
		} else if (!texts[field]) {
			texts[field] = zval_get_string(value);
		}
	}
	ZEND_HASH_FOREACH_END();
	for (int i = 0; i < MCP_TLS_FIELD_COUNT; i++) {
		context[i] = mcp_text_of(texts[i] ? texts[i] : ZSTR_EMPTY_ALLOC());
	}
	mcp_memcached *object = EG(exception) ? NULL : mcp_memcached_called(execute_data);
	RETVAL_BOOL(object && mcp_memcached_end(object, is_sound ? MEMCACHED_SUCCESS : MEMCACHED_INVALID_ARGUMENTS));
	if (object && is_sound) {
		mcp_apply_tls_context(&object->profile->distribution, context);
	}
	for (int i = 0; i < MCP_TLS_FIELD_COUNT; i++) {
		zend_tmp_string_release(texts[i]);
	}
}
