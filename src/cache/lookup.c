#include "src/cache/lookup.h"
#include "src/base/platform.h"
#include "src/base/stats.h"
#include "src/cache/lease.h"
#include "src/store/local.h"

/* One pass over the pending lookups. */
typedef struct {
	const mcp_query *query;
	bool uses_local;
	mcp_local_mark mark;
	double read_at; /* when the latest reply came, which is the time that its items are judged at */
	size_t waiting;
	double patience;     /* the longest, of the keys that are waited for */
	bool behind_refresh; /* one of them has a value, though too old for this reader */
} pass;

static mcp_status serve(mcp_lookup *lookup, mcp_entry *entry, mcp_stat stat)
{
	mcp_status status = mcp_entry_value(&lookup->value, entry, &lookup->key);

	if (status == MCP_OK) {
		lookup->outcome = MCP_FOUND;
		lookup->flags = entry->item.flags & ~MCP_FLAG_RESEED;
		lookup->cas = entry->item.cas;
		mcp_count(stat);
	}
	return status;
}

static mcp_status miss(mcp_lookup *lookup, mcp_outcome outcome)
{
	lookup->outcome = outcome;
	mcp_count(MCP_STAT_MISSES);
	return MCP_OK;
}

/* trouble is NULL for a wait that the caller itself cut short. */
static mcp_status abandon_wait(mcp_lookup *lookup, const char *trouble)
{
	mcp_count(MCP_STAT_ABANDONED_WAITS);
	if (trouble) {
		mcp_log_trouble(lookup->key.name, trouble);
	}
	return miss(lookup, MCP_ALONE);
}

static mcp_status refresh(mcp_lookup *lookup, mcp_entry *entry, const mcp_query *query, double now)
{
	mcp_status status = mcp_lease_claim(entry, &lookup->key, &query->reader, now);

	bool fresh = mcp_stamp_is_fresh(&entry->envelope.stamp, now);

	/* A server that has no room for the claim has none for a rebuilt value either. A request that has none builds for
	 * itself, or the value would stay for as long as all requests are alike. */
	if (status == MCP_CONFLICT || mcp_is_refusal(status)
		|| (status == MCP_NO_ROOM && (fresh || !query->reader.builds))) {
		return serve(lookup, entry, fresh ? MCP_STAT_HITS : MCP_STAT_STALE_HITS);
	}
	if (query->keeps_old) {
		lookup->old = emalloc(sizeof(*entry));
		*lookup->old = *entry;
		entry->item.owner = NULL;
	}
	return miss(lookup, status == MCP_OK ? MCP_WON : MCP_ALONE);
}

static mcp_status claim(mcp_lookup *lookup, mcp_entry *entry, const mcp_query *query)
{
	mcp_status status = mcp_lease_claim(entry, &lookup->key, &query->reader, mcp_now());

	return status == MCP_CONFLICT ? status : miss(lookup, status == MCP_OK ? MCP_WON : MCP_ALONE);
}

/* MCP_CONFLICT: read it again. MCP_DAMAGED: the value would not come out. */
static mcp_status act(mcp_lookup *lookup, mcp_entry *entry, bool has_token, pass *pass)
{
	const mcp_query *query = pass->query;
	const mcp_stamp *stamp = &entry->envelope.stamp;
	double now = pass->read_at;

	/* Only a caller that is going to set the key anyway may claim it over something that is not ours. */
	if (mcp_failed(entry->status) && !(entry->status == MCP_DAMAGED && query->reader.builds)) {
		return miss(lookup, MCP_ALONE);
	}
	switch (mcp_lease_decide(stamp, &lookup->key, &query->reader, &lookup->watch, now)) {
		case MCP_DO_SERVE:
			if (pass->uses_local) {
				mcp_local_put(&lookup->key, &entry->item, pass->mark);
			}
			return serve(lookup, entry, MCP_STAT_HITS);
		case MCP_DO_SERVE_STALE:
			return serve(lookup, entry, MCP_STAT_STALE_HITS);
		case MCP_DO_REFRESH:
			return has_token ? refresh(lookup, entry, query, now) : MCP_CONFLICT;
		case MCP_DO_CLAIM:
			return has_token || entry->status == MCP_MISS ? claim(lookup, entry, query) : MCP_CONFLICT;
		case MCP_DO_JOIN:
			mcp_lease_join(stamp, &lookup->key, &query->reader, now);
			return miss(lookup, MCP_WON);
		case MCP_DO_WAIT:
			mcp_watch_begin(&lookup->watch, stamp, mcp_steady());
			pass->waiting++;
			pass->behind_refresh |= mcp_stamp_has_value(stamp);
			pass->patience = MAX(pass->patience, mcp_patience(stamp, &query->reader));
			return MCP_OK;
		case MCP_DO_GIVE_UP:
			return abandon_wait(lookup, "is deleted or evicted faster than it is built");
		default:
			return miss(lookup, MCP_ALONE);
	}
}

