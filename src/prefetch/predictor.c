/* A key that a read went to the server for has a record of its followers, each with a score. A follower gains a point
 * each time that it does follow, and loses one when it does not.
 *
 * Keys that follow no pattern must cost little, so such a record has to be earned: at first it holds only a hash of the
 * next key, and becomes a list when that key comes next again. A server whose lists have been coming true has credit,
 * and gets a list for a key at first sight. */

#include "src/prefetch/predictor.h"
#include "src/base/text.h"
#include "src/host/host.h"
#include "src/host/ring.h"

#define WINDOW 32

#define NEW_SCORE 1
#define GUESSING_SCORE 2
#define TOP_SCORE 3

/* A larger value takes longer to send than a round trip, and costs much if it is not wanted. */
#define LARGEST_GUESS ((size_t) 128 << 10)

/* The row counts the debt, so that a new one has credit. */
#define CREDIT_LIMIT 256
#define DEBT_FOR_LIST 1
#define DEBT_FOR_WRONG_LIST 128
#define DEBT_FOR_RIGHT_LIST (-8)

/* In a record's flags. */
#define ON_CREDIT 1

/* Each follower is its score, the length of its name, and the name. */
typedef struct {
	char bytes[MCP_MOST_GUESSES * (2 + MCP_MAX_KEY_LENGTH)];
	size_t length, count;
} list;

typedef struct {
	const char *name;
	size_t length;
	int score;
} follower;

static mcp_ring_key key_of(const mcp_server *server, zend_string *name)
{
	return mcp_ring_key_named(mcp_host(), MCP_RECORD_FOLLOWERS, server->scope, name);
}

static bool has_credit(const mcp_server *server)
{
	return mcp_word_get(&server->row->prefetch_debt) < CREDIT_LIMIT;
}

/* Workers that race lose each other's changes, which does no harm. */
static void add_debt(const mcp_server *server, int amount)
{
	int64_t debt = (int64_t) MIN(mcp_word_get(&server->row->prefetch_debt), (uint64_t) 2 * CREDIT_LIMIT) + amount;

	mcp_word_set(&server->row->prefetch_debt, (uint64_t) MAX(debt, 0));
}

/* Takes the next follower off a record. */
static bool take_follower(mcp_record *record, follower *next)
{
	size_t length = record->length > 2 ? (unsigned char) record->data[1] : 0;

	if (!length || length > MIN(record->length - 2, MCP_MAX_KEY_LENGTH)) {
		return false;
	}
	*next = (follower){record->data + 2, length, (unsigned char) record->data[0]};
	record->data += 2 + length;
	record->length -= 2 + length;
	return true;
}

static void add_follower(list *list, follower added)
{
	if (list->count < MCP_MOST_GUESSES && added.score > 0 && added.length <= MCP_MAX_KEY_LENGTH) {
		list->bytes[list->length] = (char) MIN(added.score, TOP_SCORE);
		list->bytes[list->length + 1] = (char) added.length;
		memcpy(list->bytes + list->length + 2, added.name, added.length);
		list->length += 2 + added.length;
		list->count++;
	}
}

size_t mcp_predict(const mcp_key *key, zend_string *names[MCP_MOST_GUESSES])
{
	mcp_ring_key ring_key = key_of(key->route.server, key->name);
	mcp_record record;
	follower next;
	size_t count = 0;

	zend_string *bytes = mcp_ring_get(&ring_key, mcp_ring_token(&ring_key), &record);
	if (!bytes) {
		return 0;
	}
	bool trusted = !(record.flags & ON_CREDIT) || has_credit(key->route.server);
	while (trusted && count < MCP_MOST_GUESSES && take_follower(&record, &next)) {
		if (next.score >= GUESSING_SCORE && mcp_is_key_name(next.name, next.length)) {
			names[count++] = zend_string_init(next.name, next.length, false);
		}
	}
	zend_string_release(bytes);
	return count;
}

