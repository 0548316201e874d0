#include "src/lease/plain.h"

#include "src/lease/guard.h"
#include "src/store/failover.h"
#include "src/store/outage.h"

typedef struct {
	mcp_key *keys;
	mcp_item *items;
	mcp_read_mode mode;
} reading;

/* Reads some of the keys once more. */
static void read_again(const reading *all, const mcp_key **keys, size_t count)
{
	mcp_item *found = safe_emalloc(count, sizeof(*found), 0);

	mcp_store_get_many(keys, count, all->mode, found);
	for (size_t i = 0; i < count; i++) {
		mcp_item *item = &all->items[keys[i] - all->keys];

		mcp_item_release(item);
		*item = found[i];
	}
	efree(found);
}

/* Asks other servers for the keys whose own have just proved dead. */
static zend_never_inline void read_moved(const reading *all, size_t count)
{
	const mcp_key **moved = safe_emalloc(count, sizeof(mcp_key *), 0);
	size_t moves = count;

	for (int round = 0; moves && round < MCP_MOST_MOVES; round++) {
		moves = 0;
		for (size_t i = 0; i < count; i++) {
			if (all->items[i].status == MCP_DOWN && mcp_failover_move(&all->keys[i])) {
				moved[moves++] = &all->keys[i];
			}
		}
		read_again(all, moved, moves);
	}
	efree(moved);
}

/* Whether the host stands in for the server of a key that has been read. */
static bool is_on_host(const reading *all, const mcp_key *key)
{
	return all->items[key - all->keys].status == MCP_DOWN && all->mode != MCP_READ_WITH_CAS
		&& mcp_outage_serves_gets(key);
}

/* A key that the host lacks too stays failed. */
static void read_on_host(const reading *all, const mcp_key *key)
{
	mcp_key stand_in = *key;
	mcp_item item;

	stand_in.route.on_host = true;
	if (is_on_host(all, key) && mcp_store_get(&stand_in, MCP_READ_NOW, &item) == MCP_OK) {
		all->items[key - all->keys] = item;
		mcp_count(MCP_STAT_OUTAGE_HITS);
	}
}

static zend_always_inline void read_all(const reading *all, size_t count)
{
	bool fails_over = mcp_failover_possible(all->keys->pool);

	for (size_t i = 0; fails_over && i < count; i++) {
		mcp_failover_route(&all->keys[i]);
	}
	if (count == 1) {
		mcp_store_get(all->keys, all->mode, all->items);
	} else {
		mcp_store_get_all(all->keys, count, all->mode, all->items);
	}
	if (EXPECTED(!all->keys->pool->error.message)) {
		return;
	}
	if (fails_over) {
		read_moved(all, count);
	}
	for (size_t i = 0; i < count; i++) {
		read_on_host(all, &all->keys[i]);
	}
}

static void look_for_misses(mcp_miss *misses, size_t count, void *context)
{
	const reading *all = context;
	const mcp_key **keys = safe_emalloc(count, sizeof(mcp_key *), 0);

	for (size_t i = 0; i < count; i++) {
		keys[i] = misses[i].key;
	}
	read_again(all, keys, count);
	for (size_t i = 0; i < count; i++) {
		read_on_host(all, keys[i]);
		misses[i].is_found = all->items[keys[i] - all->keys].status == MCP_OK;
	}
	efree(keys);
}

static zend_never_inline void guard_misses(reading *all, size_t count)
{
	mcp_miss *misses = safe_emalloc(count, sizeof(*misses), 0);
	size_t missed = 0;

	for (size_t i = 0; i < count; i++) {
		if (all->items[i].status == MCP_MISS || is_on_host(all, &all->keys[i])) {
			misses[missed++] = (mcp_miss){.key = &all->keys[i]};
		}
	}
	if (missed) {
		mcp_guard(misses, missed, look_for_misses, all);
	}
	efree(misses);
}

/* A read with a token is the first half of an update, which no wait would spare. */
void mcp_plain_get(mcp_key *keys, size_t count, mcp_read_mode mode, mcp_item *items)
{
	reading all = {keys, items, mode};

	if (!count) {
		return;
	}
	read_all(&all, count);
	if ((count > 1 || items->status != MCP_OK) && mcp_guard_is_on(keys->route.settings) && mode != MCP_READ_WITH_CAS
		&& mcp_key_has(keys, MCP_GUARDS)) {
		guard_misses(&all, count);
	}
}

bool mcp_plain_get_to_fill(mcp_key *key, mcp_read_mode mode, mcp_item *item)
{
	reading one = {key, item, mode};

	read_all(&one, 1);
	if (item->status == MCP_MISS || is_on_host(&one, key)) {
		mcp_guard_build(key, look_for_misses, &one);
	}
	return item->status == MCP_MISS || is_on_host(&one, key);
}

/* A command that got no answer may have been applied. Two servers of a pool can be proxies for the same item, and then
 * these would count double. A second add or cas is only refused. */
static bool accumulates(mcp_verb verb)
{
	return verb == MCP_STEP || verb == MCP_APPEND || verb == MCP_PREPEND;
}

/* Moves the key of a command that found its server dead, if the command may be sent again. */
static zend_never_inline bool follow_key(mcp_change *change)
{
	if (accumulates(change->command.verb) || change->attempts++ >= MCP_MOST_MOVES) {
		return false;
	}
	return mcp_failover_move(&change->key);
}

static void on_result(void *task, double now)
{
	mcp_change *change = task;
	mcp_status result = change->command.result;

	if (UNEXPECTED(result == MCP_DOWN) && follow_key(change)) {
		mcp_change_await(change, on_result);
		return;
	}
	change->count = (zend_long) change->command.number;
	/* A refused value keeps that status, whatever came of deleting the old one. */
	mcp_change_end(change, mcp_failed(change->status) ? change->status : result);
}

/* What cannot be sent twice must find out beforehand that its server is dead. A connection in use is trusted. */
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
	if (accumulates(change->command.verb) && !reach_server(change)) {
		mcp_change_end(change, MCP_DOWN);
		return;
	}
	mcp_change_await(change, on_result);

	/* It goes now, while its server is known to work. */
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

static void fall_back_later(mcp_change *change)
{
	change->item = mcp_item_share(&change->command.item);
	change->verb = change->command.verb;
	change->ttl = change->command.ttl;
	change->command.falls_back = true;
	change->then = mcp_change_fall_back;
}

/* What a set was to replace is out of date, even if the new value is too large. */
void mcp_plain_write(mcp_change *change, mcp_status status, mcp_verb verb, zend_long expiry)
{
	if (status == MCP_OK) {
		mcp_command_write(&change->command, &change->key, verb, mcp_item_move(&change->item), mcp_store_ttl(expiry));
		if (verb <= MCP_ADD && mcp_outage_serves_gets(&change->key)) {
			fall_back_later(change);
		}
		mcp_plain_send(change);
	} else if (status == MCP_TOO_LARGE && verb == MCP_SET) {
		change->status = status;
		mcp_command_delete(&change->command, &change->key);
		mcp_plain_send(change);
	} else {
		mcp_change_end(change, status);
	}
}
