/* The replies that this request has fetched ahead. Each answers one read at most. */

#ifndef MCP_REPLIES_H
#define MCP_REPLIES_H

#include "src/store/command.h"

/* Takes over the item of a guess, if there is room. sent_at is on the steady clock. */
void mcp_replies_keep(mcp_command *guess, double sent_at);

/* Answers the read, if there is a reply that is younger than mcproxy.prefetch. */
bool mcp_replies_take(mcp_command *read);

bool mcp_replies_have(zend_string *name);
bool mcp_replies_are_full(void);

/* By name alone, since one server may go by two addresses. */
void mcp_replies_forget(zend_string *name);

void mcp_replies_drop_all(void);

/* For whenever the request may have learned that something has changed. */
static inline void mcp_replies_drop(void)
{
	if (UNEXPECTED(MCP_G(replies))) {
		mcp_replies_drop_all();
	}
}

#endif
