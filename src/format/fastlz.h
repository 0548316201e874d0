/* Reading FastLZ, php-memcached's default compression, for which systems have no library. */

#ifndef MCP_FASTLZ_H
#define MCP_FASTLZ_H

#include <stdbool.h>
#include <stddef.h>

/* False unless the block, of either level, fills out exactly. */
bool mcp_fastlz_unpack(char *out, size_t size, const char *block, size_t length);

#endif
