#include "src/store/store.h"
#include "src/base/platform.h"

/* A server reads a whole request before it answers, and must manage that within one timeout. */
#define MOST_TASKS_AT_ONCE 10000

/* The work that a key of a batch makes for PHP and the server, on a machine that is busy. */
#define SECONDS_PER_KEY 0.0005

static zend_always_inline void advance(mcp_task *task, double now)
{
	mcp_step step = task->next;

	task->next = NULL;
	step(task, now);
}

/* Forgets the answers of a task that has had a read left unsent, so that it can be run again. Beside a write that has
 * been made, such a read has simply failed. */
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
		mcp_layer_run(mcp_stack, commands, listed);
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

/* Those that were put back go on once the others have freed what they read, and no more at a time than fitted. */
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
		mcp_layer_run(mcp_stack, &first->commands, 1);
		advance(first, mcp_now());
	}
	if (count > 1 || (count == 1 && first->next)) {
		run_together(tasks, count, size);
	}
}

/* Large values are written one at a time, and so is everything to some servers. */
double mcp_store_pace(const mcp_key *key)
{
	return SECONDS_PER_KEY + (key->route.server ? key->route.server->health.latency : 0);
}

uint32_t mcp_store_ttl(zend_long expiry)
{
	return expiry < 0 ? MCP_TTL_EXPIRED : (uint32_t) MIN(expiry, INT32_MAX);
}

uint32_t mcp_store_ttl_for(double seconds)
{
	double expiry = seconds > MCP_MAX_TTL ? mcp_now() + seconds : seconds;

	return expiry > 0 && expiry <= INT32_MAX ? (uint32_t) expiry : 0;
}

static mcp_status run_now(mcp_command *command)
{
	mcp_layer_run(mcp_stack, &command, 1);
	return command->result;
}

static mcp_command read_command(const mcp_key *key, mcp_read_mode mode)
{
	return (mcp_command){key, .verb = mode == MCP_READ_WITH_CAS ? MCP_GETS : MCP_GET,
		.may_be_ahead = mode == MCP_READ_AHEAD && mcp_key_has(key, MCP_PREFETCHES)};
}

mcp_status mcp_store_get(const mcp_key *key, mcp_read_mode mode, mcp_item *item)
{
	mcp_command command = read_command(key, mode);

	run_now(&command);
	*item = command.item;
	return command.result;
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

void mcp_store_get_many(const mcp_key *const *keys, size_t count, mcp_read_mode mode, mcp_item *items)
{
	plain_read *reads = safe_emalloc(count, sizeof(*reads), 0);

	for (size_t i = 0; i < count; i++) {
		reads[i] = (plain_read){.command = read_command(keys[i], mode), .item = &items[i]};
		mcp_task_await(&reads[i].task, &reads[i].command, 1, hand_over);
	}
	mcp_tasks_run(reads, count, sizeof(*reads));
	efree(reads);
}

static zend_never_inline void get_the_rest(
	const mcp_key *keys, size_t count, size_t listed, mcp_read_mode mode, mcp_item *items)
{
	plain_read *reads = ecalloc(count, sizeof(*reads));

	for (size_t i = 0; i < count; i++) {
		if (i >= listed || items[i].status == MCP_UNSENT) {
			reads[i] = (plain_read){.command = read_command(&keys[i], mode), .item = &items[i]};
			mcp_task_await(&reads[i].task, &reads[i].command, 1, hand_over);
		}
	}
	mcp_tasks_run(reads, count, sizeof(*reads));
	efree(reads);
}

/* The same for keys that lie in a row. Most lists are answered at once, and need no tasks. */
void mcp_store_get_all(const mcp_key *keys, size_t count, mcp_read_mode mode, mcp_item *items)
{
	size_t listed = MIN(count, MOST_TASKS_AT_ONCE);
	mcp_command *reads = safe_emalloc(listed, sizeof(mcp_command) + sizeof(mcp_command *), 0);
	mcp_command **list = (mcp_command **) (reads + listed);
	bool is_done = listed == count;

	for (size_t i = 0; i < listed; i++) {
		*(list[i] = &reads[i]) = read_command(&keys[i], mode);
	}
	if (listed) {
		mcp_layer_run(mcp_stack, list, listed);
	}
	for (size_t i = 0; i < listed; i++) {
		items[i] = reads[i].item;
		mcp_item_own(&items[i]);
		is_done &= reads[i].result != MCP_UNSENT;
	}
	efree(reads);
	if (UNEXPECTED(!is_done)) {
		get_the_rest(keys, count, listed, mode, items);
	}
}

mcp_status mcp_store_put(const mcp_key *key, mcp_verb verb, const mcp_item *item, uint32_t ttl)
{
	return run_now(&(mcp_command){key, *item, .verb = verb, .ttl = ttl});
}

mcp_status mcp_store_put_long(const mcp_key *key, mcp_verb verb, zend_long number, uint32_t ttl)
{
	mcp_item item = mcp_item_of(zend_long_to_str(number), MCP_FLAG_LONG);
	mcp_status status = mcp_store_put(key, verb, &item, ttl);

	mcp_item_release(&item);
	return status;
}

mcp_status mcp_store_delete(const mcp_key *key)
{
	return run_now(&(mcp_command){key, .verb = MCP_DELETE});
}

mcp_status mcp_store_count(const mcp_key *key, zend_long step, zend_long *count)
{
	mcp_command command = {key, .verb = MCP_STEP, .number = step};

	if (run_now(&command) == MCP_OK) {
		*count = (zend_long) command.number;
	}
	return command.result;
}

mcp_status mcp_store_flush(const mcp_route *route, uint32_t delay)
{
	mcp_key all = {ZSTR_EMPTY_ALLOC(), *route, .format = &mcp_format_pecl};

	return run_now(&(mcp_command){&all, .verb = MCP_FLUSH, .ttl = delay});
}
