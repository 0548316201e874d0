#include "src/store/catch_up.h"
#include "src/base/platform.h"
#include "src/base/status.h"
#include "src/shm/block.h"
#include "src/shm/host.h"
#include "src/shm/missed.h"

/* How far the clock of the host that wrote an item may be ahead of ours. */
#define CLOCK_SLACK 2

/* One worker at a time sweeps everything that is listed, so that the other hosts stop reading it too. */
#define SWEEP_INTERVAL 1
#define SWEPT_AT_ONCE 64

/* Shares of the caller's timeout: for a group of keys, for each key of a group that failed, and for the whole sweep. */
#define GROUP_SHARE 0.25
#define KEY_SHARE 0.05
#define SWEEP_SHARE 0.5

#define MOST_ATTEMPTS 4
#define OVERFLOW_LOG_INTERVAL 60

typedef struct {
	mcp_command command;
	mcp_key key;
	mcp_listing listing;
	mcp_command **waiting; /* the place of the caller's command for this key, or NULL */
	bool is_done;
} repair;

typedef struct {
	repair *all;
	size_t count, capacity;
} repairs;

void mcp_note_missed_write(const mcp_key *key)
{
	const mcp_server *server = key->route.server;

	if (!mcp_host()) {
		return;
	}
	mcp_count(MCP_STAT_MISSED_WRITES);
	if (mcp_missed_add(mcp_host(), server->scope, key->name, key->format->id)) {
		mcp_word_add(&server->row->misses, 1);
	} else if (mcp_take_turn(&server->row->next_overflow_log, OVERFLOW_LOG_INTERVAL)) {
		mcp_log("The list of writes that %s has missed is full, so it may come back with outdated values. "
				"Flush it before it does, or raise mcproxy.local_size",
			server->label);
	}
}

void mcp_forget_missed_write(const mcp_key *key)
{
	mcp_listing listing;

	if (mcp_host() && mcp_missed_find(mcp_host(), key->route.server->scope, key->name, &listing)) {
		mcp_missed_remove(&listing);
	}
}

/* Takes the key over. */
static void add(repairs *list, mcp_key key, mcp_listing listing, mcp_command **waiting)
{
	if (list->count == list->capacity) {
		list->capacity = MAX(2 * list->capacity, 8);
		list->all = safe_erealloc(list->all, list->capacity, sizeof(repair), 0);
	}
	list->all[list->count++] = (repair){.key = key, .listing = listing, .waiting = waiting};
}

static void free_repairs(const repairs *list)
{
	for (size_t i = 0; i < list->count; i++) {
		mcp_item_release(&list->all[i].command.item);
		mcp_key_release(&list->all[i].key);
	}
	if (list->all) {
		efree(list->all);
	}
}

/* Not once another worker has made up for it. */
static bool is_listed(const mcp_key *key)
{
	mcp_listing listing;

	return mcp_missed_find(mcp_host(), key->route.server->scope, key->name, &listing);
}

/* Turns the repair's read into the write that it calls for, if any. */
static bool plan_write(repair *repair)
{
	mcp_item seen = mcp_item_move(&repair->command.item);
	mcp_item next = {0};
	bool is_outdated = repair->key.format->make_up(&seen, (double) repair->listing.missed_at + CLOCK_SLACK, &next);

	if (next.owner) {
		mcp_command_cas(&repair->command, &repair->key, &seen, next, 0);
		repair->command.is_once = seen.status == MCP_MISS;
	} else if (is_outdated) {
		mcp_command_retire(&repair->command, &repair->key, &seen);
	}
	mcp_item_release(&seen);
	return is_outdated;
}

