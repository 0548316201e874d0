/* A block is a row of instructions. The top three bits of each one's first byte are 0 for a run of literal bytes, and
 * otherwise the length of a copy of earlier output. In the first, which is always a run, they give the level. */

#include "src/format/fastlz.h"

#include <stdint.h>
#include <string.h>

#define LOW_BITS 0x1fU
#define LONG_COPY 7
#define LEAST_COPY_EXTRA 2
/* In level 2, this distance says that two more bytes are to be added to it. */
#define FAR_DISTANCE 0x1fffU

typedef struct {
	const uint8_t *next, *end;
	bool is_short; /* a byte was asked for past the end */
} reader;

static size_t take(reader *in)
{
	in->is_short |= in->next == in->end;
	return in->is_short ? 0 : *in->next++;
}

static size_t take_length(reader *in, size_t head, bool is_second_level)
{
	size_t length = head >> 5;

	for (bool goes_on = length == LONG_COPY; goes_on;) {
		size_t more = take(in);

		length += more;
		goes_on = is_second_level && more == UINT8_MAX;
	}
	return length + LEAST_COPY_EXTRA;
}

static size_t take_distance(reader *in, size_t head, bool is_second_level)
{
	size_t distance = (head & LOW_BITS) << 8 | take(in);

	if (is_second_level && distance == FAR_DISTANCE) {
		distance += take(in) << 8;
		distance += take(in);
	}
	return distance + 1;
}

/* A copy that overlaps its source repeats it, so each piece can be twice as long as the last. */
static void repeat(char *out, size_t distance, size_t length)
{
	for (const char *source = out - distance; length;) {
		size_t piece = (size_t) (out - source) < length ? (size_t) (out - source) : length;

		memcpy(out, source, piece);
		out += piece;
		length -= piece;
	}
}

bool mcp_fastlz_unpack(char *out, size_t size, const char *block, size_t length)
{
	reader in = {(const uint8_t *) block, (const uint8_t *) block + length, false};
	size_t head = take(&in);
	size_t level = head >> 5;
	size_t filled = 0;

	for (head &= LOW_BITS; !in.is_short && level <= 1; head = take(&in)) {
		size_t count = head <= LOW_BITS ? head + 1 : take_length(&in, head, level);
		size_t distance = head <= LOW_BITS ? 0 : take_distance(&in, head, level);

		if (in.is_short || count > size - filled || distance > filled
			|| (!distance && count > (size_t) (in.end - in.next))) {
			return false;
		}
		if (distance) {
			repeat(out + filled, distance, count);
		} else {
			memcpy(out + filled, in.next, count);
			in.next += count;
		}
		filled += count;
	}
	return filled == size && size > 0;
}
