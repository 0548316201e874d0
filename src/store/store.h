/* Running commands. A failure leaves its cause in the error of the key's route. */
#ifndef MCP_STORE_H
#define MCP_STORE_H

#include "src/format/key.h"
#include "src/store/layer.h"

/* A task is the work on one key, as a chain of steps that produce commands and consume their results. It does no I/O
 * itself, so the commands of many tasks can travel together.
 *
 * A step gets the task, and the Unix time at which its results came. Unless it awaits more, the task is done. A lone
 * read's item is borrowed; in a longer list each owns its data. */
typedef void (*mcp_step)(void *task, double now);

/* The first member of whatever a task's steps work on. */
typedef struct {
	mcp_step next; /* NULL once it is done */
	mcp_command *commands;
	uint32_t count;
} mcp_task;

/* Up to three commands, of which only the last may be a read beside a write. Commands for different keys may be run in
 * any order. */
static inline void mcp_task_await(mcp_task *task, mcp_command *commands, uint32_t count, mcp_step next)
{
	*task = (mcp_task){next, commands, count};
}

/* Runs an array of tasks, each of the given size, to their ends. Steps may run user code. */
void mcp_tasks_run(void *tasks, size_t count, size_t size);

/* Seconds that one key of a batch may take to read, claim and store, at worst. */
double mcp_store_pace(const mcp_key *key);

/* An expiry as callers give it, made safe to send. */
uint32_t mcp_store_ttl(zend_long expiry);

/* The expiry of an item that is to last this many seconds, however many. 0 or less is no expiry. */
uint32_t mcp_store_ttl_for(double seconds);

typedef enum {
	MCP_READ_NOW,
	MCP_READ_WITH_CAS,
	MCP_READ_AHEAD, /* a reply that mcproxy.prefetch has fetched ahead will do */
} mcp_read_mode;

/* The rest make a command and run it at once, for callers that are no tasks. They run no user code. */
mcp_status mcp_store_get(const mcp_key *key, mcp_read_mode mode, mcp_item *item);
void mcp_store_get_many(const mcp_key *const *keys, size_t count, mcp_read_mode mode, mcp_item *items);
void mcp_store_get_all(const mcp_key *keys, size_t count, mcp_read_mode mode, mcp_item *items);
mcp_status mcp_store_put(const mcp_key *key, mcp_verb verb, const mcp_item *item, uint32_t ttl);
mcp_status mcp_store_put_long(const mcp_key *key, mcp_verb verb, zend_long number, uint32_t ttl);
mcp_status mcp_store_delete(const mcp_key *key);
mcp_status mcp_store_count(const mcp_key *key, zend_long step, zend_long *count);
mcp_status mcp_store_flush(const mcp_route *route, uint32_t delay);

#endif
