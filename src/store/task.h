/* A task is the work on one key, as a chain of steps that produce commands and consume their results. It does no I/O
 * itself, so the commands of many tasks can travel together. */

#ifndef MCP_TASK_H
#define MCP_TASK_H

#include "src/store/command.h"

/* Gets the task, and the Unix time at which its results came. Unless it awaits more, the task is done. */
typedef void (*mcp_step)(void *task, double now);

/* The first member of whatever a task's steps work on. */
typedef struct {
	mcp_step next; /* NULL once it is done */
	mcp_command *commands;
	uint32_t count;
} mcp_task;

/* One command, or two reads, or two writes. Commands for different keys may be run in any order. */
static inline void mcp_task_await(mcp_task *task, mcp_command *commands, uint32_t count, mcp_step next)
{
	*task = (mcp_task){next, commands, count};
}

/* Runs an array of tasks, each of the given size, to their ends. Steps may run user code. */
void mcp_tasks_run(void *tasks, size_t count, size_t size);

#endif
