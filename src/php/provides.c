#include "src/php/provides.h"

#include "src/php/classes.h"
#include "src/php/memcached/settings.h"
#include "src/php/session/handler.h"
#include "src/php/settings.h"

#include "php_mcproxy.h"

#include "ext/standard/info.h"

const char *const mcp_provided_names[] = {"memcached", "memcache", NULL};

static PHP_MINIT_FUNCTION(memcached)
{
	mcp_memcached_settings_register(module_number);
	mcp_register_memcached(true, mcp_register_session_handler(&mcp_peer_memcached));
	return SUCCESS;
}

static PHP_MINIT_FUNCTION(memcache)
{
	zval *have_session = zend_get_constant_str(ZEND_STRL("MEMCACHE_HAVE_SESSION"));

	mcp_settings_register_pecl_sessions(module_number);
	if (mcp_register_session_handler(&mcp_peer_memcache) && have_session) {
		ZVAL_LONG(have_session, 1);
	}
	return SUCCESS;
}

static PHP_MSHUTDOWN_FUNCTION(provided)
{
	UNREGISTER_INI_ENTRIES();
	return SUCCESS;
}

static PHP_MINFO_FUNCTION(provided)
{
	char title[sizeof("memcached support")];

	slprintf(title, sizeof(title), "%s support", zend_module->name);
	php_info_print_table_start();
	php_info_print_table_row(2, title, "enabled");
	php_info_print_table_row(2, "Version", zend_module->version);
	php_info_print_table_row(2, "Provided by", "mcproxy " PHP_MCPROXY_VERSION);
	php_info_print_table_end();
	DISPLAY_INI_ENTRIES();
}

/* The versions are those whose behaviour we follow. */
#define MODULE(name, version) \
	{ \
		STANDARD_MODULE_HEADER, #name, NULL, PHP_MINIT(name), PHP_MSHUTDOWN(provided), NULL, NULL, \
			PHP_MINFO(provided), version, STANDARD_MODULE_PROPERTIES \
	}

static zend_module_entry modules[] = {MODULE(memcached, "3.3.0"), MODULE(memcache, "8.2")};

/* Every extension of php.ini is in the registry before any is started, so the order of loading does not matter. */
static bool provide(unsigned position)
{
	zend_module_entry *ours = EG(current_module);
	const char *name = mcp_provided_names[position];

	if (!(MCP_G(settings).provided & 1U << position) || ours->type != MODULE_PERSISTENT) {
		return false;
	}
	if (zend_hash_str_exists(&module_registry, name, strlen(name))) {
		zend_error(E_CORE_WARNING,
			"mcproxy.provides names %s, but that extension is loaded, so mcproxy does nothing for its callers", name);
		return false;
	}
	zend_module_entry *module = zend_register_internal_module(&modules[position]);
	bool is_started = module && zend_startup_module_ex(module) == SUCCESS;
	EG(current_module) = ours;
	return is_started;
}

void mcp_provide_modules(void)
{
	if (!provide(0)) {
		mcp_register_memcached(false, false);
	}
	provide(1);
}

mcp_provider mcp_provider_of(const char *name)
{
	const zend_module_entry *module = zend_hash_str_find_ptr(&module_registry, name, strlen(name));

	if (!module) {
		return MCP_PROVIDER_NONE;
	}
	return module->info_func == PHP_MINFO(provided) ? MCP_PROVIDER_MCPROXY : MCP_PROVIDER_PEER;
}
