#include "src/php/settings.h"
#include "src/base/serializer.h"
#include "src/compat/userland/originals.h"
#include "src/net/placement.h"
#include "src/php/default_pool.h"
#include "src/php/options.h"
#include "src/php/provides.h"
#include "src/host/host.h"

#include "SAPI.h"
#include "zend_highlight.h"
#include "zend_smart_str.h"

#define PREFIX "mcproxy."

/* Where a setting is kept in mcp_settings, and how it is read. Its INI entry points here with mh_arg1. */
typedef struct {
	size_t offset;
	mcp_parser *parse;
	bool is_option; /* a McProxy\Cache may have a value of its own */
} field;

static void *field_in(mcp_settings *settings, const field *field)
{
	return (char *) settings + field->offset;
}

zend_result mcp_refuse_setting(const zend_ini_entry *entry, const zend_string *value, const char *expected)
{
	zend_error(E_WARNING, "%s must be %s, \"%s\" given", ZSTR_VAL(entry->name), expected, ZSTR_VAL(value));
	return FAILURE;
}

static ZEND_INI_MH(on_field)
{
	const field *field = mh_arg1;
	const char *expected = field->parse(field_in(&MCP_G(settings), field), new_value);

	return expected ? mcp_refuse_setting(entry, new_value, expected) : SUCCESS;
}

/* For the settings that say how servers are reached. */
static ZEND_INI_MH(on_connection_field)
{
	mcp_default_pool_outdate();
	return on_field(entry, new_value, mh_arg1, mh_arg2, mh_arg3, stage);
}

/* The host store's memory is mapped once, so a script cannot change its size. */
static ZEND_INI_MH(on_local_size)
{
	if (on_field(entry, new_value, mh_arg1, mh_arg2, mh_arg3, stage) != SUCCESS) {
		return FAILURE;
	}
	if (stage == ZEND_INI_STAGE_STARTUP) {
		MCP_G(settings).host_size = MCP_G(settings).local_size;
	} else if (stage != ZEND_INI_STAGE_DEACTIVATE) {
		mcp_host_provide(MCP_G(settings).local_size);
	}
	return SUCCESS;
}

