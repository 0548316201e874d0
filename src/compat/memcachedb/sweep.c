#include "src/compat/memcachedb/sweep.h"
#include "src/base/platform.h"
#include "src/compat/memcachedb/deadline.h"
#include "src/compat/memcachedb/lock.h"
#include "src/format/raw.h"

#define BATCH 500

/* Seconds behind the checkpoint that are read again, for entries from slow writers and slow clocks. */
#define OVERLAP 300

/* A larger counter is damaged, and walking all of it would hold up every later second. */
#define MAX_ENTRIES 10000000

/* The functions below return MCP_MISS when the budget is spent, and MCP_CONFLICT when another sweeper may have had a
 * turn, so that what they have read is out of date. */
typedef struct {
	const mcp_index *index;
	const mcp_sweep_options *options;
	mcp_sweep_report report;
	double stop_at; /* steady clock */
	mcp_key checkpoint;
	zend_long saved;     /* the checkpoint, or where the sweep would start without one */
	zend_long resume_at; /* the first second to sweep, unless the caller names one */
	mcp_lock lock;       /* keeps other sweepers out */
} sweep;

typedef struct {
	size_t count;
	mcp_key keys[BATCH];
	mcp_item items[BATCH];
} batch;

static void free_batch(batch *batch)
{
	for (size_t i = 0; i < batch->count; i++) {
		mcp_item_release(&batch->items[i]);
		mcp_key_release(&batch->keys[i]);
	}
	efree(batch);
}

static mcp_status unless_failed(mcp_status status)
{
	return mcp_failed(status) ? status : MCP_OK;
}

static double give_up_time(const sweep *sweep)
{
	return MIN(mcp_steady() + MCP_LOCK_PATIENCE, sweep->stop_at);
}

static mcp_status check_and_renew(sweep *sweep)
{
	if (EG(exception)) {
		return MCP_THROWN;
	}
	return mcp_steady() < sweep->stop_at ? mcp_lock_renew(&sweep->lock, give_up_time(sweep)) : MCP_MISS;
}

/* A value that the userland class wrote has no current record, so any entry that lists it makes it due, as in that
 * class. The exception is the entry that we filed for the value which it overwrote. */
static bool is_due(const mcp_dated *dated, zend_long second)
{
	if (dated->deadline.current) {
		return mcp_dated_is_expired(dated);
	}
	return dated->item.status == MCP_MISS || !dated->deadline.recorded || dated->deadline.filed != second;
}

static mcp_status sweep_key(sweep *sweep, const mcp_key *key, zend_long second)
{
	mcp_lock lock;
	mcp_dated dated;

	mcp_status status = mcp_lock_acquire(&lock, key, sweep->index->prefix, give_up_time(sweep));
	if (status != MCP_OK) {
		return status;
	}
	mcp_dated_read(&key, 1, sweep->index->prefix, &dated);
	mcp_item_release(&dated.item);

	status = unless_failed(dated.item.status);
	bool due = status == MCP_OK && is_due(&dated, second);
	if (due && (status = mcp_lock_check(&lock)) == MCP_OK) {
		status = mcp_dated_delete(key, sweep->index->prefix);
	}
	mcp_lock_release(&lock);

	if (!mcp_failed(status) && dated.item.status == MCP_OK) {
		*(due ? &sweep->report.deleted : &sweep->report.kept) += 1;
		if (sweep->options->verbose) {
			php_printf("  %s %s\n", due ? "deleted" : "kept", ZSTR_VAL(key->name));
		}
	}
	return unless_failed(status);
}

/* The userland class stored the key as it was given, which may have been a number, or an array of keys and values. */
static mcp_status sweep_listed(sweep *sweep, zval *listed, zend_long second)
{
	if (Z_TYPE_P(listed) > IS_STRING) {
		return MCP_OK;
	}
	zend_string *given = zval_get_string(listed);
	mcp_status status = MCP_OK;

	if (ZSTR_LEN(given)) {
		mcp_key key = mcp_key_make(sweep->index->pool, given, &mcp_class_memcachedb);
		status = sweep_key(sweep, &key, second);
		mcp_key_release(&key);
	}
	zend_string_release(given);
	return status;
}

static mcp_status sweep_array_keys(sweep *sweep, HashTable *listed, zend_long second)
{
	HashPosition position;
	mcp_status status = MCP_OK;
	zval key;

	zend_hash_internal_pointer_reset_ex(listed, &position);
	while (status == MCP_OK && zend_hash_get_current_data_ex(listed, &position)) {
		zend_hash_get_current_key_zval_ex(listed, &key, &position);
		status = sweep_listed(sweep, &key, second);
		zval_ptr_dtor(&key);
		zend_hash_move_forward_ex(listed, &position);
	}
	return status;
}

static mcp_status sweep_entry(sweep *sweep, const mcp_key *entry, mcp_item *item, zend_long second)
{
	zval listed;

	mcp_status status = mcp_item_unpack(&listed, item, entry);
	if (status != MCP_OK) {
		return status == MCP_DAMAGED ? unless_failed(mcp_store_delete(entry)) : status;
	}
	if (Z_TYPE(listed) == IS_ARRAY) {
		status = sweep_array_keys(sweep, Z_ARRVAL(listed), second);
	} else {
		status = sweep_listed(sweep, &listed, second);
	}
	zval_ptr_dtor(&listed);
	return status == MCP_OK ? unless_failed(mcp_store_delete(entry)) : status;
}

