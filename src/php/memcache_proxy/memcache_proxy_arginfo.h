/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 7e78218562a299d6f04455ce6816ec94bb1f4e1c */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Memcache_Proxy___construct, 0, 0, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Memcache_Proxy___destruct arginfo_class_Memcache_Proxy___construct

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_Proxy_get, 0, 0, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, key, IS_MIXED, 0, "\'\'")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(1, flags, IS_MIXED, 0, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(1, cas, IS_MIXED, 0, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_Proxy_set, 0, 0, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, key, IS_MIXED, 0, "\'\'")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, data, IS_MIXED, 0, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flag, IS_MIXED, 0, "false")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, timeout, IS_MIXED, 0, "3600")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, cas, IS_MIXED, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_Proxy_add, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, data, IS_MIXED, 0, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flag, IS_MIXED, 0, "false")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, timeout, IS_MIXED, 0, "3600")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, cas, IS_MIXED, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_class_Memcache_Proxy_replace arginfo_class_Memcache_Proxy_add

#define arginfo_class_Memcache_Proxy_cas arginfo_class_Memcache_Proxy_add

#define arginfo_class_Memcache_Proxy_append arginfo_class_Memcache_Proxy_add

#define arginfo_class_Memcache_Proxy_prepend arginfo_class_Memcache_Proxy_add

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_Memcache_Proxy_delete, 0, 0, MAY_BE_ARRAY|MAY_BE_BOOL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, key, IS_MIXED, 0, "\'\'")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_MIXED, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_Memcache_Proxy_increment, 0, 0, MAY_BE_ARRAY|MAY_BE_LONG|MAY_BE_BOOL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, key, IS_MIXED, 0, "\'\'")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, increment, IS_MIXED, 0, "1")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, defval, IS_MIXED, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_MIXED, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_Memcache_Proxy_decrement, 0, 0, MAY_BE_ARRAY|MAY_BE_LONG|MAY_BE_BOOL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, key, IS_MIXED, 0, "\'\'")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, decrement, IS_MIXED, 0, "1")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, defval, IS_MIXED, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_MIXED, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_Proxy_getMulti, 0, 1, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, keys, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_Proxy_remember, 0, 3, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, timeout, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, build, IS_CALLABLE, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stale, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, lease, IS_DOUBLE, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, wait, IS_DOUBLE, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, staleIfError, _IS_BOOL, 0, "false")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, early, IS_DOUBLE, 0, "0.0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_Proxy_rememberMulti, 0, 3, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, keys, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, timeout, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, build, IS_CALLABLE, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stale, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, lease, IS_DOUBLE, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, wait, IS_DOUBLE, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, staleIfError, _IS_BOOL, 0, "false")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, early, IS_DOUBLE, 0, "0.0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_Proxy_expire, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_Proxy_stats, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Memcache_Proxy, __construct);
ZEND_METHOD(Memcache_Proxy, __destruct);
ZEND_METHOD(Memcache_Proxy, get);
ZEND_METHOD(Memcache_Proxy, set);
ZEND_METHOD(Memcache_Proxy, add);
ZEND_METHOD(Memcache_Proxy, replace);
ZEND_METHOD(Memcache_Proxy, cas);
ZEND_METHOD(Memcache_Proxy, append);
ZEND_METHOD(Memcache_Proxy, delete);
ZEND_METHOD(Memcache_Proxy, increment);
ZEND_METHOD(Memcache_Proxy, decrement);
ZEND_METHOD(Memcache_Proxy, getMulti);
ZEND_METHOD(Memcache_Proxy, remember);
ZEND_METHOD(Memcache_Proxy, rememberMulti);
ZEND_METHOD(Memcache_Proxy, expire);
ZEND_METHOD(Memcache_Proxy, stats);


static const zend_function_entry class_Memcache_Proxy_methods[] = {
	ZEND_ME(Memcache_Proxy, __construct, arginfo_class_Memcache_Proxy___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, __destruct, arginfo_class_Memcache_Proxy___destruct, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, get, arginfo_class_Memcache_Proxy_get, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, set, arginfo_class_Memcache_Proxy_set, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, add, arginfo_class_Memcache_Proxy_add, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, replace, arginfo_class_Memcache_Proxy_replace, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, cas, arginfo_class_Memcache_Proxy_cas, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, append, arginfo_class_Memcache_Proxy_append, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Memcache_Proxy, prepend, append, arginfo_class_Memcache_Proxy_prepend, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, delete, arginfo_class_Memcache_Proxy_delete, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, increment, arginfo_class_Memcache_Proxy_increment, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, decrement, arginfo_class_Memcache_Proxy_decrement, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, getMulti, arginfo_class_Memcache_Proxy_getMulti, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, remember, arginfo_class_Memcache_Proxy_remember, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, rememberMulti, arginfo_class_Memcache_Proxy_rememberMulti, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, expire, arginfo_class_Memcache_Proxy_expire, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache_Proxy, stats, arginfo_class_Memcache_Proxy_stats, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Memcache_Proxy(zend_class_entry *class_entry_Memcache)
{
	zend_class_entry ce, *class_entry;

	INIT_CLASS_ENTRY(ce, "Memcache_Proxy", class_Memcache_Proxy_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Memcache);

	zval property_closed_default_value;
	ZVAL_FALSE(&property_closed_default_value);
	zend_string *property_closed_name = zend_string_init("closed", sizeof("closed") - 1, 1);
	zend_declare_property_ex(class_entry, property_closed_name, &property_closed_default_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(property_closed_name);

	return class_entry;
}
