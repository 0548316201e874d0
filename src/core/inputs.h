/* The builders that are running, and how fresh the values were that each has read. What is made from a value is no
 * fresher than that value. */
#ifndef MCP_INPUTS_H
#define MCP_INPUTS_H

#include "src/base/globals.h"

typedef struct mcp_inputs {
	struct mcp_inputs *next; /* of the builder that began before this one, in any Fiber */
	const zend_fiber_context *fiber;
	double fresh_until; /* Unix time; infinity while nothing limits it */
	HashTable *markers; /* NULL, or what cache/view.c has noted of the tags that those values had */
} mcp_inputs;

/* Called before and after a builder. The second passes fresh_until on to the enclosing builder. */
void mcp_inputs_begin(mcp_inputs *inputs);
void mcp_inputs_end(mcp_inputs *inputs);

/* The inputs of the builder that the running code belongs to, or NULL. */
mcp_inputs *mcp_inputs_current(void);
void mcp_inputs_limit(double fresh_until);

#endif
