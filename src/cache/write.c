#include "src/cache/write.h"
#include "src/base/platform.h"
#include "src/cache/counter.h"
#include "src/cache/lease.h"
#include "src/store/local.h"

/* What must be true of the item for a write to go ahead. */
typedef struct {
	mcp_verb verb;
	uint64_t cas;
	const mcp_fence *fence; /* not NULL: the item must carry this claim, whatever the verb */
} condition;

static bool holds_for(const condition *condition, const mcp_entry *entry)
{
	const mcp_stamp *stamp = &entry->envelope.stamp;

	if (condition->fence) {
		return stamp->lease == condition->fence->token || stamp->outdated == condition->fence->first_token;
	}
	if (condition->verb == MCP_ADD) {
		/* An item that is not ours may be the lock of an old node, whose add stored raw values. */
		return !mcp_is_unreadable(entry->status) && !mcp_stamp_is_fresh(stamp, mcp_now());
	}
	return mcp_stamp_is_alive(stamp, mcp_now())
		&& (condition->verb == MCP_REPLACE || (condition->cas && condition->cas == entry->item.cas));
}

/* Stores a build that expire() overtook in place of seen, unless its own bound has ended it already. */
static mcp_status swap_outdated(const mcp_key *key, const mcp_item *seen, const mcp_item *item, double build_start)
{
	mcp_entry built = {.item = *item};

	zend_string_addref(built.item.owner);
	built.item.cas = seen->cas;
	mcp_status status = mcp_entry_open(&built, key);
	if (status == MCP_OK) {
		mcp_stamp stamp = mcp_stamp_outdated(&built.envelope.stamp, build_start);
		status = mcp_stamp_is_alive(&stamp, mcp_now()) ? mcp_entry_restamp(&built, key, &stamp) : MCP_MISS;
	}
	if (status == MCP_MISS || status == MCP_TOO_LARGE) {
		status = mcp_store_retire(key, seen);
	}
	mcp_entry_release(&built);
	return status;
}

/* One attempt. *again is set if it failed only because something changed in the middle. */
static mcp_status try_put(
	const mcp_key *key, const condition *condition, const mcp_item *item, uint32_t ttl, bool counts, bool *again)
{
	mcp_key quiet = *key;
	mcp_item shadow = {.status = MCP_MISS};
	mcp_entry entry;

	/* The shadow is read first, so that it is only retired if it predates the item that we go on to see. */
	if (counts) {
		mcp_counter_peek(key, &shadow);
	}
	mcp_status status = mcp_store_get(key, true, &entry.item);
	if (mcp_failed(status)) {
		return status;
	}
	/* That the item is not ours is no failure of this write. */
	quiet.route.error = NULL;
	status = mcp_entry_open(&entry, &quiet);
	mcp_entry_release(&entry);
	if (status == MCP_THROWN) {
		return status;
	}
	/* The builder may have taken the memory that the old value needs to be inflated. That is not being overtaken. */
	if (mcp_is_unreadable(status) && condition->fence && (entry.item.flags & MCP_FLAG_SERIALIZED)) {
		return mcp_fail(key->route.error, status,
			"The built value of \"%s\" was not stored: its claim cannot be read "
			"back, being damaged or more than memory_limit leaves room for",
			ZSTR_VAL(key->name));
	}
	if (!holds_for(condition, &entry)) {
		return MCP_CONFLICT;
	}

	status = mcp_counter_retire(key, &shadow);
	if (status != MCP_CONFLICT) {
		mcp_item marked = *item;
		marked.flags |= mcp_failed(status) ? MCP_FLAG_RESEED : 0;
		status = condition->fence && entry.envelope.stamp.lease != condition->fence->token
			? swap_outdated(key, &entry.item, &marked, condition->fence->start)
			: mcp_store_swap(key, &entry.item, &marked, ttl);
	}
	*again = status == MCP_CONFLICT;
	return status;
}

static mcp_status put_if(const mcp_key *key, const condition *condition, zval *value, mcp_item *item, uint32_t ttl)
{
	zend_long count;
	bool counts = mcp_counter_accepts(value, &count);

	for (int attempt = 0; attempt < MCP_MAX_ATTEMPTS; attempt++) {
		bool again = false;
		mcp_status status = try_put(key, condition, item, ttl, counts, &again);
		if (!again) {
			return status;
		}
	}
	return mcp_entry_contended(key);
}

