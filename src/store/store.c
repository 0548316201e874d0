#include "src/store/store.h"
#include "src/store/catch_up.h"
#include "src/store/copies.h"
#include "src/store/outage.h"
#include "src/store/pipeline.h"
#include "src/store/prefetch.h"
#include "src/store/single.h"
#include "src/store/task.h"

/* The work that a key of a batch makes for PHP and the server, on a machine that is busy. */
#define SECONDS_PER_KEY 0.0005

/* Whether the host store may have anything to say about the key. */
static zend_always_inline bool concerns_host(const mcp_key *key)
{
	const mcp_server *server = key->route.server;

	return server
		&& (key->route.on_host || mcp_copies_exist() || mcp_is_behind(server)
			|| mcp_word_get(&server->row->outage_items_end));
}

/* Keeps the host store in step with a command that was meant for a server. */
static zend_never_inline void tell_host(const mcp_command *command)
{
	const mcp_key *key = command->key;
	bool answered = command->result != MCP_DOWN;
	bool overwrites = command->verb == MCP_SET || command->verb == MCP_DELETE;
	bool missed = !answered && (overwrites || command->replaces);

	if (!key->route.server || key->route.on_host || command->postponed) {
		return;
	}
	if (mcp_copies_exist() && !mcp_command_reads(command)) {
		mcp_copy_note_write(command);
	} else if (mcp_copies_exist() && answered && !command->feeds_copy) {
		mcp_copy_supersede(key, &command->item);
	}
	if (missed && key->route.is_cache) {
		mcp_note_missed_write(key);
	} else if (overwrites && !mcp_failed(command->result) && mcp_is_behind(key->route.server)) {
		mcp_forget_missed_write(key);
	}
	if (answered || (missed && !command->falls_back)) {
		mcp_outage_forget(key);
	}
}

static zend_never_inline void run_list(mcp_command *const *commands, size_t count)
{
	mcp_command **remote = safe_emalloc(count, sizeof(mcp_command *), 0);
	bool any_behind = false;
	size_t listed = 0;

	for (size_t i = 0; i < count; i++) {
		mcp_command *command = commands[i];
		const mcp_route *route = &command->key->route;

		if (route->on_host) {
			mcp_outage_run(command);
			continue;
		}
		if (!mcp_command_reads(command) && mcp_copies_exist()) {
			mcp_copy_outdate(zend_string_hash_val(command->key->name));
		}
		any_behind |= route->server && mcp_is_behind(route->server);
		remote[listed++] = command;
	}
	if (any_behind) {
		listed = mcp_catch_up(remote, listed);
	}
	if (listed && mcp_prefetch_concerns(remote[0]->key)) {
		listed = mcp_prefetch_run(remote, listed);
	}
	if (count == 1 && listed == 1) {
		mcp_single_run(remote[0]);
	} else if (listed) {
		mcp_pipeline_run(remote, listed);
	}
	if (listed) {
		mcp_prefetch_note_exchange(remote, listed);
	}
	efree(remote);
}

void mcp_store_run_below(mcp_command *const *commands, size_t count)
{
	if (EXPECTED(count == 1 && !concerns_host(commands[0]->key) && !mcp_prefetch_concerns(commands[0]->key))) {
		mcp_single_run(commands[0]);
	} else {
		run_list(commands, count);
	}
	for (size_t i = 0; i < count; i++) {
		if (UNEXPECTED(commands[i]->result == MCP_DOWN || concerns_host(commands[i]->key))) {
			tell_host(commands[i]);
		}
	}
}

void mcp_store_run(mcp_command *const *commands, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (UNEXPECTED(commands[i]->layer)) {
			commands[i]->layer->run(commands[i]->layer, commands, count);
			return;
		}
	}
	mcp_store_run_below(commands, count);
}

/* Large values are written one at a time, and so is everything to some servers. */
double mcp_store_pace(const mcp_key *key)
{
	return SECONDS_PER_KEY + (key->route.server ? key->route.server->health.latency : 0);
}

mcp_status mcp_store_flush(const mcp_route *route, uint32_t delay)
{
	mcp_status status = mcp_single_flush(route, delay);

	mcp_prefetch_drop();
	if (mcp_host()) {
		mcp_word_add(&mcp_host()->head->flushes, 1);
	}
	return status;
}

uint32_t mcp_store_ttl(zend_long expiry)
{
	return expiry < 0 ? MCP_TTL_EXPIRED : (uint32_t) MIN(expiry, INT32_MAX);
}

static mcp_status run_now(mcp_command *command)
{
	mcp_store_run(&command, 1);
	return command->result;
}

static mcp_command read_command(const mcp_key *key, mcp_read_mode mode)
{
	return (mcp_command){
		key, .verb = mode == MCP_READ_WITH_CAS ? MCP_GETS : MCP_GET, .may_be_ahead = mode == MCP_READ_AHEAD};
}

mcp_status mcp_store_get(const mcp_key *key, mcp_read_mode mode, mcp_item *item)
{
	mcp_command command = read_command(key, mode);

	run_now(&command);
	*item = command.item;
	return command.result;
}

typedef struct {
	mcp_task task;
	mcp_command command;
	mcp_item *item;
} plain_read;

static void hand_over(void *task, double now)
{
	plain_read *read = task;

	*read->item = read->command.item;
	mcp_item_own(read->item);
}

void mcp_store_get_many(const mcp_key *const *keys, size_t count, mcp_read_mode mode, mcp_item *items)
{
	plain_read *reads = safe_emalloc(count, sizeof(*reads), 0);

	for (size_t i = 0; i < count; i++) {
		reads[i] = (plain_read){.command = read_command(keys[i], mode), .item = &items[i]};
		mcp_task_await(&reads[i].task, &reads[i].command, 1, hand_over);
	}
	mcp_tasks_run(reads, count, sizeof(*reads));
	efree(reads);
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

mcp_status mcp_store_count(const mcp_key *key, zend_long step, zend_long *count)
{
	mcp_command command = {key, .verb = MCP_STEP, .number = step};

	if (run_now(&command) == MCP_OK) {
		*count = command.number;
	}
	return command.result;
}
