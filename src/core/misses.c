#include "src/core/misses.h"
#include "src/base/platform.h"
#include "src/core/claim.h"
#include "src/core/costs.h"
#include "src/core/notice.h"
#include "src/core/response.h"
#include "src/core/sites.h"
#include "src/store/store.h"

#define MOST_READS 1024
#define MOST_FOLLOWED 8
#define PRUNING_SECONDS 0.1
/* In a script that never ends its request, a later write has nothing to do with the read. */
#define LONGEST_FILL 30
/* A key that is missed this often at one site is being polled. */
#define POLLS 3

struct mcp_misses {
	HashTable all; /* of mcp_first_read, by place_of() */
	zend_ulong followed[MOST_FOLLOWED];
	unsigned followed_count;
	unsigned generation;
	double prune_at; /* steady clock */
};

/* A clock that stands still while this worker waits for others, or every site would learn to be slow. */
static double work(void)
{
	return mcp_steady() - (double) mcp_worker_count(MCP_STAT_WAIT_MICROSECONDS) / 1e6;
}

/* NULL until a read is noted. A forked child starts again. */
static struct mcp_misses *own_misses(void)
{
	if (MCP_G(misses) && MCP_G(misses)->generation != mcp_fork_generation) {
		mcp_misses_end();
	}
	return MCP_G(misses);
}

static zend_ulong place_of(const mcp_key *key)
{
	return zend_string_hash_val(key->name) ^ key->route.server->hash;
}

mcp_first_read *mcp_misses_find(const mcp_key *key)
{
	mcp_first_read *read =
		own_misses() && key->route.server ? zend_hash_index_find_ptr(&MCP_G(misses)->all, place_of(key)) : NULL;

	return read && zend_string_equals(read->name, key->name) ? read : NULL;
}

static void withdraw(mcp_first_read *read)
{
	if (read->has_notice) {
		mcp_ring_key notice = mcp_notice_key(read->site, read->name);

		mcp_notice_withdraw(&notice);
		read->has_notice = false;
	}
}

/* Notes in the site where the key is being stored from. */
static void learn_frame(const mcp_first_read *read, mcp_site *site)
{
	for (unsigned i = 0; i < read->stack.depth; i++) {
		const zend_execute_data *frame = mcp_stack_find(&read->stack, i);

		if (frame) {
			mcp_site_learn_frame(site, i, frame->opline->lineno);
			return;
		}
	}
}

/* seconds is negative for a miss that was not filled. */
static void teach(const mcp_first_read *read, double seconds)
{
	mcp_site_key before = mcp_site_key_read(read->site, read->name);
	mcp_site_key key = before;
	mcp_site_record record;

	mcp_site_read(&record, read->site);
	if (read->state == MCP_READ_HIT) {
		mcp_site_learn_replacement(&record.site, &key, seconds);
	} else {
		mcp_site_learn_miss(&record.site, &key, seconds, read->threshold);
	}
	if (seconds >= read->threshold) {
		learn_frame(read, &record.site);
	}
	mcp_site_write(&record);
	if (key.fill_time != before.fill_time || key.unfilled != before.unfilled) {
		mcp_site_key_write(read->site, read->name, &key);
	}
}

static void teach_vain(const mcp_first_read *read, double id, bool is_mishap)
{
	mcp_site_record record;

	mcp_site_read(&record, read->site);
	mcp_site_learn_vain(&record.site, id, is_mishap);
	mcp_site_write(&record);
}

static void add_cost(const mcp_first_read *read, mcp_cost cost)
{
	mcp_costs_add(&read->stack, read->site, &cost);
}

static void end_unfilled(mcp_first_read *read, mcp_read_state next)
{
	if (read->would_wait) {
		add_cost(read, (mcp_cost){.waits_in_vain = 1});
		teach_vain(read, read->read_at, false);
	}
	teach(read, -1);
	withdraw(read);
	read->state = next;
}

static void end_accepted(mcp_first_read *read)
{
	mcp_site_record record;

	mcp_site_read(&record, read->site);
	if (record.site.rebuild.write_line == read->rebuild.write_line) {
		record.site.rebuild.accepts = true;
		record.site.rebuild.accepted_lines |= read->lines;
		mcp_site_write(&record);
	}
	withdraw(read);
	read->rebuild.write_line = 0;
}

static bool is_followed(const mcp_first_read *read)
{
	return read->state == MCP_READ_HIT && read->rebuild.write_line;
}

