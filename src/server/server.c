#include "src/server/server.h"
#include "src/base/platform.h"

#include "zend_smart_str.h"

#define IDLE_SECONDS 2
#define UNPIPELINED_SECONDS 600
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
	return server->health.down && mcp_health_is_down(&server->health, mcp_steady());
}

bool mcp_server_pipelines(const mcp_server *server)
{
	return server->pipeline_from == 0 || mcp_steady() >= server->pipeline_from;
}

void mcp_server_stop_pipelining(mcp_server *server)
{
	server->pipeline_from = mcp_steady() + UNPIPELINED_SECONDS;
}

static zend_always_inline mcp_wire *take_wire(mcp_server *server, double timeout)
{
	if (server->busy || server->generation != mcp_fork_generation) {
		disconnect(server);
	}
	if (!server->wire) {
		server->wire = mcp_wire_open(server->target, server->port);
		server->generation = mcp_fork_generation;
		server->opened_at = mcp_steady();
	}
	server->busy = true;
	mcp_wire_set_timeout(server->wire, timeout);
	return server->wire;
}

/* Every failure closes the wire, so only the first answer on one is news, and only that one costs a look at the clock.
 */
static void note_answer(mcp_server *server)
{
	server->last_used = time(NULL);
	if (UNEXPECTED(server->opened_at != 0)) {
		mcp_health_answered(&server->health, mcp_steady() - server->opened_at);
		server->opened_at = 0;
	}
}

/* Keeps the wire's fault, and closes it. */
static mcp_failure note_failure(mcp_server *server, double timeout)
{
	double now = mcp_steady();

	server->fault = *mcp_wire_fault(server->wire);
	disconnect(server);
	return (mcp_failure){
		.at = now,
		.took = server->opened_at != 0 ? now - server->opened_at : 0,
		.timeout = timeout,
		.timed_out = server->fault.timed_out,
		.hung_up = server->fault.hung_up,
	};
}

/* The short timeout is for a get of our own, never for the caller's command: a write that is cut short may still be
 * applied, and a large value needs longer. */
static void probe_briefly(mcp_server *server, double timeout)
{
	mcp_wire *wire = take_wire(server, mcp_health_probe_timeout(&server->health, timeout, mcp_steady()));
	mcp_status status = mcp_wire_probe(wire, server->health.probe_key);

	server->busy = false;
	if (status == MCP_OK) {
		note_answer(server);
	} else {
		mcp_failure failure = note_failure(server, timeout);
		mcp_health_probe_failed(&server->health, &failure);
	}
}

/* Whether a call may go to a server that is being avoided. */
static zend_never_inline bool admit(const mcp_route *route)
{
	mcp_server *server = route->server;
	mcp_health_advice advice;

	while ((advice = mcp_health_advise(&server->health, route->timeout, mcp_steady())) == MCP_HEALTH_PROBE) {
		probe_briefly(server, route->timeout);
	}
	if (advice == MCP_HEALTH_SKIP) {
		mcp_fail(route->error, MCP_DOWN, "%s: %s (not tried again yet)", server->label, server->fault.cause);
	}
	return advice == MCP_HEALTH_CALL;
}

mcp_wire *mcp_server_begin(const mcp_route *route)
{
	mcp_server *server = route->server;

	if (!server || (UNEXPECTED(mcp_health_is_avoided(&server->health, route->timeout)) && !admit(route))) {
		return NULL;
	}
	return take_wire(server, route->timeout);
}

static zend_never_inline bool finish_failed(const mcp_route *route, mcp_status status, bool repeatable)
{
	mcp_server *server = route->server;
	mcp_failure failure = note_failure(server, route->timeout);

	if (repeatable && failure.hung_up && server->opened_at == 0) {
		return true;
	}
	if (status == MCP_DOWN && mcp_health_call_failed(&server->health, &failure)) {
		mcp_log("%s is unavailable: %s", server->label, server->fault.cause);
	}
	mcp_fail(route->error, status, "%s: %s", server->label, server->fault.cause);
	return false;
}

bool mcp_server_finish(const mcp_route *route, mcp_status status, bool repeatable)
{
	route->server->busy = false;
	if (mcp_failed(status)) {
		return finish_failed(route, status, repeatable);
	}
	note_answer(route->server);
	return false;
}

mcp_status mcp_server_probe(const mcp_route *route)
{
	mcp_status status;
	mcp_wire *wire;

	do {
		wire = mcp_server_begin(route);
		status = wire ? mcp_wire_probe(wire, route->server->health.probe_key) : MCP_DOWN;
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
