#include "src/cache/lease.h"
#include "src/base/platform.h"
#include "src/base/stats.h"

/* One chunk of PHP's heap. */
#define RELEASE_MEMORY ((size_t) 2 << 20)

typedef struct {
	mcp_key key;               /* without its pool and error, which may go first */
	const mcp_reader *builder; /* only ever compared; NULL if a plain get made the claim */
	mcp_fence fence;
	double lease_end;    /* tells our lease from that of a takeover, which has the same token; 0 if we only joined */
	double served_until; /* from then on, callers like ours have no value and wait for us */
	bool reports;        /* a failure is written into the item; not so for a get that does not wait */
} hold;

static void free_hold(zval *entry)
{
	hold *hold = Z_PTR_P(entry);

	mcp_key_release(&hold->key);
	efree(hold);
}

static void free_table(HashTable *table)
{
	zend_hash_destroy(table);
	FREE_HASHTABLE(table);
}

/* NULL until the first claim. A forked child starts again. */
static HashTable *holds(void)
{
	if (MCP_G(holds) && MCP_G(holds_generation) != mcp_fork_generation) {
		free_table(MCP_G(holds));
		MCP_G(holds) = NULL;
	}
	return MCP_G(holds);
}

typedef struct {
	char bytes[sizeof(void *) + MCP_MAX_KEY_LENGTH];
	size_t length;
} hold_id;

static hold_id id_of(const mcp_key *key)
{
	const void *server = key->route.server;
	hold_id id;

	memcpy(id.bytes, &server, sizeof(server));
	memcpy(id.bytes + sizeof(server), ZSTR_VAL(key->name), ZSTR_LEN(key->name));
	id.length = sizeof(server) + ZSTR_LEN(key->name);
	return id;
}

static hold *find(const mcp_key *key)
{
	if (!holds() || !zend_hash_num_elements(MCP_G(holds))) {
		return NULL;
	}
	hold_id id = id_of(key);
	return zend_hash_str_find_ptr(MCP_G(holds), id.bytes, id.length);
}

/* A builder's claim stands until it returns. Nothing says when the caller of get is done, so that one ends with
 * its lease. */
static bool stands(const hold *hold, double now)
{
	return hold->builder || now < hold->lease_end;
}

static bool carries(const mcp_stamp *stamp, const hold *hold)
{
	return mcp_first_token(stamp) == hold->fence.first_token && stamp->lease_end == hold->lease_end;
}

static int drop_if_over(zval *entry)
{
	const hold *hold = Z_PTR_P(entry);

	return stands(hold, mcp_now()) ? ZEND_HASH_APPLY_KEEP : ZEND_HASH_APPLY_REMOVE;
}

static void record(hold *hold)
{
	if (!holds()) {
		ALLOC_HASHTABLE(MCP_G(holds));
		zend_hash_init(MCP_G(holds), 0, NULL, free_hold, false);
		MCP_G(holds_generation) = mcp_fork_generation;
	}
	/* Before the table grows, or a long-running script that probes keys would keep them all. */
	if (MCP_G(holds)->nNumUsed == MCP_G(holds)->nTableSize) {
		zend_hash_apply(MCP_G(holds), drop_if_over);
	}

	hold->key.pool = NULL;
	hold->key.route.error = NULL;
	zend_string_addref(hold->key.name);

	hold_id id = id_of(&hold->key);
	zend_hash_str_update_mem(MCP_G(holds), id.bytes, id.length, hold, sizeof(*hold));
}

mcp_action mcp_lease_decide(
	const mcp_stamp *stamp, const mcp_key *key, const mcp_reader *reader, mcp_watch *watch, double now)
{
	if (UNEXPECTED(watch->claim != 0)) {
		mcp_watch_update(watch, stamp, reader, mcp_steady());
	}
	mcp_action action = mcp_decide(stamp, reader, watch, now);
	const hold *hold = action == MCP_DO_SERVE ? NULL : find(key);

	if (!hold || (!hold->builder && !(stands(hold, now) && carries(stamp, hold)))) {
		return action;
	}
	/* A caller that get told to rebuild may do so with remember, which then claims the key anew. */
	if (!hold->builder && reader->builds) {
		mcp_stamp released = mcp_stamp_released(stamp, 0);
		return mcp_decide(&released, reader, watch, now);
	}
	return mcp_decide(stamp, reader, &(mcp_watch){.holding = true}, now);
}

