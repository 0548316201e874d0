#include "src/core/change.h"
#include "src/store/outage.h"
#include "src/store/recent.h"

#include "zend_exceptions.h"

/* With the pauses between them, about five seconds. */
#define MOST_PATIENT_ATTEMPTS 600
#define LONGEST_PAUSE_ROUND 6

/* Shorter than MOST_PATIENT_ATTEMPTS take, since a ticket's holder may be killed before it writes. */
#define TICKET_TTL 4

/* What a batch holds at once. */
#define MOST_CHANGES 1000
#define MOST_BYTES ((size_t) 1 << 20)

mcp_key *mcp_change_shadow(mcp_change *change, mcp_error *error)
{
	const zend_string *name = change->key.name;

	if (!change->shadow.name) {
		change->shadow = mcp_key_companion(
			&change->key, zend_string_concat2(ZSTR_VAL(name), ZSTR_LEN(name), ZEND_STRL("_increment")), error);
	}
	return &change->shadow;
}

void mcp_change_take_result(void *task, double now)
{
	mcp_change *change = task;

	mcp_change_end(change, change->command.result);
}

void mcp_change_keep_status(void *task, double now)
{
	mcp_change *change = task;

	mcp_change_end(change, change->status);
}

void mcp_change_discard(mcp_change *change, mcp_status status)
{
	change->status = status;
	mcp_command_delete(&change->command, &change->key);
	mcp_change_await(change, mcp_change_keep_status);
}

mcp_status mcp_count_attempt(uint16_t *attempts, unsigned most, const mcp_key *key)
{
	if (++*attempts < most) {
		return MCP_CONFLICT;
	}
	return mcp_fail(key->route.error, MCP_REFUSED, "Item \"%s\" changed under each of %u attempts to write it",
		ZSTR_VAL(key->name), most);
}

/* With is_patient, pauses first, so that many processes on one key do not keep failing each other's cas. */
void mcp_change_retry(mcp_change *change)
{
	mcp_status status = mcp_count_attempt(
		&change->attempts, change->is_patient ? MOST_PATIENT_ATTEMPTS : MCP_MOST_ATTEMPTS, &change->key);

	if (status != MCP_CONFLICT) {
		mcp_change_end(change, status);
		return;
	}
	if (change->is_patient) {
		mcp_back_off(MIN(change->attempts - 1, LONGEST_PAUSE_ROUND), INFINITY);
	}
	mcp_change_update(change, change->decide);
}

void mcp_change_on_updated(void *task, double now)
{
	mcp_change *change = task;
	mcp_status status = change->command.result;

	if (status == MCP_CONFLICT) {
		mcp_change_retry(change);
	} else {
		mcp_change_end(change, status == MCP_OK ? change->status : status);
	}
}

/* Stands in for cas on a server that has it off. Every writer that has read this version of the item tries to add the
 * same key, the ticket, and only the writer whose add succeeds goes on. */
static mcp_status take_ticket(const mcp_key *key, uint64_t version)
{
	mcp_key ticket = mcp_key_aside(key, 'v', version);

	ticket.route.error = key->route.error;
	mcp_status status = mcp_store_put(&ticket, MCP_ADD, &(mcp_item){.data = ""}, TICKET_TTL);
	mcp_key_release(&ticket);
	return status;
}

static void on_read_to_update(void *task, double now)
{
	mcp_change *change = task;
	const mcp_item *read = &change->command.item;
	bool needs_ticket = change->is_patient && read->status == MCP_OK && !read->cas;
	uint64_t version = needs_ticket ? zend_hash_func(read->data, read->length) : 0;
	mcp_envelope seen;

	if (change->only_peeks) {
		mcp_envelope_peek(&seen, mcp_item_move(&change->command.item), &change->key);
	} else {
		mcp_envelope_take(&seen, &change->command, now);
	}
	if (change->falls_back && change->key.route.on_host) {
		change->ttl = mcp_outage_ttl(&change->key, change->ttl);
		change->replace_count = NULL;
	}
	mcp_status status = change->decide(change, &seen, now);
	mcp_envelope_release(&seen);
	if (status != MCP_OK) {
		mcp_change_end(change, status);
		return;
	}
	if (change->task.next) {
		return;
	}
	change->command.replaces = change->replaces;
	if (change->replace_count) {
		change->replace_count(change);
	} else if (needs_ticket && (status = take_ticket(&change->key, version)) != MCP_OK) {
		change->command.result = status;
		mcp_change_on_updated(change, now);
	} else {
		mcp_change_await(change, mcp_change_on_updated);
	}
}

