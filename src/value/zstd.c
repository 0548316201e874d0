#include "src/value/zstd.h"
#include "src/base/memory_limit.h"

#include <zstd.h>

/* The negative levels are little faster, and leave half as much again. */
#define LEVEL 1

bool mcp_zstd_append(smart_str *out, const char *data, size_t length)
{
	size_t room = length - length / 10;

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
