/* Bare zlib streams and zstd frames. */
#include "src/format/compress.h"
#include "src/base/platform.h"

#include <libdeflate.h>
#include <zstd.h>

/* Speed matters more than a few per cent of size, unless these decide whether the item fits the server's 1 MB. */
#define FAST_LEVEL 1
#define TIGHT_LEVEL 6

/* Whether bytes will compress is judged by windows that are spread over them. */
#define WINDOW ((size_t) 128)
#define BYTES_PER_WINDOW 4096
#define FEWEST_WINDOWS 8
#define MOST_WINDOWS 32
#define SAMPLED_FROM 2048
#define SEEN_BITS 12
/* A window of random bytes has 32 pairs of equal bytes, give or take 6. 7-bit bytes have 64, and base64 has 127. */
#define SKEWED_PAIRS 54
/* Samples err, so a quarter of the saving that is asked for is reason enough to try. */
#define SAMPLING_MARGIN 4

/* A zlib stream does not state its inflated length, so the buffer is guessed, and grown until the result fits. */
#define FIRST_GUESS_RATIO 16
#define LEAST_GUESS ((size_t) 256 << 10)
#define GUESS_GROWTH 8

typedef enum {
	INFLATED,
	NO_ROOM,
	BAD_STREAM,
} outcome;

const char *mcp_compress_library(void)
{
	return "libdeflate " LIBDEFLATE_VERSION_STRING;
}

static bool is_skewed(const char *window)
{
	uint8_t counts[UINT8_MAX + 1] = {0};
	unsigned pairs = 0;

	for (size_t i = 0; i < WINDOW; i++) {
		pairs += counts[(uint8_t) window[i]]++;
	}
	return pairs >= SKEWED_PAIRS;
}

static uint32_t word_at(const char *bytes)
{
	uint32_t word;

	memcpy(&word, bytes, sizeof(word));
	return word;
}

static size_t slot_of(uint32_t word)
{
	return (uint32_t) (word * 0x9e3779b1U) >> (32 - SEEN_BITS);
}

static bool is_repeat(const char *window, const uint32_t *seen)
{
	bool is_seen = false;

	for (size_t i = 0; i < WINDOW; i++) {
		uint32_t word = word_at(window + i);

		is_seen |= seen[slot_of(word)] == word;
	}
	return is_seen;
}

/* A compressor gains where some bytes are commoner than others, and where bytes repeat earlier ones. One word in every
 * WINDOW bytes is remembered, so a window that is a repeat holds such a word, whatever the distance. */
static bool samples_promise(const char *data, size_t length, size_t saving)
{
	uint32_t seen[1 << SEEN_BITS] = {0};
	size_t windows = MIN(MAX(length / BYTES_PER_WINDOW, FEWEST_WINDOWS), MOST_WINDOWS);
	size_t stretch = length / windows;
	size_t remembered = 0;
	size_t promised = 0;

	for (size_t i = 0; i < windows && promised * SAMPLING_MARGIN < saving; i++) {
		/* Uneven gaps keep the windows from falling on the same field of records of one size. */
		size_t start = i * stretch + slot_of(i + 1) * (stretch - WINDOW - sizeof(*seen)) / (1 << SEEN_BITS);

		for (; remembered < start; remembered += WINDOW) {
			uint32_t word = word_at(data + remembered);

			seen[slot_of(word)] = word;
		}
		promised += is_skewed(data + start) || is_repeat(data + start, seen) ? stretch : 0;
	}
	return promised * SAMPLING_MARGIN >= saving;
}

/* What cannot be stored unless it shrinks is always tried. */
static bool is_worth_trying(const char *data, size_t length, size_t room)
{
	return length < SAMPLED_FROM || length > MCP_SURE_FIT || samples_promise(data, length, length - MIN(room, length));
}

/* These two give the stream's length, or 0 if that is more than room. */
static size_t deflate_at(int level, char *out, size_t room, const char *data, size_t length)
{
	if (level == FAST_LEVEL && !MCP_G(compressor)) {
		MCP_G(compressor) = libdeflate_alloc_compressor(level);
	}
	struct libdeflate_compressor *compressor =
		level == FAST_LEVEL ? MCP_G(compressor) : libdeflate_alloc_compressor(level);
	size_t packed = compressor ? libdeflate_zlib_compress(compressor, data, length, out, room) : 0;

	if (level != FAST_LEVEL) {
		libdeflate_free_compressor(compressor);
	}
	return packed;
}

static size_t deflate_into(char *out, size_t room, const char *data, size_t length)
{
	size_t packed = deflate_at(FAST_LEVEL, out, MIN(room, MCP_SURE_FIT), data, length);

	return packed || length <= MCP_SURE_FIT ? packed : deflate_at(TIGHT_LEVEL, out, room, data, length);
}

static outcome inflate_into(zend_string *out, const mcp_item *item)
{
	if (!MCP_G(decompressor) && !(MCP_G(decompressor) = libdeflate_alloc_decompressor())) {
		return NO_ROOM;
	}
	switch (libdeflate_zlib_decompress(
		MCP_G(decompressor), item->data, item->length, ZSTR_VAL(out), ZSTR_LEN(out), &ZSTR_LEN(out))) {
		case LIBDEFLATE_SUCCESS:
			return INFLATED;
		case LIBDEFLATE_INSUFFICIENT_SPACE:
			return NO_ROOM;
		default:
			return BAD_STREAM;
	}
}

void mcp_compress_shutdown(zend_mcproxy_globals *globals)
{
	libdeflate_free_compressor(globals->compressor);
	libdeflate_free_decompressor(globals->decompressor);
}

