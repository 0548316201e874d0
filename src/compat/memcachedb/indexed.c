#include "src/compat/memcachedb/indexed.h"
#include "src/base/platform.h"
#include "src/compat/memcachedb/deadline.h"
#include "src/compat/memcachedb/lock.h"
#include "src/format/raw.h"

/* September 2001. The userland class takes every expiry for seconds from now, so sites give it a year that way, which
 * memcached's rule would turn into a day in 1971. */
#define FIRST_UNIX_TIME 1000000000

/* One write under the key's lock. */
typedef struct {
	const mcp_index *index;
	const mcp_key *key;
	zend_string *given;
	const mcp_item *item;
	const mcp_raw_options *options;
	mcp_lock lock;
} dated_write;

static bool extends(mcp_verb verb)
{
	return verb == MCP_APPEND || verb == MCP_PREPEND;
}

static mcp_status live_status(const mcp_dated *dated)
{
	return dated->item.status == MCP_OK && mcp_dated_is_expired(dated) ? MCP_MISS : dated->item.status;
}

void mcp_indexed_get(const mcp_index *index, mcp_lookup *lookups, size_t count)
{
	mcp_dated *dated = safe_emalloc(count, sizeof(*dated) + sizeof(mcp_key *), 0);
	const mcp_key **keys = (const mcp_key **) (dated + count);

	for (size_t i = 0; i < count; i++) {
		keys[i] = &lookups[i].key;
	}
	mcp_dated_read(keys, count, index->prefix, dated);
	for (size_t i = 0; i < count; i++) {
		lookups[i].command.item = dated[i].item;
		lookups[i].command.result = live_status(&dated[i]);
	}
	efree(dated);
}

/* Reads the key, and deletes it if it is past its deadline. The item must be released. */
static mcp_status find_live(const dated_write *write, mcp_dated *dated)
{
	mcp_dated_read(&write->key, 1, write->index->prefix, dated);

	mcp_status status = dated->item.status;
	if (status == MCP_OK && mcp_dated_is_expired(dated) && (status = mcp_lock_check(&write->lock)) == MCP_OK) {
		status = mcp_dated_delete(write->key, write->index->prefix);
		return mcp_failed(status) ? status : MCP_MISS;
	}
	return status;
}

static mcp_status put_locked(const dated_write *write)
{
	mcp_verb verb = write->options->verb;
	mcp_status status = mcp_lock_check(&write->lock);

	if (status == MCP_OK) {
		status = mcp_store_put(write->key, verb, write->item, mcp_store_ttl(write->options->expiry));
		status = mcp_unless_unwritable(write->key, verb, status);
	}
	/* The condition held a moment ago, and only a client that takes no lock can have changed that. */
	return status == MCP_CONFLICT ? mcp_confirm_conflict(write->key, write->index->prefix) : status;
}

static mcp_status put_announced(const dated_write *write, const mcp_dated *dated)
{
	mcp_status status = mcp_deadline_announce(write->key, write->index->prefix, dated);

	return status == MCP_OK ? put_locked(write) : status;
}

static mcp_status record_locked(const dated_write *write, const mcp_dated *dated)
{
	mcp_status status = mcp_lock_check(&write->lock);

	return status == MCP_OK ? mcp_deadline_write(write->key, write->index->prefix, dated) : status;
}

/* The value keeps its deadline, and the record has to follow its new bytes. */
static mcp_status extend(const dated_write *write, mcp_dated *dated)
{
	if (!dated->deadline.current) {
		return put_locked(write);
	}
	const mcp_item *head = write->options->verb == MCP_APPEND ? &dated->item : write->item;
	const mcp_item *tail = write->options->verb == MCP_APPEND ? write->item : &dated->item;
	mcp_item_adopt(&dated->item, zend_string_concat2(head->data, head->length, tail->data, tail->length));

	mcp_status status = put_announced(write, dated);
	return status == MCP_OK ? record_locked(write, dated) : status;
}

static zend_long deadline_of(zend_long expiry)
{
	zend_long now = (zend_long) mcp_now();

	if (expiry <= 0) {
		return 0;
	}
	return expiry < FIRST_UNIX_TIME ? now + MIN(expiry, ZEND_LONG_MAX - now) : expiry;
}

/* The entry goes first, so that a writer killed on the way leaves nothing that no sweep would find. Even a value
 * that never expires gets a record: the index may list the key for an earlier value. */
