/* Builds that are put off until the response has been sent. */

#ifndef MCP_DEFERRED_H
#define MCP_DEFERRED_H

#include "src/cache/builder.h"

/* Whether a build can be deferred: not inside another builder, and not once the request is ending. */
bool mcp_deferred_is_possible(void);

/* Takes over the claims of the lookups that were served an old value in place of building. */
void mcp_defer(mcp_builder *base, const mcp_policy *policy, mcp_lookup *lookups, size_t count);

/* Runs all deferred builds, and logs their exceptions. */
void mcp_deferred_run(void);

/* The shutdown function. It first goes to the end of the queue, and then ends the response and runs them. */
void mcp_deferred_at_shutdown(bool last);

/* Frees the builds that never ran. Their claims must have been released. */
void mcp_deferred_discard(void);

#endif
