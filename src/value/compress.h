/* Bare zlib streams, as pecl/memcache stores them, made by libdeflate where configure found it and else by zlib. */

#ifndef MCP_COMPRESS_H
#define MCP_COMPRESS_H

#include "src/base/item.h"

const char *mcp_compress_library(void);

/* Compresses the item if that saves at least the given share of it, and sets its flag to match. */
void mcp_item_deflate(mcp_item *item, double min_saving);

/* Undoes that, leaving the flag. MCP_NO_ROOM for an item that is larger than we may hold. */
mcp_status mcp_item_inflate(mcp_item *item, mcp_error *error);

void mcp_compress_shutdown(zend_mcproxy_globals *globals);

#endif
