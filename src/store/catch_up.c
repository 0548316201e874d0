#include "src/store/catch_up.h"
#include "src/base/stats.h"
#include "src/host/host.h"
#include "src/host/missed.h"
#include "src/host/rows.h"
#include "src/store/pipeline.h"

/* One worker at a time deletes everything that is listed, so that the other hosts stop reading it too. */
#define CATCH_UP_INTERVAL 1

#define OVERFLOW_LOG_INTERVAL 60

typedef struct {
	mcp_command command;
	mcp_key key;
	mcp_listing listing;
	mcp_command **waiting; /* the place of the caller's command for this key, or NULL */
} deletion;

typedef struct {
	deletion *all;
	size_t count, capacity;
} deletions;

void mcp_note_missed_write(const mcp_key *key)
{
	const mcp_server *server = key->route.server;

	if (!mcp_host()) {
		return;
	}
	mcp_count(MCP_STAT_MISSED_WRITES);
	if (mcp_missed_add(mcp_host(), server->scope, key->name)) {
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
static void add(deletions *list, mcp_key key, mcp_listing listing, mcp_command **waiting)
{
	if (list->count == list->capacity) {
		list->capacity = MAX(2 * list->capacity, 8);
		list->all = safe_erealloc(list->all, list->capacity, sizeof(deletion), 0);
	}
	list->all[list->count++] = (deletion){.key = key, .listing = listing, .waiting = waiting};
}

/* Frees the list. True if none of it is listed any more. */
static bool delete_all(const deletions *list)
{
	bool all_gone = true;

	if (!list->count) {
		return true;
	}
	mcp_command **commands = safe_emalloc(list->count, sizeof(mcp_command *), 0);
	for (size_t i = 0; i < list->count; i++) {
		mcp_command_delete(commands[i] = &list->all[i].command, &list->all[i].key);
	}
	mcp_pipeline_run(commands, list->count);

	for (deletion *next = list->all; next < list->all + list->count; next++) {
		bool failed = mcp_failed(next->command.result);

		all_gone &= !failed && mcp_missed_remove(&next->listing);
		if (failed && next->waiting) {
			mcp_command_fail(*next->waiting, MCP_DOWN);
			*next->waiting = NULL;
		}
		mcp_key_release(&next->key);
	}
	efree(commands);
	efree(list->all);
	return all_gone;
}

static void catch_up_server(const mcp_route *route)
{
	const mcp_server *server = route->server;
	uint64_t misses = mcp_word_get(&server->row->misses);
	deletions list = {0};
	mcp_listing listing;
	size_t position = 0;
	zend_string *name;

	while ((name = mcp_missed_next(mcp_host(), server->scope, &position, &listing))) {
		add(&list, (mcp_key){name, {route->server, .timeout = route->timeout}, NULL}, listing, NULL);
	}
	if (delete_all(&list)) {
		mcp_word_set(&server->row->misses_met, misses);
	}
}

size_t mcp_catch_up(mcp_command **commands, size_t count)
{
	deletions list = {0};
	mcp_listing listing;
	size_t left = 0;

	for (size_t i = 0; i < count; i++) {
		const mcp_key *key = commands[i]->key;
		const mcp_server *server = key->route.server;

		if (!server || !key->route.is_cache || !mcp_is_behind(server) || !mcp_host()) {
			continue;
		}
		if (!server->health.down && mcp_take_turn(&server->row->next_catch_up, CATCH_UP_INTERVAL)) {
			catch_up_server(&key->route);
		}
		if (mcp_missed_find(mcp_host(), server->scope, key->name, &listing)) {
			add(&list, mcp_key_copy(key), listing, &commands[i]);
		}
	}
	delete_all(&list);

	for (size_t i = 0; i < count; i++) {
		if (commands[i]) {
			commands[left++] = commands[i];
		}
	}
	return left;
}
