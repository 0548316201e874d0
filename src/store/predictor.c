/* A key that a read went to the server for has a record of its followers, each with a score. A follower gains a point
 * each time that it does follow, and loses one when it does not.
 *
 * Keys that follow no pattern must cost little, so such a record has to be earned: at first it holds only hashes of the
 * next two keys, and becomes a list when the first comes next again. If both do, the list is used at once. A server
 * whose lists have been coming true has credit, and gets a list for a key the first time. */

#include "src/store/predictor.h"
#include "src/base/text.h"
#include "src/host/host.h"
#include "src/host/ring.h"

#define WINDOW 48

#define NEW_SCORE 1
#define GUESSING_SCORE 2
#define TOP_SCORE 3

/* A server has credit while few of its guesses are wrong. Its row counts debt and not credit, so that a new row, which
 * is all zeros, starts with credit. */
#define CREDIT_LIMIT 256
#define DEBT_FOR_LIST 1
#define DEBT_FOR_WRONG_LIST 128
#define DEBT_FOR_RIGHT_LIST (-8)

/* In a record's flags. */
#define ON_CREDIT 1

/* Each follower is its score, the length of its name, a hash of its server, and the name. */
#define FOLLOWER_HEAD 6

typedef struct {
	char bytes[MCP_MOST_GUESSES * (FOLLOWER_HEAD + MCP_MAX_KEY_LENGTH)];
	size_t length, count;
} list;

typedef struct {
	const char *name;
	size_t length;
	uint32_t server;
	int score;
} follower;

static mcp_ring_key key_of(const mcp_server *server, zend_string *name)
{
	return mcp_ring_key_named(mcp_host(), MCP_RECORD_FOLLOWERS, server->scope, name);
}

static mcp_ring_key rewritten_key_of(const mcp_server *server, const char *name, size_t length)
{
	return mcp_ring_key_of(mcp_host(), MCP_RECORD_REWRITTEN, server->scope, name, length, zend_hash_func(name, length));
}

static bool is_rewritten(const mcp_server *server, const char *name, size_t length)
{
	mcp_ring_key key = rewritten_key_of(server, name, length);
	mcp_record record;

	return mcp_ring_peek(&key, &record);
}

/* The record is written afresh each time, so that the ring does not overwrite it while the key is in use. */
void mcp_never_predict(const mcp_key *key)
{
	mcp_ring_key ring_key = rewritten_key_of(key->route.server, ZSTR_VAL(key->name), ZSTR_LEN(key->name));

	mcp_ring_set(&ring_key, &(mcp_record){.data = ""});
}

bool mcp_is_never_predicted(const mcp_key *key)
{
	return is_rewritten(key->route.server, ZSTR_VAL(key->name), ZSTR_LEN(key->name));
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
	size_t length = record->length > FOLLOWER_HEAD ? (unsigned char) record->data[1] : 0;

	if (!length || length > MIN(record->length - FOLLOWER_HEAD, MCP_MAX_KEY_LENGTH)) {
		return false;
	}
	*next = (follower){record->data + FOLLOWER_HEAD, length, .score = (unsigned char) record->data[0]};
	memcpy(&next->server, record->data + 2, sizeof(next->server));
	record->data += FOLLOWER_HEAD + length;
	record->length -= FOLLOWER_HEAD + length;
	return true;
}

static void add_follower(list *list, follower added)
{
	if (list->count < MCP_MOST_GUESSES && added.score > 0 && added.length <= MCP_MAX_KEY_LENGTH) {
		list->bytes[list->length] = (char) MIN(added.score, TOP_SCORE);
		list->bytes[list->length + 1] = (char) added.length;
		memcpy(list->bytes + list->length + 2, &added.server, sizeof(added.server));
		memcpy(list->bytes + list->length + FOLLOWER_HEAD, added.name, added.length);
		list->length += FOLLOWER_HEAD + added.length;
		list->count++;
	}
}

static mcp_server *server_of(const mcp_pool *pool, const follower *follower)
{
	for (const mcp_member *member = pool->members; member < pool->members + mcp_pool_size(pool); member++) {
		if ((uint32_t) member->server->hash == follower->server && !member->offline) {
			return member->server;
		}
	}
	return NULL;
}

size_t mcp_predict(const mcp_key *key, mcp_guess guesses[MCP_MOST_GUESSES])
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
		mcp_server *server = next.score >= GUESSING_SCORE ? server_of(key->pool, &next) : NULL;
		if (server && mcp_is_key_name(next.name, next.length) && !is_rewritten(server, next.name, next.length)) {
			guesses[count++] = (mcp_guess){zend_string_init(next.name, next.length, false), server};
		}
	}
	zend_string_release(bytes);
	return count;
}

