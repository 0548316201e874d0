/* The module: its life cycle and its section of phpinfo(). */

#include "src/base/globals.h"
#include "src/base/platform.h"
#include "src/base/serializer.h"
#include "src/base/serializer_scope.h"
#include "src/compat/userland/originals.h"
#include "src/compat/userland/replace.h"
#include "src/compat/userland/yield.h"
#include "src/format/compress.h"
#include "src/format/decoded.h"
#include "src/core/guard.h"
#include "src/core/release.h"
#include "src/core/response.h"
#include "src/net/ketama.h"
#include "src/net/prefix.h"
#include "src/net/statistics.h"
#include "src/net/tls.h"
#include "src/php/cache/deferred.h"
#include "src/php/classes.h"
#include "src/php/default_pool.h"
#include "src/php/diagnose/diagnose.h"
#include "src/php/memcache/functions.h"
#include "src/php/memcached/settings.h"
#include "src/php/provides.h"
#include "src/php/request.h"
#include "src/php/session/handler.h"
#include "src/php/settings.h"
#include "src/host/family.h"
#include "src/host/host.h"

#include "php_mcproxy.h"
#include "ext/standard/info.h"
#include "ext/standard/php_versioning.h"

ZEND_DECLARE_MODULE_GLOBALS(mcproxy)

static PHP_GINIT_FUNCTION(mcproxy)
{
#if defined(ZTS) && defined(COMPILE_DL_MCPROXY)
	ZEND_TSRMLS_CACHE_UPDATE();
#endif
	memset(mcproxy_globals, 0, sizeof(*mcproxy_globals));
	mcp_servers_init(&mcproxy_globals->servers);
	mcp_continuums_init(&mcproxy_globals->continuums);
	mcp_ketamas_init(&mcproxy_globals->ketamas);
	mcp_profiles_init(&mcproxy_globals->profiles);
	mcp_memcached_settings_init(&mcproxy_globals->memcached_compression);
}

static PHP_GSHUTDOWN_FUNCTION(mcproxy)
{
	mcp_decoded_shutdown(mcproxy_globals);
	mcp_compress_shutdown(mcproxy_globals);
	mcp_zstd_shutdown(mcproxy_globals);
	zend_hash_destroy(&mcproxy_globals->profiles);
	mcp_save_path_free(mcproxy_globals->save_path);
	zend_hash_destroy(&mcproxy_globals->ketamas);
	zend_hash_destroy(&mcproxy_globals->continuums);
	zend_hash_destroy(&mcproxy_globals->servers);
	mcp_tls_shutdown(mcproxy_globals);
	mcp_host_detach(mcproxy_globals);
}

/* configure refuses these releases, but the one that is loaded need not be the one that it saw. A failed start would
 * take all of PHP down. */
static void warn_of_faulty_library(void)
{
	const char *version = mcp_libmemcached_version();

	if (php_version_compare(version, "1.1.0") >= 0 && php_version_compare(version, "1.1.4") < 0) {
		zend_error(E_CORE_WARNING,
			"mcproxy: libmemcached %s can return another key's value after a timeout: use 1.0.18, or 1.1.4 or later",
			version);
	}
}

static void register_legacy_classes(zend_class_entry *pecl_class, int module_number)
{
	if (mcp_legacy_declares(MCP_LEGACY_MEMCACHE)) {
		mcp_register_memcache(pecl_class, module_number);
	}
	if (mcp_legacy_declares(MCP_LEGACY_PROXY)) {
		mcp_register_memcache_proxy(mcp_memcache_class);
	}
	if (mcp_legacy_declares(MCP_LEGACY_MEMCACHEDB)) {
		mcp_register_memcachedb(mcp_memcache_class);
	}
	if (mcp_legacy_declares(MCP_LEGACY_MC)) {
		mcp_register_mc();
	}
	mcp_yield_hook_install();
}

static PHP_MINIT_FUNCTION(mcproxy)
{
	zend_class_entry *pecl_class = zend_hash_str_find_ptr(CG(class_table), ZEND_STRL("memcache"));

	warn_of_faulty_library();
	mcp_platform_startup();
	mcp_serializer_scope_startup();
	mcp_settings_register(module_number, pecl_class != NULL);
	mcp_family_startup();
	mcp_host_startup(MCP_G(settings).host_size);
	mcp_statistics_startup();
	mcp_response_startup(mcp_guard_end_response);

	mcp_register_cache();
	register_legacy_classes(pecl_class, module_number);

	mcp_provide_modules();
	mcp_settings_mask_save_path();
	mcp_userland_hook_install();
	mcp_warn_of_idle_settings();
	return SUCCESS;
}