static void adopt_output(mcp_item *item, zend_string *out)
{
	ZSTR_VAL(out)[ZSTR_LEN(out)] = '\0';
	mcp_item_adopt(item, out);
}

bool mcp_zlib_append(smart_str *out, const char *data, size_t length, size_t room)
{
	if (!is_worth_trying(data, length, room)) {
		return false;
	}
	smart_str_alloc(out, room, false);
	size_t packed = deflate_into(ZSTR_VAL(out->s) + ZSTR_LEN(out->s), room, data, length);

	ZSTR_LEN(out->s) += packed;
	return packed != 0;
}

bool mcp_zlib_unpack(zend_string *out, const char *data, size_t length)
{
	size_t expected = ZSTR_LEN(out);

	return inflate_into(out, &(mcp_item){.data = data, .length = length}) == INFLATED && ZSTR_LEN(out) == expected;
}

void mcp_item_deflate(mcp_item *item, double min_saving)
{
	ZEND_ASSERT(min_saving >= 0 && min_saving <= 1);

	smart_str out = {0};

	if (mcp_zlib_append(&out, item->data, item->length, (size_t) ((double) item->length * (1 - min_saving)))) {
		adopt_output(item, out.s);
		item->flags |= MCP_FLAG_COMPRESSED;
	} else {
		smart_str_free(&out);
		item->flags &= ~MCP_FLAG_COMPRESSED;
	}
}

static mcp_status fail_too_large(mcp_error *error)
{
	return mcp_fail(
		error, MCP_NO_ROOM, "it is larger than mcproxy.max_value_size (%zu bytes)", MCP_G(settings).max_value_size);
}

static mcp_status inflate_item(mcp_item *item, mcp_error *error)
{
	size_t room = mcp_memory_room();
	size_t limit = MIN(room, MCP_G(settings).max_value_size);

	for (size_t guess = MAX(item->length * FIRST_GUESS_RATIO, LEAST_GUESS);; guess *= GUESS_GROWTH) {
		zend_string *out = zend_string_alloc(MIN(guess, limit), false);
		outcome outcome = inflate_into(out, item);

		if (outcome == INFLATED) {
			adopt_output(item, zend_string_truncate(out, ZSTR_LEN(out), false));
			return MCP_OK;
		}
		zend_string_efree(out);
		if (outcome == BAD_STREAM) {
			return mcp_fail(error, MCP_DAMAGED, "it cannot be decompressed (not a valid zlib stream)");
		}
		if (guess >= limit) {
			break;
		}
	}
	if (limit == room) {
		return mcp_fail(error, MCP_NO_ROOM,
			"it inflates past the %zu bytes that memory_limit leaves room for (mcproxy.max_value_size is %zu)", room,
			MCP_G(settings).max_value_size);
	}
	return fail_too_large(error);
}

mcp_status mcp_item_inflate(mcp_item *item, mcp_error *error)
{
	if (item->flags & MCP_FLAG_COMPRESSED) {
		return inflate_item(item, error);
	}
	if (item->length > MCP_G(settings).max_value_size) {
		return fail_too_large(error);
	}
	return mcp_has_room(item->length)
		? MCP_OK
		: mcp_fail(error, MCP_NO_ROOM, "its %zu bytes are more than memory_limit leaves room for", item->length);
}

/* zstd's negative levels are little faster, and their output is half as large again. */
#define LEVEL 1

bool mcp_zstd_append(smart_str *out, const char *data, size_t length, size_t room)
{
	if (!is_worth_trying(data, length, room) || (!MCP_G(zstd_packer) && !(MCP_G(zstd_packer) = ZSTD_createCCtx()))) {
		return false;
	}
	smart_str_alloc(out, room, false);
	size_t packed =
		ZSTD_compressCCtx(MCP_G(zstd_packer), ZSTR_VAL(out->s) + ZSTR_LEN(out->s), room, data, length, LEVEL);

	if (ZSTD_isError(packed)) {
		return false;
	}
	ZSTR_LEN(out->s) += packed;
	return true;
}

mcp_status mcp_zstd_unpack(zend_string **bytes, const char *data, size_t length, size_t limit, mcp_error *error)
{
	unsigned long long size = ZSTD_getFrameContentSize(data, length);

	if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) {
		return mcp_fail(error, MCP_DAMAGED, "it cannot be decompressed (not a zstd frame that gives its size)");
	}
	if (size > limit) {
		return mcp_fail(error, MCP_NO_ROOM, "it is larger than mcproxy.max_value_size (%zu bytes)", limit);
	}
	if (!mcp_has_room(size) || (!MCP_G(zstd_unpacker) && !(MCP_G(zstd_unpacker) = ZSTD_createDCtx()))) {
		return mcp_fail(error, MCP_NO_ROOM, "its %llu bytes are more than memory_limit leaves room for", size);
	}
	zend_string *out = zend_string_alloc(size, false);
	size_t unpacked = ZSTD_decompressDCtx(MCP_G(zstd_unpacker), ZSTR_VAL(out), ZSTR_LEN(out), data, length);

	if (unpacked != size) {
		zend_string_efree(out);
		return mcp_fail(error, MCP_DAMAGED, "it cannot be decompressed (%s)", ZSTD_getErrorName(unpacked));
	}
	ZSTR_VAL(out)[size] = '\0';
	*bytes = out;
	return MCP_OK;
}

const char *mcp_zstd_version(void)
{
	return ZSTD_versionString();
}

void mcp_zstd_shutdown(zend_mcproxy_globals *globals)
{
	ZSTD_freeCCtx(globals->zstd_packer);
	ZSTD_freeDCtx(globals->zstd_unpacker);
}
