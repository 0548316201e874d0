/* A change is the task of writing to one key, and a batch runs many of them together. */

#ifndef MCP_CHANGE_H
#define MCP_CHANGE_H

#include "src/format/format.h"
#include "src/core/claim.h"
#include "src/core/task.h"

/* What a change keeps between incrementing a counter's shadow and copying the count into its envelope. */
typedef struct mcp_counter {
	mcp_envelope envelope; /* as last read */
	zend_long value;       /* in that envelope */
	zend_long mirrored;    /* the number that the increment left in the shadow */
} mcp_counter;

struct mcp_change;

/* A callback that is given what the key holds. It fills in the change's command and returns MCP_OK, or else returns the
 * change's final status. It may instead await commands of its own and return MCP_OK; its steps then end or retry the
 * change. */
typedef mcp_status (*mcp_decision)(struct mcp_change *change, mcp_envelope *seen, double now);

typedef struct mcp_change {
	mcp_task task;
	mcp_command shadow_command, command, companion; /* in this order, so that they can be awaited as one list */
	mcp_key key;
	mcp_key shadow;     /* its name is NULL until counter.c needs it */
	zend_string *given; /* the key as the caller wrote it, or NULL */
	mcp_status status;  /* how it ended */
	bool in_batch;
	void *context; /* for its decision */

	/* For a write that depends on what the key holds. */
	mcp_decision decide;
	struct mcp_view *view; /* that judges what is read, or NULL */
	bool replaces;         /* as in a command */
	bool only_peeks;       /* it runs no user code, and an item that it cannot read is no failure */
	bool is_patient;       /* the key may be heavily contended: retry longer, with pauses */
	bool reads_position;   /* each read of the key is followed by one of its shadow, as the companion */
	uint16_t attempts;

	/* Called once, when the steps have ended. It may await more. */
	void (*then)(struct mcp_change *change);

	/* What is written. */
	mcp_verb verb;
	uint32_t ttl;
	mcp_item item;                                    /* with the token of the caller's cas */
	void (*replace_count)(struct mcp_change *change); /* for a value that is an integer: writes it, and its shadow */
	bool is_integer;
	bool falls_back; /* to the host store */
	zend_long count; /* also an increment's result */
	zend_long delta;
	bool stops_at_zero;          /* even as the first increment after a write */
	struct mcp_counter *counter; /* what an increment has read, or NULL */

	/* The claim that it is written under, or that is given up. */
	mcp_claim *claim;  /* only for a built value */
	double failures;   /* what releasing the claim adds to the key's failures */
	bool has_reported; /* the key has been logged as failing; a retry must not log it again */
	mcp_terms terms;
} mcp_change;

static inline void mcp_change_await(mcp_change *change, mcp_step next)
{
	mcp_task_await(&change->task, &change->command, 1, next);
}

static inline void mcp_change_await_shadow(mcp_change *change, mcp_step next)
{
	mcp_task_await(&change->task, &change->shadow_command, 1, next);
}

static inline void mcp_change_await_both(mcp_change *change, mcp_step next)
{
	mcp_task_await(&change->task, &change->shadow_command, 2, next);
}

static inline void mcp_change_set(mcp_change *change, mcp_step next)
{
	mcp_command_write(&change->command, &change->key, MCP_SET, mcp_item_move(&change->item), change->ttl);
	change->command.falls_back = change->falls_back;
	mcp_change_await(change, next);
}

/* The key of the item that the server increments for an MC counter. error is where its failures go, or NULL. */
mcp_key *mcp_change_shadow(mcp_change *change, mcp_error *error);

/* Sets its status, and goes on with its "then". */
void mcp_change_end(mcp_change *change, mcp_status status);

/* Reads the key, calls the decision, and writes its command by cas, starting again whenever the cas fails. After a
 * successful write the change keeps its status. A counter's shadow is read too, and removed first. */
void mcp_change_update(mcp_change *change, mcp_decision decide);

/* The step that follows mcp_change_update()'s write, for callers that send such a write without reading first. */
void mcp_change_on_updated(void *task, double now);

/* Counts an attempt at a conditional write that was lost. MCP_CONFLICT while it may be tried again, then a failure. */
mcp_status mcp_count_attempt(uint16_t *attempts, unsigned most, const mcp_key *key);
#define MCP_MOST_ATTEMPTS 100

/* Counts an update's attempt as lost, and reads and decides again if it may. */
void mcp_change_retry(mcp_change *change);

/* Sets its verb. With mcproxy.outage_gets, a set is then made on the host if the server is out, and so is an add that
 * fills a key which the request has read. That add still fails, since it may be a lock, and hosts would disagree. */
void mcp_change_allow_host(mcp_change *change, mcp_verb verb);

void mcp_change_release(mcp_change *change);

/* Runs a change that has been started, releases it, and gives its status. */
mcp_status mcp_change_finish(mcp_change *change);

/* Final steps. The first ends the change with the result of its command, the second with its current status. */
void mcp_change_take_result(void *task, double now);
void mcp_change_keep_status(void *task, double now);

/* Ends with the status, after deleting the key: what a set was to replace is out of date, even if that is refused. */
void mcp_change_discard(mcp_change *change, mcp_status status);

/* Is shown each change that has ended, in the order that they were added. */
typedef void (*mcp_change_done)(const mcp_change *change, void *context);

typedef struct {
	mcp_change *changes;
	size_t count, capacity;
	size_t bytes;    /* of the values that are waiting, but for the last */
	HashTable names; /* of their keys; unused if the capacity is 1 */
	mcp_change_done done;
	void *context;
	mcp_change only;
} mcp_batch;

/* done may be NULL. */
void mcp_batch_begin(mcp_batch *batch, size_t expected, mcp_change_done done, void *context);

/* Takes the key over, and returns a change to start. May run the earlier changes first, and does if any has the same
 * key. */
mcp_change *mcp_batch_add(mcp_batch *batch, mcp_key key);

void mcp_batch_end(mcp_batch *batch);

#endif