static PHP_MSHUTDOWN_FUNCTION(mcproxy)
{
	mcp_userland_hook_remove();
	mcp_yield_hook_remove();
	mcp_functions_shutdown();
	mcp_serializer_scope_shutdown();
	mcp_response_shutdown();
	mcp_host_shutdown();
	mcp_family_shutdown();
	UNREGISTER_INI_ENTRIES();
	return SUCCESS;
}

static PHP_RINIT_FUNCTION(mcproxy)
{
	mcp_yield_begin_request();
	return SUCCESS;
}

static PHP_RSHUTDOWN_FUNCTION(mcproxy)
{
	mcp_release_all();
	mcp_deferred_discard();
	return SUCCESS;
}

/* User code, such as a session handler, can still run after our RSHUTDOWN, so the request's state goes only here. */
static ZEND_MODULE_POST_ZEND_DEACTIVATE_D(mcproxy)
{
	mcp_request_end();
	MCP_G(builders) = NULL;
	mcp_session_end_request();
	mcp_default_pool_free();
	mcp_prefix_free();
	mcp_decoded_end_request();
	mcp_serializer_reset();
	mcp_serializer_scope_end_request();

	mcp_continuums_end_request();
	mcp_servers_trim();
	return SUCCESS;
}

static bool is_ok(const zval *check)
{
	return Z_TYPE_P(zend_hash_str_find(Z_ARRVAL_P(check), ZEND_STRL("ok"))) == IS_TRUE;
}

static bool are_all_ok(HashTable *checks)
{
	const zval *check;

	ZEND_HASH_FOREACH_VAL(checks, check) {
		if (!is_ok(check)) {
			return false;
		}
	}
	ZEND_HASH_FOREACH_END();
	return true;
}

static void print_checks(HashTable *checks)
{
	const zval *check;

	php_info_print_table_start();
	php_info_print_table_header(3, "Check", "Result", "Finding");
	ZEND_HASH_FOREACH_VAL(checks, check) {
		php_info_print_table_row(3, Z_STRVAL_P(zend_hash_str_find(Z_ARRVAL_P(check), ZEND_STRL("check"))),
			is_ok(check) ? "ok" : "PROBLEM", Z_STRVAL_P(zend_hash_str_find(Z_ARRVAL_P(check), ZEND_STRL("message"))));
	}
	ZEND_HASH_FOREACH_END();
	php_info_print_table_end();
}

static PHP_MINFO_FUNCTION(mcproxy)
{
	zval checks;

	mcp_diagnose_locally(&checks);
	php_info_print_table_start();
	php_info_print_table_row(
		2, "mcproxy support", are_all_ok(Z_ARRVAL(checks)) ? "enabled" : "loaded, with problems: see the checks below");
	php_info_print_table_row(2, "Version", PHP_MCPROXY_VERSION);
	php_info_print_table_row(2, "libmemcached version", mcp_libmemcached_version());
	php_info_print_table_row(2, "Compression", mcp_compress_library());
	php_info_print_table_row(2, "zstd version", mcp_zstd_version());
	php_info_print_table_row(2, "TLS", mcp_tls_library());
	php_info_print_table_row(2, "Base class", mcp_memcache_class ? ZSTR_VAL(mcp_memcache_class->name) : "none");
	php_info_print_table_end();

	print_checks(Z_ARRVAL(checks));
	zval_ptr_dtor(&checks);
	DISPLAY_INI_ENTRIES();
}

/* clang-format off */
static const zend_module_dep dependencies[] = {
	ZEND_MOD_REQUIRED("standard")
	ZEND_MOD_REQUIRED("hash")
	ZEND_MOD_REQUIRED("spl")
	ZEND_MOD_REQUIRED("json")
	ZEND_MOD_OPTIONAL("memcache")
	ZEND_MOD_OPTIONAL("session")
	ZEND_MOD_END
};
/* clang-format on */

zend_module_entry mcproxy_module_entry = {
	STANDARD_MODULE_HEADER_EX,
	NULL,
	dependencies,
	"mcproxy",
	NULL,
	PHP_MINIT(mcproxy),
	PHP_MSHUTDOWN(mcproxy),
	PHP_RINIT(mcproxy),
	PHP_RSHUTDOWN(mcproxy),
	PHP_MINFO(mcproxy),
	PHP_MCPROXY_VERSION,
	PHP_MODULE_GLOBALS(mcproxy),
	PHP_GINIT(mcproxy),
	PHP_GSHUTDOWN(mcproxy),
	ZEND_MODULE_POST_ZEND_DEACTIVATE_N(mcproxy),
	STANDARD_MODULE_PROPERTIES_EX,
};

#ifdef COMPILE_DL_MCPROXY
#ifdef ZTS
ZEND_TSRMLS_CACHE_DEFINE()
#endif
ZEND_GET_MODULE(mcproxy)
#endif