static mcp_status put(const mcp_key *key, zval *value, const mcp_item *item, uint32_t ttl)
{
	zend_long count;

	if (!mcp_counter_accepts(value, &count)) {
		return mcp_store_put(key, MCP_SET, item, ttl);
	}
	return mcp_counter_set(key, item, ttl, count, Z_TYPE_P(value) == IS_LONG);
}

/* With mcproxy.get_waits, the set that follows a get is a build, which expire() may have overtaken. */
static void heed_expire(const mcp_key *key, mcp_stamp *stamp)
{
	mcp_entry entry = {0};
	mcp_fence fence;

	if (mcp_lease_fence(key, true, &fence) && mcp_entry_peek(&entry, key) && entry.envelope.stamp.lease != fence.token
		&& entry.envelope.stamp.outdated == fence.first_token) {
		*stamp = mcp_stamp_outdated(stamp, fence.start);
	}
	mcp_entry_release(&entry);
}

static mcp_status write_value(const mcp_key *key, zval *value, const mcp_write_options *options)
{
	double now = mcp_now();
	mcp_stamp stamp = mcp_stamp_written((double) MAX(options->timeout, 1), -1, 0, now);
	uint32_t ttl = options->timeout < 0 ? MCP_TTL_EXPIRED : mcp_stamp_ttl(&stamp, now);
	mcp_item item;

	if (MCP_G(holds) && options->verb == MCP_SET) {
		heed_expire(key, &stamp);
	}
	mcp_status status = mcp_entry_seal(&item, key, value, &stamp, options->flags);
	if (status == MCP_OK) {
		status = options->verb == MCP_SET
			? put(key, value, &item, ttl)
			: put_if(key, &(condition){.verb = options->verb, .cas = options->cas}, value, &item, ttl);
	} else if (mcp_is_refusal(status) && options->verb == MCP_SET) {
		/* As the server does with a value too large for it: what was to be replaced is out of date. */
		mcp_store_delete(key);
	}
	mcp_item_release(&item);
	return status;
}

mcp_status mcp_write(const mcp_key *key, zval *value, const mcp_write_options *options)
{
	mcp_status status = write_value(key, value, options);

	if (status != MCP_CONFLICT) {
		mcp_lease_finish_get(key, mcp_ending_of(status));
	}
	return status;
}

mcp_status mcp_write_built(const mcp_key *key, zval *value, const mcp_stamp *stamp, const mcp_fence *fence)
{
	mcp_item item;

	mcp_status status = mcp_entry_seal(&item, key, value, stamp, 0);
	if (status == MCP_OK) {
		status = put_if(key, &(condition){.fence = fence}, value, &item, mcp_stamp_ttl(stamp, mcp_now()));
	}
	mcp_item_release(&item);
	return status;
}

mcp_status mcp_write_delete(const mcp_key *key)
{
	mcp_status status = mcp_store_delete(key);

	mcp_counter_delete(key);
	mcp_lease_finish_get(key, mcp_failed(status) ? MCP_NOT_BUILT : MCP_SETTLED);
	return status;
}

static mcp_status try_expire(const mcp_key *key)
{
	mcp_entry entry;
	mcp_status status = mcp_entry_read(&entry, key);

	if (status == MCP_OK) {
		double now = mcp_now();
		mcp_stamp expired = mcp_stamp_expired(&entry.envelope.stamp, mcp_random_token(), now);
		bool alive = mcp_stamp_is_alive(&entry.envelope.stamp, now);

		status =
			alive || expired.lease != 0 ? mcp_entry_restamp(&entry, key, &expired) : mcp_store_retire(key, &entry.item);
		status = status == MCP_OK && !alive ? MCP_MISS : status;
	}
	/* It may be an envelope that others can read. */
	if (mcp_is_unreadable(status) && (entry.item.flags & MCP_FLAG_SERIALIZED)) {
		status = MCP_REFUSED;
	}
	mcp_entry_release(&entry);
	return status;
}

mcp_status mcp_write_expire(const mcp_key *key)
{
	mcp_status status = MCP_CONFLICT;

	/* A get of this process may have claimed the key, and its set is then to count as later than this call. */
	mcp_lease_finish_get(key, MCP_NOT_BUILT);
	mcp_local_forget(key);
	for (int attempt = 0; attempt < MCP_MAX_ATTEMPTS && status == MCP_CONFLICT; attempt++) {
		status = try_expire(key);
	}
	/* A value that cannot be marked stale must not stay fresh. */
	if (status == MCP_CONFLICT || mcp_is_refusal(status)) {
		mcp_error_clear(key->route.error);
		status = mcp_store_delete(key);
	}
	return status;
}
