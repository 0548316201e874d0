/* Which keys follow which, learned in the host store. It knows only names, and each server's by themselves, so that a
 * guess never involves a server that the call does not need. */

#ifndef MCP_PREDICTOR_H
#define MCP_PREDICTOR_H

#include "src/prefetch/trail.h"

#define MCP_MOST_GUESSES 64

/* Fills names with the keys that are expected after this one, and returns how many. They must be released. */
size_t mcp_predict(const mcp_key *key, zend_string *names[MCP_MOST_GUESSES]);

void mcp_learn(const mcp_trail *trail);

#endif
