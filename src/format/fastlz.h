/* FastLZ, php-memcached's default compression, for which systems have no library. */

#ifndef MCP_FASTLZ_H
#define MCP_FASTLZ_H

#include "php.h"
#include "zend_smart_str.h"

/* Appends the bytes as one block. False, with nothing appended, if that takes more than room or there are none. */
bool mcp_fastlz_append(smart_str *out, const char *data, size_t length, size_t room);

/* False unless the block, of either level, fills out exactly. */
bool mcp_fastlz_unpack(char *out, size_t size, const char *block, size_t length);

#endif
