/* How deeply a value nests arrays and objects, as unserialize_max_depth counts them. */

#ifndef MCP_DEPTH_H
#define MCP_DEPTH_H

#include "src/base/globals.h"

/* PHP's serializer recurses, and older releases let it overflow the stack. This finds a long chain before it runs.
 * It gives up on an ordinary value after a few dozen elements, so false proves nothing. Runs no user code. */
bool mcp_depth_obviously_exceeds(zval *value, zend_long limit);

/* Whether serialized bytes, in a NUL-terminated buffer, are nested more deeply than limit. Bytes that are too few for
 * that are not read. */
bool mcp_depth_exceeds(const char *data, size_t length, zend_long limit);

#endif
