/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 791096320244008cf1c4a019d18a6951211cd4b5 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_memcachedb___construct, 0, 0, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_memcachedb_memcachedb arginfo_class_memcachedb___construct

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_memcachedb_set, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, value, IS_MIXED, 0, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flag, IS_MIXED, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, expire, IS_MIXED, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, cas, IS_MIXED, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_memcachedb_clear, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, start, IS_MIXED, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, end, IS_MIXED, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_memcachedb_get_cache, 0, 0, 1)
	ZEND_ARG_TYPE_INFO(0, key, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, expire, IS_MIXED, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_memcachedb_set_cache, 0, 0, 2)
	ZEND_ARG_TYPE_INFO(0, key, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flag, IS_MIXED, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, expire, IS_MIXED, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_memcachedb_mykey, 0, 0, 2)
	ZEND_ARG_TYPE_INFO(0, mykey, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, i, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_memcachedb_last_timeid_key arginfo_class_memcachedb___construct

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_memcachedb_nginx_key, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, uri, IS_STRING, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(memcachedb, __construct);
ZEND_METHOD(memcachedb, set);
ZEND_METHOD(memcachedb, clear);
ZEND_METHOD(memcachedb, get_cache);
ZEND_METHOD(memcachedb, set_cache);
ZEND_METHOD(memcachedb, mykey);
ZEND_METHOD(memcachedb, last_timeid_key);
ZEND_METHOD(memcachedb, nginx_key);


static const zend_function_entry class_memcachedb_methods[] = {
	ZEND_ME(memcachedb, __construct, arginfo_class_memcachedb___construct, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(memcachedb, memcachedb, __construct, arginfo_class_memcachedb_memcachedb, ZEND_ACC_PUBLIC)
	ZEND_ME(memcachedb, set, arginfo_class_memcachedb_set, ZEND_ACC_PUBLIC)
	ZEND_ME(memcachedb, clear, arginfo_class_memcachedb_clear, ZEND_ACC_PUBLIC)
	ZEND_ME(memcachedb, get_cache, arginfo_class_memcachedb_get_cache, ZEND_ACC_PUBLIC)
	ZEND_ME(memcachedb, set_cache, arginfo_class_memcachedb_set_cache, ZEND_ACC_PUBLIC)
	ZEND_ME(memcachedb, mykey, arginfo_class_memcachedb_mykey, ZEND_ACC_PUBLIC)
	ZEND_ME(memcachedb, last_timeid_key, arginfo_class_memcachedb_last_timeid_key, ZEND_ACC_PUBLIC)
	ZEND_ME(memcachedb, nginx_key, arginfo_class_memcachedb_nginx_key, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_memcachedb(zend_class_entry *class_entry_Memcache)
{
	zend_class_entry ce, *class_entry;

	INIT_CLASS_ENTRY(ce, "memcachedb", class_memcachedb_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Memcache);

	zval property_debug_default_value;
	ZVAL_FALSE(&property_debug_default_value);
	zend_string *property_debug_name = zend_string_init("debug", sizeof("debug") - 1, 1);
	zend_declare_property_ex(class_entry, property_debug_name, &property_debug_default_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(property_debug_name);

	zval property_is_memcachedb_default_value;
	ZVAL_TRUE(&property_is_memcachedb_default_value);
	zend_string *property_is_memcachedb_name = zend_string_init("is_memcachedb", sizeof("is_memcachedb") - 1, 1);
	zend_declare_property_ex(class_entry, property_is_memcachedb_name, &property_is_memcachedb_default_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(property_is_memcachedb_name);

	zval property_mini_clear_time_default_value;
	ZVAL_LONG(&property_mini_clear_time_default_value, 86400);
	zend_string *property_mini_clear_time_name = zend_string_init("mini_clear_time", sizeof("mini_clear_time") - 1, 1);
	zend_declare_property_ex(class_entry, property_mini_clear_time_name, &property_mini_clear_time_default_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(property_mini_clear_time_name);

	zval property_clear_budget_default_value;
	ZVAL_DOUBLE(&property_clear_budget_default_value, 0);
	zend_string *property_clear_budget_name = zend_string_init("clear_budget", sizeof("clear_budget") - 1, 1);
	zend_declare_typed_property(class_entry, property_clear_budget_name, &property_clear_budget_default_value, ZEND_ACC_PUBLIC, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_DOUBLE));
	zend_string_release(property_clear_budget_name);

	zval property_prefix_default_value;
	zend_string *property_prefix_default_value_str = zend_string_init("db_", strlen("db_"), 1);
	ZVAL_STR(&property_prefix_default_value, property_prefix_default_value_str);
	zend_string *property_prefix_name = zend_string_init("prefix", sizeof("prefix") - 1, 1);
	zend_declare_property_ex(class_entry, property_prefix_name, &property_prefix_default_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(property_prefix_name);

	zval property_last_timeid_key_default_value;
	zend_string *property_last_timeid_key_default_value_str = zend_string_init("last_timeid", strlen("last_timeid"), 1);
	ZVAL_STR(&property_last_timeid_key_default_value, property_last_timeid_key_default_value_str);
	zend_string *property_last_timeid_key_name = zend_string_init("last_timeid_key", sizeof("last_timeid_key") - 1, 1);
	zend_declare_property_ex(class_entry, property_last_timeid_key_name, &property_last_timeid_key_default_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(property_last_timeid_key_name);

	zval property_cache_expire_default_value;
	ZVAL_LONG(&property_cache_expire_default_value, 900);
	zend_string *property_cache_expire_name = zend_string_init("cache_expire", sizeof("cache_expire") - 1, 1);
	zend_declare_property_ex(class_entry, property_cache_expire_name, &property_cache_expire_default_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(property_cache_expire_name);

	zval property_cache_prefix_default_value;
	zend_string *property_cache_prefix_default_value_str = zend_string_init("WWW_FILE_", strlen("WWW_FILE_"), 1);
	ZVAL_STR(&property_cache_prefix_default_value, property_cache_prefix_default_value_str);
	zend_string *property_cache_prefix_name = zend_string_init("cache_prefix", sizeof("cache_prefix") - 1, 1);
	zend_declare_property_ex(class_entry, property_cache_prefix_name, &property_cache_prefix_default_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(property_cache_prefix_name);

	zval property_cache_time_prefix_default_value;
	zend_string *property_cache_time_prefix_default_value_str = zend_string_init("WWW_TIME_", strlen("WWW_TIME_"), 1);
	ZVAL_STR(&property_cache_time_prefix_default_value, property_cache_time_prefix_default_value_str);
	zend_string *property_cache_time_prefix_name = zend_string_init("cache_time_prefix", sizeof("cache_time_prefix") - 1, 1);
	zend_declare_property_ex(class_entry, property_cache_time_prefix_name, &property_cache_time_prefix_default_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(property_cache_time_prefix_name);

	return class_entry;
}
