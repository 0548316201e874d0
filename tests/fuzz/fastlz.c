/* FastLZ: the reader stays within both buffers, and a block has one size at most. What the writer makes of any bytes
 * reads back as those bytes, and it fails only for lack of room. */

#include "src/format/fastlz.h"
#include "tests/fuzz/fuzz.h"

/* Without a string's terminator and padding, so that ASan sees one byte too many. */
static bool unpacks_to(size_t size, const char *data, size_t length)
{
	char *block = memcpy(emalloc(length), data, length);
	char *out = emalloc(size);
	bool is_whole = mcp_fastlz_unpack(out, size, block, length);

	efree(out);
	efree(block);
	return is_whole;
}

/* The reader's wide copies are checked too, as the bytes are compared. */
static void check_round_trip(const char *bytes, size_t size)
{
	char *data = memcpy(emalloc(size), bytes, size);
	char *out = emalloc(size);
	smart_str block = {0};
	smart_str exact = {0};

	CHECK(mcp_fastlz_append(&block, data, size, 2 * size));
	size_t packed = ZSTR_LEN(block.s);

	CHECK(mcp_fastlz_unpack(out, size, ZSTR_VAL(block.s), packed) && memcmp(out, data, size) == 0);
	CHECK(!mcp_fastlz_append(&exact, data, size, packed / 2) && !mcp_fastlz_append(&exact, data, size, packed - 1));
	CHECK(mcp_fastlz_append(&exact, data, size, packed) && zend_string_equals(exact.s, block.s));
	smart_str_free(&exact);
	smart_str_free(&block);
	efree(out);
	efree(data);
}

/* Inputs are short, so far matches and positions past 16 bits come of writing one twice, with a gap between. */
static void check_far_round_trip(const zend_string *input, size_t gap)
{
	size_t length = ZSTR_LEN(input);
	char *data = ecalloc(2 * length + gap, 1);

	memcpy(data, ZSTR_VAL(input), length);
	memcpy(data + length + gap, ZSTR_VAL(input), length);
	check_round_trip(data, 2 * length + gap);
	efree(data);
}

/* The first two bytes give the reader's size and the writer's gap. */
void fuzz_one(zend_string *input)
{
	uint16_t size;

	if (ZSTR_LEN(input) < sizeof(size)) {
		return;
	}
	const char *block = ZSTR_VAL(input) + sizeof(size);
	size_t length = ZSTR_LEN(input) - sizeof(size);

	memcpy(&size, ZSTR_VAL(input), sizeof(size));
	check_round_trip(ZSTR_VAL(input), ZSTR_LEN(input));
	check_far_round_trip(input, size);
	if (unpacks_to(size, block, length)) {
		CHECK(!unpacks_to(size - 1, block, length) && !unpacks_to(size + 1, block, length));
	}
}
