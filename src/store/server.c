#include "src/store/server.h"
#include "src/base/platform.h"

#include "zend_smart_str.h"

/* How long a server is left alone after a failure that cost the caller time. A quick one, such as a refused
 * connection, is simply tried again, so that no write is dropped once the server is back. */
#define BACK_OFF 1.5
#define SLOW_FAILURE 0.1

#define IDLE_SECONDS 2
#define MAX_KEPT_SERVERS 256

static void disconnect(mcp_server *server)
{
	if (!server->wire) {
		return;
	}
	if (server->generation == mcp_fork_generation) {
		mcp_wire_close(server->wire);
	} else {
		mcp_wire_abandon(server->wire);
	}
	server->wire = NULL;
}

static void free_server(zval *entry)
{
	mcp_server *server = Z_PTR_P(entry);

	disconnect(server);
	pefree(server->target, true);
	pefree(server->label, true);
	pefree(server, true);
}

void mcp_servers_init(HashTable *servers)
{
	zend_hash_init(servers, 0, NULL, free_server, true);
}

bool mcp_servers_end_request(void)
{
	mcp_server *server;

	if (zend_hash_num_elements(&MCP_G(servers)) > MAX_KEPT_SERVERS) {
		zend_hash_clean(&MCP_G(servers));
		return true;
	}
	ZEND_HASH_FOREACH_PTR(&MCP_G(servers), server) {
		if (server->wire) {
			mcp_wire_trim(server->wire);
		}
	}
	ZEND_HASH_FOREACH_END();
	return false;
}

/* Every request comes through here for each of its servers, so this does without printf(). */
static void append_label(smart_str *label, const mcp_address *address)
{
	bool is_ipv6 = address->target_port && memchr(address->target.data, ':', address->target.length);

	smart_str_appends(label, address->target_port ? "" : "unix://");
	smart_str_appends(label, is_ipv6 ? "[" : "");
	smart_str_appendl(label, address->target.data, address->target.length);
	if (address->target_port) {
		smart_str_appends(label, is_ipv6 ? "]:" : ":");
		smart_str_append_long(label, address->target_port);
	}
	smart_str_0(label);
}

mcp_server *mcp_server_find(const mcp_address *address)
{
	smart_str label = {0};
	append_label(&label, address);

	mcp_server *server = zend_hash_find_ptr(&MCP_G(servers), label.s);
	if (!server) {
		server = pecalloc(1, sizeof(*server), true);
		server->target = pestrndup(address->target.data, address->target.length, true);
		server->port = address->target_port;
		server->label = pestrdup(ZSTR_VAL(label.s), true);
		zend_hash_str_add_new_ptr(&MCP_G(servers), ZSTR_VAL(label.s), ZSTR_LEN(label.s), server);
	}
	smart_str_free(&label);
	return server;
}

bool mcp_server_is_down(const mcp_server *server)
{
	return server->down && mcp_steady() < server->retry_at;
}

mcp_wire *mcp_server_begin(const mcp_route *route)
{
	mcp_server *server = route->server;

	if (!server) {
		return NULL;
	}
	/* That another site or pool ran out of a shorter timeout says nothing to this one. */
	if (route->timeout <= server->failed_timeout && mcp_server_is_down(server)) {
		mcp_fail(route->error, MCP_DOWN, "%s: %s (not tried again yet)", server->label, server->fault.cause);
		return NULL;
	}
	if (server->busy || server->generation != mcp_fork_generation) {
		disconnect(server);
	}
	if (!server->wire) {
		server->wire = mcp_wire_open(server->target, server->port);
		server->generation = mcp_fork_generation;
		server->opened_at = mcp_steady();
	}
	server->busy = true;
	mcp_wire_set_timeout(server->wire, route->timeout);
	return server->wire;
}

static void mark_down(mcp_server *server, double timeout)
{
	double now = mcp_steady();
	bool slow =
		server->fault.timed_out || (server->opened_at != 0 && now - server->opened_at >= MIN(SLOW_FAILURE, timeout));

	/* A proxy that has lost one of its servers mixes errors with answers, and that is all one outage. */
	bool goes_on = server->down || (!server->fault.hung_up && !server->fault.timed_out && now < server->retry_at);

	server->failed_timeout = slow ? timeout : 0;
	server->retry_at = now + BACK_OFF;
	server->down = true;
	if (!goes_on) {
		server->outages++;
		mcp_log("%s is unavailable: %s", server->label, server->fault.cause);
	}
}

bool mcp_server_finish(const mcp_route *route, mcp_status status, bool repeatable)
{
	mcp_server *server = route->server;

	server->busy = false;
	if (!mcp_failed(status)) {
		server->down = false;
		server->opened_at = 0;
		server->last_used = time(NULL);
		return false;
	}

	server->fault = *mcp_wire_fault(server->wire);
	disconnect(server);
	if (repeatable && server->fault.hung_up && server->opened_at == 0) {
		return true;
	}
	if (status == MCP_DOWN) {
		mark_down(server, route->timeout);
	}
	mcp_fail(route->error, status, "%s: %s", server->label, server->fault.cause);
	return false;
}

mcp_status mcp_server_probe(const mcp_route *route)
{
	mcp_status status;
	mcp_wire *wire;

	do {
		wire = mcp_server_begin(route);
		status = wire ? mcp_wire_probe(wire) : MCP_DOWN;
	} while (wire && mcp_server_finish(route, status, true));
	return status;
}

mcp_status mcp_server_revive(const mcp_route *route)
{
	const mcp_server *server = route->server;

	return server && server->wire && time(NULL) - server->last_used >= IDLE_SECONDS ? mcp_server_probe(route) : MCP_OK;
}

mcp_status mcp_server_ensure(const mcp_route *route)
{
	return route->server && route->server->wire ? mcp_server_revive(route) : mcp_server_probe(route);
}
