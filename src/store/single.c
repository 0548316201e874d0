#include "src/store/single.h"

typedef mcp_status (*request)(mcp_wire *wire, void *subject);

/* A request that is not repeatable may have been applied although no reply came, and would then give another answer,
 * or be done twice. */
static zend_always_inline mcp_status exchange(const mcp_route *route, bool repeatable, request send, void *subject)
{
	mcp_status status = repeatable ? MCP_OK : mcp_server_revive(route);
	mcp_wire *wire;

	if (status != MCP_OK) {
		return status;
	}
	do {
		wire = mcp_server_begin(route);
		status = wire ? send(wire, subject) : MCP_DOWN;
	} while (wire && mcp_server_finish(route, status, repeatable));
	return status;
}

static mcp_status send_read(mcp_wire *wire, void *subject)
{
	mcp_command *command = subject;

	return mcp_wire_get(wire, command->key->name, command->verb == MCP_GETS, &command->item);
}

static mcp_status send_write(mcp_wire *wire, void *subject)
{
	const mcp_command *command = subject;
	mcp_status status = mcp_wire_write(wire, command->verb, command->key->name, &command->item, command->ttl);

	return status == MCP_MISS && command->verb == MCP_CAS ? MCP_CONFLICT : status;
}

static mcp_status send_step(mcp_wire *wire, void *subject)
{
	mcp_command *command = subject;
	uint64_t count = 0;
	mcp_status status = mcp_wire_count(wire, command->key->name, command->number, &count);

	/* A count that is out of range comes out negative. */
	command->number = count <= ZEND_LONG_MAX ? (zend_long) count : -1;
	return status;
}

static mcp_status step(mcp_command *command)
{
	const mcp_key *key = command->key;
	mcp_command undo = {key, .number = command->number > 0 ? -command->number : 0};
	mcp_status status = exchange(&key->route, false, send_step, command);

	if (status != MCP_OK || command->number >= 0) {
		return status;
	}
	if (undo.number) {
		exchange(&key->route, false, send_step, &undo);
	}
	return mcp_fail(key->route.error, MCP_REFUSED, "The count of \"%s\" would pass PHP_INT_MAX", ZSTR_VAL(key->name));
}

void mcp_single_run(mcp_command *command)
{
	const mcp_route *route = &command->key->route;
	mcp_verb verb = command->verb;

	if (mcp_command_reads(command)) {
		command->result = command->item.status = exchange(route, true, send_read, command);
	} else if (verb == MCP_STEP) {
		command->result = step(command);
	} else {
		command->result =
			exchange(route, verb == MCP_SET || verb == MCP_REPLACE || verb == MCP_DELETE, send_write, command);
	}
}

static mcp_status send_flush(mcp_wire *wire, void *delay)
{
	mcp_status status = mcp_wire_flush(wire, *(uint32_t *) delay);

	return status == MCP_DOWN && mcp_wire_fault(wire)->hung_up ? MCP_REFUSED : status;
}

/* twemproxy refuses by hanging up, so that counts as an outage only if a probe fails too. */
mcp_status mcp_single_flush(const mcp_route *route, uint32_t delay)
{
	mcp_status status = exchange(route, true, send_flush, &delay);

	if (status != MCP_REFUSED || !route->server->fault.hung_up) {
		return status;
	}
	status = mcp_server_probe(route);
	if (status != MCP_OK) {
		return status;
	}
	return mcp_fail(route->error, MCP_REFUSED, "%s: the server refuses flush_all by hanging up, as twemproxy does",
		route->server->label);
}
