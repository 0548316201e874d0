#include "src/prefetch/prefetch.h"
#include "src/base/memory_limit.h"
#include "src/base/platform.h"
#include "src/base/stats.h"
#include "src/prefetch/predictor.h"
#include "src/store/catch_up.h"
#include "src/store/wave.h"

/* A larger call has saved its own round trips, and would fill the trail. */
#define MOST_KEYS_IN_CALL 128

/* Behind a proxy, a guess can name a server that hangs. So a read that brings guesses gets only this share of its
 * timeout, and is then made again without them. The host then makes no guesses at that address for a while. */
#define TIMEOUT_SHARE 0.1
#define PAUSE_SECONDS 30

/* Looking for a pattern takes time. After this many trails in a row that guesses did next to nothing for, a worker
 * follows each such trail with a rest of some times as many reads. */
#define FRUITLESS_TRAILS 32
#define READS_PER_FRUIT 8
#define REST_PER_READ 5

typedef struct {
	mcp_command command;
	mcp_key key;
} guess;

typedef struct {
	guess *all;
	size_t count;
} guesses;

/* A builder must not make a new value out of replies that may be behind. */
static bool is_open_to_guessing(const mcp_command *command)
{
	const mcp_route *route = &command->key->route;

	return command->may_be_ahead && route->server && !route->on_host && !MCP_G(builders)
		&& mcp_key_settings(command->key)->prefetch > 0 && mcp_host();
}

/* A forked child has none of its parent's. */
static mcp_trail *own_trail(void)
{
	if (MCP_G(trail) && MCP_G(trail_generation) != mcp_fork_generation) {
		mcp_prefetch_end_request();
	}
	if (!MCP_G(trail)) {
		MCP_G(trail) = mcp_trail_new();
		MCP_G(trail)->used_before = mcp_worker_count(MCP_STAT_PREFETCH_USED);
		MCP_G(trail_generation) = mcp_fork_generation;
	}
	return MCP_G(trail);
}

static bool takes_guesses(const mcp_server *server)
{
	uint64_t pause_end = mcp_word_get(&server->row->prefetch_pause_end);

	return !server->health.down && !mcp_is_behind(server)
		&& (!pause_end || pause_end - (uint64_t) time(NULL) > PAUSE_SECONDS);
}

static bool is_asked(zend_string *name, mcp_command *const *commands, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (zend_string_equals(name, commands[i]->key->name)) {
			return true;
		}
	}
	return false;
}

/* A key that the request has read is never guessed: it may be polling that, and each poll is to go to the server. */
static void add_guesses(guesses *list, const mcp_key *lead, mcp_command *const *commands, size_t count)
{
	zend_string *names[MCP_MOST_GUESSES];
	size_t predicted = takes_guesses(lead->route.server) && !mcp_replies_are_full() ? mcp_predict(lead, names) : 0;
	mcp_route route = {lead->route.server, lead->route.timeout * TIMEOUT_SHARE, .is_guess = true};

	if (predicted) {
		list->all = safe_erealloc(list->all, list->count + predicted, sizeof(guess), 0);
	}
	for (size_t i = 0; i < predicted; i++) {
		if (zend_hash_exists(&MCP_G(trail)->places, names[i]) || mcp_replies_have(names[i])
			|| is_asked(names[i], commands, count)) {
			zend_string_release(names[i]);
		} else {
			list->all[list->count++] = (guess){.key = {names[i], route, NULL}};
		}
	}
}

/* Marks the first read for each server as a lead, and gathers what is expected to follow those. */
static guesses guess_after(mcp_command *const *commands, size_t count)
{
	guesses list = {0};

	for (size_t i = 0; i < count; i++) {
		const mcp_key *key = commands[i]->key;
		bool leads = !commands[i]->accompanies && !zend_hash_exists(&MCP_G(trail)->places, key->name);

		for (size_t earlier = 0; leads && earlier < i; earlier++) {
			leads = !commands[earlier]->leads || commands[earlier]->key->route.server != key->route.server;
		}
		commands[i]->leads = leads;
		if (leads) {
			add_guesses(&list, key, commands, count);
		}
	}
	return list;
}

static void keep_answers(const guesses *list, double sent_at)
{
	for (guess *next = list->all; next < list->all + list->count; next++) {
		if (next->command.sighting == MCP_ABSENT || next->command.sighting == MCP_PRESENT) {
			mcp_replies_keep(&next->command, sent_at);
		}
		if (mcp_failed(next->command.result)) {
			mcp_word_set(&next->key.route.server->row->prefetch_pause_end, (uint64_t) time(NULL) + PAUSE_SECONDS);
		}
		mcp_item_release(&next->command.item);
		mcp_key_release(&next->key);
	}
}

