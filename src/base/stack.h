/* The PHP code that has made the current call. */

#ifndef MCP_STACK_H
#define MCP_STACK_H

#include "src/base/globals.h"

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

/* Writes "Class::method (file.php:line)", cut to size. */
void mcp_frame_describe(char *text, size_t size, const zend_execute_data *frame, uint32_t line);

#endif
