/* Finding out whether a silent server is back, without spending a call's timeout on it. A probe is a get on a socket of
 * its own. It needs no login, since a refusal shows as well as an answer that the server is there. */

#ifndef MCP_PROBE_H
#define MCP_PROBE_H

#include "src/net/channel.h"

typedef struct mcp_probe mcp_probe;

/* The key that a probe asks for. Each number gives a different key. */
zend_string *mcp_probe_name(uint32_t number);

/* Sends a new probe, and gives how it failed, if it did. The first that times out is left in *pending for keep_for
 * seconds, so that a server which is slow, or which resumes, is noticed without another. */
mcp_fault mcp_probe_send(mcp_probe **pending, const mcp_peer *peer, uint32_t number, double timeout, double keep_for);

/* Never waits. */
bool mcp_probe_was_answered(mcp_probe **pending);

void mcp_probe_drop(mcp_probe **pending);

#endif
