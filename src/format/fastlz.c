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
#define LONGEST_RUN 32
#define SECOND_LEVEL 0x20U

/* A memcpy() of a fixed size is an instruction or two. So where there is room, more is copied than is needed, and what
 * comes next overwrites the excess. */
#define WIDE ((size_t) 16)

typedef struct {
	const uint8_t *next, *end;
	bool is_short; /* a byte was asked for past the end */
} reader;

static zend_always_inline size_t take(reader *in)
{
	in->is_short |= in->next == in->end;
	return in->is_short ? 0 : *in->next++;
}

static zend_always_inline size_t take_length(reader *in, size_t head, bool is_second_level)
{
	size_t length = head >> 5;

	for (bool goes_on = length == LONG_COPY; goes_on;) {
		size_t more = take(in);

		length += more;
		goes_on = is_second_level && more == UINT8_MAX;
	}
	return length + LEAST_COPY_EXTRA;
}

static zend_always_inline size_t take_distance(reader *in, size_t head, bool is_second_level)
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

static zend_always_inline bool read_run(reader *in, char *out, size_t room, size_t count)
{
	size_t available = MIN(room, (size_t) (in->end - in->next));

	if (EXPECTED(available >= LONGEST_RUN)) {
		memcpy(out, in->next, LONGEST_RUN);
	} else if (count <= available) {
		memcpy(out, in->next, count);
	} else {
		return false;
	}
	in->next += count;
	return true;
}

static zend_always_inline void copy_earlier(char *out, size_t room, size_t distance, size_t count)
{
	if (UNEXPECTED(distance < WIDE || room - count < 2 * WIDE)) {
		repeat(out, distance, count);
		return;
	}
	const char *end = out + count;

	do {
		memcpy(out, out - distance, WIDE);
		memcpy(out + WIDE, out + WIDE - distance, WIDE);
		out += 2 * WIDE;
	} while (out < end);
}

bool mcp_fastlz_unpack(char *out, size_t size, const char *block, size_t length)
{
	reader in = {(const uint8_t *) block, (const uint8_t *) block + length, false};
	size_t head = take(&in);
	size_t level = head >> 5;
	size_t filled = 0;

	if (level > 1) {
		return false;
	}
	for (head &= LOW_BITS; !in.is_short; head = take(&in)) {
		if (head <= LOW_BITS) {
			if (!read_run(&in, out + filled, size - filled, head + 1)) {
				return false;
			}
			filled += head + 1;
			continue;
		}
		size_t count = take_length(&in, head, level);
		size_t distance = take_distance(&in, head, level);

		if (in.is_short || count > size - filled || distance > filled) {
			return false;
		}
		copy_earlier(out + filled, size - filled, distance, count);
		filled += count;
	}
	return filled == size && size > 0;
}

/* The writer always writes level 2. It finds matches in a hash table of the positions that it has looked at. */
#define TABLE_BITS 13
#define SMALL_TABLE_BITS 11
#define SMALL_INPUT 8192
#define HASHED_BYTES 5

/* The search takes steps that grow by a byte with each 32 misses in a row. */
#define MISSES_PER_STEP 32

/* The most that is written past the room: a wide copy, or the fixed bytes of a copy instruction. */
#define OVERRUN (2 * WIDE)

typedef struct {
	const uint8_t *data;
	/* Matches start before here, WIDE bytes from the end. That leaves room for wide reads, and ends the block with a
	 * run, as FastLZ's own writer does. */
	size_t limit;
	unsigned bits;
	uint16_t *table; /* the low 16 bits of positions, which is enough to give a distance */
} matcher;

static zend_always_inline uint64_t word_at(const uint8_t *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, sizeof(word));
#ifdef WORDS_BIGENDIAN
	word = __builtin_bswap64(word);
#endif
	return word;
}

static zend_always_inline uint64_t prefix_at(const uint8_t *bytes)
{
	return word_at(bytes) << (64 - 8 * HASHED_BYTES);
}

/* Enters a position, and gives the distance to the last one with the same hash. Only the bytes tell if it matches. */
static zend_always_inline size_t enter(const matcher *in, size_t at)
{
	uint16_t *slot = &in->table[prefix_at(in->data + at) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - in->bits)];
	uint16_t distance = (uint16_t) (at - *slot);

	*slot = (uint16_t) at;
	return distance;
}

/* Moves on to the next match and gives its distance, or 0 if there is none. */
static zend_always_inline size_t find_match(const matcher *in, size_t *at)
{
	for (size_t misses = MISSES_PER_STEP; *at < in->limit; *at += misses++ / MISSES_PER_STEP) {
		size_t distance = enter(in, *at);

		if (prefix_at(in->data + *at) == prefix_at(in->data + *at - distance) && distance) {
			return distance;
		}
	}
	return 0;
}

