#include "src/host/shape.h"
#include "src/base/platform.h"
#include "src/host/host.h"
#include "src/host/process.h"
#include "src/host/ring.h"

#include "ext/standard/php_string.h"

#define LONGEST_SHAPE 250

/* A word of this length that has a digit is an id, whatever its letters. */
#define SHORTEST_ID 16

#define LEAST_COST 0.01

/* A history's record has the time of a fill, a bit in its flags for each of the latest misses that was filled, and how
 * many those are in its mark. */
#define REMEMBERED_MISSES 16
#define RELIABLE_SHARE 0.75
/* All that are quicker count as this, so that their records need no writing. */
#define LEAST_FILL_TIME 0.001

#define MOST_LISTED 10
#define LISTED_SECONDS 86400

typedef struct {
	char text[LONGEST_SHAPE];
	size_t length;
} shape;

static void put(shape *shape, char byte)
{
	if (byte != '#' || !shape->length || shape->text[shape->length - 1] != '#') {
		shape->text[shape->length++] = byte;
	}
}

/* A group of a UUID may happen to have no digit. */
static void put_word(shape *shape, const char *word, size_t length)
{
	bool has_digit = strcspn(word, "0123456789") < length;
	bool is_hexadecimal = strspn(word, "0123456789abcdefABCDEF") >= length;
	bool follows_mask = shape->length >= 2 && memcmp(shape->text + shape->length - 2, "#-", 2) == 0;
	bool is_masked = is_hexadecimal ? has_digit || follows_mask || length >= 8 : has_digit && length >= SHORTEST_ID;

	for (size_t i = 0; i < length; i++) {
		put(shape, (char) (is_masked || isdigit((unsigned char) word[i]) ? '#' : word[i]));
	}
}

static mcp_ring_key key_named(mcp_record_kind kind, const char *text, size_t length)
{
	return mcp_ring_key_of(mcp_host(), kind, mcp_user_scope(), text, length, zend_hash_func(text, length));
}

static mcp_ring_key key_of(mcp_record_kind kind, shape *shape, const zend_string *name)
{
	const char *end = ZSTR_VAL(name) + MIN(ZSTR_LEN(name), LONGEST_SHAPE);

	shape->length = 0;
	for (const char *word = ZSTR_VAL(name), *next = word; word < end; word = next) {
		while (next < end && (unsigned char) *next < 0x80 && isalnum((unsigned char) *next)) {
			next++;
		}
		if (next == word) {
			put(shape, *next++);
		} else {
			put_word(shape, word, next - word);
		}
	}
	return key_named(kind, shape->text, shape->length);
}

double mcp_shape_cost(const zend_string *name)
{
	mcp_record record;
	shape shape;

	if (!mcp_host()) {
		return 0;
	}
	mcp_ring_key key = key_of(MCP_RECORD_COST, &shape, name);
	mcp_ring_peek(&key, &record);
	return record.time;
}

/* It moves by steps, so that one build that hung does not pass for the usual. */
void mcp_shape_note_cost(const zend_string *name, double cost)
{
	mcp_record known;
	shape shape;

	if (!mcp_host()) {
		return;
	}
	mcp_ring_key key = key_of(MCP_RECORD_COST, &shape, name);
	mcp_ring_peek(&key, &known);
	if (known.time >= LEAST_COST || cost >= LEAST_COST) {
		cost = known.time >= LEAST_COST ? fmin(fmax(cost, 0.75 * known.time), 2 * known.time) : cost;
		mcp_ring_set(&key, &(mcp_record){cost, .data = ""});
	}
}

static double fill_time_of(const mcp_record *history)
{
	unsigned fills = 0;

	for (uint32_t bits = history->flags; bits; bits &= bits - 1) {
		fills++;
	}
	return fills && fills >= RELIABLE_SHARE * (double) history->mark ? history->time : 0;
}

mcp_miss_history mcp_shape_history(const zend_string *name)
{
	mcp_record record;
	shape shape;
	mcp_ring_key key = key_of(MCP_RECORD_MISS_HISTORY, &shape, name);
	bool is_known = mcp_ring_peek(&key, &record);

	return (mcp_miss_history){is_known, fill_time_of(&record)};
}

/* The ring cannot be searched, so one record lists the costliest. Workers that race may lose an entry until its shape
 * is next missed. */
