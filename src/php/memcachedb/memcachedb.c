/* memcachedb. The methods that it inherits keep the index too, through describe_index(). */

#include "src/base/platform.h"
#include "src/compat/memcachedb/sweep.h"
#include "src/php/classes.h"
#include "src/php/memcache/values.h"

#include "zend_interfaces.h"
#include "zend_smart_str.h"

#include "src/php/memcachedb/memcachedb_arginfo.h"

/* Ten years. A longer look back only reads seconds in which nothing can have been written. */
#define MAX_LOOK_BACK 315360000

static void read_property(zval *value, zend_object *object, const char *name)
{
	zval scratch;
	zval *found = zend_read_property(object->ce, object, name, strlen(name), true, &scratch);

	ZVAL_COPY_DEREF(value, found);
	if (found == &scratch) {
		zval_ptr_dtor(&scratch);
	}
}

static bool bool_property(zend_object *object, const char *name)
{
	zval value;

	read_property(&value, object, name);
	convert_to_boolean(&value);
	return Z_TYPE(value) == IS_TRUE;
}

static zend_long long_property(zend_object *object, const char *name)
{
	zval value;

	read_property(&value, object, name);
	convert_to_long(&value);
	return Z_LVAL(value);
}

static double double_property(zend_object *object, const char *name)
{
	zval value;

	read_property(&value, object, name);
	convert_to_double(&value);
	return Z_DVAL(value);
}

/* The property, as a string, followed by suffix. */
static void concat_property(zval *result, zend_object *object, const char *name, zval *suffix)
{
	read_property(result, object, name);
	convert_to_string(result);
	if (suffix) {
		concat_function(result, result, suffix);
	}
}

/* Takes over a method's result. NULL if it threw, or gave no name. */
static zend_string *returned_name(zval *result, const char *method)
{
	zend_string *name = EG(exception) ? NULL : zval_try_get_string(result);

	zval_ptr_dtor(result);
	if (name && !ZSTR_LEN(name)) {
		zend_string_release(name);
		zend_value_error("memcachedb::%s() must return a non-empty string", method);
		return NULL;
	}
	return name;
}

static zend_string *entry_name(zend_object *object, zend_string *counter, zend_long position)
{
	zval arguments[2];
	zval result;

	ZVAL_STR(&arguments[0], counter);
	ZVAL_LONG(&arguments[1], position);
	zend_call_method_with_2_params(object, object->ce, NULL, "mykey", &result, &arguments[0], &arguments[1]);
	return returned_name(&result, "mykey");
}

static zend_string *checkpoint_name(zend_object *object)
{
	zval result;

	zend_call_method_with_0_params(object, object->ce, NULL, "last_timeid_key", &result);
	return returned_name(&result, "last_timeid_key");
}

static bool read_index(mcp_index *index, zend_object *object)
{
	zend_long look_back = long_property(object, "mini_clear_time");
	zval prefix;

	concat_property(&prefix, object, "prefix", NULL);
	if (EG(exception)) {
		zval_ptr_dtor(&prefix);
		return false;
	}
	*index = (mcp_index){&mcp_client_of(object)->pool, Z_STR(prefix), MIN(MAX(look_back, 0), MAX_LOOK_BACK), object,
		entry_name, checkpoint_name};
	return true;
}

static bool describe_index(mcp_index *index, zend_object *object)
{
	return bool_property(object, "is_memcachedb") && read_index(index, object);
}

PHP_METHOD(memcachedb, __construct)
{
}

/* The userland class's methods ignore extra arguments, so ours must not throw for them. */
static uint32_t declared_arguments(const zend_execute_data *execute_data)
{
	return MIN(ZEND_NUM_ARGS(), EX(func)->common.num_args);
}

/* The userland class only compares these with numbers, so an empty string and infinity pass too. */
static bool loose_seconds(zval *argument, uint32_t position, zend_long *seconds)
{
	if (argument && Z_TYPE_P(argument) == IS_STRING && !Z_STRLEN_P(argument)) {
		return true;
	}
	if (argument && Z_TYPE_P(argument) == IS_DOUBLE) {
		*seconds = (zend_long) fmin(fmax(Z_DVAL_P(argument), 0), (double) (ZEND_LONG_MAX >> 1));
		return true;
	}
	return mcp_loose_long(argument, position, seconds);
}

