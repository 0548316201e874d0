#include "src/php/default_pool.h"
#include "src/net/placement.h"

#define DEFAULT_HOST "127.0.0.1"

zend_string *mcp_add_listed_servers(mcp_pool *pool, mcp_text list)
{
	zend_string *problem = mcp_address_check_list(list);
	zend_long default_port = mcp_pecl_default_port();
	mcp_address address;
	mcp_text text;

	while (!problem && mcp_address_next(&list, &text)) {
		if (mcp_address_parse(&address, text, default_port)) {
			return zend_strpprintf(0, "memcache.default_port is not a port: " ZEND_LONG_FMT, default_port);
		}
		mcp_pool_add(pool, &address);
	}
	return problem || !mcp_pool_is_bare(pool) ? problem : zend_strpprintf(0, "mcproxy.servers names no server");
}

/* Returns NULL, or an error message. */
static zend_string *add_from_constants(mcp_pool *pool)
{
	zval *host = zend_get_constant_str(ZEND_STRL("MEMCACHE_HOST"));
	zval *port = zend_get_constant_str(ZEND_STRL("MEMCACHE_PORT"));
	mcp_address address;

	if ((host && Z_TYPE_P(host) != IS_STRING) || (port && Z_TYPE_P(port) > IS_STRING)) {
		return zend_strpprintf(0, "MEMCACHE_HOST must be a string, and MEMCACHE_PORT a number");
	}
	mcp_text name = host ? mcp_text_of(Z_STR_P(host)) : (mcp_text){ZEND_STRL(DEFAULT_HOST)};
	const char *problem = mcp_address_make(&address, name, port ? zval_get_long(port) : mcp_pecl_default_port(), 1);
	if (problem) {
		zend_string *shown = mcp_address_show(name, (mcp_text){"", 0});
		zend_string *message = zend_strpprintf(0, "Bad MEMCACHE_HOST \"%s\" or MEMCACHE_PORT " ZEND_LONG_FMT ": %s",
			ZSTR_VAL(shown), address.port, problem);
		zend_string_release(shown);
		return message;
	}
	mcp_pool_add(pool, &address);
	return NULL;
}

void mcp_add_configured_servers(mcp_pool *pool)
{
	const char *setting = MCP_INI_STRING("mcproxy.servers");
	mcp_text list = mcp_text_trim(setting, strlen(setting));
	zend_string *problem = list.length ? mcp_add_listed_servers(pool, list) : add_from_constants(pool);

	if (problem) {
		mcp_pool_remove_all(pool);
		pool->why_empty = problem;
		mcp_log("%s", ZSTR_VAL(problem));
	}
}

mcp_pool *mcp_default_pool(void)
{
	if (EXPECTED(MCP_G(default_pool_current))) {
		return MCP_G(default_pool);
	}
	/* Refilled in place, since a call further up the stack may be using it. */
	if (!MCP_G(default_pool)) {
		mcp_pool *pool = emalloc(sizeof(*pool));
		mcp_pool_init(pool, &mcp_class_proxy);
		pool->follows_settings = true;
		MCP_G(default_pool) = pool;
	}
	mcp_pool_remove_all(MCP_G(default_pool));
	mcp_add_configured_servers(MCP_G(default_pool));
	MCP_G(default_pool_current) = true;
	return MCP_G(default_pool);
}

void mcp_default_pool_outdate(void)
{
	MCP_G(default_pool_current) = false;
}

void mcp_default_pool_free(void)
{
	if (MCP_G(default_pool)) {
		mcp_pool_destroy(MCP_G(default_pool));
		efree(MCP_G(default_pool));
		MCP_G(default_pool) = NULL;
	}
	mcp_default_pool_outdate();
}
