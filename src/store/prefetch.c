#include "src/store/prefetch.h"
#include "src/base/platform.h"
#include "src/base/status.h"
#include "src/host/host.h"
#include "src/store/predictor.h"

/* A call with more keys already shares its round trips, and would fill the trail of reads. */
#define MOST_KEYS_IN_CALL 128

/* Behind a proxy, a guess can name a server that hangs. So a read that brings guesses gets only this share of its
 * timeout, and is then made again without them. The host then makes no guesses at that address for a while. */
#define TIMEOUT_SHARE 0.1
#define PAUSE_SECONDS 30

/* Looking for a pattern takes time. After this many trails in a row that guesses did next to nothing for, a worker
 * follows each such trail with a rest of some times as many reads. */
#define USELESS_TRAILS 32
#define READS_PER_HIT 8
#define REST_PER_READ 5

/* A larger value takes longer to send than a round trip, and costs much if it is not wanted. */
#define LARGEST_GUESS ((size_t) 128 << 10)
#define MOST_BYTES_KEPT ((size_t) 1 << 20)

typedef struct {
	mcp_item item;
	mcp_key key;
	bool is_used;
} reply;

typedef struct mcp_ahead {
	unsigned generation; /* of the process that it belongs to */

	HashTable replies; /* by place; all came with the latest exchange */
	size_t bytes;
	double sent_at; /* steady clock */
	uint64_t waits; /* mcp_waits() when they had come */

	HashTable read;       /* the names in the trail, each true if its reader may rely on what it found */
	uint64_t used_before; /* the worker's count of replies used, when the trail began */
	uint32_t count, calls, stretch;
	mcp_footprint trail[MCP_LONGEST_TRAIL];
} ahead;

typedef struct {
	mcp_command command;
	mcp_key key;
} guess;

static zend_ulong place_of(const mcp_key *key)
{
	return mcp_place_of(zend_string_hash_val(key->name), key->route.server->hash);
}

static bool is_same(const mcp_key *key, const mcp_key *other)
{
	return key->route.server == other->route.server && zend_string_equals(key->name, other->name);
}

static void free_reply(zval *entry)
{
	mcp_key_release(&((reply *) Z_PTR_P(entry))->key);
	mcp_item_release(&((reply *) Z_PTR_P(entry))->item);
	efree(Z_PTR_P(entry));
}

static void drop_replies(ahead *ahead)
{
	zend_hash_clean(&ahead->replies);
	ahead->bytes = 0;
}

static void end_stretch(void)
{
	if (MCP_G(ahead)) {
		drop_replies(MCP_G(ahead));
		MCP_G(ahead)->stretch++;
	}
}

void mcp_prefetch_forget(const mcp_key *key)
{
	if (MCP_G(ahead)) {
		zend_hash_index_del(&MCP_G(ahead)->replies, place_of(key));
	}
}

/* A miss is never kept: the key may be about to be filled, and each reader of that miss would build it. */
static void keep_reply(ahead *ahead, const mcp_command *read, bool is_used)
{
	if (read->result == MCP_OK && read->item.owner && ahead->bytes + read->item.length <= MOST_BYTES_KEPT) {
		reply kept = {mcp_item_share(&read->item), mcp_key_detach(read->key), is_used};
		ahead->bytes += read->item.length;
		zend_hash_index_update_mem(&ahead->replies, place_of(read->key), &kept, sizeof(kept));
	}
}

/* A marker serves any number of calls. Any other key that is read again is being polled, and goes to the server. */
static bool answer_ahead(ahead *ahead, mcp_command *const *commands, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const reply *found = zend_hash_index_find_ptr(&ahead->replies, place_of(commands[i]->key));
		if (!found || !is_same(&found->key, commands[i]->key) || (found->is_used && !commands[i]->is_shared)) {
			return false;
		}
	}
	if (mcp_steady() - ahead->sent_at >= commands[0]->key->route.settings->prefetch) {
		return false;
	}
	for (size_t i = 0; i < count; i++) {
		reply *found = zend_hash_index_find_ptr(&ahead->replies, place_of(commands[i]->key));
		commands[i]->item = mcp_item_share(&found->item);
		commands[i]->result = MCP_OK;
		commands[i]->verb = MCP_GET;
		/* The reply is older than the mark that a copy would be given, so it must not become a copy. */
		commands[i]->feeds_copy = false;
		mcp_count_by(MCP_STAT_PREFETCH_USED, !found->is_used);
		found->is_used = true;
	}
	return true;
}

/* A builder must not make a new value out of replies that may be behind. */
static bool is_open_to_guessing(const mcp_command *command)
{
	const mcp_route *route = &command->key->route;

	return command->may_be_ahead && route->server && !route->on_host && !MCP_G(builders)
		&& command->key->route.settings->prefetch > 0 && mcp_host();
}

