/* The worker's table of servers. One address is several servers if it is reached in several ways. */

#include "src/net/discovery.h"
#include "src/net/news.h"

#include "ext/hash/php_hash.h"
#include "ext/hash/php_hash_sha.h"
#include "zend_smart_str.h"

#define MAX_KEPT_SERVERS 256

/* A worker that meets a new server closes the connections that have been idle for this long. */
#define LONGEST_IDLE_SECONDS 60

static void free_server(zval *entry)
{
	mcp_server *server = Z_PTR_P(entry);

	mcp_server_close_idle(server, 0);
	mcp_cluster_free(server->cluster);
	pefree(server->target, true);
	pefree(server->label, true);
	mcp_login_free(&server->login);
	pefree(server->tls.ca, true);
	pefree(server->tls.cert, true);
	pefree(server->tls.key, true);
	pefree(server, true);
}

void mcp_servers_init(HashTable *servers)
{
	zend_hash_init(servers, 0, NULL, free_server, true);
}

void mcp_servers_end_request(void)
{
	mcp_server *server;

	ZEND_HASH_FOREACH_PTR(&MCP_G(servers), server) {
		server->probed_at = server->refused_until = 0;
	}
	ZEND_HASH_FOREACH_END();
}

void mcp_servers_trim(void)
{
	mcp_server *server;

	if (zend_hash_num_elements(&MCP_G(servers)) > MAX_KEPT_SERVERS) {
		zend_hash_clean(&MCP_G(servers));
		return;
	}
	ZEND_HASH_FOREACH_PTR(&MCP_G(servers), server) {
		for (const mcp_connection *next = server->connections; next < server->connections + MCP_CONNECTION_KINDS;
			 next++) {
			if (next->wire) {
				next->wire->transport->trim(next->wire);
			}
		}
		if (server->cluster) {
			mcp_cluster_go_on(server);
		}
	}
	ZEND_HASH_FOREACH_END();
}

/* A label has no NUL, and lengths tell where the other parts end. */
static void append_part(smart_str *identity, mcp_text part)
{
	smart_str_appendc(identity, '\0');
	smart_str_append_unsigned(identity, part.length);
	smart_str_appendc(identity, ' ');
	smart_str_appendl(identity, part.data, part.length);
}

/* Two sites may give the same relative path for different files. The rest is left to the system, which knows where ".."
 * leads after a link, and where a link that is replaced leads now. */
static char *full_path(const zend_string *setting)
{
	mcp_text text = mcp_text_of(setting);
	char *path = estrndup(text.data, text.length);
	char directory[MAXPATHLEN];
	char *full;

	if (!*path || IS_ABSOLUTE_PATH(path, text.length) || !VCWD_GETCWD(directory, sizeof(directory))) {
		return path;
	}
	spprintf(&full, 0, "%s/%s", directory, path);
	efree(path);
	return full;
}

static void append_path(smart_str *identity, const zend_string *setting)
{
	char *path = full_path(setting);

	append_part(identity, (mcp_text){path, strlen(path)});
	efree(path);
}

/* Adds how a server is reached to its identity. A way that fails, such as a wrong password, must not make the server
 * seem down to those who reach it in another way. */
static void append_way(
	smart_str *identity, const mcp_address *address, const mcp_login *login, const mcp_settings *settings)
{
	if (mcp_login_is_given(login)) {
		append_part(identity, login->username);
		smart_str_appendl(identity, login->password.data, login->password.length);
		if (login->method != MCP_LOGIN_TEXT) {
			append_part(identity, (mcp_text){mcp_login_names[login->method], 1});
		}
	}
	if (address->has_tls) {
		append_path(identity, settings->tls_ca);
		append_path(identity, settings->tls_cert);
		append_path(identity, settings->tls_key);
		smart_str_append_long(identity, settings->tls_verify);
	}
	if (address->ip.length || address->discovers) {
		append_part(identity, address->discovers ? (mcp_text){ZEND_STRL("discover")} : address->ip);
	}
}

static uint64_t hash_of(mcp_text identity)
{
	PHP_SHA256_CTX context;
	unsigned char digest[32];
	uint64_t hash;

	PHP_SHA256Init(&context);
	PHP_SHA256Update(&context, (const unsigned char *) identity.data, identity.length);
	PHP_SHA256Final(digest, &context);
	memcpy(&hash, digest, sizeof(hash));
	return hash;
}

static char *keep_path(const zend_string *setting)
{
	char *path = full_path(setting);
	char *kept = pestrdup(path, true);

	efree(path);
	return kept;
}

static void set_login(mcp_server *server, const mcp_login *login)
{
	server->login = mcp_login_keep(login);
	server->login_problem = mcp_login_problem(login, server->peer.tls);
	server->peer.sasl = login->method == MCP_LOGIN_SASL && !server->login_problem ? &server->login : NULL;
}

static mcp_server *make_server(
	const char *label, const mcp_address *address, const mcp_login *login, const mcp_settings *settings)
{
	mcp_server *server = pecalloc(1, sizeof(*server), true);

	server->target = pestrndup(address->target.data, address->target.length, true);
	server->port = address->target_port;
	server->label = pestrdup(label, true);
	server->has_fixed_ip = address->ip.length != 0;
	mcp_text_copy(server->ip.text, sizeof(server->ip.text), address->ip);
	server->peer = (mcp_peer){server->port ? server->ip.text : server->target, server->port, server->label,
		.sent = &server->counts[MCP_SERVER_BYTES_SENT], .received = &server->counts[MCP_SERVER_BYTES_RECEIVED]};
	if (address->has_tls) {
		server->tls = (mcp_tls_options){server->target, keep_path(settings->tls_ca), keep_path(settings->tls_cert),
			keep_path(settings->tls_key), settings->tls_verify};
		server->peer.tls = &server->tls;
	}
	if (mcp_login_is_given(login)) {
		set_login(server, login);
	}
	server->connection = server->connections;
	return server;
}

static mcp_server *find(const mcp_address *address, const mcp_login *login, const mcp_settings *settings, uint64_t user)
{
	smart_str identity = {0};

	mcp_address_append_label(&identity, address);
	append_way(&identity, address, login, settings);
	smart_str_0(&identity);

	mcp_server *server = zend_hash_find_ptr(&MCP_G(servers), identity.s);
	if (!server) {
		mcp_servers_close_idle(LONGEST_IDLE_SECONDS);
		server = make_server(ZSTR_VAL(identity.s), address, login, settings);
		server->hash = hash_of((mcp_text){ZSTR_VAL(identity.s), ZSTR_LEN(identity.s)});
		zend_hash_str_add_new_ptr(&MCP_G(servers), ZSTR_VAL(identity.s), ZSTR_LEN(identity.s), server);
	}
	smart_str_free(&identity);
	mcp_news_subscribe(server, user);
	/* A new object tries to connect even if another object was just refused, as on the replaced extensions. */
	server->refused_until = 0;
	return server;
}

mcp_server *mcp_server_find(
	const mcp_address *address, const mcp_login *login, const mcp_settings *settings, uint64_t user)
{
	if (!address->credentials.length) {
		return find(address, login, settings, user);
	}
	mcp_login own = {.method = login->method};
	char *decoded = mcp_login_decode(&own, address->credentials);
	mcp_server *server = find(address, &own, settings, user);
	efree(decoded);
	return server;
}
