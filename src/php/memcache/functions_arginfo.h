/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 68d2b4303337be779332e49b2f35718c0610ea82 */

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_connect, 0, 1, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, host, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, port, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, timeout, IS_DOUBLE, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_memcache_pconnect arginfo_memcache_connect

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_debug, 0, 1, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, on_off, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_add_server, 0, 2, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, Memcache, 0)
	ZEND_ARG_TYPE_INFO(0, host, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, port, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, persistent, IS_MIXED, 0, "true")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, weight, IS_LONG, 0, "1")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, timeout, IS_DOUBLE, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, retry_interval, IS_MIXED, 0, "15")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, status, _IS_BOOL, 0, "true")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, failure_callback, IS_MIXED, 0, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_set_server_params, 0, 2, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
	ZEND_ARG_TYPE_INFO(0, host, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, tcp_port, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, timeout, IS_DOUBLE, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, retry_interval, IS_LONG, 0, "15")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, status, _IS_BOOL, 0, "true")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, failure_callback, IS_MIXED, 0, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_set_failure_callback, 0, 2, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
	ZEND_ARG_TYPE_INFO(0, failure_callback, IS_CALLABLE, 1)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_get_server_status, 0, 2, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
	ZEND_ARG_TYPE_INFO(0, host, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, tcp_port, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_get_version, 0, 1, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_get_stats, 0, 1, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, type, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, slabid, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, limit, IS_LONG, 0, "100")
ZEND_END_ARG_INFO()

#define arginfo_memcache_get_extended_stats arginfo_memcache_get_stats

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_set, 0, 2, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, value, IS_MIXED, 0, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, cas, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_memcache_add arginfo_memcache_set

#define arginfo_memcache_replace arginfo_memcache_set

#define arginfo_memcache_cas arginfo_memcache_set

#define arginfo_memcache_append arginfo_memcache_set

#define arginfo_memcache_prepend arginfo_memcache_set

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_get, 0, 2, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(ZEND_SEND_PREFER_REF, flags, IS_MIXED, 0, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(ZEND_SEND_PREFER_REF, cas, IS_MIXED, 0, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_delete, 0, 2, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_increment, 0, 2, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_ARRAY|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, value, IS_LONG, 0, "1")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, defval, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exptime, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_memcache_decrement arginfo_memcache_increment

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_flush, 0, 1, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, delay, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_memcache_close arginfo_memcache_get_version

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_set_compress_threshold, 0, 2, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
	ZEND_ARG_TYPE_INFO(0, threshold, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, min_savings, IS_DOUBLE, 0, "0.2")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_memcache_set_sasl_auth_data, 0, 3, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, memcache, MemcachePool, 0)
	ZEND_ARG_TYPE_INFO(0, username, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, password, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_McProxy_give_way, 0, 0, _IS_BOOL, 0)
ZEND_END_ARG_INFO()


ZEND_FUNCTION(memcache_connect);
ZEND_FUNCTION(memcache_debug);
ZEND_FUNCTION(memcache_add_server);
ZEND_FUNCTION(memcache_set_server_params);
ZEND_FUNCTION(memcache_set_failure_callback);
ZEND_FUNCTION(memcache_get_server_status);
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
ZEND_FUNCTION(McProxy_give_way);


static const zend_function_entry ext_functions[] = {
	ZEND_FE(memcache_connect, arginfo_memcache_connect)
	ZEND_FALIAS(memcache_pconnect, memcache_connect, arginfo_memcache_pconnect)
	ZEND_FE(memcache_debug, arginfo_memcache_debug)
	ZEND_FE(memcache_add_server, arginfo_memcache_add_server)
	ZEND_FE(memcache_set_server_params, arginfo_memcache_set_server_params)
	ZEND_FE(memcache_set_failure_callback, arginfo_memcache_set_failure_callback)
	ZEND_FE(memcache_get_server_status, arginfo_memcache_get_server_status)
	ZEND_FE(memcache_get_version, arginfo_memcache_get_version)
	ZEND_FE(memcache_get_stats, arginfo_memcache_get_stats)
	ZEND_FE(memcache_get_extended_stats, arginfo_memcache_get_extended_stats)
	ZEND_FE(memcache_set, arginfo_memcache_set)
	ZEND_FE(memcache_add, arginfo_memcache_add)
	ZEND_FE(memcache_replace, arginfo_memcache_replace)
	ZEND_FE(memcache_cas, arginfo_memcache_cas)
	ZEND_FE(memcache_append, arginfo_memcache_append)
	ZEND_FE(memcache_prepend, arginfo_memcache_prepend)
	ZEND_FE(memcache_get, arginfo_memcache_get)
	ZEND_FE(memcache_delete, arginfo_memcache_delete)
	ZEND_FE(memcache_increment, arginfo_memcache_increment)
	ZEND_FE(memcache_decrement, arginfo_memcache_decrement)
	ZEND_FE(memcache_flush, arginfo_memcache_flush)
	ZEND_FE(memcache_close, arginfo_memcache_close)
	ZEND_FE(memcache_set_compress_threshold, arginfo_memcache_set_compress_threshold)
	ZEND_FE(memcache_set_sasl_auth_data, arginfo_memcache_set_sasl_auth_data)
	ZEND_NS_FALIAS("McProxy", give_way, McProxy_give_way, arginfo_McProxy_give_way)
	ZEND_FE_END
};
