#include "src/store/store.h"

#include "src/store/prefetch.h"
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

static zend_never_inline void run_beside_host(mcp_command *const *commands, size_t count)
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
	if ((listed = mcp_catch_up(remote, listed))) {
		(has_fence ? mcp_fence_run : mcp_prefetch_run)(remote, listed);
	}
	if (listed == 1 && count > 1 && mcp_command_reads(remote[0])) {
		mcp_item_own(&remote[0]->item);
	}
	efree(remote);
}

/* A raw item is removed only for a write that was to replace it whatever it held: a count that has missed an increment
 * is better than none. A key that this request took by add is a lock, which may be the next holder's by then. */
static bool needs_repair(const mcp_command *missed)
{
	const mcp_key *key = missed->key;

	if (!key->format->repair || !mcp_format_is_raw(key->format)) {
		return key->format->repair != NULL;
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

/* Brings the host store up to date after a command that was meant for a server. */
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

void mcp_store_run(mcp_command *const *commands, size_t count)
{
	if (UNEXPECTED(any_concerns_host(commands, count, false))) {
		run_beside_host(commands, count);
	} else if (UNEXPECTED(mcp_prefetch_is_on(commands[0]))) {
		mcp_prefetch_run(commands, count);
	} else {
		mcp_network_run(commands, count);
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

static mcp_status run_now(mcp_command *command)
{
	mcp_store_run(&command, 1);
	return command->result;
}

mcp_status mcp_store_get(const mcp_key *key, mcp_item *item)
{
	mcp_command command = {key, .verb = MCP_GET};

	run_now(&command);
	*item = command.item;
	return command.result;
}

mcp_status mcp_store_put(const mcp_key *key, mcp_verb verb, const mcp_item *item, uint32_t ttl)
{
	return run_now(&(mcp_command){key, *item, .verb = verb, .ttl = ttl});
}

mcp_status mcp_store_put_long(const mcp_key *key, mcp_verb verb, zend_long number, uint32_t ttl)
{
	mcp_item item = mcp_item_of(zend_long_to_str(number), MCP_FLAG_LONG);
	mcp_status status = mcp_store_put(key, verb, &item, ttl);

	mcp_item_release(&item);
	return status;
}

mcp_status mcp_store_delete(const mcp_key *key)
{
	return run_now(&(mcp_command){key, .verb = MCP_DELETE});
}

mcp_status mcp_store_count(const mcp_key *key, zend_long delta, zend_long *count)
{
	mcp_command command = {key, .verb = MCP_INCREMENT, .number = delta};

	if (run_now(&command) == MCP_OK) {
		*count = (zend_long) command.number;
	}
	return command.result;
}

mcp_status mcp_store_flush(const mcp_route *route, uint32_t delay)
{
	mcp_key all = {ZSTR_EMPTY_ALLOC(), *route, .format = &mcp_format_pecl};

	return run_now(&(mcp_command){&all, .verb = MCP_FLUSH, .ttl = delay});
}
