/* A save path as php-memcached takes it: libmemcached reads each entry, unless it is an address of our own kinds. */

#include "src/php/memcached/settings.h"
#include "src/php/session/handler.h"
#include "src/php/session/path.h"

/* With a longer host the library crashes, and with a much longer entry it overruns a buffer on its stack. */
#define LONGEST_ENTRY 1024

#define NO_CONTINUUM MEMCACHED_BEHAVIOR_MAX

/* A path that has been parsed, in persistent memory. Settings other than the method are applied at each use. */
struct mcp_save_path {
	char *text;
	memcached_behavior_t method;
	mcp_distribution distribution;
};

/* The library would take a scheme or a user for the host. */
static bool has_scheme_or_login(const char *entry)
{
	return entry[0] != '/'
		&& (strncmp(entry + strcspn(entry, ":"), ZEND_STRL("://")) == 0 || entry[strcspn(entry, "@?")] == '@');
}

/* False unless the library finds a server that could be reached. If so, the host must be freed. */
static bool parse_as_peer(mcp_listed *server, const char *entry)
{
	if (strlen(entry) > LONGEST_ENTRY || has_scheme_or_login(entry)) {
		return false;
	}
	/* Within a list, the library takes an empty entry or an empty host for localhost. */
	memcached_server_list_st list = memcached_servers_parse(*entry ? entry : ":");
	if (!list) {
		return false;
	}
	const char *host = *list->hostname ? list->hostname : "localhost";
	mcp_address address;
	bool is_valid = !mcp_address_make(&address, mcp_text_trim(host, strlen(host)), list->port, 1);

	if (is_valid) {
		*server = (mcp_listed){estrdup(host), list->port, list->weight};
	}
	memcached_server_list_free(list);
	return is_valid;
}

/* The host must be freed. As in the library, a space may stand before the weight. */
static const char *parse_as_ours(mcp_listed *server, mcp_text text)
{
	char *entry = estrndup(text.data, text.length);
	char *space = strrchr(entry, ' ');
	mcp_address address;

	if (space && isdigit((unsigned char) space[-1]) && isdigit((unsigned char) space[1])) {
		*space = ':';
	}
	const char *problem = mcp_address_parse(&address, (mcp_text){entry, text.length}, MEMCACHED_DEFAULT_PORT);
	if (!problem) {
		mcp_text host = address.target_port ? address.given : address.target;

		*server =
			(mcp_listed){estrndup(host.data, host.length), (in_port_t) address.target_port, (uint32_t) address.weight};
	}
	efree(entry);
	return problem;
}

/* Whether no more follows the host than the server's port and weight. */
static bool is_read_whole(const char *entry, mcp_listed server)
{
	size_t skipped = *entry && *entry != ':' ? strlen(server.host) : 0;
	mcp_text rest = mcp_text_trim(entry + skipped, strlen(entry + skipped));
	char port[sizeof(":65535")], weight[MAX_LENGTH_OF_LONG];

	snprintf(port, sizeof(port), ":%u", server.port);
	snprintf(weight, sizeof(weight), "%u", server.weight);
	if (mcp_text_skip(&rest, port) && (mcp_text_skip(&rest, ":") || mcp_text_skip(&rest, " "))) {
		mcp_text_skip(&rest, weight);
	}
	return !rest.length;
}

/* What is ignored could be a password, so the log names what is left, and not even that before an at sign. */
static void note_ignored(smart_str *ignored, size_t number, mcp_listed server, bool may_be_secret)
{
	smart_str_append_printf(ignored, "; all of entry %zu but ", number);
	if (may_be_secret) {
		smart_str_appends(ignored, "its host, port and weight");
	} else {
		smart_str_append_printf(ignored, "%s:%u with weight %u", server.host, server.port, server.weight);
	}
}

