/* Memcached: the class, its constructor, and its methods that ask no server. */

#include "src/php/classes.h"
#include "src/php/memcached/object.h"
#include "src/php/memcached/settings.h"
#include "src/php/secrets.h"

#include "ext/spl/spl_exceptions.h"

#include "src/php/memcached/memcached_arginfo.h"

#ifdef HAVE_MCPROXY_OPENSSL
#define HAS_TLS true
#else
#define HAS_TLS false
#endif

static zend_object_handlers handlers;

static void free_profile(mcp_profile *profile)
{
	mcp_distribution_destroy(&profile->distribution);
	mcp_login_free(&profile->login);
	if (profile->cipher) {
		hashkit_free(profile->cipher);
	}
	pefree(profile, true);
}

static void free_kept_profile(zval *entry)
{
	free_profile(Z_PTR_P(entry));
}

void mcp_profiles_init(HashTable *profiles)
{
	zend_hash_init(profiles, 0, NULL, free_kept_profile, true);
}

static zend_long choice_of(const char *setting, const char *const *names)
{
	return MAX(mcp_text_find(mcp_memcached_setting(setting), names), 0) + 1;
}

static void apply_defaults(mcp_profile *profile)
{
	zend_long connect_timeout = mcp_memcached_number("default_connect_timeout");

	profile->serializer = choice_of("serializer", mcp_serializer_names);
	profile->compression_type = choice_of("compression_type", mcp_compression_names);
	profile->compression_level = mcp_memcached_number("compression_level");
	profile->store_retry_count = mcp_memcached_number("store_retry_count");
	profile->item_size_limit = mcp_memcached_number("item_size_limit");
	profile->user_flags = -1;
	profile->compresses = true;
	profile->distribution.reach.uses_tls = mcp_memcached_switch("default_use_tls");
	if (mcp_memcached_switch("default_consistent_hash")) {
		mcp_distribution_set(
			&profile->distribution, MEMCACHED_BEHAVIOR_DISTRIBUTION, MEMCACHED_DISTRIBUTION_CONSISTENT);
	}
	if (mcp_memcached_switch("default_binary_protocol")) {
		mcp_distribution_set(&profile->distribution, MEMCACHED_BEHAVIOR_BINARY_PROTOCOL, true);
		mcp_distribution_set(&profile->distribution, MEMCACHED_BEHAVIOR_TCP_NODELAY, true);
	}
	if (connect_timeout) {
		mcp_distribution_set(&profile->distribution, MEMCACHED_BEHAVIOR_CONNECT_TIMEOUT, connect_timeout);
	}
}

/* NULL if it has thrown. */
static mcp_profile *make_profile(const zend_string *configuration)
{
	mcp_profile *profile = pecalloc(1, sizeof(*profile), true);

	if (!mcp_distribution_init(
			&profile->distribution, configuration ? mcp_text_of(configuration) : (mcp_text){"", 0})) {
		free_profile(profile);
		zend_argument_value_error(3, "must be a libmemcached configuration string, without UDP or replicas");
		return NULL;
	}
	apply_defaults(profile);
	return profile;
}

static void call_on_new(zend_fcall_info *call, zend_fcall_info_cache *target, zval *object, zend_string *id)
{
	zval arguments[2];
	zval result;

	ZVAL_COPY_VALUE(&arguments[0], object);
	ZVAL_NULL(&arguments[1]);
	if (id) {
		ZVAL_STR(&arguments[1], id);
	}
	call->params = arguments;
	call->param_count = 2;
	call->retval = &result;
	zend_call_function(call, target);
	zval_ptr_dtor(&result);
}

/* A profile is kept under its id only once its callback has returned. Until then the object owns it. */
PHP_METHOD(McProxy_Memcached, __construct)
{
	mcp_memcached *object = mcp_memcached_of(Z_OBJ_P(ZEND_THIS));
	zend_string *id = NULL;
	zend_string *configuration = NULL;
	zend_fcall_info call = empty_fcall_info;
	zend_fcall_info_cache target;

	ZEND_PARSE_PARAMETERS_START(0, 3)
		Z_PARAM_OPTIONAL
		Z_PARAM_STR_OR_NULL(id)
		Z_PARAM_FUNC_OR_NULL(call, target)
		Z_PARAM_STR_OR_NULL(configuration)
	ZEND_PARSE_PARAMETERS_END();

	bool is_persistent = id && ZSTR_LEN(id);
	mcp_profile *kept = is_persistent ? zend_hash_find_ptr(&MCP_G(profiles), id) : NULL;
	mcp_profile *profile = kept ? kept : make_profile(configuration);
	if (!profile) {
		RETURN_THROWS();
	}
	if (object->owns_profile) {
		object->profile->next_replaced = object->replaced;
		object->replaced = object->profile;
	}
	object->profile = profile;
	object->owns_profile = object->is_pristine = !kept;
	profile->is_persistent = is_persistent;
	if (!kept && ZEND_FCI_INITIALIZED(call)) {
		call_on_new(&call, &target, ZEND_THIS, id);
	}
	if (is_persistent && object->owns_profile && !EG(exception)) {
		object->owns_profile = !zend_hash_str_add_ptr(&MCP_G(profiles), ZSTR_VAL(id), ZSTR_LEN(id), object->profile);
	}
}

/* NULL if it has thrown. */
static const mcp_memcached *called_without_arguments(zend_execute_data *execute_data)
{
	return zend_parse_parameters_none() == SUCCESS ? mcp_memcached_called(execute_data) : NULL;
}

