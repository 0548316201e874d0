/* zstd frames, for the values of McProxy\Cache. */

#ifndef MCP_ZSTD_H
#define MCP_ZSTD_H

#include "src/base/status.h"
#include "zend_smart_str.h"

/* Appends the bytes as one frame. False, with nothing appended, if that does not save a tenth of them. */
bool mcp_zstd_append(smart_str *out, const char *data, size_t length);

/* MCP_NO_ROOM for a frame that comes out larger than limit, or than memory_limit leaves room for. */
mcp_status mcp_zstd_unpack(zend_string **bytes, const char *data, size_t length, size_t limit, mcp_error *error);

const char *mcp_zstd_version(void);
void mcp_zstd_shutdown(zend_mcproxy_globals *globals);

#endif