static const char *parse_replace_mode(void *field, const zend_string *value)
{
	static const char *const modes[] = {"auto", "always", "never", "check", NULL};
	int mode = mcp_text_find(mcp_text_of(value), modes);

	if (mcp_is_on(value) || mcp_is_off(value)) {
		mode = mcp_is_on(value) ? MCP_REPLACE_AUTO : MCP_REPLACE_NEVER;
	}
	if (mode < 0) {
		return "auto, always, never or check";
	}
	*(mcp_replace_mode *) field = mode;
	return NULL;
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

/* PHP would ignore a setting that is gone, and say nothing. */
static ZEND_INI_MH(on_get_waits)
{
	if (mcp_is_off(new_value)) {
		return SUCCESS;
	}
	zend_error(E_WARNING, "mcproxy.get_waits is gone: remove it, and leave mcproxy.guard_misses on to have get() wait");
	return FAILURE;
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

/* The worker borrows a string from the INI entry, and an object owns a copy. Neither refuses anything: an error handler
 * would find the password in the trace of the warning. */
static const char *parse_text(void *field, const zend_string *value)
{
	*(const zend_string **) field = value;
	return NULL;
}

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

ZEND_INI_MH(mcp_on_choice)
{
	return mcp_text_find(mcp_text_of(new_value), mh_arg1) < 0 ? mcp_refuse_setting(entry, new_value, mh_arg2) : SUCCESS;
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
	zend_long bytes;

	return mcp_read_quantity(mcp_text_of(new_value), &bytes) && bytes >= 0
		? SUCCESS
		: mcp_refuse_setting(entry, new_value, "a whole number, which may end in K, M or G");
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
#define FIELD(name, default_value, parser, handler, displayer, is_option) \
	PHP_INI_ENTRY1_EX(PREFIX #name, default_value, PHP_INI_ALL, handler, \
		(&(field){offsetof(mcp_settings, name), parser, is_option}), displayer)
#define OPTION(name, default_value, parser, handler) FIELD(name, default_value, parser, handler, NULL, true)
#define INI_ONLY(name, default_value, parser) FIELD(name, default_value, parser, on_field, NULL, false)

static const zend_ini_entry_def own_settings[] = {
	PHP_INI_ENTRY_EX(PREFIX "servers", "", PHP_INI_ALL, on_servers, display_servers)
	OPTION(timeout, "", mcp_parse_timeout, on_field)
	OPTION(username, "", parse_text, on_connection_field)
	FIELD(password, "", parse_text, on_connection_field, mcp_display_password, true)
	OPTION(login, "text", mcp_parse_login, on_connection_field)
	OPTION(tls_ca, "", parse_text, on_connection_field)
	OPTION(tls_cert, "", parse_text, on_connection_field)
	OPTION(tls_key, "", parse_text, on_connection_field)
	OPTION(tls_verify, "1", mcp_parse_switch, on_connection_field)
	OPTION(discovery_interval, "60", mcp_parse_positive_seconds, on_field)
	OPTION(transport, "auto", mcp_parse_transport, on_field)
	OPTION(lease, "5", mcp_parse_positive_seconds, on_field)
	OPTION(wait, "", mcp_parse_wait, on_field)
	OPTION(hedge, "0.5", mcp_parse_seconds, on_field)
	PHP_INI_ENTRY(PREFIX "get_waits", "0", PHP_INI_ALL, on_get_waits)
	OPTION(guard_misses, MCP_DEFAULT_GUARDING, mcp_parse_guarding, on_field)
	PHP_INI_ENTRY(PREFIX "legacy_classes", "all", PHP_INI_SYSTEM, on_legacy_classes)
	PHP_INI_ENTRY(PREFIX "provides", "", PHP_INI_SYSTEM, on_provides)
	INI_ONLY(replace_userland, "auto", parse_replace_mode)
	OPTION(allowed_classes, "all", parse_text, on_allowed_classes)
	OPTION(max_value_size, "64M", mcp_parse_positive_size, on_field)
	INI_ONLY(slow_log, "0", mcp_parse_seconds)
	INI_ONLY(decoded_size, "8M", mcp_parse_store_size)
	INI_ONLY(protect_decoded, "0", mcp_parse_switch)
	OPTION(local_ttl, "0", mcp_parse_seconds, on_field)
	OPTION(local_size, "16M", mcp_parse_store_size, on_local_size)
	PHP_INI_ENTRY(PREFIX "local_file", "", PHP_INI_SYSTEM, mcp_on_anything)
	OPTION(outage_ttl, "5", mcp_parse_seconds, on_field)
	OPTION(prefetch, "0", mcp_parse_seconds, on_field)
	OPTION(outage_gets, "0", mcp_parse_switch, on_field)
	OPTION(skip_broken_objects, "0", mcp_parse_switch, on_field)
	{0}
};

static const zend_ini_entry_def pecl_settings[] = {
	PHP_INI_ENTRY("memcache.default_port", "11211", PHP_INI_ALL, on_whole_number)
	MCP_INI_CHOICE("memcache.hash_strategy", "consistent", mcp_strategy_names, "consistent or standard")
	MCP_INI_CHOICE("memcache.hash_function", "crc32", mcp_hash_names, "crc32 or fnv")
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

/* "timeout, lease, ...", written once at startup. There is room for every entry to have a long name. */
static char option_names[sizeof(own_settings) / sizeof(*own_settings) * 32];

/* The first option at or after an entry of own_settings, or NULL. */
static const zend_ini_entry_def *option_from(const zend_ini_entry_def *entry)
{
	while (entry->name && !(entry->mh_arg1 && ((const field *) entry->mh_arg1)->is_option)) {
		entry++;
	}
	return entry->name ? entry : NULL;
}

static void list_options(void)
{
	option_names[0] = '\0';
	for (const zend_ini_entry_def *entry = own_settings; (entry = option_from(entry)); entry++) {
		if (option_names[0]) {
			strlcat(option_names, option_from(entry + 1) ? ", " : " and ", sizeof(option_names));
		}
		strlcat(option_names, entry->name + strlen(PREFIX), sizeof(option_names));
	}
}

void mcp_settings_register(int module_number, bool pecl_loaded)
{
	list_options();
	zend_register_ini_entries(own_settings, module_number);
	if (!pecl_loaded) {
		zend_register_ini_entries(pecl_settings, module_number);
	}
}

/* Does nothing to a field that holds no string. A string from php.ini is shared between threads, so it is copied, and
 * its reference count is left alone. */
static void own_text(mcp_settings *settings, const field *field)
{
	zend_string **text = field_in(settings, field);

	if (field->parse == parse_text && *text) {
		*text = zend_string_init(ZSTR_VAL(*text), ZSTR_LEN(*text), false);
	}
}

static void release_text(mcp_settings *settings, const field *field)
{
	zend_string **text = field_in(settings, field);

	if (field->parse == parse_text && *text) {
		zend_string_release(*text);
	}
}

void mcp_settings_copy(mcp_settings *settings)
{
	*settings = MCP_G(settings);
	for (const zend_ini_entry_def *entry = own_settings; (entry = option_from(entry)); entry++) {
		own_text(settings, entry->mh_arg1);
	}
}

void mcp_settings_release(mcp_settings *settings)
{
	for (const zend_ini_entry_def *entry = own_settings; (entry = option_from(entry)); entry++) {
		release_text(settings, entry->mh_arg1);
	}
}

static const char *set_option(mcp_settings *settings, const field *option, const zval *given, const zend_string *value)
{
	/* An empty wait is the default one, and false is none. */
	if (Z_TYPE_P(given) == IS_FALSE && option->parse == mcp_parse_wait) {
		value = ZSTR_CHAR('0');
	}
	release_text(settings, option);
	const char *expected = option->parse(field_in(settings, option), value);
	own_text(settings, option);
	return expected;
}

bool mcp_settings_set(
	mcp_settings *settings, mcp_text name, const zval *given, const zend_string *value, const char **expected)
{
	for (const zend_ini_entry_def *entry = own_settings; (entry = option_from(entry)); entry++) {
		if (mcp_text_find(name, (const char *const[]){entry->name + strlen(PREFIX), NULL}) == 0) {
			*expected = Z_TYPE_P(given) == IS_NULL ? NULL : set_option(settings, entry->mh_arg1, given, value);
			return true;
		}
	}
	*expected = option_names;
	return false;
}