static mcp_status replace(const dated_write *write)
{
	zend_long due = deadline_of(write->options->expiry);
	mcp_dated dated = {*write->item, {.due = due, .filed = due}};
	mcp_key entry;

	mcp_status status = due ? mcp_index_file(&entry, write->index, write->given, &dated.deadline.filed) : MCP_OK;
	if (status != MCP_OK) {
		return status;
	}
	status = put_announced(write, &dated);
	if (due) {
		/* The entry would make a sweep delete whatever value the userland class has under the key. */
		if (status == MCP_CONFLICT || mcp_is_refusal(status)) {
			mcp_store_delete(&entry);
		}
		mcp_key_release(&entry);
	}
	return status == MCP_OK ? record_locked(write, &dated) : status;
}

static mcp_status write_locked(const dated_write *write)
{
	mcp_verb verb = write->options->verb;
	mcp_dated dated;

	if (verb == MCP_SET) {
		return replace(write);
	}
	mcp_status status = find_live(write, &dated);
	if (status == (verb == MCP_ADD ? MCP_MISS : MCP_OK)) {
		status = extends(verb) ? extend(write, &dated) : replace(write);
	} else if (!mcp_failed(status)) {
		status = MCP_CONFLICT;
	}
	mcp_item_release(&dated.item);
	return status;
}

static mcp_status lock_key(mcp_lock *lock, const mcp_index *index, const mcp_key *key)
{
	return mcp_lock_acquire(lock, key, index->prefix, mcp_steady() + MCP_LOCK_PATIENCE);
}

mcp_status mcp_indexed_put(const mcp_index *index, const mcp_key *key, zend_string *given, const mcp_item *item,
	const mcp_raw_options *options)
{
	dated_write write = {.index = index, .key = key, .given = given, .item = item, .options = options};

	if (options->verb == MCP_CAS) {
		return mcp_fail(key->route.error, MCP_REFUSED, "MemcacheDB has no cas command");
	}
	mcp_status status = lock_key(&write.lock, index, key);
	if (status == MCP_OK) {
		status = write_locked(&write);
		mcp_lock_release(&write.lock);
	}
	return status;
}

mcp_status mcp_indexed_delete(const mcp_index *index, const mcp_key *key)
{
	mcp_lock lock;
	mcp_status status = lock_key(&lock, index, key);

	if (status == MCP_OK) {
		status = mcp_dated_delete(key, index->prefix);
		mcp_lock_release(&lock);
	}
	return status;
}

/* Reads the count, and refuses an increment that MemcacheDB would get wrong: it replaces text by the delta, and past
 * PHP_INT_MAX it stores a negative number, which no decr can take back. */
static mcp_status check_delta(const mcp_index *index, const mcp_key *key, zend_long delta, zend_long *count)
{
	mcp_dated dated;

	mcp_dated_read(&key, 1, index->prefix, &dated);
	mcp_status status = live_status(&dated);
	bool counts = mcp_value_long(&dated.item, count) && *count >= 0;
	mcp_item_release(&dated.item);

	if (status != MCP_OK) {
		return status;
	}
	if (!counts) {
		return mcp_fail(key->route.error, MCP_REFUSED, "The value of \"%s\" is not a whole number of 0 or more",
			ZSTR_VAL(key->name));
	}
	return delta <= ZEND_LONG_MAX - *count
		? MCP_OK
		: mcp_fail(key->route.error, MCP_REFUSED, "The count of \"%s\" would pass PHP_INT_MAX", ZSTR_VAL(key->name));
}

static mcp_status count_locked(const mcp_index *index, const mcp_key *key, zend_long delta, zend_long *count)
{
	mcp_lock lock;

	mcp_status status = lock_key(&lock, index, key);
	if (status != MCP_OK) {
		return status;
	}
	if ((status = check_delta(index, key, delta, count)) == MCP_OK && (status = mcp_lock_check(&lock)) == MCP_OK) {
		status = mcp_store_count(key, delta, count);
	}
	mcp_lock_release(&lock);
	return status;
}

mcp_status mcp_indexed_count(const mcp_index *index, const mcp_key *key, zend_long delta, zend_long *count)
{
	mcp_status status = check_delta(index, key, delta, count);

	if (status != MCP_OK) {
		return status;
	}
	/* Increments that each fit could pass the limit together, so near the limit they take the lock. */
	if (delta > 0 && *count + delta > ZEND_LONG_MAX / 2) {
		return count_locked(index, key, delta, count);
	}
	/* MemcacheDB reads the size of a delta as a signed number. */
	return mcp_store_count(key, MAX(delta, -ZEND_LONG_MAX), count);
}