static hold hold_of(const mcp_stamp *stamp, const mcp_key *key, const mcp_reader *reader, double now)
{
	return (hold){
		.key = *key,
		.builder = reader->builds ? reader : NULL,
		.fence = {stamp->lease, mcp_first_token(stamp), now},
		.lease_end = stamp->lease_end,
		.served_until = mcp_served_until(stamp, reader),
		.reports = reader->waits,
	};
}

static void report_failing(const mcp_key *key, const char *trouble)
{
	mcp_count(MCP_STAT_FAILING_KEYS);
	mcp_log_trouble(key->name, trouble);
}

mcp_status mcp_lease_claim(mcp_entry *entry, const mcp_key *key, const mcp_reader *reader, double now)
{
	const mcp_stamp *stamp = &entry->envelope.stamp;
	mcp_stamp claimed = mcp_stamp_claimed(stamp, reader, mcp_random_token(), now);
	mcp_status status = mcp_entry_restamp(entry, key, &claimed);

	/* A stale value that leaves no room for a claim makes way for a placeholder, or it would never be rebuilt. */
	if (status == MCP_TOO_LARGE && mcp_stamp_has_value(&claimed) && !mcp_stamp_is_fresh(stamp, now)) {
		mcp_stamp_drop_value(&claimed);
		if (!mcp_failed(status = mcp_entry_restamp(entry, key, &claimed))) {
			mcp_error_clear(key->route.error);
		}
	}
	if (status != MCP_OK) {
		return status;
	}
	hold hold = hold_of(&claimed, key, reader, now);
	record(&hold);
	mcp_count(MCP_STAT_LEASES_WON);
	mcp_count_by(MCP_STAT_LEASES_TAKEN_OVER, stamp->lease != 0);
	if (claimed.failures == MCP_FAILING && stamp->failures < MCP_FAILING) {
		report_failing(key, "is failing: its builders keep being killed, or never finish");
	}
	return MCP_OK;
}

void mcp_lease_join(const mcp_stamp *stamp, const mcp_key *key, const mcp_reader *reader, double now)
{
	hold hold = hold_of(stamp, key, reader, now);

	hold.lease_end = 0;
	record(&hold);
	mcp_count(MCP_STAT_FAILING_KEYS);
}

bool mcp_lease_fence(const mcp_key *key, bool by_get, mcp_fence *fence)
{
	const hold *hold = find(key);

	if (!hold || !hold->reports || (hold->builder == NULL) != by_get) {
		return false;
	}
	*fence = hold->fence;
	return true;
}

/* Holders of placeholders wait for nobody, and those who refresh a value wait only for holders of placeholders. */
bool mcp_lease_may_wait(const mcp_reader *reader, bool for_refresh)
{
	double now = mcp_now();
	const hold *hold;

	if (!holds()) {
		return true;
	}
	ZEND_HASH_FOREACH_PTR(MCP_G(holds), hold) {
		if (hold->builder != reader && hold->lease_end != 0 && stands(hold, now)
			&& (for_refresh || now >= hold->served_until)) {
			return false;
		}
	}
	ZEND_HASH_FOREACH_END();
	return true;
}

/* A request that ends in order without setting the key that get gave it may only have been probing. */
static bool was_probe(const hold *hold)
{
	return !hold->builder && !(PG(last_error_message) && (PG(last_error_type) & E_FATAL_ERRORS));
}

/* The stamp once the holder has given up. A failure counts even if another builder has taken the lease over, and so
 * does a probe's news that the key is never set. */