static const char *name_of_code(int code)
{
	return code == MCP_PAYLOAD_FAILURE ? "PAYLOAD FAILURE" : memcached_strerror(NULL, code);
}

PHP_METHOD(McProxy_Memcached, getResultCode)
{
	const mcp_memcached *object = called_without_arguments(execute_data);

	RETURN_LONG(object ? object->code : 0);
}

PHP_METHOD(McProxy_Memcached, getResultMessage)
{
	const mcp_memcached *object = called_without_arguments(execute_data);

	RETURN_STRING(name_of_code(object ? object->code : 0));
}

PHP_METHOD(McProxy_Memcached, getLastErrorCode)
{
	const mcp_memcached *object = called_without_arguments(execute_data);

	RETURN_LONG(object ? object->error_code : 0);
}

PHP_METHOD(McProxy_Memcached, getLastErrorMessage)
{
	const mcp_memcached *object = called_without_arguments(execute_data);

	if (object && object->error) {
		RETURN_STR_COPY(object->error);
	}
	RETURN_STRING(name_of_code(object ? object->error_code : 0));
}

PHP_METHOD(McProxy_Memcached, getLastErrorErrno)
{
	const mcp_memcached *object = called_without_arguments(execute_data);

	RETURN_LONG(object && object->error_code == MEMCACHED_TIMEOUT ? ETIMEDOUT : 0);
}

PHP_METHOD(McProxy_Memcached, getLastDisconnectedServer)
{
	const mcp_memcached *object = called_without_arguments(execute_data);

	if (!object || !object->last_lost) {
		RETURN_FALSE;
	}
	array_init(return_value);
	add_assoc_string(return_value, "host", object->last_lost->target);
	add_assoc_long(return_value, "port", object->last_lost->port);
}

PHP_METHOD(McProxy_Memcached, isPersistent)
{
	const mcp_memcached *object = called_without_arguments(execute_data);

	RETURN_BOOL(object && object->profile->is_persistent);
}

PHP_METHOD(McProxy_Memcached, isPristine)
{
	const mcp_memcached *object = called_without_arguments(execute_data);

	RETURN_BOOL(object && object->is_pristine);
}

/* Also quit(). Connections belong to the worker. */
PHP_METHOD(McProxy_Memcached, flushBuffers)
{
	RETURN_BOOL(called_without_arguments(execute_data) && mcp_buffer_flush());
}

PHP_METHOD(McProxy_Memcached, checkKey)
{
	zend_string *key;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_STR(key)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_begin_local(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	RETURN_BOOL(mcp_memcached_accepts(object, key) || mcp_memcached_end(object, MEMCACHED_BAD_KEY_PROVIDED));
}

static zend_object *create_object(zend_class_entry *class_entry)
{
	mcp_memcached *object = zend_object_alloc(sizeof(*object), class_entry);

	mcp_pool_init(&object->fleet.pool, &mcp_class_memcached);
	zend_object_std_init(&object->std, class_entry);
	object_properties_init(&object->std, class_entry);
	object->std.handlers = &handlers;
	return &object->std;
}

static void free_object(zend_object *std)
{
	mcp_memcached *object = mcp_memcached_of(std);

	mcp_buffer_flush();
	mcp_memcached_drop_delayed(object);
	mcp_fleet_destroy(&object->fleet);
	if (object->owns_profile) {
		free_profile(object->profile);
	}
	for (mcp_profile *profile; (profile = object->replaced); free_profile(profile)) {
		object->replaced = profile->next_replaced;
	}
	if (object->error) {
		zend_string_release(object->error);
	}
	zend_object_std_dtor(std);
}

static void register_tls_context(void)
{
	zend_class_entry model;

	INIT_CLASS_ENTRY(model, "MemcachedTLSContextConfig", NULL);
	zend_class_entry *context = zend_register_internal_class(&model);
	for (const char *const *name = mcp_tls_field_names; *name; name++) {
		zend_declare_property_null(context, *name, strlen(*name), ZEND_ACC_PUBLIC);
	}
}

static void take_global_names(zend_class_entry *class_entry)
{
	zend_class_entry exception;

	class_entry->name = zend_string_init_interned(ZEND_STRL("Memcached"), true);
	zend_register_class_alias("Memcached", class_entry);
	INIT_CLASS_ENTRY(exception, "MemcachedException", NULL);
	zend_register_internal_class_ex(&exception, spl_ce_RuntimeException);
	register_tls_context();
}

void mcp_register_memcached(bool is_global, bool has_sessions)
{
	zend_class_entry *class_entry = register_class_McProxy_Memcached();

	handlers = std_object_handlers;
	handlers.offset = offsetof(mcp_memcached, std);
	handlers.free_obj = free_object;
	handlers.clone_obj = NULL;
	class_entry->create_object = create_object;
	zend_declare_class_constant_bool(class_entry, ZEND_STRL("HAVE_IGBINARY"), mcp_type_is_available(MCP_TYPE_IGBINARY));
	zend_declare_class_constant_bool(class_entry, ZEND_STRL("HAVE_MSGPACK"), mcp_type_is_available(MCP_TYPE_MSGPACK));
	zend_declare_class_constant_bool(class_entry, ZEND_STRL("HAVE_SESSION"), has_sessions);
	zend_declare_class_constant_bool(class_entry, ZEND_STRL("HAVE_TLS"), HAS_TLS);
	mcp_hide_secrets_in(class_entry);
	if (is_global) {
		take_global_names(class_entry);
	}
}
