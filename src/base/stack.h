/* The PHP code that has made the current call. */

#ifndef MCP_STACK_H
#define MCP_STACK_H

#include "src/base/globals.h"

#include "zend_smart_str.h"

#define MCP_SITE_FRAMES 12

/* A frame may have ended by the time that this is looked at, so it holds no pointer. */
typedef struct {
	uint32_t id;   /* a hash of the frame's address and function */
	uint32_t line; /* that the frame was at */
} mcp_frame;

typedef struct {
	uint64_t site; /* a hash of the frames' functions and lines. It covers no directory, and so outlasts a deploy. */
	unsigned depth;
	mcp_frame frames[MCP_SITE_FRAMES]; /* of PHP code, the innermost first */
} mcp_stack;

void mcp_stack_take(mcp_stack *stack);

/* One of the frames of a stack that was taken earlier, if that same call of its function is still running. */
const zend_execute_data *mcp_stack_find(const mcp_stack *stack, unsigned index);

/* Appends the "file:line" at which the program has made the current call: the innermost outside vendor/, if there is
 * one. False, with nothing appended, if no PHP code is running. */
bool mcp_stack_name_caller(smart_str *text);

/* Appends that place for the frames of an earlier stack that are still running, and then "Class::method (file:line)"
 * for each of them, a line each. False if there are none. */
bool mcp_stack_describe(smart_str *text, const mcp_stack *stack);

#endif