/* Holes are normal: a killed sweep leaves them, and so does a killed writer. */
static mcp_status sweep_entries(sweep *sweep, zend_long second, zend_long first, zend_long last)
{
	ZEND_ASSERT(last - first < BATCH);

	batch *batch = ecalloc(1, sizeof(*batch));
	mcp_status status = mcp_lock_renew(&sweep->lock, give_up_time(sweep));

	for (zend_long position = first; position <= last && status == MCP_OK; position++) {
		status = mcp_index_entry(&batch->keys[batch->count], sweep->index, second, position);
		batch->count += status == MCP_OK;
	}
	if (status == MCP_OK) {
		mcp_store_get_all(batch->keys, batch->count, batch->items);
	}
	for (size_t i = 0; i < batch->count && status == MCP_OK; i++) {
		if (batch->items[i].status != MCP_MISS) {
			status = sweep_entry(sweep, &batch->keys[i], &batch->items[i], second);
			status = status == MCP_OK ? check_and_renew(sweep) : status;
		}
	}
	free_batch(batch);
	return status;
}

static mcp_status sweep_second(sweep *sweep, const mcp_key *counter, mcp_item item, zend_long second)
{
	zend_long done = 0;
	zend_long count;

	/* The counter is read again at the end, for a writer that came late. */
	while (mcp_value_long(&item, &count) && (count = MIN(count, MAX_ENTRIES)) > done) {
		if (sweep->options->verbose) {
			php_printf("second " ZEND_LONG_FMT ": " ZEND_LONG_FMT " entries\n", second, count - done);
		}
		for (; done < count; done = MIN(done + BATCH, count)) {
			mcp_status status = sweep_entries(sweep, second, done + 1, MIN(done + BATCH, count));
			if (status != MCP_OK) {
				return status;
			}
		}
		mcp_store_get(counter, &item);
	}
	return unless_failed(item.status == MCP_OK ? mcp_store_delete(counter) : item.status);
}

static mcp_status sweep_seconds(sweep *sweep, zend_long first, zend_long last)
{
	ZEND_ASSERT(last - first < BATCH);

	batch *batch = ecalloc(1, sizeof(*batch));
	mcp_status status = MCP_OK;

	for (zend_long second = first; second <= last; second++) {
		batch->keys[batch->count++] = mcp_index_counter(sweep->index, second);
	}
	mcp_store_get_all(batch->keys, batch->count, batch->items);

	for (size_t i = 0; i < batch->count && status == MCP_OK; i++) {
		status = sweep_second(sweep, &batch->keys[i], batch->items[i], first + (zend_long) i);
		sweep->report.end += status == MCP_OK;
	}
	free_batch(batch);
	return status;
}

/* The checkpoint only moves forward, and never over a second that has not been swept. */
static mcp_status save_checkpoint(sweep *sweep)
{
	if (sweep->report.start > sweep->saved + 1 || sweep->report.end <= sweep->saved
		|| mcp_lock_check(&sweep->lock) != MCP_OK) {
		return MCP_OK;
	}
	sweep->saved = sweep->report.end;
	mcp_status status = mcp_store_put_long(&sweep->checkpoint, MCP_SET, sweep->saved, 0);
	return mcp_unless_unwritable(&sweep->checkpoint, MCP_SET, status);
}

/* Sets saved and resume_at. The userland class can leave a checkpoint in the future. That does not show that the
 * seconds before it were swept, so one more than OVERLAP ahead counts as none. */
static mcp_status load_checkpoint(sweep *sweep)
{
	mcp_item item;
	mcp_status status = mcp_store_get(&sweep->checkpoint, &item);
	zend_long now = (zend_long) mcp_now();

	if (mcp_value_long(&item, &sweep->saved) && sweep->saved > 0 && sweep->saved <= now + OVERLAP) {
		sweep->saved = MIN(sweep->saved, now);
		sweep->resume_at = MAX(sweep->saved - OVERLAP, 1);
	} else {
		sweep->resume_at = MAX(now - sweep->index->look_back, 1);
		sweep->saved = sweep->resume_at - 1;
	}
	return unless_failed(status);
}

static mcp_status sweep_batch(sweep *sweep, zend_long end)
{
	mcp_status status = sweep_seconds(sweep, sweep->report.end + 1, MIN(sweep->report.end + BATCH, end));

	if (status != MCP_CONFLICT) {
		mcp_status saving = save_checkpoint(sweep);
		status = status == MCP_OK ? saving : status;
	}
	if (status == MCP_OK && sweep->report.end < end) {
		status = check_and_renew(sweep);
	}
	return status == MCP_CONFLICT ? load_checkpoint(sweep) : status;
}

static mcp_status sweep_locked(sweep *sweep)
{
	mcp_status status = load_checkpoint(sweep);
	zend_long now = (zend_long) mcp_now();
	zend_long end = sweep->options->end > 0 ? MIN(sweep->options->end, now) : now;

	sweep->report.start = sweep->options->start > 0 ? sweep->options->start : sweep->resume_at;
	sweep->report.end = sweep->report.start - 1;
	if (sweep->options->verbose) {
		php_printf("clear " ZEND_LONG_FMT " to " ZEND_LONG_FMT "\n", sweep->report.start, end);
	}
	while (status == MCP_OK && sweep->report.end < end) {
		status = sweep_batch(sweep, end);
	}
	return status;
}

mcp_sweep_report mcp_sweep(const mcp_index *index, const mcp_sweep_options *options)
{
	sweep sweep = {index, options, .stop_at = options->budget > 0 ? mcp_steady() + options->budget : INFINITY};

	if (mcp_index_checkpoint(&sweep.checkpoint, index) != MCP_OK) {
		return sweep.report;
	}
	if (mcp_lock_acquire(&sweep.lock, &sweep.checkpoint, index->prefix, give_up_time(&sweep)) == MCP_OK) {
		sweep.report.complete = sweep_locked(&sweep) == MCP_OK;
		mcp_lock_release(&sweep.lock);
	}
	mcp_key_release(&sweep.checkpoint);
	return sweep.report;
}
