/* What a wire of the direct transport can do beyond wire.h. */

#ifndef MCP_DIRECT_H
#define MCP_DIRECT_H

#include "src/net/wire.h"

/* Asks about the server, and appends each line of the answer to an array, as the text protocol has it but for a last
 * END. The timeout is that of each line. */
mcp_status mcp_direct_ask(mcp_wire *base, const char *question, zval *lines);

#endif
