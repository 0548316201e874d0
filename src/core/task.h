/* A task is the work on one key, as a chain of steps that produce commands and consume their results. It does no I/O
 * itself, so the commands of many tasks can travel together. */

#ifndef MCP_TASK_H
#define MCP_TASK_H

#include "src/store/store.h"

/* A step gets the task, and the Unix time at which its results came. Unless it awaits more, the task is done. A lone
 * read's item is borrowed; in a longer list each owns its data. */
typedef void (*mcp_step)(void *task, double now);

/* The first member of whatever a task's steps work on. */
typedef struct {
	mcp_step next; /* NULL once it is done */
	mcp_command *commands;
	uint32_t count;
} mcp_task;

/* The first member of a call's view of markers, which is all that tasks know of it. */
typedef struct {
	/* Runs the commands, with reads of the markers that their values depend on, and gives each value its verdict. */
	void (*run)(mcp_command *const *commands, size_t count);

	/* What the latest read has shown of the markers. */
	double broken_at; /* Unix time at which the youngest was made; the time of the read if one is missing */
	mcp_server *lost; /* the server of a tag, if that is out */
} mcp_view_head;

static inline const mcp_view_head *mcp_head_of_view(const struct mcp_view *view)
{
	return (const mcp_view_head *) view;
}

/* Up to three commands, of which only the last may be a read beside a write. Commands for different keys may be run in
 * any order. */
static inline void mcp_task_await(mcp_task *task, mcp_command *commands, uint32_t count, mcp_step next)
{
	*task = (mcp_task){next, commands, count};
}

/* Runs an array of tasks, each of the given size, to their ends. Steps may run user code. */
void mcp_tasks_run(void *tasks, size_t count, size_t size);

/* Reads items of our own, however many. Runs no user code. */
void mcp_store_get_all(const mcp_key *keys, size_t count, mcp_item *items);

#endif
