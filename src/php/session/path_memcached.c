/* A save path as php-memcached takes it. */

#include "src/php/memcached/settings.h"
#include "src/php/session/handler.h"

#define DEFAULT_PORT 11211

/* "host[:port[:weight]]", where a space may stand before the weight. The host must be freed. */
static const char *parse_server(mcp_listed *server, mcp_text text)
{
	char *entry = estrndup(text.data, text.length);
	char *space = strrchr(entry, ' ');
	mcp_address address;

	if (space && isdigit((unsigned char) space[-1]) && isdigit((unsigned char) space[1])) {
		*space = ':';
	}
	const char *problem = mcp_address_parse(&address, (mcp_text){entry, text.length}, DEFAULT_PORT);
	if (!problem) {
		mcp_text host = address.target_port ? address.given : address.target;

		*server =
			(mcp_listed){estrndup(host.data, host.length), (in_port_t) address.target_port, (uint32_t) address.weight};
	}
	efree(entry);
	return problem;
}

static zend_string *add_servers(mcp_distribution *distribution, mcp_text path)
{
	mcp_listed *servers = safe_emalloc(path.length / 2 + 1, sizeof(*servers), 0);
	zend_string *message = NULL;
	size_t count = 0;
	mcp_text text;

	while (!message && mcp_text_next(&path, &text)) {
		const char *problem = parse_server(&servers[count], text);

		message = problem ? mcp_address_blame(text, path, problem) : NULL;
		count += !problem;
	}
	mcp_distribution_add_list(distribution, servers, count);
	while (count) {
		efree((char *) servers[--count].host);
	}
	efree(servers);
	return message || mcp_distribution_count(distribution) ? message : ZSTR_EMPTY_ALLOC();
}

zend_string *mcp_open_memcached_path(mcp_handler *handler, mcp_text path)
{
	mcp_distribution *distribution = &handler->distribution;
	bool is_weighted = mcp_text_find(mcp_memcached_setting("sess_consistent_hash_type"), mcp_ring_names) == 1;

	if (zend_memnstr(path.data, ZEND_STRL("PERSISTENT="), path.data + path.length)) {
		return zend_strpprintf(0, "PERSISTENT is replaced by memcached.sess_persistent = On");
	}
	mcp_distribution_init(distribution, (mcp_text){"", 0});
	zend_string *problem = add_servers(distribution, path);
	if (problem) {
		return problem;
	}
	if ((mcp_distribution_count(distribution) > 1 || strstr(path.data, "://"))
		&& mcp_memcached_switch("sess_consistent_hash")
		&& mcp_distribution_set(
			   distribution, is_weighted ? MEMCACHED_BEHAVIOR_KETAMA_WEIGHTED : MEMCACHED_BEHAVIOR_KETAMA, true)
			!= MEMCACHED_SUCCESS) {
		return zend_strpprintf(0, "it has more servers than memcached.sess_consistent_hash allows");
	}
	mcp_distribution_set_prefix(distribution, mcp_memcached_setting("sess_prefix").data);
	mcp_distribution_set(
		distribution, MEMCACHED_BEHAVIOR_CONNECT_TIMEOUT, mcp_memcached_number("sess_connect_timeout"));
	mcp_login login = {
		mcp_memcached_setting("sess_sasl_username"), mcp_memcached_setting("sess_sasl_password"), MCP_LOGIN_SASL};
	mcp_fleet_follow(&handler->fleet, distribution, &login);
	handler->fleet.pool.login = NULL;
	return NULL;
}
