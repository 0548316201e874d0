/* Whether the visitor still waits for this request. What a request stores afterwards is not worth waiting for. */

#ifndef MCP_RESPONSE_H
#define MCP_RESPONSE_H

#include "src/base/globals.h"

/* Has the SAPI's function for ending a response early, if it has one, call on_end first. */
void mcp_response_startup(void (*on_end)(void));
void mcp_response_shutdown(void);

static inline bool mcp_response_has_ended(void)
{
	return MCP_G(has_responded) || (EG(flags) & EG_FLAGS_IN_SHUTDOWN);
}

#endif
