/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 21388cffb9e9172386e78581344d1d54def67c0e */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Memcache_connect, 0, 0, 1)
	ZEND_ARG_INFO(0, host)
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, port, "null")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, timeout, "null")
ZEND_END_ARG_INFO()

#define arginfo_class_Memcache_pconnect arginfo_class_Memcache_connect

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_addServer, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_INFO(0, host)
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, tcp_port, "null")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, persistent, "true")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, weight, "1")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, timeout, "null")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, retry_interval, "15")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, status, "true")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, failure_callback, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_setServerParams, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, host, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, tcp_port, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, timeout, IS_DOUBLE, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, retry_interval, IS_LONG, 0, "15")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, status, _IS_BOOL, 0, "true")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, failure_callback, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_setFailureCallback, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, failure_callback, IS_CALLABLE, 1)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_Memcache_getServerStatus, 0, 1, MAY_BE_LONG|MAY_BE_BOOL)
	ZEND_ARG_TYPE_INFO(0, host, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, tcp_port, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_Memcache_findServer, 0, 1, MAY_BE_STRING|MAY_BE_BOOL)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_Memcache_getVersion, 0, 0, MAY_BE_STRING|MAY_BE_BOOL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_Memcache_getStats, 0, 0, MAY_BE_ARRAY|MAY_BE_BOOL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, type, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, slabid, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, limit, IS_LONG, 0, "100")
ZEND_END_ARG_INFO()

#define arginfo_class_Memcache_getExtendedStats arginfo_class_Memcache_getStats

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_set, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, value, IS_MIXED, 0, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, cas, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_class_Memcache_add arginfo_class_Memcache_set

#define arginfo_class_Memcache_replace arginfo_class_Memcache_set

#define arginfo_class_Memcache_cas arginfo_class_Memcache_set

#define arginfo_class_Memcache_append arginfo_class_Memcache_set

#define arginfo_class_Memcache_prepend arginfo_class_Memcache_set

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_get, 0, 1, IS_MIXED, 0)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(1, flags, IS_MIXED, 0, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(1, cas, IS_MIXED, 0, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_Memcache_delete, 0, 1, MAY_BE_ARRAY|MAY_BE_BOOL)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_Memcache_increment, 0, 1, MAY_BE_ARRAY|MAY_BE_LONG|MAY_BE_BOOL)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, value, IS_LONG, 0, "1")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, defval, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_class_Memcache_decrement arginfo_class_Memcache_increment

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_flush, 0, 0, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, delay, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_close, 0, 0, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_setCompressThreshold, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, threshold, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, min_savings, IS_DOUBLE, 0, "0.2")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_setSaslAuthData, 0, 2, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, username, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, password, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_Memcache_lastError, 0, 0, IS_STRING, 1)
ZEND_END_ARG_INFO()


ZEND_METHOD(Memcache, connect);
ZEND_METHOD(Memcache, addServer);
ZEND_METHOD(Memcache, setServerParams);
ZEND_METHOD(Memcache, setFailureCallback);
ZEND_METHOD(Memcache, getServerStatus);
ZEND_METHOD(Memcache, findServer);
ZEND_METHOD(Memcache, getVersion);
ZEND_METHOD(Memcache, getStats);
ZEND_METHOD(Memcache, getExtendedStats);
ZEND_METHOD(Memcache, set);
ZEND_METHOD(Memcache, add);
ZEND_METHOD(Memcache, replace);
ZEND_METHOD(Memcache, cas);
ZEND_METHOD(Memcache, append);
ZEND_METHOD(Memcache, prepend);
ZEND_METHOD(Memcache, get);
ZEND_METHOD(Memcache, delete);
ZEND_METHOD(Memcache, increment);
ZEND_METHOD(Memcache, decrement);
ZEND_METHOD(Memcache, flush);
ZEND_METHOD(Memcache, close);
ZEND_METHOD(Memcache, setCompressThreshold);
ZEND_METHOD(Memcache, setSaslAuthData);
ZEND_METHOD(Memcache, lastError);


static const zend_function_entry class_Memcache_methods[] = {
	ZEND_ME(Memcache, connect, arginfo_class_Memcache_connect, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Memcache, pconnect, connect, arginfo_class_Memcache_pconnect, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, addServer, arginfo_class_Memcache_addServer, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, setServerParams, arginfo_class_Memcache_setServerParams, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, setFailureCallback, arginfo_class_Memcache_setFailureCallback, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, getServerStatus, arginfo_class_Memcache_getServerStatus, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, findServer, arginfo_class_Memcache_findServer, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, getVersion, arginfo_class_Memcache_getVersion, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, getStats, arginfo_class_Memcache_getStats, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, getExtendedStats, arginfo_class_Memcache_getExtendedStats, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, set, arginfo_class_Memcache_set, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, add, arginfo_class_Memcache_add, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, replace, arginfo_class_Memcache_replace, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, cas, arginfo_class_Memcache_cas, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, append, arginfo_class_Memcache_append, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, prepend, arginfo_class_Memcache_prepend, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, get, arginfo_class_Memcache_get, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, delete, arginfo_class_Memcache_delete, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, increment, arginfo_class_Memcache_increment, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, decrement, arginfo_class_Memcache_decrement, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, flush, arginfo_class_Memcache_flush, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, close, arginfo_class_Memcache_close, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, setCompressThreshold, arginfo_class_Memcache_setCompressThreshold, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, setSaslAuthData, arginfo_class_Memcache_setSaslAuthData, ZEND_ACC_PUBLIC)
	ZEND_ME(Memcache, lastError, arginfo_class_Memcache_lastError, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static void register_memcache_symbols(int module_number)
{
	REGISTER_LONG_CONSTANT("MEMCACHE_COMPRESSED", 2, CONST_PERSISTENT);
	REGISTER_LONG_CONSTANT("MEMCACHE_USER1", 65536, CONST_PERSISTENT);
	REGISTER_LONG_CONSTANT("MEMCACHE_USER2", 131072, CONST_PERSISTENT);
	REGISTER_LONG_CONSTANT("MEMCACHE_USER3", 262144, CONST_PERSISTENT);
	REGISTER_LONG_CONSTANT("MEMCACHE_USER4", 524288, CONST_PERSISTENT);
}

static zend_class_entry *register_class_Memcache(void)
{
	zend_class_entry ce, *class_entry;

	INIT_CLASS_ENTRY(ce, "Memcache", class_Memcache_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);

	return class_entry;
}