/* A request that has run out of memory must not do so again while it is cleaned up. */
static void end_read(mcp_first_read *read)
{
	bool may_teach = (read->state == MCP_READ_MISSED || is_followed(read)) && mcp_has_room(ZEND_MM_CHUNK_SIZE / 2);

	if (may_teach && read->state == MCP_READ_MISSED) {
		end_unfilled(read, MCP_READ_FINISHED);
	} else if (may_teach) {
		end_accepted(read);
	}
	withdraw(read);
}

static void free_read(zval *entry)
{
	mcp_first_read *read = Z_PTR_P(entry);

	zend_string_release(read->name);
	efree(read);
}

static bool is_open(const mcp_first_read *read)
{
	return read->state == MCP_READ_MISSED || read->state == MCP_READ_POLLED;
}

static int prune_one(zval *entry, void *oldest)
{
	mcp_first_read *read = Z_PTR_P(entry);

	if (read->read_at >= *(double *) oldest && (is_open(read) || read->state == MCP_READ_HIT)) {
		return ZEND_HASH_APPLY_KEEP;
	}
	end_read(read);
	return ZEND_HASH_APPLY_REMOVE;
}

/* Hits get half of the room, so that they do not keep misses out. */
static bool make_room(bool is_hit)
{
	struct mcp_misses *misses = own_misses();
	uint32_t room = is_hit ? MOST_READS / 2 : MOST_READS;

	if (!misses) {
		misses = ecalloc(1, sizeof(*misses));
		zend_hash_init(&misses->all, 0, NULL, free_read, false);
		misses->generation = mcp_fork_generation;
		MCP_G(misses) = misses;
	}
	uint32_t count = zend_hash_num_elements(&misses->all);

	if (count >= room && mcp_steady() >= misses->prune_at) {
		zend_hash_apply_with_argument(&misses->all, prune_one, &(double){work() - LONGEST_FILL});
		misses->prune_at = zend_hash_num_elements(&misses->all) < count * 3 / 4 ? 0 : mcp_steady() + PRUNING_SECONDS;
	}
	return zend_hash_num_elements(&misses->all) < room;
}

mcp_first_read *mcp_misses_add(const mcp_key *key, mcp_stack *stack, bool is_hit)
{
	mcp_first_read *read = mcp_misses_find(key);
	double now = work();
	bool is_recent = read && now - read->read_at < LONGEST_FILL;

	if (is_recent && is_hit) {
		return NULL;
	}
	if (!read && !make_room(is_hit)) {
		return NULL;
	}
	if (!stack->depth) {
		mcp_stack_take(stack);
	}
	if (is_recent && is_open(read)) {
		if (read->state == MCP_READ_MISSED && read->stack.site == stack->site && ++read->times == POLLS) {
			end_unfilled(read, MCP_READ_POLLED);
		}
		return NULL;
	}
	if (read) {
		end_read(read);
	}
	mcp_first_read added = {zend_string_copy(key->name), key->route.server,
		mcp_mix(key->route.server->scope, stack->site), key->route.settings->guard_misses.threshold, now,
		.state = is_hit ? MCP_READ_HIT : MCP_READ_MISSED, .times = 1, .stack = *stack};
	return zend_hash_index_update_mem(&MCP_G(misses)->all, place_of(key), &added, sizeof(added));
}

void mcp_misses_follow(const mcp_key *key, const mcp_rebuild *rebuild)
{
	mcp_first_read *read = mcp_misses_find(key);

	if (read && MCP_G(misses)->followed_count < MOST_FOLLOWED) {
		read->rebuild = *rebuild;
		MCP_G(misses)->followed[MCP_G(misses)->followed_count++] = place_of(key);
	}
}

/* False once the hit is known to have been accepted. */
static bool review(mcp_first_read *read)
{
	const zend_execute_data *frame = mcp_stack_find(&read->stack, read->rebuild.frame);
	uint32_t read_line = read->stack.frames[read->rebuild.frame].line;
	uint32_t line = frame ? frame->opline->lineno : 0;

	if (line < read_line || line > read->rebuild.write_line || (line == read_line && read->lines)) {
		end_accepted(read);
		return false;
	}
	read->lines |= line > read_line ? mcp_line_bit(line) : 0;
	if (!read->has_notice && mcp_is_rebuilding(&read->rebuild, read_line, line)) {
		mcp_ring_key key = mcp_notice_key(read->site, read->name);
		mcp_notice notice;
		uint64_t token = mcp_notice_read(&key, &notice);
		double age = fabs(mcp_now() - notice.time);
		/* The notice of a key that has been stored since this request's hit stays, so that its waiters read again. */
		bool is_free = age >= LONGEST_FILL || (notice.holder == 0 && age > work() - read->read_at);

		read->has_notice = is_free && mcp_notice_post(&key, token, 0);
	}
	return true;
}

