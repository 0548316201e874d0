/* A save path as pecl/memcache takes it: PHP reads each entry as a URL. An entry that has a scheme of our own, or that
 * pecl/memcache refuses, is read as an address of mcproxy.servers. */

#include "src/base/stamp.h"
#include "src/net/prefix.h"
#include "src/php/session/handler.h"
#include "src/php/session/path.h"

#include "SAPI.h"
#include "ext/standard/url.h"
#include "php_variables.h"

#define SEPARATORS ", \t\n\v\f\r"
#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define MAX_PORT 65535
/* At about this weight, pecl/memcache's continuum exceeds the default memory_limit. */
#define MAX_WEIGHT 50000

typedef struct {
	mcp_pool *pool;
	bool takes_default_port;
	size_t number;                 /* of the current entry, from 1 */
	size_t reachable, unreachable; /* how many entries are so for pecl/memcache */
	bool may_be_secret;            /* an at sign follows, so the current entry may be a piece of a password */
	smart_str ignored;
} parser;

typedef struct {
	int weight;
	double timeout; /* 0: the pool's */
	bool has_bad_timeout;
} parameters;

static void ignore(parser *state, const char *what)
{
	smart_str_append_printf(&state->ignored, "; %s of entry %zu", what, state->number);
}

/* Notes an ignored parameter for the log. Its value could be a password, and so could a name that is more than a
 * word. */
static void ignore_parameter(parser *state, const zend_string *name)
{
	bool is_word = name && !state->may_be_secret && strspn(ZSTR_VAL(name), LOWER_CASE "_;") == ZSTR_LEN(name);
	zend_string *what = is_word ? zend_strpprintf(0, "the parameter \"%s\"", ZSTR_VAL(name)) : NULL;

	ignore(state, what ? ZSTR_VAL(what) : "a parameter");
	zend_tmp_string_release(what);
}

/* Connections are always kept, and retried by their health, so the peer's other parameters mean nothing here. */
static parameters parse_query(parser *state, mcp_text query)
{
	parameters found = {.weight = 1};
	zend_string *name;
	zval values, *value;

	array_init(&values);
	sapi_module.treat_data(PARSE_STRING, estrndup(query.data, query.length), &values);
	ZEND_HASH_FOREACH_STR_KEY_VAL(Z_ARRVAL(values), name, value)
	{
		if (name && zend_string_equals_literal(name, "weight")) {
			found.weight = (int) zval_get_long(value);
		} else if (name && zend_string_equals_literal(name, "timeout")) {
			found.has_bad_timeout = zval_get_double(value) <= 0;
			found.timeout = found.has_bad_timeout ? 0 : MIN(zval_get_double(value), MCP_MAX_LEASE);
		} else if (!name || !zend_string_equals_literal(name, "persistent") || !zend_is_true(value)) {
			ignore_parameter(state, name);
		}
	}
	ZEND_HASH_FOREACH_END();
	zval_ptr_dtor(&values);
	return found;
}

static const char *add(parser *state, mcp_address *address, parameters given, bool is_offline)
{
	if (given.weight < 1 || given.weight > MAX_WEIGHT) {
		return "the weight must be from 1 to " ZEND_TOSTR(MAX_WEIGHT);
	}
	if (given.has_bad_timeout) {
		return "the timeout must be more than 0 seconds";
	}
	address->weight = given.weight;
	mcp_member *member = mcp_pool_add(state->pool, address);

	member->timeout = given.timeout;
	member->offline = is_offline;
	return NULL;
}

/* pecl/memcache checks neither the weight nor the timeout of a socket. */
static const char *add_socket(parser *state, const php_url *url, parameters given)
{
	zend_string *name = zend_strpprintf(0, "unix://%s", ZSTR_VAL(url->path));
	bool has_port = strcmp(ZSTR_VAL(name) + ZSTR_LEN(name) - strlen(":0"), ":0") == 0;
	mcp_text host = {ZSTR_VAL(name), ZSTR_LEN(name) - (has_port ? strlen(":0") : 0)};
	mcp_address address;
	const char *problem = mcp_address_make(&address, host, 0, 1);

	if (url->host) {
		ignore(state, "the host");
	}
	if (given.has_bad_timeout) {
		ignore(state, "the timeout");
		given.has_bad_timeout = false;
	}
	if (!problem && given.weight == 0) {
		ignore(state, "the server, whose weight is 0,");
	} else if (!problem) {
		problem = add(state, &address, given, false);
		state->reachable++;
	}
	zend_string_release(name);
	return problem;
}

/* pecl/memcache hashes the URL's host and port, but connects as PHP's streams do: to the digits after the first colon.
 * A server that it cannot reach keeps its place on the continuum, and its sessions go to the others. */
