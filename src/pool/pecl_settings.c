#include "src/pool/pecl_settings.h"
#include "src/base/text.h"

#include "php_globals.h"

const char *const mcp_strategy_names[] = {"consistent", "standard", NULL};
const char *const mcp_hash_names[] = {"crc32", "fnv", NULL};

static zend_string *read_setting(const char *name)
{
	const zend_ini_entry *directive = zend_hash_str_find_ptr(EG(ini_directives), name, strlen(name));

	return directive && directive->value ? directive->value : ZSTR_EMPTY_ALLOC();
}

static int read_choice(const char *name, const char *const *words)
{
	int position = mcp_text_find(mcp_text_of(read_setting(name)), words);

	return MAX(position, 0);
}

mcp_strategy mcp_pecl_strategy(void)
{
	return read_choice("memcache.hash_strategy", mcp_strategy_names);
}

mcp_hash mcp_pecl_hash(void)
{
	return read_choice("memcache.hash_function", mcp_hash_names);
}

zend_long mcp_pecl_default_port(void)
{
	return ZEND_STRTOL(ZSTR_VAL(read_setting("memcache.default_port")), NULL, 10);
}

size_t mcp_pecl_compress_threshold(void)
{
	return ZEND_STRTOUL(ZSTR_VAL(read_setting("memcache.compress_threshold")), NULL, 10);
}

zend_long mcp_pecl_failover_attempts(void)
{
	return zend_ini_parse_bool(read_setting("memcache.allow_failover"))
		? ZEND_STRTOL(ZSTR_VAL(read_setting("memcache.max_failover_attempts")), NULL, 10)
		: 0;
}

static const zval *server_name(void)
{
	zend_is_auto_global(ZSTR_KNOWN(ZEND_STR_AUTOGLOBAL_SERVER));

	const zval *server = zend_hash_find_deref(&EG(symbol_table), ZSTR_KNOWN(ZEND_STR_AUTOGLOBAL_SERVER));
	return server && Z_TYPE_P(server) == IS_ARRAY
		? zend_hash_str_find_deref(Z_ARRVAL_P(server), ZEND_STRL("SERVER_NAME"))
		: NULL;
}

static mcp_text last_two_labels(mcp_text host)
{
	const char *last = zend_memrchr(host.data, '.', host.length);
	const char *dot = last ? zend_memrchr(host.data, '.', last - host.data) : NULL;

	return dot && dot > host.data ? (mcp_text){dot + 1, host.data + host.length - dot - 1} : host;
}

static mcp_text host_prefix(void)
{
	const zval *name = zend_ini_parse_bool(read_setting("memcache.prefix_host_key")) ? server_name() : NULL;
	if (!name || Z_TYPE_P(name) != IS_STRING) {
		return (mcp_text){"", 0};
	}

	mcp_text host = {Z_STRVAL_P(name), Z_STRLEN_P(name)};
	if (zend_ini_parse_bool(read_setting("memcache.prefix_host_key_remove_www"))) {
		mcp_text_skip(&host, "www.");
	}
	return zend_ini_parse_bool(read_setting("memcache.prefix_host_key_remove_subdomain")) ? last_two_labels(host)
																						  : host;
}

zend_string *mcp_pecl_key_prefix(void)
{
	const zend_string *fixed = read_setting("memcache.prefix_static_key");
	mcp_text host = host_prefix();

	return ZSTR_LEN(fixed) || host.length
		? zend_string_concat2(ZSTR_VAL(fixed), ZSTR_LEN(fixed), host.data, host.length)
		: NULL;
}
