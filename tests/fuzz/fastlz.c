/* The FastLZ decoder: it stays within both buffers, and a block has one size at most. */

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

/* The first two bytes give the size. */
void fuzz_one(zend_string *input)
{
	uint16_t size;

	if (ZSTR_LEN(input) < sizeof(size)) {
		return;
	}
	const char *block = ZSTR_VAL(input) + sizeof(size);
	size_t length = ZSTR_LEN(input) - sizeof(size);

	memcpy(&size, ZSTR_VAL(input), sizeof(size));
	if (unpacks_to(size, block, length)) {
		CHECK(!unpacks_to(size - 1, block, length) && !unpacks_to(size + 1, block, length));
	}
}