static bool follows(const mcp_footprint *later, const mcp_footprint *lead)
{
	return later->call > lead->call && later->server == lead->server && later->size <= LARGEST_GUESS;
}

/* Scores the followers that the record has, and marks them in listed. Returns whether most of them came. */
static bool rescore(list *next, bool *listed, mcp_record record, const mcp_trail *trail, const mcp_footprint *lead)
{
	size_t came = 0;
	size_t stayed_away = 0;
	follower known;

	while (take_follower(&record, &known)) {
		const mcp_footprint *found = mcp_trail_find(trail, known.name, known.length);
		bool has_come = found && follows(found, lead);

		if (has_come) {
			listed[found - trail->footprints] = true;
		}
		came += has_come;
		stayed_away += !has_come && (known.score >= GUESSING_SCORE || !came);
		known.score += has_come ? 1 : -1;
		add_follower(next, known);
	}
	return came > stayed_away / 2 && came > 0;
}

static void add_newcomers(list *next, const bool *listed, const mcp_trail *trail, const mcp_footprint *lead, int score)
{
	size_t seen = 0;

	for (const mcp_footprint *later = lead; later < trail->footprints + trail->count && seen < WINDOW; later++) {
		seen += follows(later, lead);
		if (follows(later, lead) && !(listed && listed[later - trail->footprints])) {
			add_follower(next, (follower){ZSTR_VAL(later->name), ZSTR_LEN(later->name), score});
		}
	}
}

/* 0 if nothing follows. */
static uint64_t hash_of_next(const mcp_trail *trail, const mcp_footprint *lead)
{
	for (const mcp_footprint *later = lead; later < trail->footprints + trail->count; later++) {
		if (follows(later, lead)) {
			return zend_string_hash_val(later->name);
		}
	}
	return 0;
}

static void update_list(list *next, const mcp_record *old, const mcp_trail *trail, const mcp_footprint *lead)
{
	bool listed[MCP_LONGEST_TRAIL] = {0};
	bool came_true = rescore(next, listed, *old, trail, lead);

	if (old->flags & ON_CREDIT) {
		add_debt(lead->server, came_true ? DEBT_FOR_RIGHT_LIST : DEBT_FOR_WRONG_LIST);
	}
	if (came_true) {
		add_newcomers(next, listed, trail, lead, NEW_SCORE);
	} else {
		next->length = 0;
	}
}

static void learn_from(const mcp_trail *trail, const mcp_footprint *lead, list *next)
{
	mcp_ring_key key = key_of(lead->server, lead->name);
	mcp_record old = {.data = ""};
	zend_string *bytes = mcp_ring_get(&key, mcp_ring_token(&key), &old);
	mcp_record record = {.mark = hash_of_next(trail, lead), .data = next->bytes};

	next->length = next->count = 0;
	if (old.length) {
		update_list(next, &old, trail, lead);
	} else if (record.mark && record.mark == old.mark) {
		add_debt(lead->server, -DEBT_FOR_LIST);
		add_newcomers(next, NULL, trail, lead, has_credit(lead->server) ? GUESSING_SCORE : NEW_SCORE);
	} else if (record.mark && !bytes && has_credit(lead->server)) {
		add_debt(lead->server, DEBT_FOR_LIST);
		add_newcomers(next, NULL, trail, lead, GUESSING_SCORE);
		record.flags = ON_CREDIT;
	}
	record.length = next->length;

	bool is_news = record.mark != old.mark || record.flags != old.flags || record.length != old.length
		|| memcmp(record.data, old.data, old.length) != 0;
	if (is_news && mcp_ring_fits(mcp_host(), record.length)) {
		mcp_ring_set(&key, &record);
	}
	if (bytes) {
		zend_string_release(bytes);
	}
}

void mcp_learn(const mcp_trail *trail)
{
	list *scratch = emalloc(sizeof(*scratch));

	for (const mcp_footprint *lead = trail->footprints; lead < trail->footprints + trail->count; lead++) {
		if (lead->was_asked) {
			learn_from(trail, lead, scratch);
		}
	}
	efree(scratch);
}