void mcp_misses_review(void)
{
	struct mcp_misses *misses = own_misses();

	if (misses && mcp_response_has_ended()) {
		mcp_misses_end();
		return;
	}
	for (unsigned i = misses ? misses->followed_count : 0; i-- > 0;) {
		mcp_first_read *read = zend_hash_index_find_ptr(&misses->all, misses->followed[i]);

		if (!read || !is_followed(read) || !review(read)) {
			misses->followed[i] = misses->followed[--misses->followed_count];
		}
	}
}

void mcp_misses_note_awaited(const mcp_key *key)
{
	mcp_first_read *read = mcp_misses_find(key);

	if (!read) {
		mcp_count(MCP_STAT_BUILDS_SAVED);
		return;
	}
	add_cost(read, (mcp_cost){.builds_saved = 1});
	if (read->has_notice) {
		mcp_ring_key notice = mcp_notice_key(read->site, read->name);

		mcp_notice_end_filled(&notice);
	}
	read->state = MCP_READ_AWAITED;
	read->has_notice = read->has_lease = false;
}

void mcp_misses_note_wait(const mcp_key *key, double seconds)
{
	mcp_first_read *read = mcp_misses_find(key);

	if (read) {
		add_cost(read, (mcp_cost){.waits = 1, .wait_time = seconds});
	}
	mcp_log_wait_if_slow(key->name, seconds);
}

void mcp_misses_note_vain(const mcp_key *key, double id, bool is_mishap)
{
	mcp_first_read *read = mcp_misses_find(key);

	if (read) {
		add_cost(read, (mcp_cost){.waits_in_vain = 1});
		teach_vain(read, id, is_mishap);
	}
}

static bool stores_value(const mcp_command *write)
{
	return write->verb <= MCP_CAS && write->ttl != MCP_TTL_EXPIRED;
}

/* After a slow build the key's waiters are let in even if another request holds the notice. */
static void end_filled(mcp_first_read *read, const mcp_command *write, double now)
{
	double took = now - read->read_at;

	if (read->has_notice || took >= read->threshold) {
		mcp_ring_key notice = mcp_notice_key(read->site, read->name);

		mcp_notice_end_filled(&notice);
	}
	if (read->state == MCP_READ_MISSED || took >= read->threshold) {
		teach(read, took);
	}
	if (read->waited > MCP_FILLS_PER_WAIT * took) {
		teach_vain(read, read->read_at, false);
	}
	if (took >= read->threshold || read->would_wait) {
		mcp_build_kind kind = read->state == MCP_READ_HIT ? MCP_AFTER_HIT : MCP_AFTER_MISS;

		add_cost(read,
			(mcp_cost){took, write->key->route.settings->guard_misses.only_observes ? MCP_OBSERVED : kind,
				write->item.length, .builds_saved = read->would_wait});
	}
	read->state = read->state == MCP_READ_MISSED ? MCP_READ_FILLED : MCP_READ_FINISHED;
	read->filled_at = now;
	read->has_notice = read->would_wait = false;
}

/* A program that takes a lock between its miss and its fill has its own plan for the other requests. */
static void end_own_lock(double locked_at)
{
	mcp_first_read *read;

	ZEND_HASH_FOREACH_PTR(&MCP_G(misses)->all, read) {
		if (read->state == MCP_READ_FILLED && read->read_at <= locked_at && locked_at <= read->filled_at) {
			end_unfilled(read, MCP_READ_FINISHED);
		}
	}
	ZEND_HASH_FOREACH_END();
}

static void note_add(const mcp_key *key, double now)
{
	mcp_first_read *read = mcp_misses_find(key);

	if (!read && key->route.server && make_room(false)) {
		mcp_first_read added = {zend_string_copy(key->name), .read_at = now, .state = MCP_READ_FINISHED};

		read = zend_hash_index_update_mem(&MCP_G(misses)->all, place_of(key), &added, sizeof(added));
	}
	if (read) {
		read->added_at = now;
	}
}

