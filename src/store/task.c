#include "src/store/task.h"
#include "src/base/platform.h"
#include "src/store/store.h"

/* A server reads a whole request before it answers, and must manage that within one timeout. */
#define MOST_TASKS_AT_ONCE 10000

static zend_always_inline void advance(mcp_task *task, double now)
{
	mcp_step step = task->next;

	if (step) {
		task->next = NULL;
		step(task, now);
	}
}

/* Runs the commands that the tasks await. False if there are none. */
static bool run_awaited(const char *tasks, const char *end, size_t size)
{
	size_t count = 0;

	for (const char *at = tasks; at < end; at += size) {
		const mcp_task *task = (const mcp_task *) at;
		count += task->next ? task->count : 0;
	}
	if (!count) {
		return false;
	}
	mcp_command **commands = safe_emalloc(count, sizeof(mcp_command *), 0);
	mcp_command **next = commands;

	for (const char *at = tasks; at < end; at += size) {
		const mcp_task *task = (const mcp_task *) at;
		for (uint32_t i = 0; task->next && i < task->count; i++) {
			*next++ = &task->commands[i];
		}
	}
	mcp_store_run(commands, count);
	efree(commands);
	return true;
}

/* Forgets the answers of a task that has had a read postponed, so that it can be run again. */
static bool take_postponed(const mcp_task *task)
{
	bool postponed = false;

	for (uint32_t i = 0; task->next && i < task->count; i++) {
		postponed |= task->commands[i].postponed;
	}
	for (uint32_t i = 0; postponed && i < task->count; i++) {
		ZEND_ASSERT(mcp_command_reads(&task->commands[i]));
		mcp_command_fail(&task->commands[i], MCP_NO_ROOM);
		task->commands[i].postponed = false;
	}
	return postponed;
}

/* Has freed what it read before the next task reads anything. */
static void finish_alone(mcp_task *task)
{
	const char *at = (const char *) task;

	while (run_awaited(at, at + sizeof(*task), sizeof(*task))) {
		advance(task, mcp_now());
	}
}

static zend_never_inline void run_together(char *tasks, size_t count, size_t size)
{
	for (size_t done = 0; done < count; done += MOST_TASKS_AT_ONCE) {
		char *first = tasks + done * size;
		const char *end = first + MIN(count - done, MOST_TASKS_AT_ONCE) * size;

		while (run_awaited(first, end, size)) {
			double now = mcp_now();
			for (char *at = first; at < end; at += size) {
				mcp_task *task = (mcp_task *) at;
				if (UNEXPECTED(take_postponed(task))) {
					finish_alone(task);
				} else {
					advance(task, now);
				}
			}
		}
	}
}

void mcp_tasks_run(void *tasks, size_t count, size_t size)
{
	mcp_task *first = tasks;

	/* A lone command is its own list. */
	while (count == 1 && first->next && first->count == 1) {
		mcp_store_run(&first->commands, 1);
		advance(first, mcp_now());
	}
	if (count > 1 || (count == 1 && first->next)) {
		run_together(tasks, count, size);
	}
}