/* A forked child uses none of its parent's replies, and a script that never ends its request goes on with a new
 * trail. */
static ahead *own_state(void)
{
	ahead *ahead = MCP_G(ahead);

	if (ahead && ahead->generation == mcp_fork_generation && ahead->count <= MCP_LONGEST_TRAIL - MOST_KEYS_IN_CALL) {
		return ahead;
	}
	mcp_prefetch_end_request();
	ahead = emalloc(sizeof(*ahead));
	memset(ahead, 0, offsetof(struct mcp_ahead, trail));
	ahead->generation = mcp_fork_generation;
	ahead->used_before = mcp_worker_count(MCP_STAT_PREFETCH_USED);
	zend_hash_init(&ahead->replies, MCP_MOST_GUESSES, NULL, free_reply, false);
	zend_hash_init(&ahead->read, MCP_MOST_GUESSES, NULL, NULL, false);
	return MCP_G(ahead) = ahead;
}

/* The command that a call's guesses are made from, or NULL. */
static const mcp_command *lead_of(mcp_command *const *commands)
{
	return commands[0]->is_shared ? NULL : commands[0];
}

/* Returns whether the key is new to the trail. */
static bool note_read(ahead *ahead, const mcp_command *read)
{
	zval *was_found = zend_hash_lookup(&ahead->read, read->key->name);
	bool is_new = Z_TYPE_P(was_found) == IS_NULL;

	ZVAL_BOOL(was_found, read->result == MCP_OK);
	return is_new;
}

/* A program's own cas relies on its token, which is never fetched ahead, and not on a lock. */
static bool is_checked_by_token(const mcp_command *command)
{
	return command->verb == MCP_CAS && mcp_format_is_raw(command->key->format);
}

/* To fill a key after a miss, or after a claim, is no read-modify-write. */
static void note_rewrites(ahead *ahead, mcp_command *const *commands, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const mcp_command *command = commands[i];
		bool changes = command->replaces || mcp_command_overwrites(command);
		zval *was_found = zend_hash_find(&ahead->read, command->key->name);

		if (!was_found || Z_TYPE_P(was_found) != IS_TRUE || (mcp_command_reads(command) && !changes)
			|| is_checked_by_token(command)) {
			continue;
		}
		ZVAL_FALSE(was_found);
		if (changes && command->key->route.server && mcp_host()) {
			mcp_never_predict(command->key);
		}
	}
}

/* A call that no guess could have answered begins a stretch. */
static void add_to_trail(ahead *ahead, mcp_command *const *commands, size_t count, bool was_sent)
{
	ahead->calls++;
	for (size_t i = 0; i < count; i++) {
		const mcp_command *read = commands[i];
		bool is_new = read->is_shared || note_read(ahead, read);
		ahead->stretch += was_sent
			&& (!is_new || read->result != MCP_OK || read->item.length > LARGEST_GUESS
				|| mcp_is_never_predicted(read->key));
	}
	for (size_t i = 0; i < count; i++) {
		const mcp_command *read = commands[i];
		ahead->trail[ahead->count++] = (mcp_footprint){zend_string_copy(read->key->name), read->key->route.server,
			ahead->calls, ahead->stretch, read->item.length <= LARGEST_GUESS, was_sent && read == lead_of(commands)};
	}
}

static void note_exchange(ahead *ahead, mcp_command *const *commands, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (commands[i]->is_shared) {
			keep_reply(ahead, commands[i], true);
		}
	}
	add_to_trail(ahead, commands, count, true);
	ahead->waits = mcp_waits();
}

static bool takes_guesses(const mcp_server *server)
{
	uint64_t pause_end = mcp_word_get(&server->row->prefetch_pause_end);

	return !server->health.down && !mcp_is_behind(server)
		&& (!pause_end || pause_end - (uint64_t) time(NULL) > PAUSE_SECONDS);
}

static bool is_asked(const mcp_key *key, mcp_command *const *commands, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (is_same(key, commands[i]->key)) {
			return true;
		}
	}
	return false;
}

static size_t make_guesses(guess *guesses, const ahead *ahead, mcp_command *const *commands, size_t count)
{
	const mcp_key *lead = commands[0]->key;
	mcp_guess predicted[MCP_MOST_GUESSES];
	size_t predictions = mcp_predict(lead, predicted);
	double timeout = mcp_builder_timeout(&lead->route) * TIMEOUT_SHARE;
	size_t made = 0;

	for (const mcp_guess *next = predicted; next < predicted + predictions; next++) {
		mcp_key key = {next->name, mcp_route_for_guess(&lead->route, timeout), lead->format, NULL};

		key.route.server = next->server;
		if (!takes_guesses(next->server) || zend_hash_exists(&ahead->read, key.name)
			|| is_asked(&key, commands, count)) {
			mcp_key_release(&key);
		} else {
			guesses[made++] = (guess){.key = key};
		}
	}
	return made;
}

