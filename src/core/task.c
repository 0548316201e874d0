#include "src/core/task.h"

#include "src/core/misses.h"
#include "src/store/failover.h"
#include "src/store/outage.h"

/* A server reads a whole request before it answers, and must manage that within one timeout. */
#define MOST_TASKS_AT_ONCE 10000

/* Sends a command whose server is out to another server, or to the host store, as far as it allows that. Its task finds
 * the key's route changed. False if it stays failed. */
static zend_never_inline bool reroute(mcp_command *command)
{
	mcp_key *key = (mcp_key *) command->key;
	mcp_server *lost = command->view ? mcp_head_of_view(command->view)->lost : NULL;

	if (command->fails_over && command->moves++ < MCP_MOST_MOVES && mcp_failover_move(key)) {
		return true;
	}
	if (!command->falls_back || key->route.on_host || !mcp_outage_has_store(key)) {
		return false;
	}
	if (lost && !mcp_server_is_down(key->route.server)) {
		mcp_outage_borrow(key, lost);
	}
	key->route.on_host = true;
	if (mcp_command_reads(command)) {
		mcp_command_read(command, key, MCP_GETS);
	} else {
		command->ttl = mcp_outage_ttl(key, command->ttl);
	}
	return true;
}

/* Follows up on commands that have been run: those whose server is out are run again elsewhere, and the guard is shown
 * what has been written. The list is used up. */
static zend_never_inline void follow_up(mcp_command **commands, size_t count)
{
	while (count) {
		size_t left = 0;

		for (size_t i = 0; i < count; i++) {
			mcp_command *command = commands[i];

			if (mcp_command_reads(command)) {
				mcp_item_own(&command->item);
			}
			if (command->result == MCP_DOWN && reroute(command)) {
				commands[i] = commands[left];
				commands[left++] = command;
			}
		}
		if (MCP_G(misses)) {
			mcp_misses_heed_writes(commands + left, count - left);
		}
		if ((count = left)) {
			mcp_store_run(commands, count);
		}
	}
}

static zend_always_inline bool needs_follow_up(mcp_command *const *commands, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (UNEXPECTED(commands[i]->result == MCP_DOWN) || (MCP_G(misses) && !mcp_command_reads(commands[i]))) {
			return true;
		}
	}
	return false;
}

typedef void runner(mcp_command *const *commands, size_t count);

static zend_always_inline runner *runner_of(const mcp_command *first)
{
	return first->view ? mcp_head_of_view(first->view)->run : mcp_store_run;
}

static zend_always_inline void advance(mcp_task *task, double now)
{
	mcp_step step = task->next;

	task->next = NULL;
	step(task, now);
}

/* Whether one of the task's reads was left unsent, so that the task must run again; its other answers are then dropped.
 * If the task has also made a write, the read counts as failed instead. */
static zend_always_inline bool is_put_back(const mcp_task *task)
{
	bool is_unsent = task->commands[0].result == MCP_UNSENT;

	for (uint32_t i = 1; i < task->count && mcp_command_reads(task->commands); i++) {
		is_unsent |= task->commands[i].result == MCP_UNSENT;
	}
	for (uint32_t i = 0; is_unsent && i < task->count; i++) {
		mcp_command_fail(&task->commands[i], MCP_UNSENT);
	}
	return is_unsent;
}

/* Runs the tasks to their ends, but for those that are put back, which it moves to the front and counts. */
static size_t run_window(mcp_task **tasks, size_t count, mcp_command **commands)
{
	size_t put_back = 0;

	while (put_back < count) {
		size_t listed = 0;
		size_t left = put_back;
		for (size_t i = put_back; i < count; i++) {
			for (uint32_t j = 0; j < tasks[i]->count; j++) {
				commands[listed++] = &tasks[i]->commands[j];
			}
		}
		runner_of(commands[0])(commands, listed);
		if (needs_follow_up(commands, listed)) {
			follow_up(commands, listed);
		}
		double now = mcp_now();
		for (size_t i = put_back; i < count; i++) {
			mcp_task *task = tasks[i];
			if (is_put_back(task)) {
				tasks[left++] = tasks[put_back];
				tasks[put_back++] = task;
				continue;
			}
			advance(task, now);
			if (task->next) {
				tasks[left++] = task;
			}
		}
		count = left;
	}
	return put_back;
}

/* Tasks whose reads were left unsent run again once the others have freed their replies, and no more at a time than
 * fitted before. */
static zend_never_inline void run_together(char *first, size_t count, size_t size)
{
	size_t window = MIN(count, MOST_TASKS_AT_ONCE);
	mcp_task **tasks = safe_emalloc(count + 3 * window, sizeof(void *), 0);
	mcp_command **commands = (mcp_command **) (tasks + count);
	size_t waiting = 0;

	for (size_t i = 0; i < count; i++) {
		tasks[waiting] = (mcp_task *) (first + i * size);
		waiting += tasks[waiting]->next != NULL;
	}
	for (size_t done = 0; done < waiting;) {
		size_t taken = MIN(window, waiting - done);
		size_t put_back = run_window(tasks + done, taken, commands);
		memmove(tasks + done + taken - put_back, tasks + done, put_back * sizeof(void *));
		done += taken - put_back;
		window = put_back ? MAX(taken - put_back, 1) : window;
	}
	efree(tasks);
}

void mcp_tasks_run(void *tasks, size_t count, size_t size)
{
	mcp_task *first = tasks;

	/* A lone command is its own list. */
	while (count == 1 && first->next && first->count == 1) {
		mcp_command *command = first->commands;

		runner_of(command)(&command, 1);
		if (needs_follow_up(&command, 1)) {
			follow_up(&command, 1);
		}
		advance(first, mcp_now());
	}
	if (count > 1 || (count == 1 && first->next)) {
		run_together(tasks, count, size);
	}
}

typedef struct {
	mcp_task task;
	mcp_command command;
	mcp_item *item;
} plain_read;

static void hand_over(void *task, double now)
{
	plain_read *read = task;

	*read->item = read->command.item;
	mcp_item_own(read->item);
}

void mcp_store_get_all(const mcp_key *keys, size_t count, mcp_item *items)
{
	plain_read *reads = safe_emalloc(count, sizeof(*reads), 0);

	for (size_t i = 0; i < count; i++) {
		reads[i] = (plain_read){.command = {&keys[i], .verb = MCP_GET}, .item = &items[i]};
		mcp_task_await(&reads[i].task, &reads[i].command, 1, hand_over);
	}
	mcp_tasks_run(reads, count, sizeof(*reads));
	efree(reads);
}
