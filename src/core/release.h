/* Giving up a claim that no write has settled: the failure is counted, and its waiters are let in. Runs no user code,
 * so it can follow any fatal error. */

#ifndef MCP_RELEASE_H
#define MCP_RELEASE_H

#include "src/core/change.h"

/* Gives up the change's terms, after a failure or with none. A refusal in its status says that the next builder's value
 * would be refused too. */
void mcp_release(mcp_change *change);

void mcp_release_claims(mcp_claim *const *claims, size_t count);

/* For the end of a request, orderly or not. */
void mcp_release_all(void);

/* Counts a key that has started to fail, and logs it. */
void mcp_report_failing(const mcp_key *key, const char *trouble);

#endif