typedef struct {
	double fill_time, noted_at;
	shape shape;
} listed;

static void read_list(listed *list, const mcp_ring_key *key)
{
	mcp_record record = {0};
	zend_string *bytes = mcp_ring_get(key, mcp_ring_token(key), &record);

	memset(list, 0, MOST_LISTED * sizeof(*list));
	if (bytes) {
		memcpy(list, record.data, MIN(record.length, MOST_LISTED * sizeof(*list)));
		zend_string_release(bytes);
	}
	for (listed *next = list; next < list + MOST_LISTED; next++) {
		next->fill_time = fabs(mcp_now() - next->noted_at) < LISTED_SECONDS ? next->fill_time : 0;
		next->shape.length = MIN(next->shape.length, LONGEST_SHAPE);
	}
}

static void update_list(const shape *shape, double fill_time)
{
	mcp_ring_key key = key_named(MCP_RECORD_COSTLIEST, "", 0);
	listed list[MOST_LISTED];
	listed *place = list;
	bool is_there = false;

	read_list(list, &key);
	for (listed *next = list; next < list + MOST_LISTED && !is_there; next++) {
		is_there = next->shape.length == shape->length && memcmp(next->shape.text, shape->text, shape->length) == 0;
		place = is_there || next->fill_time < place->fill_time ? next : place;
	}
	if ((is_there || fill_time > place->fill_time) && mcp_ring_fits(mcp_host(), sizeof(list))) {
		*place = (listed){fill_time, mcp_now(), .shape.length = shape->length};
		memcpy(place->shape.text, shape->text, shape->length);
		mcp_ring_set(&key, &(mcp_record){.data = (const char *) list, .length = sizeof(list)});
	}
}

/* seconds is negative for a miss that was not filled. */
static void learn(const zend_string *name, double seconds)
{
	mcp_record old;
	shape shape;
	mcp_ring_key key = key_of(MCP_RECORD_MISS_HISTORY, &shape, name);

	mcp_ring_peek(&key, &old);
	mcp_record next = {old.time, MIN(old.mark + 1, REMEMBERED_MISSES),
		(old.flags << 1 | (seconds >= 0)) & ((1U << REMEMBERED_MISSES) - 1), .data = ""};
	if (seconds >= 0) {
		next.time = fmax(old.flags ? (3 * old.time + fmin(seconds, 5 * old.time)) / 4 : seconds, LEAST_FILL_TIME);
	}
	if (next.mark != old.mark || next.flags != old.flags || fabs(next.time - old.time) > old.time / 50) {
		mcp_ring_set(&key, &next);
	}
	if (fill_time_of(&old) >= LEAST_COST || fill_time_of(&next) >= LEAST_COST) {
		update_list(&shape, fill_time_of(&next) >= LEAST_COST ? next.time : 0);
	}
}

void mcp_shape_note_filled(const zend_string *name, double seconds)
{
	learn(name, fmax(seconds, 0));
}

void mcp_shape_note_unfilled(const zend_string *name)
{
	learn(name, -1);
}

void mcp_shape_note_seen(const zend_string *name)
{
	mcp_record record;
	shape shape;
	mcp_ring_key key = key_of(MCP_RECORD_MISS_HISTORY, &shape, name);

	if (!mcp_ring_peek(&key, &record)) {
		mcp_ring_set(&key, &record);
	}
}

static int slowest_first(const void *one, const void *other)
{
	return ZEND_NORMALIZE_BOOL(((const listed *) other)->fill_time - ((const listed *) one)->fill_time);
}

void mcp_shapes_report(zval *report)
{
	listed list[MOST_LISTED] = {0};
	zval shapes;

	if (mcp_host()) {
		mcp_ring_key key = key_named(MCP_RECORD_COSTLIEST, "", 0);

		read_list(list, &key);
	}
	qsort(list, MOST_LISTED, sizeof(*list), slowest_first);
	array_init(&shapes);
	for (const listed *next = list; next < list + MOST_LISTED && next->fill_time > 0; next++) {
		zend_string *text =
			php_addcslashes_str(next->shape.text, next->shape.length, ZEND_STRL("\0..\37\"\\\177..\377"));

		add_assoc_double_ex(&shapes, ZSTR_VAL(text), ZSTR_LEN(text), next->fill_time);
		zend_string_release(text);
	}
	add_assoc_zval(report, "shapes", &shapes);
}
