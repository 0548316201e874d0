#include "src/store/catch_up.h"
#include "src/base/platform.h"
#include "src/base/status.h"
#include "src/host/block.h"
#include "src/host/host.h"
#include "src/host/missed.h"
#include "src/store/prefetch.h"
#include "src/host/ring.h"
#include "src/store/recent.h"

/* How far the clock of the host that wrote an item may be ahead of ours. */
#define CLOCK_SLACK 2

/* In a full repair, one worker repairs every key that is listed for a server, so that other hosts stop reading the
 * outdated items too. */
#define FULL_REPAIR_INTERVAL 1
#define REPAIRED_AT_ONCE 64

/* Shares of the caller's timeout: for a group of keys, for each key of a group that failed, and for a full repair. */
#define GROUP_SHARE 0.25
#define KEY_SHARE 0.05
#define FULL_REPAIR_SHARE 0.5

/* A missed set is replayed only if the item still has the bytes that were read before it. Another host may have written
 * the same bytes again, which grows likelier with time. */
#define LONGEST_REPLAY_DELAY 60

#define MOST_ATTEMPTS 4
#define OVERFLOW_LOG_INTERVAL 60

typedef struct {
	mcp_command command;
	mcp_key key;
	mcp_listing listing;
	mcp_command **waiting; /* the place of the caller's command for this key, or NULL */
	bool avoids_cas;
	bool is_done;
} repair;

typedef struct {
	repair *all;
	size_t count, capacity;
} repairs;

static mcp_ring_key replay_key_of(const mcp_key *key)
{
	return mcp_ring_key_named(mcp_host(), MCP_RECORD_MISSED_SET, key->route.server->scope, key->name);
}

/* The record's time is the set's expiry, or 0, and its mark is the digest of the item that the set was to replace. */
static void keep_for_replay(const mcp_command *set)
{
	const mcp_item *item = &set->item;
	uint64_t replaced = mcp_recent_digest(set->key);

	if (replaced && mcp_ring_fits(mcp_host(), item->length)) {
		mcp_ring_key key = replay_key_of(set->key);
		double expiry = set->ttl && set->ttl <= MCP_MAX_TTL ? mcp_now() + set->ttl : set->ttl;

		mcp_ring_set(&key, &(mcp_record){expiry, replaced, item->flags, item->data, item->length});
	}
}

static void list_write(const mcp_key *key, const mcp_command *write)
{
	const mcp_server *server = key->route.server;
	bool is_set = write && (write->verb == MCP_SET || write->verb == MCP_REPLACE) && write->ttl != MCP_TTL_EXPIRED;

	if (is_set && key->format->replays_sets) {
		keep_for_replay(write);
	}
	if (mcp_missed_add(
			mcp_host(), server->scope, key->name, key->format->id, is_set ? mcp_item_digest(&write->item) : 0)) {
		mcp_word_add(&server->row->misses, 1);
	} else if (mcp_take_turn(&server->row->next_overflow_log, OVERFLOW_LOG_INTERVAL)) {
		mcp_log(
			"The list of writes that %s has missed is full. Other hosts can read its outdated items, and behind a "
			"proxy or with CAS off so can this one. Flush the server before it is back, or raise mcproxy.local_size",
			server->label);
	}
}