void mcp_change_update(mcp_change *change, mcp_decision decide)
{
	change->decide = decide;
	mcp_command_check(&change->command, &change->key);
	change->command.view = change->view;
	change->command.replaces = change->replaces;
	change->command.falls_back = change->falls_back;
	if (change->replace_count) {
		mcp_command_check(&change->shadow_command, mcp_change_shadow(change, NULL));
		mcp_change_await_both(change, on_read_to_update);
	} else if (change->reads_position) {
		mcp_command_read(&change->companion, &change->shadow, MCP_GET);
		mcp_task_await(&change->task, &change->command, 2, on_read_to_update);
	} else {
		mcp_change_await(change, on_read_to_update);
	}
}

/* An add of a key that the request has not read is taken for a lock. Kept on the host, it would make others wait
 * although nobody holds it. */
void mcp_change_allow_host(mcp_change *change, mcp_verb verb)
{
	change->verb = verb;
	change->falls_back = verb <= MCP_ADD && mcp_outage_serves_gets(&change->key)
		&& (verb == MCP_SET || (mcp_recent_uses(&change->key) & (MCP_USE_READ | MCP_USE_ADD_UNREAD)) == MCP_USE_READ);
}

void mcp_change_end(mcp_change *change, mcp_status status)
{
	void (*then)(mcp_change *) = change->then;

	if (change->verb == MCP_ADD && change->falls_back && change->key.route.on_host) {
		status = MCP_DOWN;
	} else if (change->verb == MCP_ADD && !change->falls_back && status == MCP_DOWN
		&& mcp_outage_serves_gets(&change->key)) {
		mcp_recent_add_use(&change->key, MCP_USE_ADD_UNREAD);
	}
	change->status = status;
	change->then = NULL;
	if (then) {
		then(change);
	}
}

void mcp_change_release(mcp_change *change)
{
	mcp_item_release(&change->command.item);
	mcp_item_release(&change->companion.item);
	mcp_item_release(&change->item);
	mcp_key_release(&change->key);
	if (change->given) {
		zend_string_release(change->given);
	}
	if (change->shadow.name) {
		mcp_item_release(&change->shadow_command.item);
		mcp_key_release(&change->shadow);
	}
	if (change->counter) {
		mcp_envelope_release(&change->counter->envelope);
		efree(change->counter);
	}
}

mcp_status mcp_change_finish(mcp_change *change)
{
	mcp_tasks_run(change, 1, sizeof(*change));
	mcp_change_release(change);
	return change->status;
}

static zend_always_inline void run_waiting(mcp_batch *batch)
{
	mcp_tasks_run(batch->changes, batch->count, sizeof(mcp_change));
	for (mcp_change *change = batch->changes; batch->count; change++, batch->count--) {
		if (batch->done) {
			batch->done(change, batch->context);
		}
		mcp_change_release(change);
	}
}

void mcp_batch_begin(mcp_batch *batch, size_t expected, mcp_change_done done, void *context)
{
	batch->changes = &batch->only;
	batch->count = batch->bytes = 0;
	batch->capacity = 1;
	batch->done = done;
	batch->context = context;
	if (expected > 1) {
		batch->capacity = MIN(expected, MOST_CHANGES);
		batch->changes = safe_emalloc(batch->capacity, sizeof(mcp_change), 0);
		zend_hash_init(&batch->names, (uint32_t) batch->capacity, NULL, NULL, false);
	}
}

static zend_never_inline void make_room(mcp_batch *batch, zend_string *name)
{
	batch->bytes += batch->count ? batch->changes[batch->count - 1].item.length : 0;
	if (batch->count == batch->capacity || batch->bytes > MOST_BYTES || zend_hash_exists(&batch->names, name)) {
		run_waiting(batch);
		batch->bytes = 0;
		zend_hash_clean(&batch->names);
	}
	zend_hash_add_empty_element(&batch->names, name);
}

mcp_change *mcp_batch_add(mcp_batch *batch, mcp_key key)
{
	if (batch->capacity > 1) {
		make_room(batch, key.name);
	}
	ZEND_ASSERT(batch->count < batch->capacity);

	mcp_change *change = &batch->changes[batch->count++];
	*change = (mcp_change){.key = key, .in_batch = batch->capacity > 1};
	return change;
}

/* The changes before one that threw are still made. The serializer would take that exception for its own, so it is
 * set aside meanwhile, and then outranks any other. */
static zend_never_inline void end_many(mcp_batch *batch)
{
	zend_object *pending = EG(exception);

	EG(exception) = NULL;
	run_waiting(batch);
	if (pending) {
		zend_clear_exception();
		EG(exception) = pending;
	}
	zend_hash_destroy(&batch->names);
	efree(batch->changes);
}

void mcp_batch_end(mcp_batch *batch)
{
	if (batch->capacity > 1) {
		end_many(batch);
	} else {
		run_waiting(batch);
	}
}