/* The arguments of set and set_cache. */
typedef struct {
	zval *key;
	zval *value;
	zend_long flags;
	mcp_raw_options options;
} set_arguments;

static bool parse_set_arguments(set_arguments *arguments, zend_execute_data *execute_data, const char *format)
{
	zval *flags = NULL;
	zval *expiry = NULL;
	zval *ignored;

	*arguments = (set_arguments){.value = &EG(uninitialized_zval), .options.verb = MCP_SET};
	return zend_parse_parameters(
			   declared_arguments(execute_data), format, &arguments->key, &arguments->value, &flags, &expiry, &ignored)
		== SUCCESS
		&& mcp_loose_long(flags, 3, &arguments->flags) && mcp_loose_long(expiry, 4, &arguments->options.expiry);
}

PHP_METHOD(memcachedb, set)
{
	set_arguments given;
	mcp_call call;

	if (!parse_set_arguments(&given, execute_data, "z|zzzz") || !mcp_call_begin_raw(&call, execute_data)) {
		RETURN_FALSE;
	}
	RETVAL_BOOL(mcp_memcache_put(&call, given.key, given.value, given.flags, given.options));
	mcp_call_end(&call);
}

static bool set_prefixed(const mcp_call *call, const char *prefix, const set_arguments *given)
{
	zval key;

	concat_property(&key, &call->client->std, prefix, given->key);
	bool stored = !EG(exception) && mcp_memcache_put(call, &key, given->value, given->flags, given->options);
	zval_ptr_dtor(&key);
	return stored;
}

/* The value is written before its time. The other way round, get_cache() could see the new time and take the old value
 * for recent. */
PHP_METHOD(memcachedb, set_cache)
{
	set_arguments given;
	mcp_call call;
	zval now;

	if (!parse_set_arguments(&given, execute_data, "zz|zz") || !mcp_call_begin_raw(&call, execute_data)) {
		RETURN_FALSE;
	}
	if (given.options.expiry < 0) {
		given.options.expiry = long_property(Z_OBJ_P(ZEND_THIS), "cache_expire");
	}
	ZVAL_LONG(&now, (zend_long) mcp_now());
	RETVAL_BOOL(set_prefixed(&call, "cache_prefix", &given)
		&& set_prefixed(&call, "cache_time_prefix", &(set_arguments){given.key, &now, 0, given.options}));
	mcp_call_end(&call);
}

static void get_prefixed(zval *result, const mcp_call *call, const char *prefix, zval *given)
{
	zval key;

	concat_property(&key, &call->client->std, prefix, given);
	ZVAL_FALSE(result);
	if (!EG(exception)) {
		mcp_memcache_get(result, call, &key, NULL, NULL);
	}
	zval_ptr_dtor(&key);
}

static bool is_recent(const mcp_call *call, zval *key, zend_long max_age)
{
	zval written;

	get_prefixed(&written, call, "cache_time_prefix", key);
	convert_to_double(&written);
	return floor(mcp_now()) - Z_DVAL(written) <= (double) max_age;
}

PHP_METHOD(memcachedb, get_cache)
{
	zval *key;
	zval *given_age = NULL;
	zend_long max_age = 0;
	mcp_call call;

	RETVAL_FALSE;
	if (zend_parse_parameters(declared_arguments(execute_data), "z|z", &key, &given_age) == FAILURE
		|| !loose_seconds(given_age, 2, &max_age) || !mcp_call_begin_raw(&call, execute_data)) {
		return;
	}
	if (max_age <= 0 || is_recent(&call, key, max_age)) {
		get_prefixed(return_value, &call, "cache_prefix", key);
	}
	mcp_call_end(&call);
}