/* The guesses go first, since a server's share of a wave takes the route of its first command. */
static size_t run_with(const guesses *list, mcp_command **commands, size_t count)
{
	mcp_command **wave = safe_emalloc(list->count + count, sizeof(mcp_command *), 0);
	double sent_at = mcp_steady();
	size_t left = 0;

	for (size_t i = 0; i < list->count; i++) {
		mcp_command_read(wave[i] = &list->all[i].command, &list->all[i].key, MCP_GET);
	}
	memcpy(wave + list->count, commands, count * sizeof(mcp_command *));
	mcp_wave_run(wave, list->count + count, false);
	keep_answers(list, sent_at);
	efree(wave);

	for (size_t i = 0; i < count; i++) {
		if (commands[i]->sighting == MCP_UNSEEN) {
			commands[left++] = commands[i];
		}
	}
	return left;
}

size_t mcp_prefetch_run(mcp_command **commands, size_t count)
{
	bool all_open = count <= MOST_KEYS_IN_CALL && !MCP_G(resting_reads);
	size_t left = 0;

	MCP_G(resting_reads) -= MIN(count, MCP_G(resting_reads));
	for (size_t i = 0; i < count; i++) {
		all_open = all_open && (commands[i]->accompanies || is_open_to_guessing(commands[i]));
	}
	if (!all_open) {
		for (size_t i = 0; i < count; i++) {
			commands[i]->may_be_ahead = false;
		}
		return count;
	}
	own_trail();
	for (size_t i = 0; i < count; i++) {
		if (mcp_replies_take(commands[i])) {
			/* It is older than the mark that a copy would be given. */
			commands[i]->feeds_copy = false;
		} else {
			commands[left++] = commands[i];
		}
	}

	guesses list = guess_after(commands, left);
	if (list.count) {
		left = run_with(&list, commands, left);
	}
	if (list.all) {
		efree(list.all);
	}
	return left;
}

/* An add may be a lock, and a cas or a step may be a turn: what was fetched before it may be from before another
 * process's. The same goes for a key that is read again and has changed, as a flag that is polled, and for a CAS
 * token, which may vouch for the keys that are read after it. */
void mcp_prefetch_note(mcp_command *const *commands, size_t count)
{
	mcp_trail *trail = MCP_G(trail);
	bool has_learned_of_change = false;

	if (!trail) {
		return;
	}
	trail->calls++;
	for (size_t i = 0; i < count; i++) {
		const mcp_command *command = commands[i];

		if (!command->may_be_ahead) {
			mcp_replies_forget(command->key->name);
		}
		if (command->verb == MCP_GETS) {
			has_learned_of_change = true;
		} else if (command->verb == MCP_ADD || command->verb == MCP_CAS || command->verb == MCP_STEP) {
			has_learned_of_change |= command->result == MCP_OK;
		} else if (is_open_to_guessing(command) && !command->postponed && !mcp_failed(command->result)
			&& trail->count < MCP_LONGEST_TRAIL) {
			has_learned_of_change |= mcp_trail_add(trail, command, command->leads);
		}
	}
	if (has_learned_of_change) {
		mcp_replies_drop();
	}
	/* A script that never ends its request goes on with a new trail. */
	if (trail->count > MCP_LONGEST_TRAIL - MOST_KEYS_IN_CALL) {
		mcp_prefetch_end_request();
	}
}

/* A request that has run out of memory must not do so again while it is cleaned up. Any allocation may take a new
 * chunk, and the room is half of what is left. */
static bool has_room_to_learn(void)
{
	return mcp_has_room(ZEND_MM_CHUNK_SIZE / 2);
}

static void rest_if_fruitless(const mcp_trail *trail)
{
	uint64_t used = mcp_worker_count(MCP_STAT_PREFETCH_USED) - trail->used_before;

	if (used * READS_PER_FRUIT >= trail->count) {
		MCP_G(fruitless_trails) = 0;
	} else if (trail->count >= READS_PER_FRUIT && ++MCP_G(fruitless_trails) >= FRUITLESS_TRAILS) {
		MCP_G(resting_reads) = (size_t) trail->count * REST_PER_READ;
	}
}

void mcp_prefetch_end_request(void)
{
	mcp_trail *trail = MCP_G(trail);

	mcp_replies_drop();
	if (trail) {
		MCP_G(trail) = NULL;
		if (MCP_G(trail_generation) == mcp_fork_generation && has_room_to_learn()) {
			mcp_learn(trail);
			rest_if_fruitless(trail);
		}
		mcp_trail_free(trail);
	}
}
