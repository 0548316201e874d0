/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: d73b5aa92835e645a10b944afc7c18011fecfbbd */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_MemcachePool_connect, 0, 0, 1)
	ZEND_ARG_INFO(0, host)
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, tcp_port, "null")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, udp_port, "0")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, persistent, "true")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, weight, "1")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, timeout, "null")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, retry_interval, "15")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_MemcachePool_addServer, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_INFO(0, host)
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, tcp_port, "null")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, udp_port, "0")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, persistent, "true")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, weight, "1")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, timeout, "null")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, retry_interval, "15")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, status, "true")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_MemcachePool_setServerParams, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, host, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, tcp_port, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, timeout, IS_DOUBLE, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, retry_interval, IS_LONG, 0, "15")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, status, _IS_BOOL, 0, "true")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, failure_callback, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_MemcachePool_setFailureCallback, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, failure_callback, IS_CALLABLE, 1)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_MemcachePool_getServerStatus, 0, 1, MAY_BE_LONG|MAY_BE_BOOL)
	ZEND_ARG_TYPE_INFO(0, host, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, tcp_port, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_MemcachePool_findServer, 0, 1, MAY_BE_STRING|MAY_BE_BOOL)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_MemcachePool_getVersion, 0, 0, MAY_BE_STRING|MAY_BE_BOOL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_MemcachePool_getStats, 0, 0, MAY_BE_ARRAY|MAY_BE_BOOL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, type, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, slabid, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, limit, IS_LONG, 0, "100")
ZEND_END_ARG_INFO()

#define arginfo_class_MemcachePool_getExtendedStats arginfo_class_MemcachePool_getStats

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_MemcachePool_set, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, value, IS_MIXED, 0, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, cas, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_class_MemcachePool_add arginfo_class_MemcachePool_set

#define arginfo_class_MemcachePool_replace arginfo_class_MemcachePool_set

#define arginfo_class_MemcachePool_cas arginfo_class_MemcachePool_set

#define arginfo_class_MemcachePool_append arginfo_class_MemcachePool_set

#define arginfo_class_MemcachePool_prepend arginfo_class_MemcachePool_set

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_MemcachePool_get, 0, 1, IS_MIXED, 0)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(1, flags, IS_MIXED, 0, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(1, cas, IS_MIXED, 0, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_MemcachePool_delete, 0, 1, MAY_BE_ARRAY|MAY_BE_BOOL)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_MASK_EX(arginfo_class_MemcachePool_increment, 0, 1, MAY_BE_ARRAY|MAY_BE_LONG|MAY_BE_BOOL)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, value, IS_LONG, 0, "1")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, defval, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_class_MemcachePool_decrement arginfo_class_MemcachePool_increment

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_MemcachePool_flush, 0, 0, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, delay, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_MemcachePool_close, 0, 0, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_MemcachePool_setCompressThreshold, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, threshold, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, min_savings, IS_DOUBLE, 0, "0.2")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_MemcachePool_setSaslAuthData, 0, 2, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, username, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, password, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_TENTATIVE_RETURN_TYPE_INFO_EX(arginfo_class_MemcachePool_lastError, 0, 0, IS_STRING, 1)
ZEND_END_ARG_INFO()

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


ZEND_METHOD(MemcachePool, connect);
ZEND_METHOD(MemcachePool, addServer);
ZEND_FUNCTION(memcache_set_server_params);
ZEND_FUNCTION(memcache_set_failure_callback);
ZEND_FUNCTION(memcache_get_server_status);
ZEND_METHOD(MemcachePool, findServer);
ZEND_FUNCTION(memcache_get_version);
ZEND_FUNCTION(memcache_get_stats);
ZEND_FUNCTION(memcache_get_extended_stats);
ZEND_FUNCTION(memcache_set);
ZEND_FUNCTION(memcache_add);
ZEND_FUNCTION(memcache_replace);
ZEND_FUNCTION(memcache_cas);
ZEND_FUNCTION(memcache_append);
ZEND_FUNCTION(memcache_prepend);
ZEND_FUNCTION(memcache_get);
ZEND_FUNCTION(memcache_delete);
ZEND_FUNCTION(memcache_increment);
ZEND_FUNCTION(memcache_decrement);
ZEND_FUNCTION(memcache_flush);
ZEND_FUNCTION(memcache_close);
ZEND_FUNCTION(memcache_set_compress_threshold);
ZEND_FUNCTION(memcache_set_sasl_auth_data);
ZEND_METHOD(MemcachePool, lastError);
ZEND_METHOD(Memcache, connect);
ZEND_FUNCTION(memcache_add_server);


