#include "src/host/shape.h"
#include "src/base/platform.h"
#include "src/host/host.h"
#include "src/host/process.h"
#include "src/host/ring.h"

#define LONGEST_SHAPE 250

/* A word of this length that has a digit is an id, whatever its letters. */
#define SHORTEST_ID 16

#define LEAST_COST 0.01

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

/* The time moves by a bounded share, so that one build that hung does not pass for the usual. */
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