static const char *add_host(parser *state, const php_url *url, parameters given)
{
	const char *host = ZSTR_VAL(url->host);
	const char *bracket = host[0] == '[' ? strchr(host, ']') : NULL;
	const char *colon = strchr(bracket ? bracket : host, ':');
	zend_long port = colon ? ZEND_STRTOL(colon + 1, NULL, 10) & MAX_PORT : url->port;
	mcp_text name = {host, colon ? (size_t) (colon - host) : strlen(host)};
	mcp_address address;
	const char *problem = mcp_address_make(&address, name, port, 1);

	if (problem) {
		ignore(state, "the server, which lacks a valid host or port,");
		address = (mcp_address){.target = {ZEND_STRL("(no server)")}};
	} else if (colon) {
		ignore(state, "what follows the port");
	}
	if (url->path && !zend_string_equals_literal(url->path, "/")) {
		ignore(state, "the path");
	}
	if (url->scheme && !zend_string_equals_literal_ci(url->scheme, "tcp")) {
		ignore(state, "the scheme");
	}
	state->reachable += !problem;
	state->unreachable += problem != NULL;
	address.host = (mcp_text){host, strlen(host)};
	address.port = url->port;
	return add(state, &address, given, problem != NULL);
}

static bool is_socket(const php_url *url)
{
	return url->scheme && url->path && zend_string_equals_literal(url->scheme, "file");
}

static const char *add_url(parser *state, const php_url *url)
{
	parameters given = parse_query(state, mcp_text_of(url->query ? url->query : ZSTR_EMPTY_ALLOC()));

	if (url->user || url->pass) {
		ignore(state, "the login");
	}
	if (url->fragment) {
		ignore(state, "the fragment");
	}
	return is_socket(url) ? add_socket(state, url, given) : add_host(state, url, given);
}

/* A server is placed by its name without the scheme. */
static const char *add_address(parser *state, mcp_text text)
{
	mcp_text server = mcp_text_take(&text, '?');
	mcp_address address;

	mcp_text_skip(&server, "tcp://");
	const char *problem = mcp_address_parse(&address, server, mcp_pecl_default_port());
	if (problem) {
		return problem;
	}
	parameters given = parse_query(state, text);

	given.weight = given.weight == 1 ? (int) address.weight : given.weight;
	return add(state, &address, given, false);
}

static bool has_own_scheme(mcp_text text)
{
	return mcp_text_skip(&text, "tls://") || mcp_text_skip(&text, "memcached://") || mcp_text_skip(&text, "discover://")
		|| mcp_text_skip(&text, "discover+tls://");
}

/* PHP takes a URL without a host only under "file:". */
static php_url *parse_url(mcp_text text)
{
	char *entry = estrndup(text.data, text.length);

	if (strncmp(entry, ZEND_STRL("unix:")) == 0) {
		memcpy(entry, ZEND_STRL("file:"));
	}
	php_url *url = php_url_parse_ex(entry, text.length);

	efree(entry);
	return url;
}

static const char *add_entry(parser *state, mcp_text text)
{
	php_url *url = has_own_scheme(text) ? NULL : parse_url(text);
	bool is_peers = url && (is_socket(url) || (url->host && !state->takes_default_port));
	const char *problem = is_peers ? add_url(state, url) : add_address(state, text);

	if (url) {
		php_url_free(url);
	}
	return problem;
}

static zend_string *add_entries(parser *state, mcp_text path)
{
	while (path.length) {
		mcp_text text = {path.data, MIN(strcspn(path.data, SEPARATORS), path.length)};
		size_t taken = MIN(text.length + 1, path.length);

		state->number += text.length != 0;
		state->may_be_secret = memchr(path.data, '@', path.length) != NULL;
		const char *problem = text.length ? add_entry(state, text) : NULL;

		path = (mcp_text){path.data + taken, path.length - taken};
		if (problem) {
			/* Parameters are not shown, and would make the port before them look like a password. */
			return mcp_address_blame(state->may_be_secret ? text : mcp_text_take(&text, '?'), path, problem);
		}
	}
	return NULL;
}

zend_string *mcp_open_memcache_path(mcp_handler *handler, mcp_text path)
{
	mcp_text own_path = mcp_text_of(mcp_setting_named("memcache.session_save_path"));
	mcp_pool *pool = &handler->fleet.pool;
	parser state = {.pool = pool};

	path = own_path.length ? own_path : path;
	zend_string *problem = add_entries(&state, path);

	/* Where pecl/memcache would reach no server at all, a missing port is memcache.default_port. */
	if (!problem && state.unreachable && !state.reachable) {
		smart_str_free(&state.ignored);
		mcp_pool_remove_all(pool);
		state = (parser){pool, .takes_default_port = true};
		problem = add_entries(&state, path);
	}
	if (problem || mcp_pool_is_bare(pool)) {
		smart_str_free(&state.ignored);
		return problem ? problem : zend_strpprintf(0, "it names no server");
	}
	mcp_log_ignored(&state.ignored);
	mcp_pool_follow(pool);
	return NULL;
}
