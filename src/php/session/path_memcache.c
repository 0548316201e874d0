/* A save path as pecl/memcache takes it. */

#include "src/net/prefix.h"
#include "src/php/options.h"
#include "src/php/session/handler.h"

#define SEPARATORS ", \t\r\n"

/* The others that pecl/memcache knows mean nothing here: connections are always kept, and retried by their health. */
static const char *parse_parameter(mcp_text pair, mcp_address *address, double *timeout)
{
	static const char *const names[] = {"weight", "timeout", "persistent", "retry_interval", "udp_port", NULL};
	int known = mcp_text_find(mcp_text_take(&pair, '='), names);
	zend_string *value = zend_string_init(pair.data, pair.length, false);
	const char *problem = NULL;

	if (known == 0) {
		problem = mcp_address_make(address, address->given, address->port, ZEND_STRTOL(ZSTR_VAL(value), NULL, 10));
	} else if (known == 1 && mcp_parse_positive_seconds(timeout, value)) {
		problem = "the timeout must be more than 0 seconds";
	} else if (known < 0) {
		problem = "the parameters are weight, timeout, persistent, retry_interval and udp_port";
	}
	zend_string_release(value);
	return problem;
}

/* A server is placed by its name without the scheme. */
static const char *add_server(mcp_pool *pool, mcp_text text)
{
	mcp_text server = mcp_text_take(&text, '?');
	mcp_address address;
	double timeout = 0;

	mcp_text_skip(&server, "tcp://");
	const char *problem = mcp_address_parse(&address, server, mcp_pecl_default_port());
	while (!problem && text.length) {
		mcp_text pair = mcp_text_take(&text, '&');

		problem = pair.length ? parse_parameter(pair, &address, &timeout) : NULL;
	}
	if (!problem) {
		mcp_pool_add(pool, &address)->timeout = timeout;
	}
	return problem;
}

zend_string *mcp_open_memcache_path(mcp_handler *handler, mcp_text path)
{
	mcp_text own_path = mcp_text_of(mcp_setting_named("memcache.session_save_path"));
	mcp_pool *pool = &handler->fleet.pool;

	for (path = own_path.length ? own_path : path; path.length;) {
		mcp_text text = {path.data, MIN(strcspn(path.data, SEPARATORS), path.length)};
		size_t taken = MIN(text.length + 1, path.length);
		const char *problem = text.length ? add_server(pool, text) : NULL;

		path = (mcp_text){path.data + taken, path.length - taken};
		if (problem) {
			return mcp_address_blame(text, path, problem);
		}
	}
	mcp_pool_follow(pool);
	return mcp_pool_is_bare(pool) ? zend_strpprintf(0, "it names no server") : NULL;
}