/* Gathers by place the reads that the lead's wave could have answered. */
static void find_followers(HashTable *came, const mcp_footprint *lead, const mcp_footprint *end)
{
	zend_hash_clean(came);
	for (const mcp_footprint *later = lead; later < end && later->stretch == lead->stretch; later++) {
		if (later->call > lead->call && later->is_worth_guessing
			&& zend_hash_num_elements(came) < 2 * MCP_MOST_GUESSES) {
			zend_hash_index_add_ptr(
				came, mcp_place_of(zend_string_hash_val(later->name), later->server->hash), (void *) later);
		}
	}
}

/* A table keeps its entries in the order in which they were added. */
static bool is_read_after(const follower *known, const mcp_footprint *lead, const HashTable *names)
{
	const zval *entry = zend_hash_str_find(names, known->name, known->length);
	const zval *lead_entry = zend_hash_find(names, lead->name);

	return entry && lead_entry && entry > lead_entry;
}

/* Scores the followers that the record has, and marks them among those that came. Returns whether most of them did.
 * One that the request read only after a wait loses its point, but does not count against the others: the wait may have
 * been a preemption, which comes at a different place each time. */
static bool rescore(
	list *next, mcp_record record, const mcp_footprint *lead, const HashTable *came, const HashTable *names)
{
	size_t found = 0;
	size_t late = 0;
	size_t stayed_away = 0;
	follower known;

	while (take_follower(&record, &known)) {
		zval *later = zend_hash_index_find(came, mcp_place_of(zend_hash_func(known.name, known.length), known.server));
		bool has_come = later && Z_PTR_P(later);
		if (has_come) {
			Z_PTR_P(later) = NULL;
		}
		found += has_come;
		if (!has_come && is_read_after(&known, lead, names)) {
			late++;
		} else if (!has_come) {
			stayed_away += known.score >= GUESSING_SCORE || !found;
		}
		known.score += has_come ? 1 : -1;
		add_follower(next, known);
	}
	return found > stayed_away / 2 || (late > 0 && stayed_away == 0);
}

static void add_newcomers(list *next, const HashTable *came, int score)
{
	for (const Bucket *entry = came->arData; entry < came->arData + MIN(came->nNumUsed, WINDOW); entry++) {
		const mcp_footprint *later = Z_PTR(entry->val);
		if (later) {
			add_follower(
				next, (follower){ZSTR_VAL(later->name), ZSTR_LEN(later->name), (uint32_t) later->server->hash, score});
		}
	}
}

static void update_list(
	list *next, const mcp_record *old, const mcp_footprint *lead, const HashTable *came, const HashTable *names)
{
	bool came_true = rescore(next, *old, lead, came, names);

	if (old->flags & ON_CREDIT) {
		add_debt(lead->server, came_true ? DEBT_FOR_RIGHT_LIST : DEBT_FOR_WRONG_LIST);
	}
	if (came_true) {
		add_newcomers(next, came, NEW_SCORE);
	} else {
		next->length = 0;
	}
}

/* The next key is in the low half, and the one after it in the high. 0 if none came. */
static uint64_t mark_of(const HashTable *came)
{
	uint64_t second = came->nNumUsed > 1 ? came->arData[1].h : 0;

	return came->nNumUsed ? second << 32 | (uint32_t) came->arData[0].h : 0;
}

static void learn_from(const mcp_footprint *lead, const HashTable *came, const HashTable *names, list *next)
{
	mcp_ring_key key = key_of(lead->server, lead->name);
	mcp_record old = {.data = ""};
	zend_string *bytes = mcp_ring_get(&key, mcp_ring_token(&key), &old);
	mcp_record record = {.mark = mark_of(came), .data = next->bytes};

	next->length = next->count = 0;
	if (old.length) {
		update_list(next, &old, lead, came, names);
	} else if (record.mark && (uint32_t) record.mark == (uint32_t) old.mark) {
		add_debt(lead->server, -DEBT_FOR_LIST);
		add_newcomers(next, came, record.mark == old.mark || has_credit(lead->server) ? GUESSING_SCORE : NEW_SCORE);
	} else if (record.mark && !bytes && has_credit(lead->server)) {
		add_debt(lead->server, DEBT_FOR_LIST);
		add_newcomers(next, came, GUESSING_SCORE);
		record.flags = ON_CREDIT;
	}
	record.length = next->length;

	bool has_changed = record.mark != old.mark || record.flags != old.flags || record.length != old.length
		|| memcmp(record.data, old.data, old.length) != 0;
	if (has_changed && mcp_ring_fits(mcp_host(), record.length)) {
		mcp_ring_set(&key, &record);
	}
	if (bytes) {
		zend_string_release(bytes);
	}
}

void mcp_learn(const mcp_footprint *trail, size_t count, const HashTable *names)
{
	list *scratch = emalloc(sizeof(*scratch));
	HashTable came;

	zend_hash_init(&came, MCP_MOST_GUESSES, NULL, NULL, false);
	zend_hash_real_init_mixed(&came);
	for (const mcp_footprint *lead = trail; lead < trail + count; lead++) {
		if (lead->leads) {
			find_followers(&came, lead, trail + count);
			learn_from(lead, &came, names, scratch);
		}
	}
	zend_hash_destroy(&came);
	efree(scratch);
}
