/* Between the items that commands carry and envelopes: flags, compression, limits, and errors that name the key.
 * A key with a group has the compact format, and any other the userland one. */

#ifndef MCP_PACKING_H
#define MCP_PACKING_H

#include "envelope.h"
#include "src/store/command.h"

/* Takes over the item that a command has read, and opens it. The envelope must be released whatever the status. Runs
 * user code for one in an unusual layout. */
mcp_status mcp_envelope_open(mcp_envelope *envelope, mcp_item item, const mcp_key *key);

/* The same with no user code and no message, and so possible after a fatal error. False if there is no envelope. */
bool mcp_envelope_peek(mcp_envelope *envelope, mcp_item item, const mcp_key *key);

/* Makes an opened envelope's stamp say what the layer of its read has found. */
void mcp_envelope_heed_verdict(mcp_envelope *envelope, const mcp_command *read, double now);

/* The TTL to store an item with. */
uint32_t mcp_envelope_ttl(const mcp_key *key, const mcp_stamp *stamp, double now);

/* Takes the value out. Runs user code. */
mcp_status mcp_envelope_unpack(zval *value, mcp_envelope *envelope, const mcp_key *key);

/* Makes an item that is ready to send. Runs user code. */
mcp_status mcp_envelope_pack(mcp_item *item, const mcp_key *key, zval *value, const mcp_stamp *stamp, uint32_t flags);

/* The same from an envelope, under another stamp. */
mcp_status mcp_envelope_repack(
	mcp_item *item, const mcp_key *key, const mcp_envelope *envelope, const mcp_stamp *stamp);

/* Fills in the command that stores the envelope under another stamp, unless the key has changed since it was read. */
mcp_status mcp_envelope_rewrite(
	mcp_command *command, const mcp_key *key, const mcp_envelope *envelope, const mcp_stamp *stamp, double now);

/* Counts an attempt at a conditional write that was lost. MCP_CONFLICT while it may be tried again, then a failure. */
mcp_status mcp_count_attempt(uint8_t *attempts, const mcp_key *key);

#endif