void mcp_note_missed_write(const mcp_key *key, const mcp_command *write)
{
	if (mcp_host()) {
		mcp_count(MCP_STAT_MISSED_WRITES);
		list_write(key, write);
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
	key.format = mcp_format_numbered(listing.kind);
	list->all[list->count++] =
		(repair){.key = key, .listing = listing, .waiting = waiting, .avoids_cas = key.format->avoids_cas};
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

/* False once another worker has repaired the key. The listing's ticket stays as it was before the item was read. */
static bool is_listed(repair *repair)
{
	mcp_listing listing;

	if (!mcp_missed_find(mcp_host(), repair->key.route.server->scope, repair->key.name, &listing)) {
		return false;
	}
	repair->listing.digest = listing.digest;
	return true;
}

/* Gives the missed set's item and expiry, if nothing has been written to the key since it was read for that set. */
static bool find_replay(const repair *repair, uint64_t found, mcp_item *item, uint32_t *ttl)
{
	mcp_ring_key key = replay_key_of(&repair->key);
	mcp_record record;
	zend_string *bytes = mcp_ring_get(&key, mcp_ring_token(&key), &record);
	double now = mcp_now();

	if (!bytes) {
		return false;
	}
	*item = mcp_item_of(bytes, record.flags);
	if (record.mark == found && mcp_item_digest(item) == repair->listing.digest
		&& now < (double) repair->listing.missed_at + LONGEST_REPLAY_DELAY && (record.time == 0 || now < record.time)) {
		*ttl = record.time == 0 ? 0 : mcp_store_ttl_for(ceil(record.time - now));
		return true;
	}
	mcp_item_release(item);
	return false;
}

/* Turns the repair's read into the write that it calls for, if any. */
static bool plan_write(repair *repair)
{
	mcp_item seen = mcp_item_move(&repair->command.item);
	uint64_t found = seen.status == MCP_OK && repair->listing.digest ? mcp_item_digest(&seen) : 0;
	mcp_item next = {0};
	uint32_t ttl = 0;
	bool is_outdated = !(found && found == repair->listing.digest)
		&& ((found && find_replay(repair, found, &next, &ttl))
			|| repair->key.format->repair(
				&repair->key, &seen, (double) repair->listing.missed_at + CLOCK_SLACK, &next));

	if (next.owner) {
		mcp_command_cas(&repair->command, &repair->key, &seen, next, ttl);
	} else if (is_outdated) {
		mcp_command_cas_delete(&repair->command, &repair->key, &seen);
	}
	mcp_item_release(&seen);
	return is_outdated;
}

/* One read and one write for each repair that is not done. False if the server failed. */
static bool attempt(repair *repairs, size_t count, mcp_command **commands)
{
	size_t listed = 0;
	size_t writes = 0;
	bool answered = true;

	for (repair *next = repairs; next < repairs + count; next++) {
		if (!next->is_done) {
			mcp_command_check(commands[listed++] = &next->command, &next->key);
			next->command.verb = next->avoids_cas ? MCP_GET : MCP_GETS;
		}
	}
	if (!listed) {
		return true;
	}
	mcp_prefetch_run(commands, listed);
	for (size_t i = 0; i < listed; i++) {
		if (!mcp_failed(commands[i]->result) && is_listed((repair *) commands[i])
			&& plan_write((repair *) commands[i])) {
			commands[writes++] = commands[i];
		}
	}
	if (writes) {
		mcp_prefetch_run(commands, writes);
	}
	for (repair *next = repairs; next < repairs + count; next++) {
		mcp_status result = next->command.result;
		answered &= result != MCP_DOWN;
		/* Some proxies refuse gets. */
		next->avoids_cas |= result == MCP_REFUSED && mcp_command_reads(&next->command);
		if (!next->is_done && (result == MCP_OK || result == MCP_MISS)) {
			next->is_done = true;
			mcp_missed_remove(&next->listing);
		}
	}
	return answered;
}

static bool repair_all(repair *repairs, size_t count)
{
	mcp_command **commands = safe_emalloc(count, sizeof(mcp_command *), 0);
	bool answered = true;

	for (int i = 0; i < MOST_ATTEMPTS && answered; i++) {
		answered = attempt(repairs, count, commands);
	}
	efree(commands);
	return answered;
}

/* A long timeout does not lengthen a full repair, which holds up a call. */
static double share_of_timeout(const mcp_route *route, double share)
{
	return MIN(route->timeout, MCP_BUILDER_TIMEOUT) * share;
}

/* In a random order, so that keys whose back end hangs do not use up the time of every full repair. */
static repairs list_all(const mcp_route *route)
{
	mcp_route quiet = mcp_route_for_guess(route, share_of_timeout(route, GROUP_SHARE));
	repairs list = {0};
	mcp_listing listing;
	size_t position = 0;
	zend_string *name;

	while ((name = mcp_missed_next(mcp_host(), route->server->scope, &position, &listing))) {
		add(&list, (mcp_key){name, quiet, NULL, NULL}, listing, NULL);
		repair *other = &list.all[(uint64_t) mcp_random_id() % list.count];
		repair last = list.all[list.count - 1];
		list.all[list.count - 1] = *other;
		*other = last;
	}
	return list;
}

static void run_full_repair(const mcp_route *route)
{
	mcp_row *row = route->server->row;
	uint64_t misses = mcp_word_get(&row->misses);
	double deadline = mcp_steady() + share_of_timeout(route, FULL_REPAIR_SHARE);
	repairs list = list_all(route);
	size_t done = 0;
	mcp_listing listing;

	while (done < list.count && mcp_steady() < deadline
		&& repair_all(list.all + done, MIN(list.count - done, REPAIRED_AT_ONCE))) {
		done += REPAIRED_AT_ONCE;
	}
	for (; done < list.count && mcp_steady() < deadline; done++) {
		list.all[done].key.route = mcp_route_for_guess(route, share_of_timeout(route, KEY_SHARE));
		repair_all(list.all + done, 1);
	}
	free_repairs(&list);

	zend_string *left = mcp_missed_next(mcp_host(), route->server->scope, &(size_t){0}, &listing);
	if (left) {
		zend_string_release(left);
	} else {
		mcp_word_set(&row->misses_met, misses);
	}
}

size_t mcp_catch_up(mcp_command **commands, size_t count)
{
	repairs list = {0};
	mcp_listing listing;
	size_t left = 0;

	for (size_t i = 0; i < count; i++) {
		const mcp_key *key = commands[i]->key;
		const mcp_server *server = key->route.server;
		if (!server || !key->format->repair || !mcp_is_behind(server) || !mcp_host()) {
			continue;
		}
		if (!server->health.down && mcp_take_turn(&server->row->next_catch_up, FULL_REPAIR_INTERVAL)) {
			run_full_repair(&key->route);
		}
		if (!mcp_missed_find(mcp_host(), server->scope, key->name, &listing)) {
			continue;
		}
		if (!mcp_command_overwrites(commands[i])) {
			add(&list, mcp_key_copy(key), listing, &commands[i]);
		} else if (mcp_format_is_raw(key->format)) {
			/* Only the new item's digest keeps another worker from removing it before the key is off the list. */
			list_write(key, commands[i]);
		}
	}
	if (list.count) {
		repair_all(list.all, list.count);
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
