/* The layer of the host store. It stands in for a server that is out, makes up for the writes that one has missed, and
 * keeps the host's copies in step with every command, whichever class makes it. */
#include "src/net/admin.h"
#include "src/store/catch_up.h"
#include "src/store/copies.h"
#include "src/store/fence.h"
#include "src/store/outage.h"
#include "src/store/recent.h"

/* Whether the host store may have anything to say about the server's keys. */
static zend_always_inline bool concerns_host(const mcp_server *server)
{
	return server && (mcp_copies_exist() || mcp_is_behind(server) || mcp_word_get(&server->row->outage_items_end));
}

static zend_always_inline bool any_concerns_host(mcp_command *const *commands, size_t count, bool are_run)
{
	const mcp_server *checked = NULL;

	for (size_t i = 0; i < count; i++) {
		const mcp_route *route = &commands[i]->key->route;
		if (route->on_host || mcp_may_be_fenced(route) || (are_run && commands[i]->result == MCP_DOWN)
			|| (route->server != checked && concerns_host(checked = route->server))) {
			return true;
		}
	}
	return false;
}

static zend_never_inline void run_beside_host(const mcp_layer *below, mcp_command *const *commands, size_t count)
{
	mcp_command **remote = safe_emalloc(count, sizeof(mcp_command *), 0);
	size_t listed = 0;
	bool has_fence = false;

	for (size_t i = 0; i < count; i++) {
		mcp_command *command = commands[i];
		if (command->key->route.on_host) {
			mcp_outage_run(command);
			continue;
		}
		if (!mcp_command_reads(command) && mcp_copies_exist()) {
			mcp_copy_outdate(zend_string_hash_val(command->key->name));
		}
		has_fence |= mcp_may_be_fenced(&command->key->route);
		remote[listed++] = command;
	}
	if ((listed = mcp_catch_up(below, remote, listed))) {
		(has_fence ? mcp_fence_run : mcp_layer_run)(below, remote, listed);
	}
	if (listed == 1 && count > 1 && mcp_command_reads(remote[0])) {
		mcp_item_own(&remote[0]->item);
	}
	efree(remote);
}

/* A raw item is removed only for a write that was to replace it whatever it held: a count that has missed a step is
 * better than none. And a lock may be the next holder's by then. */
static bool needs_repair(const mcp_command *missed)
{
	const mcp_key *key = missed->key;

	if (!key->format->make_up || !mcp_format_is_raw(key->format)) {
		return key->format->make_up != NULL;
	}
	return (mcp_command_overwrites(missed) || missed->verb == MCP_REPLACE) && !(mcp_recent_uses(key) & MCP_USE_TAKEN);
}

/* A write to a stand-in is one that the key's own server has missed. Two proxies may lead to the same item, which then
 * is kept only if its digest is known. */
static void tell_home(const mcp_command *write)
{
	mcp_key key = *write->key;
	bool has_changed = write->result == MCP_OK && write->verb != MCP_ADD && write->verb != MCP_TOUCH
		&& mcp_is_plain_memcached(key.route.server);

	key.route.server = key.route.home;
	if (mcp_command_overwrites(write) ? needs_repair(write) : has_changed) {
		mcp_note_missed_write(&key, write);
	}
}

/* For a command that was meant for a server. */
static zend_never_inline void tell_host(const mcp_command *command)
{
	const mcp_key *key = command->key;
	bool answered = command->result != MCP_DOWN;
	bool missed = !answered && (mcp_command_overwrites(command) || command->replaces);

	if (!key->route.server || key->route.on_host || command->result == MCP_UNSENT) {
		return;
	}
	if (mcp_copies_exist() && !mcp_command_reads(command)) {
		mcp_copy_note_write(command);
	} else if (mcp_copies_exist() && answered && !command->feeds_copy) {
		mcp_copy_supersede(key, &command->item);
	}
	if (key->route.home && !mcp_command_reads(command)) {
		tell_home(command);
	}
	if (missed && needs_repair(command)) {
		mcp_note_missed_write(key, command);
	} else if (mcp_command_overwrites(command) && !mcp_failed(command->result) && mcp_is_behind(key->route.server)) {
		mcp_forget_missed_write(key);
	}
	if (answered || (missed && !command->falls_back)) {
		mcp_outage_forget(key);
	}
}

static zend_always_inline void run(const mcp_layer *below, mcp_command *const *commands, size_t count)
{
	if (UNEXPECTED(any_concerns_host(commands, count, false))) {
		run_beside_host(below, commands, count);
	} else {
		mcp_layer_run(below, commands, count);
	}
	for (size_t i = 0; i < count; i++) {
		const mcp_key *key = commands[i]->key;

		if (key->format->replays_sets && key->route.server && !key->route.on_host) {
			mcp_recent_note(commands[i], count);
		}
	}
	/* Asked again, since another worker may have begun to keep copies meanwhile. */
	if (UNEXPECTED(any_concerns_host(commands, count, true))) {
		for (size_t i = 0; i < count; i++) {
			tell_host(commands[i]);
		}
	}
	if (UNEXPECTED(commands[0]->verb == MCP_FLUSH) && mcp_host()) {
		mcp_word_add(&mcp_host()->head->flushes, 1);
	}
}

static zend_never_inline void run_list(const mcp_layer *below, mcp_command *const *commands, size_t count)
{
	run(below, commands, count);
}

/* A lone command gets a copy of the code that has no loops. */
void mcp_layer_host(const mcp_layer *below, mcp_command *const *commands, size_t count)
{
	if (count == 1) {
		run(below, commands, 1);
	} else {
		run_list(below, commands, count);
	}
}
