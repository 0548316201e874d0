#include "src/pool/pecl_settings.h"
#include "src/base/text.h"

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