/* Sweeps whatever $is_memcachedb says, as the userland class does. */
static mcp_sweep_report sweep_index(zend_execute_data *execute_data, const mcp_sweep_options *options)
{
	mcp_sweep_report report = {0};
	mcp_index index;
	mcp_call call;

	if (!mcp_call_begin_raw(&call, execute_data)) {
		return report;
	}
	if (read_index(&index, Z_OBJ_P(ZEND_THIS))) {
		report = mcp_sweep(&index, options);
		zend_string_release(index.prefix);
	}
	mcp_call_end(&call);
	return report;
}

PHP_METHOD(memcachedb, clear)
{
	zval *start = NULL;
	zval *end = NULL;
	mcp_sweep_options options = {0};

	if (zend_parse_parameters(declared_arguments(execute_data), "|zz", &start, &end) == FAILURE
		|| !loose_seconds(start, 1, &options.start) || !loose_seconds(end, 2, &options.end)) {
		RETURN_THROWS();
	}
	options.budget = double_property(Z_OBJ_P(ZEND_THIS), "clear_budget");
	if (!(options.budget >= 0)) {
		zend_value_error("memcachedb::$clear_budget must be greater than or equal to 0");
		RETURN_THROWS();
	}
	options.verbose = bool_property(Z_OBJ_P(ZEND_THIS), "debug");

	mcp_sweep_report report = sweep_index(execute_data, &options);
	array_init(return_value);
	add_assoc_long(return_value, "start", report.start);
	add_assoc_long(return_value, "end", report.end);
	add_assoc_long(return_value, "deleted", report.deleted);
	add_assoc_long(return_value, "kept", report.kept);
	add_assoc_bool(return_value, "complete", report.complete);
}

PHP_METHOD(memcachedb, mykey)
{
	zval *counter;
	zval *position;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "zz", &counter, &position) == FAILURE) {
		RETURN_THROWS();
	}
	zend_string *head = zval_get_string(counter);
	zend_string *tail = zval_get_string(position);

	RETVAL_STR(zend_string_concat3(ZSTR_VAL(head), ZSTR_LEN(head), ZEND_STRL("_"), ZSTR_VAL(tail), ZSTR_LEN(tail)));
	zend_string_release(head);
	zend_string_release(tail);
}

PHP_METHOD(memcachedb, last_timeid_key)
{
	zval name;

	ZEND_PARSE_PARAMETERS_NONE();

	read_property(&name, Z_OBJ_P(ZEND_THIS), "last_timeid_key");
	concat_property(return_value, Z_OBJ_P(ZEND_THIS), "prefix", &name);
	zval_ptr_dtor(&name);
}

PHP_METHOD(memcachedb, nginx_key)
{
	zend_string *uri;
	smart_str key = {0};

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "S", &uri) == FAILURE) {
		RETURN_THROWS();
	}
	/* nginx does not escape the DEL byte, and the page would be stored under another page's key. */
	if (memchr(ZSTR_VAL(uri), MCP_DEL, ZSTR_LEN(uri))) {
		zend_argument_value_error(1, "must not contain the byte 0x7F");
		RETURN_THROWS();
	}
	for (size_t i = 0; i < ZSTR_LEN(uri) && i <= MCP_MAX_KEY_LENGTH; i++) {
		unsigned char byte = ZSTR_VAL(uri)[i];
		if (byte <= ' ' || byte == '%') {
			smart_str_append_printf(&key, "%%%02X", byte);
		} else {
			smart_str_appendc(&key, (char) byte);
		}
	}
	if (!key.s || ZSTR_LEN(key.s) > MCP_MAX_KEY_LENGTH) {
		smart_str_free(&key);
		zend_argument_value_error(1, "must have 1 to %d bytes once it is escaped", MCP_MAX_KEY_LENGTH);
		RETURN_THROWS();
	}
	RETURN_STR(smart_str_extract(&key));
}

static zend_object *create_memcachedb(zend_class_entry *class_entry)
{
	zend_object *object = mcp_client_create(class_entry);
	mcp_client *client = mcp_client_of(object);

	client->pool.class = &mcp_class_memcachedb;
	client->describe_index = describe_index;
	/* nginx would serve the zlib stream. */
	client->pool.compress_threshold = 0;
	return object;
}

void mcp_register_memcachedb(zend_class_entry *base)
{
	register_class_memcachedb(base)->create_object = create_memcachedb;
}
