/* Bare zlib streams and zstd frames. */
#include "src/format/compress.h"
#include "src/base/platform.h"

#include <libdeflate.h>
#include <zstd.h>

/* Speed matters more than a few per cent of size, unless these decide whether the item fits the server's 1 MB. */
#define FAST_LEVEL 1
#define TIGHT_LEVEL 6
#define TIGHT_FROM 1000000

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

/* These two fill out as far as it has room, and then set its length. */
static bool deflate_into(char *out, size_t *room, const mcp_item *item, int level)
{
	if (level == FAST_LEVEL && !MCP_G(compressor)) {
		MCP_G(compressor) = libdeflate_alloc_compressor(level);
	}
	struct libdeflate_compressor *compressor =
		level == FAST_LEVEL ? MCP_G(compressor) : libdeflate_alloc_compressor(level);
	if (!compressor) {
		return false;
	}

	*room = libdeflate_zlib_compress(compressor, item->data, item->length, out, *room);
	if (level != FAST_LEVEL) {
		libdeflate_free_compressor(compressor);
	}
	return *room != 0;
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

static int level_for(size_t length)
{
	return length < TIGHT_FROM ? FAST_LEVEL : TIGHT_LEVEL;
}

bool mcp_zlib_append(smart_str *out, const char *data, size_t length, size_t room)
{
	smart_str_alloc(out, room, false);
	bool fits = deflate_into(
		ZSTR_VAL(out->s) + ZSTR_LEN(out->s), &room, &(mcp_item){.data = data, .length = length}, level_for(length));

	ZSTR_LEN(out->s) += fits ? room : 0;
	return fits;
}

bool mcp_zlib_unpack(zend_string *out, const char *data, size_t length)
{
	size_t expected = ZSTR_LEN(out);

	return inflate_into(out, &(mcp_item){.data = data, .length = length}) == INFLATED && ZSTR_LEN(out) == expected;
}

void mcp_item_deflate(mcp_item *item, double min_saving)
{
	ZEND_ASSERT(min_saving >= 0 && min_saving <= 1);

	zend_string *out = zend_string_alloc((size_t) ((double) item->length * (1 - min_saving)), false);

	if (deflate_into(ZSTR_VAL(out), &ZSTR_LEN(out), item, level_for(item->length))) {
		adopt_output(item, out);
		item->flags |= MCP_FLAG_COMPRESSED;
	} else {
		zend_string_efree(out);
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
	if (!MCP_G(zstd_packer) && !(MCP_G(zstd_packer) = ZSTD_createCCtx())) {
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
