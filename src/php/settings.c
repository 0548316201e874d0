#include "src/php/settings.h"
#include "src/base/serializer.h"
#include "src/compat/userland/originals.h"
#include "src/net/placement.h"
#include "src/php/default_pool.h"
#include "src/php/options.h"
#include "src/php/provides.h"
#include "src/shm/host.h"

#include "SAPI.h"
#include "zend_highlight.h"
#include "zend_smart_str.h"

zend_result mcp_refuse_setting(const zend_ini_entry *entry, const zend_string *value, const char *expected)
{
	zend_error(E_WARNING, "%s must be %s, \"%s\" given", ZSTR_VAL(entry->name), expected, ZSTR_VAL(value));
	return FAILURE;
}

#define HANDLER(name) \
	static ZEND_INI_MH(on_##name) \
	{ \
		const char *expected = mcp_parse_##name(ZEND_INI_GET_ADDR(), new_value); \
		return expected ? mcp_refuse_setting(entry, new_value, expected) : SUCCESS; \
	}

HANDLER(seconds)
HANDLER(positive_seconds)
HANDLER(timeout)
HANDLER(wait)
HANDLER(switch)
HANDLER(guarding)
HANDLER(login)
HANDLER(transport)
HANDLER(store_size)
HANDLER(positive_size)

/* The block is mapped once, so a script cannot change its size. */
static ZEND_INI_MH(on_local_size)
{
	if (on_store_size(entry, new_value, mh_arg1, mh_arg2, mh_arg3, stage) != SUCCESS) {
		return FAILURE;
	}
	if (stage == ZEND_INI_STAGE_STARTUP) {
		MCP_G(settings).host_size = MCP_G(settings).local_size;
	} else if (stage != ZEND_INI_STAGE_DEACTIVATE) {
		mcp_host_provide(MCP_G(settings).local_size);
	}
	return SUCCESS;
}

static ZEND_INI_MH(on_replace_mode)
{
	static const char *const modes[] = {"auto", "always", "never", "check", NULL};
	int mode = mcp_text_find(mcp_text_of(new_value), modes);

	if (mcp_is_on(new_value) || mcp_is_off(new_value)) {
		mode = mcp_is_on(new_value) ? MCP_REPLACE_AUTO : MCP_REPLACE_NEVER;
	}
	if (mode < 0) {
		return mcp_refuse_setting(entry, new_value, "auto, always, never or check");
	}
	*(mcp_replace_mode *) ZEND_INI_GET_ADDR() = mode;
	return SUCCESS;
}

static ZEND_INI_MH(on_legacy_classes)
{
	bool is_all =
		mcp_is_on(new_value) || mcp_text_find(mcp_text_of(new_value), (const char *const[]){"all", "*", NULL}) >= 0;
	unsigned classes = is_all ? MCP_LEGACY_ALL : 0;

	if (!is_all && !mcp_is_off(new_value) && !mcp_legacy_parse(ZSTR_VAL(new_value), &classes)) {
		return mcp_refuse_setting(
			entry, new_value, "all, none, or a list of Memcache, Memcache_Proxy, MC and memcachedb");
	}
	/* An FPM pool's settings come after the classes have been declared. */
	if (stage != ZEND_INI_STAGE_STARTUP && classes != MCP_G(settings).legacy_classes) {
		return mcp_refuse_setting(entry, new_value, "set in php.ini, before PHP starts");
	}
	MCP_G(settings).legacy_classes = classes;
	return SUCCESS;
}

static ZEND_INI_MH(on_provides)
{
	mcp_text list = mcp_is_off(new_value) ? (mcp_text){"", 0} : mcp_text_of(new_value);
	unsigned provided = 0;
	mcp_text name;

	if (mcp_text_find(list, (const char *const[]){"both", "all", NULL}) >= 0) {
		list = (mcp_text){ZEND_STRL("memcached, memcache")};
	}
	while (mcp_text_next(&list, &name)) {
		int position = mcp_text_find(name, mcp_provided_names);

		if (position < 0) {
			return mcp_refuse_setting(entry, new_value, "empty, or a list of memcached and memcache");
		}
		provided |= 1U << position;
	}
	if (stage != ZEND_INI_STAGE_STARTUP && provided != MCP_G(settings).provided) {
		return mcp_refuse_setting(entry, new_value, "set in php.ini, before PHP starts");
	}
	MCP_G(settings).provided = provided;
	return SUCCESS;
}

/* A bad list in a configuration file stays in force and fails every call. Refusing it would bring back the default,
 * and send the site's keys to a server that was not meant. */
static ZEND_INI_MH(on_servers)
{
	bool by_script = stage == ZEND_INI_STAGE_RUNTIME;
	zend_string *problem =
		by_script || stage == ZEND_INI_STAGE_STARTUP ? mcp_address_check_list(mcp_text_of(new_value)) : NULL;

	if (problem) {
		zend_error(E_WARNING, "%s", ZSTR_VAL(problem));
		zend_string_release(problem);
		if (by_script) {
			return FAILURE;
		}
	}
	mcp_default_pool_outdate();
	return SUCCESS;
}

/* Refuses nothing: an error handler would find the password in the trace of the warning. */
static ZEND_INI_MH(on_text)
{
	*(zend_string **) ZEND_INI_GET_ADDR() = new_value;
	mcp_default_pool_outdate();
	return SUCCESS;
}

/* For those that say how servers are reached. */
#define WAY_HANDLER(name) \
	static ZEND_INI_MH(on_way_##name) \
	{ \
		mcp_default_pool_outdate(); \
		return on_##name(entry, new_value, mh_arg1, mh_arg2, mh_arg3, stage); \
	}

WAY_HANDLER(login)
WAY_HANDLER(switch)

static const zend_string *displayed_value(const zend_ini_entry *entry, int type)
{
	const zend_string *value = type == ZEND_INI_DISPLAY_ORIG && entry->modified ? entry->orig_value : entry->value;

	return value ? value : ZSTR_EMPTY_ALLOC();
}

ZEND_INI_DISP(mcp_display_password)
{
	PUTS(ZSTR_LEN(displayed_value(ini_entry, type)) ? "********" : "no value");
}

static zend_string *without_passwords(mcp_text list)
{
	smart_str shown = {0};

	while (list.length) {
		mcp_text entry = mcp_text_take(&list, ',');
		const char *at = zend_memrchr(entry.data, '@', entry.length);

		smart_str_appends(&shown, at ? "***" : "");
		smart_str_appendl(&shown, at ? at : entry.data, entry.data + entry.length - (at ? at : entry.data));
		smart_str_appends(&shown, list.length ? "," : "");
	}
	return smart_str_extract(&shown);
}

static void display(const zend_string *shown)
{
	if (!ZSTR_LEN(shown)) {
		PUTS("no value");
	} else if (sapi_module.phpinfo_as_text) {
		PUTS(ZSTR_VAL(shown));
	} else {
		zend_html_puts(ZSTR_VAL(shown), ZSTR_LEN(shown));
	}
}

static ZEND_INI_DISP(display_servers)
{
	mcp_text list = mcp_text_of(displayed_value(ini_entry, type));
	zend_string *problem = mcp_address_check_list(list);
	zend_string *shown = problem ? problem : without_passwords(list);

	display(shown);
	zend_string_release(shown);
}

static ZEND_INI_DISP(display_save_path)
{
	const zend_string *path = displayed_value(ini_entry, type);

	if (memchr(ZSTR_VAL(path), '@', ZSTR_LEN(path))) {
		mcp_display_password(ini_entry, type);
	} else {
		display(path);
	}
}

static ZEND_INI_MH(on_allowed_classes)
{
	mcp_serializer_reset();
	return SUCCESS;
}

#define SETTING(name, default_value, handler) \
	STD_PHP_INI_ENTRY( \
		"mcproxy." #name, default_value, PHP_INI_ALL, handler, settings.name, zend_mcproxy_globals, mcproxy_globals)

static ZEND_INI_MH(on_strategy)
{
	return mcp_text_find(mcp_text_of(new_value), mcp_strategy_names) >= 0
		? SUCCESS
		: mcp_refuse_setting(entry, new_value, "consistent or standard");
}

static ZEND_INI_MH(on_hash)
{
	return mcp_text_find(mcp_text_of(new_value), mcp_hash_names) >= 0
		? SUCCESS
		: mcp_refuse_setting(entry, new_value, "crc32 or fnv");
}

static ZEND_INI_MH(on_whole_number)
{
	zend_long number;
	double unused;

	return is_numeric_string(ZSTR_VAL(new_value), ZSTR_LEN(new_value), &number, &unused, false) == IS_LONG
			&& number >= 0
		? SUCCESS
		: mcp_refuse_setting(entry, new_value, "a whole number");
}

static ZEND_INI_MH(on_threshold)
{
	return mcp_is_off(new_value) ? SUCCESS : on_whole_number(entry, new_value, mh_arg1, mh_arg2, mh_arg3, stage);
}

/* ini_restore() does nothing to a setting that has no handler. */
ZEND_INI_MH(mcp_on_anything)
{
	return SUCCESS;
}

static ZEND_INI_MH(on_positive_number)
{
	return ZEND_STRTOL(ZSTR_VAL(new_value), NULL, 10) > 0
		? on_whole_number(entry, new_value, mh_arg1, mh_arg2, mh_arg3, stage)
		: mcp_refuse_setting(entry, new_value, "a whole number from 1");
}

/* clang-format off */
static const zend_ini_entry_def own_settings[] = {
	PHP_INI_ENTRY_EX("mcproxy.servers", "", PHP_INI_ALL, on_servers, display_servers)
	SETTING(username, "", on_text)
	STD_PHP_INI_ENTRY_EX("mcproxy.password", "", PHP_INI_ALL, on_text, settings.password, zend_mcproxy_globals,
		mcproxy_globals, mcp_display_password)
	SETTING(login, "text", on_way_login)
	SETTING(tls_ca, "", on_text)
	SETTING(tls_cert, "", on_text)
	SETTING(tls_key, "", on_text)
	SETTING(tls_verify, "1", on_way_switch)
	SETTING(discovery_interval, "60", on_positive_seconds)
	SETTING(transport, "auto", on_transport)
	SETTING(timeout, "", on_timeout)
	SETTING(lease, "5", on_positive_seconds)
	SETTING(wait, "", on_wait)
	SETTING(hedge, "0.5", on_seconds)
	SETTING(get_waits, "0", on_switch)
	SETTING(guard_misses, "0", on_guarding)
	PHP_INI_ENTRY("mcproxy.legacy_classes", "all", PHP_INI_SYSTEM, on_legacy_classes)
	PHP_INI_ENTRY("mcproxy.provides", "", PHP_INI_SYSTEM, on_provides)
	SETTING(replace_userland, "auto", on_replace_mode)
	PHP_INI_ENTRY("mcproxy.allowed_classes", "all", PHP_INI_ALL, on_allowed_classes)
	SETTING(max_value_size, "64M", on_positive_size)
	SETTING(local_ttl, "0", on_seconds)
	SETTING(local_size, "16M", on_local_size)
	PHP_INI_ENTRY("mcproxy.local_file", "", PHP_INI_SYSTEM, mcp_on_anything)
	SETTING(outage_ttl, "5", on_seconds)
	SETTING(prefetch, "0", on_seconds)
	SETTING(outage_gets, "0", on_switch)
	SETTING(skip_broken_objects, "0", on_switch)
	{0}
};

static const zend_ini_entry_def pecl_settings[] = {
	PHP_INI_ENTRY("memcache.default_port", "11211", PHP_INI_ALL, on_whole_number)
	PHP_INI_ENTRY("memcache.hash_strategy", "consistent", PHP_INI_ALL, on_strategy)
	PHP_INI_ENTRY("memcache.hash_function", "crc32", PHP_INI_ALL, on_hash)
	PHP_INI_ENTRY("memcache.allow_failover", "1", PHP_INI_ALL, mcp_on_anything)
	PHP_INI_ENTRY("memcache.max_failover_attempts", "20", PHP_INI_ALL, on_positive_number)
	PHP_INI_ENTRY("memcache.compress_threshold", "20000", PHP_INI_ALL, on_threshold)
	PHP_INI_ENTRY("memcache.prefix_static_key", "", PHP_INI_ALL, mcp_on_anything)
	PHP_INI_ENTRY("memcache.prefix_host_key", "0", PHP_INI_ALL, mcp_on_anything)
	PHP_INI_ENTRY("memcache.prefix_host_key_remove_www", "1", PHP_INI_ALL, mcp_on_anything)
	PHP_INI_ENTRY("memcache.prefix_host_key_remove_subdomain", "0", PHP_INI_ALL, mcp_on_anything)
	{0}
};

static const zend_ini_entry_def pecl_session_settings[] = {
	PHP_INI_ENTRY("memcache.session_redundancy", "2", PHP_INI_ALL, on_positive_number)
	PHP_INI_ENTRY("memcache.lock_timeout", "15", PHP_INI_ALL, on_positive_number)
	PHP_INI_ENTRY_EX("memcache.session_save_path", "", PHP_INI_ALL, mcp_on_anything, display_save_path)
	PHP_INI_ENTRY("memcache.session_prefix_static_key", "", PHP_INI_ALL, mcp_on_anything)
	PHP_INI_ENTRY("memcache.session_prefix_host_key", "0", PHP_INI_ALL, mcp_on_anything)
	PHP_INI_ENTRY("memcache.session_prefix_host_key_remove_www", "1", PHP_INI_ALL, mcp_on_anything)
	PHP_INI_ENTRY("memcache.session_prefix_host_key_remove_subdomain", "0", PHP_INI_ALL, mcp_on_anything)
	{0}
};
/* clang-format on */

void mcp_settings_register_pecl_sessions(int module_number)
{
	zend_register_ini_entries(pecl_session_settings, module_number);
}

void mcp_settings_mask_save_path(void)
{
	zend_ini_register_displayer(ZEND_STRL("session.save_path"), display_save_path);
}

void mcp_settings_register(int module_number, bool pecl_loaded)
{
	zend_register_ini_entries(own_settings, module_number);
	if (!pecl_loaded) {
		zend_register_ini_entries(pecl_settings, module_number);
	}
}
