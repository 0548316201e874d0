/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 7e12f95035a3b66a44a3698b245165885143d1da */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_McProxy_Cache___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, servers, IS_STRING, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, namespace, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, options, IS_ARRAY, 0, "[]")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_get, 0, 1, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, default, IS_MIXED, 0, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_getMulti, 0, 1, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, keys, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_has, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_set, 0, 2, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, ttl, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, tags, IS_ARRAY, 0, "[]")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_setMulti, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, values, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, ttl, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, tags, IS_ARRAY, 0, "[]")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_add, 0, 2, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, ttl, IS_LONG, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_touch, 0, 2, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, ttl, IS_LONG, 1)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_class_McProxy_Cache_increment, 0, 1, MAY_BE_LONG|MAY_BE_FALSE)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, by, IS_LONG, 0, "1")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, initial, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, ttl, IS_LONG, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_remember, 0, 3, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, ttl, IS_LONG, 1)
	ZEND_ARG_TYPE_INFO(0, build, IS_CALLABLE, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stale, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, lease, IS_DOUBLE, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, wait, IS_DOUBLE, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, staleIfError, _IS_BOOL, 0, "false")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, early, IS_DOUBLE, 0, "0.0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, tags, IS_ARRAY, 0, "[]")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, defer, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_rememberMulti, 0, 3, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, keys, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, ttl, IS_LONG, 1)
	ZEND_ARG_TYPE_INFO(0, build, IS_CALLABLE, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stale, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, lease, IS_DOUBLE, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, wait, IS_DOUBLE, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, staleIfError, _IS_BOOL, 0, "false")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, early, IS_DOUBLE, 0, "0.0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, tags, IS_ARRAY, 0, "[]")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, defer, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()

#define arginfo_class_McProxy_Cache_delete arginfo_class_McProxy_Cache_has

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_deleteMulti, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, keys, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_deleteTags, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, tags, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_McProxy_Cache_expire arginfo_class_McProxy_Cache_has

#define arginfo_class_McProxy_Cache_expireTags arginfo_class_McProxy_Cache_deleteTags

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_McProxy_Cache_lock, 0, 1, McProxy\\Lock, 0)
	ZEND_ARG_TYPE_INFO(0, name, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, ttl, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, owner, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_clear, 0, 0, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_lastError, 0, 0, IS_STRING, 1)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_stats, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_McProxy_Cache_diagnose arginfo_class_McProxy_Cache_stats

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_endRequest, 0, 0, IS_VOID, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Cache_afterResponse, 0, 0, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, last, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_McProxy_Build___construct, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Build_ttl, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, ttl, IS_LONG, 1)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Build_tag, 0, 0, IS_VOID, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, tags, IS_STRING, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_McProxy_Build_skip arginfo_class_McProxy_Cache_endRequest

#define arginfo_class_McProxy_Lock_acquire arginfo_class_McProxy_Cache_clear

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Lock_refresh, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, ttl, IS_LONG, 1)
ZEND_END_ARG_INFO()

#define arginfo_class_McProxy_Lock_release arginfo_class_McProxy_Cache_clear

#define arginfo_class_McProxy_Lock_forceRelease arginfo_class_McProxy_Cache_clear

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_McProxy_Lock_owner, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_McProxy_Lock_holder arginfo_class_McProxy_Cache_lastError


