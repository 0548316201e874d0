/* What a wire of the direct transport can do beyond wire.h. */

#ifndef MCP_DIRECT_H
#define MCP_DIRECT_H

#include "src/net/protocol.h"
#include "src/net/wire.h"

/* What each key of a round's reads takes beside its name, as far as that limits the round. A binary read is a command
 * for each key, and those of a round must fit one TLS record. */
static inline size_t mcp_direct_bytes_per_key(const mcp_peer *peer, bool is_binary)
{
	return (is_binary || peer->sasl) && peer->tls ? MCP_BINARY_HEAD_SIZE : 1;
}

/* Asks about the server, and appends each line of the answer to an array, as the text protocol has it but for a last
 * END. The timeout is that of each line. */
mcp_status mcp_direct_ask(mcp_wire *base, const char *question, zval *lines);

/* Asks on a connection of its own. False if the server cannot be reached, is full or keeps silent. */
bool mcp_direct_refuses_binary(const mcp_peer *peer, double timeout);

#endif