/* One read and one write for each that is not done. False if the server failed. */
static bool attempt(const mcp_layer *below, repair *repairs, size_t count, mcp_command **commands)
{
	size_t listed = 0;
	size_t writes = 0;
	bool answered = true;

	for (repair *next = repairs; next < repairs + count; next++) {
		if (!next->is_done) {
			mcp_command_check(commands[listed++] = &next->command, &next->key);
		}
	}
	if (!listed) {
		return true;
	}
	mcp_layer_run(below, commands, listed);
	for (size_t i = 0; i < listed; i++) {
		if (!mcp_failed(commands[i]->result) && is_listed(commands[i]->key) && plan_write((repair *) commands[i])) {
			commands[writes++] = commands[i];
		}
	}
	if (writes) {
		mcp_layer_run(below, commands, writes);
	}
	for (repair *next = repairs; next < repairs + count; next++) {
		mcp_status result = next->command.result;
		answered &= result != MCP_DOWN;
		if (!next->is_done && (result == MCP_OK || result == MCP_MISS)) {
			next->is_done = true;
			mcp_missed_remove(&next->listing);
		}
	}
	return answered;
}

static bool repair_all(const mcp_layer *below, repair *repairs, size_t count)
{
	mcp_command **commands = safe_emalloc(count, sizeof(mcp_command *), 0);
	bool answered = true;

	for (int i = 0; i < MOST_ATTEMPTS && answered; i++) {
		answered = attempt(below, repairs, count, commands);
	}
	efree(commands);
	return answered;
}

/* In a random order, so that keys whose back end hangs do not take up every sweep. */
static repairs list_all(const mcp_route *route)
{
	mcp_route quiet = {route->server, route->timeout * GROUP_SHARE, NULL, route->settings, .is_guess = true};
	repairs list = {0};
	mcp_listing listing;
	size_t position = 0;
	zend_string *name;

	while ((name = mcp_missed_next(mcp_host(), route->server->scope, &position, &listing))) {
		add(&list, (mcp_key){name, quiet, mcp_format_numbered(listing.kind), NULL}, listing, NULL);
		repair *other = &list.all[(uint64_t) mcp_random_token() % list.count];
		repair last = list.all[list.count - 1];
		list.all[list.count - 1] = *other;
		*other = last;
	}
	return list;
}

static void sweep(const mcp_layer *below, const mcp_route *route)
{
	mcp_row *row = route->server->row;
	uint64_t misses = mcp_word_get(&row->misses);
	double deadline = mcp_steady() + route->timeout * SWEEP_SHARE;
	repairs list = list_all(route);
	size_t done = 0;
	mcp_listing listing;

	while (done < list.count && mcp_steady() < deadline
		&& repair_all(below, list.all + done, MIN(list.count - done, SWEPT_AT_ONCE))) {
		done += SWEPT_AT_ONCE;
	}
	for (; done < list.count && mcp_steady() < deadline; done++) {
		list.all[done].key.route.timeout = route->timeout * KEY_SHARE;
		repair_all(below, list.all + done, 1);
	}
	free_repairs(&list);

	zend_string *left = mcp_missed_next(mcp_host(), route->server->scope, &(size_t){0}, &listing);
	if (left) {
		zend_string_release(left);
	} else {
		mcp_word_set(&row->misses_met, misses);
	}
}

size_t mcp_catch_up(const mcp_layer *below, mcp_command **commands, size_t count)
{
	repairs list = {0};
	mcp_listing listing;
	size_t left = 0;

	for (size_t i = 0; i < count; i++) {
		const mcp_key *key = commands[i]->key;
		const mcp_server *server = key->route.server;
		if (!server || !key->format->make_up || !mcp_is_behind(server) || !mcp_host()) {
			continue;
		}
		if (!server->health.down && mcp_take_turn(&server->row->next_catch_up, SWEEP_INTERVAL)) {
			sweep(below, &key->route);
		}
		if (!mcp_command_overwrites(commands[i]) && mcp_missed_find(mcp_host(), server->scope, key->name, &listing)) {
			add(&list, mcp_key_copy(key), listing, &commands[i]);
		}
	}
	if (list.count) {
		repair_all(below, list.all, list.count);
	}
	for (size_t i = 0; i < list.count; i++) {
		if (!list.all[i].is_done) {
			mcp_command_fail(*list.all[i].waiting, MCP_DOWN);
			*list.all[i].waiting = NULL;
		}
	}
	free_repairs(&list);
	for (size_t i = 0; i < count; i++) {
		if (commands[i]) {
			commands[left++] = commands[i];
		}
	}
	return left;
}