ZEND_METHOD(McProxy_Cache, __construct);
ZEND_METHOD(McProxy_Cache, get);
ZEND_METHOD(McProxy_Cache, getMulti);
ZEND_METHOD(McProxy_Cache, has);
ZEND_METHOD(McProxy_Cache, set);
ZEND_METHOD(McProxy_Cache, setMulti);
ZEND_METHOD(McProxy_Cache, add);
ZEND_METHOD(McProxy_Cache, touch);
ZEND_METHOD(McProxy_Cache, increment);
ZEND_METHOD(McProxy_Cache, remember);
ZEND_METHOD(McProxy_Cache, rememberMulti);
ZEND_METHOD(McProxy_Cache, delete);
ZEND_METHOD(McProxy_Cache, deleteMulti);
ZEND_METHOD(McProxy_Cache, deleteTags);
ZEND_METHOD(McProxy_Cache, expire);
ZEND_METHOD(McProxy_Cache, expireTags);
ZEND_METHOD(McProxy_Cache, lock);
ZEND_METHOD(McProxy_Cache, clear);
ZEND_METHOD(McProxy_Cache, lastError);
ZEND_METHOD(McProxy_Cache, stats);
ZEND_METHOD(McProxy_Cache, diagnose);
ZEND_METHOD(McProxy_Cache, endRequest);
ZEND_METHOD(McProxy_Cache, afterResponse);
ZEND_METHOD(McProxy_Build, __construct);
ZEND_METHOD(McProxy_Build, ttl);
ZEND_METHOD(McProxy_Build, tag);
ZEND_METHOD(McProxy_Build, skip);
ZEND_METHOD(McProxy_Lock, acquire);
ZEND_METHOD(McProxy_Lock, refresh);
ZEND_METHOD(McProxy_Lock, release);
ZEND_METHOD(McProxy_Lock, forceRelease);
ZEND_METHOD(McProxy_Lock, owner);
ZEND_METHOD(McProxy_Lock, holder);


static const zend_function_entry class_McProxy_Cache_methods[] = {
	ZEND_ME(McProxy_Cache, __construct, arginfo_class_McProxy_Cache___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, get, arginfo_class_McProxy_Cache_get, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, getMulti, arginfo_class_McProxy_Cache_getMulti, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, has, arginfo_class_McProxy_Cache_has, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, set, arginfo_class_McProxy_Cache_set, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, setMulti, arginfo_class_McProxy_Cache_setMulti, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, add, arginfo_class_McProxy_Cache_add, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, touch, arginfo_class_McProxy_Cache_touch, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, increment, arginfo_class_McProxy_Cache_increment, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, remember, arginfo_class_McProxy_Cache_remember, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, rememberMulti, arginfo_class_McProxy_Cache_rememberMulti, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, delete, arginfo_class_McProxy_Cache_delete, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, deleteMulti, arginfo_class_McProxy_Cache_deleteMulti, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, deleteTags, arginfo_class_McProxy_Cache_deleteTags, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, expire, arginfo_class_McProxy_Cache_expire, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, expireTags, arginfo_class_McProxy_Cache_expireTags, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, lock, arginfo_class_McProxy_Cache_lock, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, clear, arginfo_class_McProxy_Cache_clear, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, lastError, arginfo_class_McProxy_Cache_lastError, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Cache, stats, arginfo_class_McProxy_Cache_stats, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(McProxy_Cache, diagnose, arginfo_class_McProxy_Cache_diagnose, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(McProxy_Cache, endRequest, arginfo_class_McProxy_Cache_endRequest, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(McProxy_Cache, afterResponse, arginfo_class_McProxy_Cache_afterResponse, ZEND_ACC_PRIVATE|ZEND_ACC_STATIC)
	ZEND_FE_END
};


static const zend_function_entry class_McProxy_Build_methods[] = {
	ZEND_ME(McProxy_Build, __construct, arginfo_class_McProxy_Build___construct, ZEND_ACC_PRIVATE)
	ZEND_ME(McProxy_Build, ttl, arginfo_class_McProxy_Build_ttl, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Build, tag, arginfo_class_McProxy_Build_tag, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Build, skip, arginfo_class_McProxy_Build_skip, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_McProxy_Lock_methods[] = {
	ZEND_ME(McProxy_Lock, acquire, arginfo_class_McProxy_Lock_acquire, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Lock, refresh, arginfo_class_McProxy_Lock_refresh, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Lock, release, arginfo_class_McProxy_Lock_release, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Lock, forceRelease, arginfo_class_McProxy_Lock_forceRelease, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Lock, owner, arginfo_class_McProxy_Lock_owner, ZEND_ACC_PUBLIC)
	ZEND_ME(McProxy_Lock, holder, arginfo_class_McProxy_Lock_holder, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_McProxy_Cache(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "McProxy", "Cache", class_McProxy_Cache_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}

static zend_class_entry *register_class_McProxy_Build(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "McProxy", "Build", class_McProxy_Build_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}

static zend_class_entry *register_class_McProxy_Lock(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "McProxy", "Lock", class_McProxy_Lock_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}