static mcp_stamp given_up(const mcp_stamp *stamp, const hold *hold, double failures)
{
	mcp_stamp next = carries(stamp, hold) || (failures == 0 && !mcp_stamp_has_value(stamp))
		? mcp_stamp_released(stamp, hold->served_until)
		: *stamp;

	next.failures = failures == 0 ? 0 : fmin(stamp->failures + failures, MCP_FAILING);
	return next;
}

/* MCP_CONFLICT if the item changed in the middle. */
static mcp_status try_release(const hold *hold, double failures)
{
	const mcp_key *key = &hold->key;
	mcp_entry entry = {0};
	mcp_stamp *stamp = &entry.envelope.stamp;
	mcp_status status = MCP_MISS;

	bool found = mcp_entry_peek(&entry, key);
	/* A set that is refused takes the placeholder with it. */
	if (entry.item.status == MCP_MISS && failures == MCP_FAILING && !hold->builder) {
		*stamp = (mcp_stamp){.lease = mcp_random_token()};
	} else if (!found || mcp_first_token(stamp) != hold->fence.first_token
		|| (!hold->reports && !carries(stamp, hold))) {
		mcp_entry_release(&entry);
		return status;
	}
	mcp_stamp next = given_up(stamp, hold, failures);
	status = mcp_entry_restamp(&entry, key, &next);

	if (status == MCP_OK && next.failures == MCP_FAILING && stamp->failures < MCP_FAILING && hold->lease_end != 0) {
		report_failing(key,
			failures == MCP_FAILING ? "is failing: its value is too large, or the server is full"
									: "is failing: two builds in a row stored nothing");
	}
	/* A server that is too full even for this must not be left with a lease that nobody holds. */
	if (status == MCP_REFUSED && !mcp_stamp_has_value(stamp) && carries(stamp, hold)) {
		mcp_store_delete(key);
	}
	mcp_entry_release(&entry);
	return status;
}

/* Runs no user code, so it can follow any fatal error. */
static void release(const hold *hold, mcp_ending ending)
{
	bool reports = hold->reports && (ending == MCP_NOT_STORABLE || !was_probe(hold));
	double failures = ending == MCP_NOT_STORABLE ? MCP_FAILING : 1;
	bool needed = hold->lease_end == 0 ? !hold->builder && ending == MCP_NOT_STORABLE
									   : reports || hold->served_until < hold->lease_end;

	for (int attempt = 0; needed && attempt < MCP_MAX_ATTEMPTS; attempt++) {
		needed = try_release(hold, reports ? failures : 0) == MCP_CONFLICT;
	}
}

static void finish(const mcp_key *key, bool by_get, mcp_ending ending)
{
	const hold *hold = find(key);

	if (!hold || (hold->builder == NULL) != by_get) {
		return;
	}
	if (ending != MCP_SETTLED) {
		release(hold, ending);
	}
	hold_id id = id_of(key);
	zend_hash_str_del(MCP_G(holds), id.bytes, id.length);
}

void mcp_lease_finish(const mcp_key *key, mcp_ending ending)
{
	finish(key, false, ending);
}

void mcp_lease_finish_get(const mcp_key *key, mcp_ending ending)
{
	finish(key, true, ending);
}

void mcp_lease_release_all(void)
{
	HashTable *table = holds();
	const hold *hold;

	if (!table) {
		return;
	}
	/* Detached first: if this runs out of memory too, nothing of it must reach the next request. */
	MCP_G(holds) = NULL;
	/* The request may be ending for lack of memory, and a placeholder needs a little. */
	zend_set_memory_limit(MAX((size_t) PG(memory_limit), zend_memory_usage(true) + RELEASE_MEMORY));
	ZEND_HASH_FOREACH_PTR(table, hold) {
		release(hold, MCP_NOT_BUILT);
	}
	ZEND_HASH_FOREACH_END();
	free_table(table);
	zend_set_memory_limit(PG(memory_limit));
}