/* A key that is incremented, updated or deleted once it has been filled is a counter or a lock. And a key that is
 * stored after it has been waited for was not worth the wait. */
static void judge_write(mcp_first_read *read, const mcp_command *write, double now)
{
	bool is_recent = now - read->read_at < LONGEST_FILL;
	bool fills = is_recent && stores_value(write) && !mcp_failed(write->result);

	if (fills && (read->state == MCP_READ_MISSED || (read->state == MCP_READ_HIT && write->verb == MCP_SET))) {
		end_filled(read, write, now);
	} else if (read->state == MCP_READ_MISSED
		|| (is_recent && read->state == MCP_READ_FILLED && (write->verb > MCP_ADD || !stores_value(write)))) {
		end_unfilled(read, MCP_READ_FINISHED);
	} else if (is_recent && read->state == MCP_READ_AWAITED) {
		add_cost(read, (mcp_cost){.builds_saved = -1, .waits_in_vain = 1});
		teach_vain(read, read->read_at, false);
		read->state = MCP_READ_FINISHED;
	}
}

/* Gives whether the key has a lease, which is to go. */
static bool note_write(const mcp_command *write)
{
	mcp_first_read *read = write->verb != MCP_TOUCH ? mcp_misses_find(write->key) : NULL;
	bool had_lease = read && read->has_lease;
	bool adds = write->verb == MCP_ADD && write->result == MCP_OK && write->key->format->pack;
	double now = read || adds ? work() : 0;

	if (read) {
		read->has_lease = false;
		judge_write(read, write, now);
	}
	if (read && read->added_at != 0 && write->verb == MCP_DELETE) {
		end_own_lock(read->added_at);
		read->added_at = 0;
	}
	if (adds) {
		note_add(write->key, now);
	}
	return had_lease;
}

void mcp_misses_end(void)
{
	struct mcp_misses *misses = MCP_G(misses);
	mcp_first_read *read;

	if (!misses) {
		return;
	}
	MCP_G(misses) = NULL;
	ZEND_HASH_FOREACH_PTR(&misses->all, read) {
		if (misses->generation == mcp_fork_generation) {
			end_read(read);
		}
	}
	ZEND_HASH_FOREACH_END();
	zend_hash_destroy(&misses->all);
	efree(misses);
	MCP_G(holder) = (mcp_holder){0};
}

/* Its failures are none of the caller's. */
mcp_key mcp_guard_lease(const mcp_key *key)
{
	zend_string *name = zend_string_concat2(ZEND_STRL("mcp1:g:"), ZSTR_VAL(key->name), ZSTR_LEN(key->name));

	return (mcp_key){mcp_key_normalize(name), mcp_route_beside(&key->route, NULL), &mcp_format_lease, key->pool};
}

/* Ends this process's claim on the key's lease, if it has one, and gives the lease where it lies. */
static mcp_key lease_to_remove(const mcp_key *key)
{
	mcp_key lease = mcp_guard_lease(key);
	mcp_claim *claim = mcp_claim_find(&lease);

	lease.route.on_host = claim ? claim->key.route.on_host : key->route.on_host;
	if (claim) {
		mcp_claim_free(claim);
	}
	return lease;
}

static void remove_leases(mcp_key *leases, size_t count)
{
	mcp_command *deletes = ecalloc(count, sizeof(mcp_command) + sizeof(mcp_command *));
	mcp_command **list = (mcp_command **) (deletes + count);

	for (size_t i = 0; i < count; i++) {
		mcp_command_delete(list[i] = &deletes[i], &leases[i]);
	}
	mcp_store_run(list, count);
	for (size_t i = 0; i < count; i++) {
		mcp_key_release(&leases[i]);
	}
	efree(deletes);
}

void mcp_guard_remove_lease(const mcp_key *key)
{
	mcp_key lease = lease_to_remove(key);

	remove_leases(&lease, 1);
}

void mcp_misses_heed_writes(mcp_command *const *commands, size_t count)
{
	mcp_key *leases = NULL;
	size_t ended = 0;

	for (size_t i = 0; i < count && own_misses() && !mcp_response_has_ended(); i++) {
		if (!mcp_command_reads(commands[i]) && note_write(commands[i])) {
			leases = leases ? leases : safe_emalloc(count - i, sizeof(*leases), 0);
			leases[ended++] = lease_to_remove(commands[i]->key);
		}
	}
	mcp_misses_review();
	if (leases) {
		remove_leases(leases, ended);
		efree(leases);
	}
}