static const zend_function_entry class_MemcachePool_methods[] = {
	ZEND_ME(MemcachePool, connect, arginfo_class_MemcachePool_connect, ZEND_ACC_PUBLIC)
	ZEND_ME(MemcachePool, addServer, arginfo_class_MemcachePool_addServer, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(setServerParams, memcache_set_server_params, arginfo_class_MemcachePool_setServerParams, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(setFailureCallback, memcache_set_failure_callback, arginfo_class_MemcachePool_setFailureCallback, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(getServerStatus, memcache_get_server_status, arginfo_class_MemcachePool_getServerStatus, ZEND_ACC_PUBLIC)
	ZEND_ME(MemcachePool, findServer, arginfo_class_MemcachePool_findServer, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(getVersion, memcache_get_version, arginfo_class_MemcachePool_getVersion, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(getStats, memcache_get_stats, arginfo_class_MemcachePool_getStats, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(getExtendedStats, memcache_get_extended_stats, arginfo_class_MemcachePool_getExtendedStats, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(set, memcache_set, arginfo_class_MemcachePool_set, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(add, memcache_add, arginfo_class_MemcachePool_add, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(replace, memcache_replace, arginfo_class_MemcachePool_replace, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(cas, memcache_cas, arginfo_class_MemcachePool_cas, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(append, memcache_append, arginfo_class_MemcachePool_append, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(prepend, memcache_prepend, arginfo_class_MemcachePool_prepend, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(get, memcache_get, arginfo_class_MemcachePool_get, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(delete, memcache_delete, arginfo_class_MemcachePool_delete, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(increment, memcache_increment, arginfo_class_MemcachePool_increment, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(decrement, memcache_decrement, arginfo_class_MemcachePool_decrement, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(flush, memcache_flush, arginfo_class_MemcachePool_flush, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(close, memcache_close, arginfo_class_MemcachePool_close, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(setCompressThreshold, memcache_set_compress_threshold, arginfo_class_MemcachePool_setCompressThreshold, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(setSaslAuthData, memcache_set_sasl_auth_data, arginfo_class_MemcachePool_setSaslAuthData, ZEND_ACC_PUBLIC)
	ZEND_ME(MemcachePool, lastError, arginfo_class_MemcachePool_lastError, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_Memcache_methods[] = {
	ZEND_ME(Memcache, connect, arginfo_class_Memcache_connect, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Memcache, pconnect, connect, arginfo_class_Memcache_pconnect, ZEND_ACC_PUBLIC)
	ZEND_ME_MAPPING(addServer, memcache_add_server, arginfo_class_Memcache_addServer, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static void register_memcache_symbols(int module_number)
{
	REGISTER_LONG_CONSTANT("MEMCACHE_COMPRESSED", 2, CONST_PERSISTENT);
	REGISTER_LONG_CONSTANT("MEMCACHE_USER1", 65536, CONST_PERSISTENT);
	REGISTER_LONG_CONSTANT("MEMCACHE_USER2", 131072, CONST_PERSISTENT);
	REGISTER_LONG_CONSTANT("MEMCACHE_USER3", 262144, CONST_PERSISTENT);
	REGISTER_LONG_CONSTANT("MEMCACHE_USER4", 524288, CONST_PERSISTENT);
	REGISTER_LONG_CONSTANT("MEMCACHE_HAVE_SESSION", 0, CONST_PERSISTENT);
}

static zend_class_entry *register_class_MemcachePool(void)
{
	zend_class_entry ce, *class_entry;

	INIT_CLASS_ENTRY(ce, "MemcachePool", class_MemcachePool_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);

	return class_entry;
}

static zend_class_entry *register_class_Memcache(zend_class_entry *class_entry_MemcachePool)
{
	zend_class_entry ce, *class_entry;

	INIT_CLASS_ENTRY(ce, "Memcache", class_Memcache_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_MemcachePool);

	return class_entry;
}
