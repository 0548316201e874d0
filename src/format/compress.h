/* Bare zlib streams and zstd frames. */
#ifndef MCP_COMPRESS_H
#define MCP_COMPRESS_H

#include "src/base/item.h"
#include "src/base/status.h"

#include "zend_smart_str.h"

/* The most bytes that surely fit memcached's default limit of 1 MB, which also counts the key and the headers. */
#define MCP_SURE_FIT (((size_t) 1 << 20) - 1024)

const char *mcp_compress_library(void);

/* Compresses the item if that saves at least the given share of it, and sets its flag to match. */
void mcp_item_deflate(mcp_item *item, double min_saving);

/* Undoes mcp_item_deflate(), leaving the flag. MCP_NO_ROOM for an item that is larger than we may hold. */
mcp_status mcp_item_inflate(mcp_item *item, mcp_error *error);

void mcp_compress_shutdown(zend_mcproxy_globals *globals);

/* These append the bytes as one stream or frame. False, with nothing appended, if that takes more than room, or if
 * the bytes fit a server as they are and samples of them look random. */
bool mcp_zlib_append(smart_str *out, const char *data, size_t length, size_t room);
bool mcp_zstd_append(smart_str *out, const char *data, size_t length, size_t room);

/* False unless the stream fills out exactly. */
bool mcp_zlib_unpack(zend_string *out, const char *data, size_t length);

/* MCP_NO_ROOM for a frame that comes out larger than limit, or than memory_limit leaves room for. */
mcp_status mcp_zstd_unpack(zend_string **bytes, const char *data, size_t length, size_t limit, mcp_error *error);

const char *mcp_zstd_version(void);
void mcp_zstd_shutdown(zend_mcproxy_globals *globals);

#endif
