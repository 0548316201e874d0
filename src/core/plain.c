#include "src/core/plain.h"

#include "src/store/failover.h"

/* Whether a command would count double if it were sent again. A command that got no answer may have been applied, and
 * two servers of a pool can be proxies for the same item. A second add or cas is only refused. */
static bool accumulates(mcp_verb verb)
{
	return verb == MCP_INCREMENT || verb == MCP_APPEND || verb == MCP_PREPEND;
}

static void on_result(void *task, double now)
{
	mcp_change *change = task;
	mcp_status result = change->command.result;

	change->count = (zend_long) change->command.number;
	/* A refused value keeps that status, whatever came of deleting the old one. */
	mcp_change_end(change, mcp_failed(change->status) ? change->status : result);
}

/* A command that cannot be sent twice must find out beforehand that its server is dead. A connection in use is
 * trusted. */
static bool reach_server(mcp_change *change)
{
	while (mcp_server_ensure(&change->key.route) == MCP_DOWN) {
		if (change->attempts++ >= MCP_MOST_MOVES || !mcp_failover_move(&change->key)) {
			return false;
		}
	}
	return true;
}

static void send_with_failover(mcp_change *change)
{
	mcp_failover_route(&change->key);
	change->command.fails_over = !accumulates(change->command.verb);
	if (accumulates(change->command.verb) && !reach_server(change)) {
		mcp_change_end(change, MCP_DOWN);
		return;
	}
	mcp_change_await(change, on_result);

	/* The command is sent now, while its server is known to work. */
	if (change->in_batch && accumulates(change->command.verb)) {
		mcp_tasks_run(change, 1, sizeof(*change));
	}
}

void mcp_plain_send(mcp_change *change)
{
	change->command.replaces = change->command.verb != MCP_ADD && change->command.verb != MCP_TOUCH;
	if (mcp_failover_possible(change->key.pool)) {
		send_with_failover(change);
		return;
	}
	mcp_change_await(change, on_result);
}

/* What a set was to replace is out of date, even if the new value is too large. */
void mcp_plain_write(mcp_change *change, mcp_status status, mcp_verb verb, zend_long expiry)
{
	if (status == MCP_OK) {
		mcp_command_write(&change->command, &change->key, verb, mcp_item_move(&change->item), mcp_store_ttl(expiry));
		mcp_change_allow_host(change, verb);
		change->command.falls_back = change->falls_back;
		mcp_plain_send(change);
	} else if (status == MCP_TOO_LARGE && verb == MCP_SET) {
		change->status = status;
		mcp_command_delete(&change->command, &change->key);
		mcp_plain_send(change);
	} else {
		mcp_change_end(change, status);
	}
}