static zend_always_inline size_t match_end(const matcher *in, size_t at, size_t distance)
{
	for (; at < in->limit; at += sizeof(uint64_t)) {
		uint64_t difference = word_at(in->data + at) ^ word_at(in->data + at - distance);

		if (difference) {
#ifdef PHP_WIN32
			/* Microsoft's compiler lacks the builtin. */
			for (; !(difference & UINT8_MAX); difference >>= 8) {
				at++;
			}
			return at;
#else
			return at + (size_t) __builtin_ctzll(difference) / 8;
#endif
		}
	}
	return at;
}

static size_t runs_size(size_t count)
{
	return count + (count + LONGEST_RUN - 1) / LONGEST_RUN;
}

static uint8_t *put_runs(uint8_t *out, const uint8_t *bytes, size_t count)
{
	for (; count > LONGEST_RUN; count -= LONGEST_RUN, bytes += LONGEST_RUN, out += LONGEST_RUN) {
		*out++ = LONGEST_RUN - 1;
		memcpy(out, bytes, LONGEST_RUN);
	}
	*out++ = (uint8_t) (count - 1);
	memcpy(out, bytes, count);
	return out + count;
}

/* Takes any count, 0 too, but reads and writes WIDE bytes at least. */
static zend_always_inline uint8_t *put_runs_wide(uint8_t *out, const uint8_t *bytes, size_t count)
{
	if (UNEXPECTED(count > WIDE)) {
		return put_runs(out, bytes, count);
	}
	*out = (uint8_t) (count - 1);
	memcpy(out + 1, bytes, WIDE);
	return out + count + (count != 0);
}

/* Bytes that only some copies have are written always and kept by arithmetic, as no processor can predict which. */
static zend_always_inline uint8_t *put_copy(uint8_t *out, size_t distance, size_t count)
{
	size_t length = count - LEAST_COPY_EXTRA;
	size_t near_part = MIN(distance - 1, FAR_DISTANCE);
	size_t far_part = distance - 1 - near_part;

	*out++ = (uint8_t) (MIN(length, LONG_COPY) << 5 | near_part >> 8);
	for (; UNEXPECTED(length >= LONG_COPY + UINT8_MAX); length -= UINT8_MAX) {
		*out++ = UINT8_MAX;
	}
	*out = (uint8_t) (length - LONG_COPY);
	out += length >= LONG_COPY;
	out[0] = (uint8_t) near_part;
	out[1] = (uint8_t) (far_part >> 8);
	out[2] = (uint8_t) far_part;
	return out + 1 + (size_t) 2 * (near_part == FAR_DISTANCE);
}

/* Gives the block's length, or 0 if that is more than room. Bytes that do not match are copied only once it is known
 * that they fit, so giving up on random ones costs only the search. */
static size_t write_block(uint8_t *block, size_t room, const uint8_t *data, size_t length)
{
	uint16_t table[1 << TABLE_BITS];
	matcher in = {data, length - MIN(length, WIDE), length < SMALL_INPUT ? SMALL_TABLE_BITS : TABLE_BITS, table};
	uint8_t *out = block;
	size_t written = 0;

	memset(table, 0, sizeof(*table) << in.bits);
	for (size_t at = 1, distance; (distance = find_match(&in, &at)); written = at) {
		size_t start = at;

		at = match_end(&in, at + HASHED_BYTES, distance);
		while (start > written && start > distance && data[start - 1] == data[start - 1 - distance]) {
			start--;
		}
		if ((size_t) (out - block) + runs_size(start - written) + (at - start) / UINT8_MAX > room) {
			return 0;
		}
		out = put_runs_wide(out, data + written, start - written);
		out = put_copy(out, distance, at - start);
		enter(&in, at - 2);
	}
	if ((size_t) (out - block) + runs_size(length - written) > room) {
		return 0;
	}
	out = put_runs(out, data + written, length - written);
	*block |= SECOND_LEVEL;
	return (size_t) (out - block);
}

bool mcp_fastlz_append(smart_str *out, const char *data, size_t length, size_t room)
{
	if (!length) {
		return false;
	}
	smart_str_alloc(out, room + OVERRUN, false);
	size_t packed = write_block((uint8_t *) ZSTR_VAL(out->s) + ZSTR_LEN(out->s), room, (const uint8_t *) data, length);

	ZSTR_LEN(out->s) += packed;
	return packed != 0;
}