/* Takes the item over. Most reads are hits, so the first goes without a CAS token, and a claim reads again for one. */
static void settle(mcp_lookup *lookup, const mcp_item *item, pass *pass)
{
	mcp_entry entry;
	entry.item = *item;

	for (int attempt = 1; mcp_entry_open(&entry, &lookup->key) != MCP_THROWN; attempt++) {
		mcp_status status = act(lookup, &entry, attempt > 1, pass);
		if (status == MCP_DAMAGED && lookup->watch.voided) {
			abandon_wait(lookup, "is built, and then cannot be read back");
		} else if (status == MCP_DAMAGED) {
			mcp_stamp_drop_value(&entry.envelope.stamp);
			entry.status = MCP_DAMAGED;
			status = act(lookup, &entry, attempt > 1, pass);
		}
		if (status == MCP_NO_ROOM) {
			miss(lookup, MCP_ALONE);
		}
		if (status != MCP_CONFLICT) {
			break;
		}
		if (attempt == MCP_MAX_ATTEMPTS) {
			mcp_entry_contended(&lookup->key);
			miss(lookup, MCP_ALONE);
			break;
		}
		mcp_entry_release(&entry);
		mcp_store_get(&lookup->key, true, &entry.item);
		pass->read_at = mcp_now();
	}
	mcp_entry_release(&entry);
}

/* A local copy can only ever be served. Anything else is for the server's item to decide. */
static void try_local(mcp_lookup *lookup, const mcp_query *query, double now)
{
	mcp_entry entry;

	if (!mcp_local_get(&lookup->key, now, &entry.item)) {
		return;
	}
	if (mcp_entry_open(&entry, &lookup->key) == MCP_OK
		&& mcp_decide(&entry.envelope.stamp, &query->reader, &lookup->watch, now) == MCP_DO_SERVE
		&& serve(lookup, &entry, MCP_STAT_HITS) == MCP_OK) {
		mcp_count(MCP_STAT_LOCAL_HITS);
	}
	mcp_entry_release(&entry);
}

static void note_reply(pass *pass)
{
	pass->read_at = mcp_now();
	if (pass->uses_local) {
		pass->mark = mcp_local_mark_now(pass->mark.time);
	}
}

static void read_many(mcp_lookup *lookups, size_t count, pass *pass)
{
	const mcp_key **keys = safe_emalloc(count, sizeof(mcp_key *), 0);
	mcp_item *items = safe_emalloc(count, sizeof(*items), 0);
	size_t pending = 0;

	for (size_t i = 0; i < count; i++) {
		if (lookups[i].outcome == MCP_PENDING) {
			keys[pending++] = &lookups[i].key;
		}
	}
	mcp_store_get_many(keys, pending, pass->query->wants_extras, items);
	note_reply(pass);

	for (size_t i = 0, next = 0; next < pending; i++) {
		if (keys[next] != &lookups[i].key) {
			continue;
		}
		if (EG(exception)) {
			mcp_item_release(&items[next++]);
		} else {
			settle(&lookups[i], &items[next++], pass);
		}
	}
	efree(items);
	efree(keys);
}

static pass read_pending(const mcp_query *query, mcp_lookup *lookups, size_t count)
{
	/* A builder must not make a new value out of copies that may be behind. */
	pass pass = {query, .uses_local = MCP_G(settings).local_ttl > 0 && !query->wants_extras && !MCP_G(builders)};

	if (pass.uses_local) {
		pass.mark = mcp_local_mark_now(mcp_now());
		for (size_t i = 0; i < count && !EG(exception); i++) {
			if (lookups[i].outcome == MCP_PENDING) {
				try_local(&lookups[i], query, pass.mark.time);
			}
		}
	}
	if (EG(exception)) {
		return pass;
	}
	if (count > 1) {
		read_many(lookups, count, &pass);
	} else if (count == 1 && lookups->outcome == MCP_PENDING) {
		mcp_item item;
		mcp_store_get(&lookups->key, query->wants_extras, &item);
		note_reply(&pass);
		settle(lookups, &item, &pass);
	}
	return pass;
}

static void stop_waiting(const mcp_query *query, mcp_lookup *lookups, size_t count, bool overdue)
{
	mcp_count_by(MCP_STAT_WAIT_TIMEOUTS, overdue);
	for (size_t i = 0; i < count; i++) {
		if (lookups[i].outcome == MCP_PENDING && overdue) {
			abandon_wait(&lookups[i], query->wait < 0 ? "was not built in the time that callers wait for it" : NULL);
		} else if (lookups[i].outcome == MCP_PENDING) {
			miss(&lookups[i], MCP_ALONE);
		}
	}
}

static void pause_before(unsigned round, double deadline)
{
	double start = mcp_steady();

	mcp_back_off(round, deadline);
	mcp_count_by(MCP_STAT_WAIT_MICROSECONDS, (uint64_t) ((mcp_steady() - start) * 1e6));
	mcp_run_interrupts();
}

void mcp_lookup_run(const mcp_query *query, mcp_lookup *lookups, size_t count)
{
	double deadline = 0;

	for (unsigned round = 0;; round++) {
		bool overdue = round > 0 && mcp_steady() >= deadline;
		pass pass = read_pending(query, lookups, count);

		if (count == 1 && lookups->outcome == MCP_FOUND) {
			return;
		}
		if (pass.waiting && (overdue || !mcp_lease_may_wait(&query->reader, pass.behind_refresh))) {
			stop_waiting(query, lookups, count, overdue);
			pass.waiting = 0;
		}
		if (query->build) {
			query->build(query, lookups, count);
		}
		if (!pass.waiting || EG(exception)) {
			return;
		}
		if (round == 0) {
			deadline = mcp_steady() + (query->wait < 0 ? pass.patience : query->wait);
			mcp_count(MCP_STAT_WAITS);
		}
		pause_before(round, deadline);
	}
}