static zend_string *add_servers(mcp_distribution *distribution, mcp_text path)
{
	mcp_listed *servers = safe_emalloc(path.length + 1, sizeof(*servers), 0);
	zend_string *message = NULL;
	smart_str ignored = {0};
	size_t count = 0;

	while (!message && path.length) {
		mcp_text text = mcp_text_take(&path, ',');
		mcp_text trimmed = mcp_text_trim(text.data, text.length);
		char *entry = estrndup(text.data, text.length);

		if (parse_as_peer(&servers[count], entry)) {
			if (!is_read_whole(entry, servers[count])) {
				note_ignored(&ignored, count + 1, servers[count], strchr(text.data, '@') != NULL);
			}
			count++;
		} else if (trimmed.length) {
			const char *problem = parse_as_ours(&servers[count], trimmed);

			message = problem ? mcp_address_blame(trimmed, path, problem) : NULL;
			count += !problem;
		}
		efree(entry);
		/* The library passes over one space after a comma. Any more are hashed with the host. */
		if (path.length && isspace((unsigned char) path.data[0])) {
			path = (mcp_text){path.data + 1, path.length - 1};
		}
	}
	mcp_distribution_add_list(distribution, servers, count);
	while (count) {
		efree((char *) servers[--count].host);
	}
	efree(servers);
	if (message) {
		smart_str_free(&ignored);
		return message;
	}
	mcp_log_ignored(&ignored);
	return mcp_distribution_count(distribution) ? NULL : ZSTR_EMPTY_ALLOC();
}

void mcp_save_path_free(struct mcp_save_path *save_path)
{
	if (save_path) {
		mcp_distribution_destroy(&save_path->distribution);
		pefree(save_path->text, true);
		pefree(save_path, true);
	}
}

void mcp_save_path_give_back(struct mcp_save_path *save_path)
{
	if (save_path) {
		mcp_save_path_free(MCP_G(save_path));
		MCP_G(save_path) = save_path;
	}
}

/* The behaviour that the settings turn on to place sessions. */
static memcached_behavior_t chosen_method(void)
{
	if (!mcp_memcached_switch("sess_consistent_hash")) {
		return NO_CONTINUUM;
	}
	return mcp_text_find(mcp_memcached_setting("sess_consistent_hash_type"), mcp_ketama_names) == 1
		? MEMCACHED_BEHAVIOR_KETAMA_WEIGHTED
		: MEMCACHED_BEHAVIOR_KETAMA;
}

static zend_string *parse(mcp_distribution *distribution, mcp_text path, memcached_behavior_t method)
{
	if (zend_memnstr(path.data, ZEND_STRL("PERSISTENT="), path.data + path.length)) {
		return zend_strpprintf(0, "PERSISTENT is replaced by memcached.sess_persistent = On");
	}
	zend_string *problem = add_servers(distribution, path);

	if (!problem && method != NO_CONTINUUM
		&& (mcp_distribution_count(distribution) > 1 || strstr(path.data, "://")
			|| mcp_distribution_has_endpoint(distribution))
		&& mcp_distribution_set(distribution, method, true) != MEMCACHED_SUCCESS) {
		return zend_strpprintf(0, "it has more servers than memcached.sess_consistent_hash allows");
	}
	return problem;
}

/* Gives the handler the worker's save path if that is the same, and else a new one. NULL, or what is wrong with it. */
static zend_string *take_save_path(mcp_handler *handler, mcp_text path)
{
	struct mcp_save_path *taken = MCP_G(save_path);
	memcached_behavior_t method = chosen_method();

	if (taken && taken->method == method && strcmp(taken->text, path.data) == 0) {
		MCP_G(save_path) = NULL;
		handler->save_path = taken;
		return NULL;
	}
	taken = pemalloc(sizeof(*taken), true);
	*taken = (struct mcp_save_path){pestrdup(path.data, true), .method = method};
	mcp_distribution_init(&taken->distribution, (mcp_text){"", 0});
	zend_string *problem = parse(&taken->distribution, path, method);

	if (problem) {
		mcp_save_path_free(taken);
		return problem;
	}
	handler->save_path = taken;
	return NULL;
}

zend_string *mcp_open_memcached_path(mcp_handler *handler, mcp_text path)
{
	zend_string *problem = take_save_path(handler, path);

	if (problem) {
		return problem;
	}
	mcp_distribution *distribution = &handler->save_path->distribution;

	mcp_distribution_set_prefix(distribution, mcp_memcached_setting("sess_prefix").data);
	mcp_distribution_set(
		distribution, MEMCACHED_BEHAVIOR_CONNECT_TIMEOUT, mcp_memcached_number("sess_connect_timeout"));
	mcp_apply_session_tls(distribution);
	mcp_login login = {
		mcp_memcached_setting("sess_sasl_username"), mcp_memcached_setting("sess_sasl_password"), MCP_LOGIN_SASL};
	mcp_fleet_follow(&handler->fleet, distribution, &login);
	handler->fleet.pool.login = NULL;
	return NULL;
}
