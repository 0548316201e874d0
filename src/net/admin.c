#include "src/net/admin.h"

#include "src/net/direct.h"

#define IDENTITY_SECONDS 3600

static mcp_status fail_unanswered(const mcp_route *route, const char *command, const mcp_wire *wire)
{
	return mcp_fail(
		route->error, MCP_REFUSED, "%s: no answer to \"%s\": %s", route->server->label, command, wire->fault.cause);
}

static mcp_status ask_once(const mcp_route *route, const char *command, zval *lines)
{
	mcp_server *server = route->server;
	mcp_status status = MCP_OK;

	ZEND_ASSERT(server);
	mcp_wire *wire = mcp_transport_direct.open(&server->peer);

	wire->timeout = wire->connect_timeout = route->timeout;
	if (server->logged_in && mcp_login_run(&server->login, wire) != MCP_OK) {
		status = mcp_fail(route->error, MCP_DOWN, "%s: cannot log in", server->label);
	} else if (mcp_direct_ask(wire, command, lines) != MCP_OK) {
		status = fail_unanswered(route, command, wire);
	}
	mcp_transport_direct.close(wire, false);
	return status;
}

/* A server has one crawler, which lists keys for one client at a time. */
static bool says_busy(const zval *lines)
{
	const zval *first = zend_hash_index_find(Z_ARRVAL_P(lines), 0);

	return first && strncmp(Z_STRVAL_P(first), ZEND_STRL("BUSY")) == 0;
}

/* The probe brings the back-off and the log line, finds the address, and shows whether the server asks for a login. */
static mcp_status ask_apart(const mcp_route *route, const char *command, zval *lines)
{
	mcp_status status = mcp_server_probe(route);
	double deadline = mcp_steady() + route->timeout;

	if (status != MCP_OK) {
		return status;
	}
	for (unsigned round = 0;; round++) {
		status = ask_once(route, command, lines);
		if (status == MCP_OK || !says_busy(lines) || mcp_steady() >= deadline) {
			return status;
		}
		zend_hash_clean(Z_ARRVAL_P(lines));
		mcp_error_clear(route->error);
		mcp_back_off(round, deadline);
	}
}

/* A failure closes the connection. Only silence counts against the server, which may just not know the question. */
static mcp_status ask_on_kept_wire(const mcp_route *route, const char *command, zval *lines)
{
	mcp_status status = mcp_server_ensure(route);
	mcp_wire *wire = status == MCP_OK ? mcp_server_begin(route, false) : NULL;

	if (!wire) {
		return status == MCP_OK ? MCP_DOWN : status;
	}
	mcp_route judged = *route;

	status = mcp_direct_ask(wire, command, lines);
	judged.is_guess = status != MCP_OK && !wire->fault.timed_out;
	status = judged.is_guess ? fail_unanswered(route, command, wire) : status;
	mcp_server_finish(&judged, status, true);
	return status;
}

mcp_status mcp_admin_ask(const mcp_route *route, const char *command, zval *lines)
{
	bool may_share = route->server && mcp_route_is_direct(route) && !strstr(command, "metadump");

	if (may_share && mcp_is_plain_memcached(route->server)) {
		return ask_on_kept_wire(route, command, lines);
	}
	mcp_status status = ask_apart(route, command, lines);

	if (status == MCP_OK && may_share) {
		mcp_route quiet = mcp_route_beside(route, NULL);

		mcp_admin_identify(&quiet);
	}
	return status;
}

static void ask_version(
	zval *version, const mcp_route *route, mcp_status (*ask)(const mcp_route *, const char *, zval *))
{
	zval lines;

	array_init(&lines);
	ZVAL_FALSE(version);
	if (ask(route, "version", &lines) == MCP_OK && zend_hash_num_elements(Z_ARRVAL(lines))) {
		mcp_text line = mcp_text_of(Z_STR_P(zend_hash_index_find(Z_ARRVAL(lines), 0)));

		mcp_text_take(&line, ' ');
		line = mcp_text_take(&line, ' ');
		ZVAL_STRINGL(version, line.data, line.length);
	}
	zval_ptr_dtor(&lines);
}

void mcp_admin_version(zval *version, const mcp_route *route)
{
	ask_version(version, route, mcp_admin_ask);
}

/* twemproxy passes version on to a server, but hangs up on stats. memcached says when it runs as a proxy itself. */
static bool has_own_settings(const mcp_route *route)
{
	mcp_route quiet = *route;
	zval lines;
	zval *line;

	quiet.error = NULL;
	array_init(&lines);
	bool has = ask_once(&quiet, "stats settings", &lines) == MCP_OK;
	ZEND_HASH_FOREACH_VAL(Z_ARRVAL(lines), line) {
		has &= !zend_string_equals_literal(Z_STR_P(line), "STAT proxy_enabled yes");
	}
	ZEND_HASH_FOREACH_END();
	zval_ptr_dtor(&lines);
	return has;
}

/* Most proxies give their own name as the version, or refuse the question. */
mcp_status mcp_admin_identify(const mcp_route *route)
{
	uint64_t now = (uint64_t) time(NULL);
	zval version = {0};

	if (!route->server || mcp_distance(mcp_word_get(&route->server->row->identity) >> 1, now) < IDENTITY_SECONDS) {
		return MCP_OK;
	}
	ask_version(&version, route, ask_apart);
	if (Z_TYPE(version) != IS_STRING && route->server->health.down) {
		return MCP_DOWN;
	}
	mcp_word_set(&route->server->row->identity,
		now << 1
			| (Z_TYPE(version) == IS_STRING && isdigit((unsigned char) *Z_STRVAL(version)) && has_own_settings(route)));
	zval_ptr_dtor(&version);
	return MCP_OK;
}