static void keep_answers(ahead *ahead, guess *guesses, size_t count)
{
	for (guess *next = guesses; next < guesses + count; next++) {
		if (mcp_failed(next->command.result) && next->command.result != MCP_UNSENT) {
			mcp_word_set(&next->key.route.server->row->prefetch_pause_end, (uint64_t) time(NULL) + PAUSE_SECONDS);
		} else {
			mcp_count(MCP_STAT_PREFETCHED);
			keep_reply(ahead, &next->command, false);
		}
		mcp_item_release(&next->command.item);
		mcp_key_release(&next->key);
	}
}

/* The guesses go first, since a server's share of a list takes the route of its first command. */
static void run_with_guesses(ahead *ahead, mcp_command *const *commands, size_t count)
{
	guess *guesses = safe_emalloc(MCP_MOST_GUESSES, sizeof(*guesses), 0);
	mcp_command *list[MCP_MOST_GUESSES + MOST_KEYS_IN_CALL];
	size_t guessed = lead_of(commands) ? make_guesses(guesses, ahead, commands, count) : 0;

	for (size_t i = 0; i < guessed; i++) {
		mcp_command_read(list[i] = &guesses[i].command, &guesses[i].key, MCP_GET);
	}
	memcpy(list + guessed, commands, count * sizeof(mcp_command *));
	mcp_network_run(list, guessed + count);
	keep_answers(ahead, guesses, guessed);
	efree(guesses);
}

static bool are_open_to_guessing(mcp_command *const *commands, size_t count)
{
	bool all_open = count <= MOST_KEYS_IN_CALL && !MCP_G(resting_reads);

	MCP_G(resting_reads) -= MIN(count, MCP_G(resting_reads));
	for (size_t i = 0; i < count; i++) {
		all_open = all_open && is_open_to_guessing(commands[i]);
	}
	return all_open;
}

static zend_never_inline void run_ahead(mcp_command *const *commands, size_t count)
{
	if (!are_open_to_guessing(commands, count)) {
		if (MCP_G(ahead)) {
			note_rewrites(MCP_G(ahead), commands, count);
		}
		end_stretch();
		mcp_network_run(commands, count);
		return;
	}

	ahead *ahead = own_state();
	if (!ahead->waits || ahead->waits != mcp_waits()) {
		end_stretch();
	} else if (answer_ahead(ahead, commands, count)) {
		add_to_trail(ahead, commands, count, false);
		return;
	}
	drop_replies(ahead);
	ahead->sent_at = mcp_steady();
	run_with_guesses(ahead, commands, count);
	note_exchange(ahead, commands, count);
}

void mcp_prefetch_run(mcp_command *const *commands, size_t count)
{
	if (mcp_prefetch_is_on(commands[0])) {
		run_ahead(commands, count);
	} else {
		mcp_network_run(commands, count);
	}
}

/* A request that has run out of memory must not do so again while it is cleaned up. Any allocation may take a new
 * chunk, and the room is half of what is left. */
static bool has_room_to_learn(void)
{
	return mcp_has_room(ZEND_MM_CHUNK_SIZE / 2);
}

static void rest_if_useless(const ahead *ahead)
{
	uint64_t used = mcp_worker_count(MCP_STAT_PREFETCH_USED) - ahead->used_before;
	size_t reads = zend_hash_num_elements(&ahead->read);

	if (used * READS_PER_HIT >= reads) {
		MCP_G(useless_trails) = 0;
	} else if (reads >= READS_PER_HIT && ++MCP_G(useless_trails) >= USELESS_TRAILS) {
		MCP_G(resting_reads) = (size_t) ahead->count * REST_PER_READ;
	}
}

void mcp_prefetch_end_request(void)
{
	ahead *ahead = MCP_G(ahead);

	if (!ahead) {
		return;
	}
	MCP_G(ahead) = NULL;
	zend_hash_destroy(&ahead->replies);
	if (ahead->generation == mcp_fork_generation && has_room_to_learn()) {
		mcp_learn(ahead->trail, ahead->count, &ahead->read);
		rest_if_useless(ahead);
	}
	for (uint32_t i = 0; i < ahead->count; i++) {
		zend_string_release(ahead->trail[i].name);
	}
	zend_hash_destroy(&ahead->read);
	efree(ahead);
}
