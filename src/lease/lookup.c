#include "src/lease/lookup.h"
#include "src/base/platform.h"
#include "src/base/status.h"
#include "src/lease/change.h"
#include "src/lease/inputs.h"
#include "src/lease/release.h"
#include "src/shm/process.h"
#include "src/store/outage.h"
#include "src/store/prefetch.h"

#define KILLED_TROUBLE "is failing: its builders keep being killed, or never finish"

static void on_read(void *task, double now);
static void on_claimed(void *task, double now);

static void end_without_value(mcp_lookup *lookup, mcp_outcome outcome)
{
	lookup->outcome = outcome;
	mcp_count(MCP_STAT_MISSES);
}

void mcp_lookup_miss(mcp_lookup *lookup)
{
	end_without_value(lookup, MCP_ALONE);
}

void mcp_lookup_abandon(mcp_lookup *lookup, const char *trouble)
{
	mcp_count(MCP_STAT_ABANDONED_WAITS);
	if (trouble) {
		mcp_log_trouble(lookup->key.name, trouble);
	}
	mcp_lookup_miss(lookup);
}

static void drop_old(mcp_lookup *lookup)
{
	if (lookup->old) {
		mcp_envelope_release(lookup->old);
		efree(lookup->old);
		lookup->old = NULL;
	}
}

static void replace_claim(mcp_lookup *lookup, mcp_claim *claim)
{
	if (lookup->claim) {
		mcp_claim_free(lookup->claim);
	}
	lookup->claim = claim;
}

void mcp_lookup_drop_claim(mcp_lookup *lookup)
{
	replace_claim(lookup, NULL);
	drop_old(lookup);
}

static zend_always_inline mcp_status serve(mcp_lookup *lookup, mcp_envelope *envelope, mcp_stat stat)
{
	mcp_status status = mcp_envelope_unpack(&lookup->value, envelope, &lookup->key);

	if (status == MCP_OK) {
		lookup->outcome = MCP_FOUND;
		lookup->flags = envelope->item.flags & ~MCP_FLAG_RESEED;
		lookup->cas = envelope->item.cas;
		mcp_count(stat);
		mcp_count_by(MCP_STAT_OUTAGE_HITS, lookup->key.route.on_host);
		if (UNEXPECTED(MCP_G(builders))) {
			mcp_inputs_limit(mcp_vouches_until(&envelope->stamp, lookup->key.route.on_host, mcp_now()));
		}
	}
	return status;
}

static zend_always_inline void read_key(mcp_lookup *lookup, mcp_verb verb)
{
	mcp_command_read(&lookup->command, &lookup->key, verb);
	lookup->command.view = lookup->policy->view;
	mcp_task_await(&lookup->task, &lookup->command, 1, on_read);
}

static void read_again(mcp_lookup *lookup)
{
	if (mcp_count_attempt(&lookup->attempts, MCP_MOST_ATTEMPTS, &lookup->key) == MCP_CONFLICT) {
		read_key(lookup, MCP_GETS);
	} else {
		mcp_lookup_miss(lookup);
	}
}

static void win(mcp_lookup *lookup)
{
	const mcp_claim *claim = lookup->claim;

	mcp_claim_hold(lookup->claim);
	if (claim->terms.lease_end == 0) {
		mcp_count(MCP_STAT_FAILING_KEYS);
	} else {
		mcp_count(MCP_STAT_LEASES_WON);
		mcp_count_by(MCP_STAT_LEASES_TAKEN_OVER, claim->takes_over);
	}
	if (claim->terms.served_until < claim->terms.lease_end) {
		mcp_builder_announce(claim->terms.first_token, claim->terms.lease_end);
	}
	if (claim->makes_failing) {
		mcp_report_failing(&lookup->key, KILLED_TROUBLE);
	}
	if (lookup->policy->defers && lookup->refreshes && lookup->old
		&& serve(lookup, lookup->old, MCP_STAT_STALE_HITS) == MCP_OK) {
		drop_old(lookup);
		return;
	}
	if (!lookup->refreshes || !lookup->policy->keeps_old) {
		drop_old(lookup);
	}
	end_without_value(lookup, MCP_WON);
}

/* MCP_OK if the claim is on its way. */
static mcp_status write_claim(mcp_lookup *lookup, const mcp_envelope *seen, bool keeps_value, double now)
{
	mcp_stamp claimed = mcp_stamp_claimed(&seen->stamp, lookup->policy, mcp_random_token(), now);

	if (!keeps_value) {
		mcp_stamp_drop_value(&claimed);
	}
	replace_claim(lookup, mcp_claim_make(&lookup->key, &seen->stamp, &claimed, lookup->policy, now));

	mcp_status status = mcp_envelope_rewrite(&lookup->command, &lookup->key, seen, &claimed, NULL, now);
	if (status == MCP_OK) {
		lookup->command.view = lookup->policy->view;
		lookup->command.wants_token = lookup->policy->view != NULL;
		mcp_task_await(&lookup->task, &lookup->command, 1, on_claimed);
	}
	return status;
}

/* A server that has no room for the claim has none for a rebuilt value either. A request that has none builds for
 * itself, or the value would stay for as long as all requests are alike. */
static bool settles_for_old(const mcp_lookup *lookup, mcp_status status, bool is_fresh)
{
	return lookup->refreshes && lookup->old && !EG(exception)
		&& (status == MCP_CONFLICT || mcp_is_refusal(status)
			|| (status == MCP_NO_ROOM && (is_fresh || !lookup->policy->builds)));
}

static void lose(mcp_lookup *lookup, mcp_status status, double now)
{
	bool is_fresh = lookup->old && mcp_stamp_is_fresh(&lookup->old->stamp, now);

	/* A stale value that leaves no room for a claim makes way for a placeholder, or it would never be rebuilt. */
	if (status == MCP_TOO_LARGE && lookup->old && !is_fresh && lookup->claim->terms.served_until != 0) {
		mcp_error_clear(lookup->key.route.error);
		write_claim(lookup, lookup->old, false, now);
		return;
	}
	if (settles_for_old(lookup, status, is_fresh)) {
		status = serve(lookup, lookup->old, is_fresh ? MCP_STAT_HITS : MCP_STAT_STALE_HITS);
	}
	if (status == MCP_CONFLICT || status == MCP_DAMAGED) {
		read_again(lookup);
	} else if (status != MCP_OK) {
		mcp_lookup_miss(lookup);
	}
}

static void on_claimed(void *task, double now)
{
	mcp_lookup *lookup = task;

	mcp_item_release(&lookup->command.item);
	if (lookup->command.result == MCP_OK) {
		lookup->claim->cas = (uint64_t) lookup->command.number;
		win(lookup);
	} else {
		lose(lookup, lookup->command.result, now);
	}
}

/* Most reads are hits, so the first may have gone without a CAS token. */
static void claim(mcp_lookup *lookup, mcp_envelope *seen, bool refreshes, double now)
{
	if (lookup->command.verb != MCP_GETS && seen->status != MCP_MISS) {
		read_again(lookup);
		return;
	}
	drop_old(lookup);
	lookup->refreshes = refreshes;
	if (mcp_stamp_is_alive(&seen->stamp, now)) {
		mcp_item_own(&seen->item);
		lookup->old = emalloc(sizeof(*seen));
		*lookup->old = *seen;
		seen->item.owner = NULL;
	}
	mcp_status status = write_claim(lookup, seen, true, now);
	if (status != MCP_OK) {
		lose(lookup, status, now);
	}
}

static void wait_for(mcp_lookup *lookup, const mcp_stamp *stamp)
{
	mcp_watch_begin(&lookup->watch, stamp, mcp_steady());
	lookup->patience = (float) mcp_patience(stamp, lookup->policy);
	lookup->behind_refresh = mcp_stamp_has_value(stamp);
}

/* A builder whose process is gone has failed, and could not say so. */
static mcp_action decide(const mcp_lookup *lookup, mcp_stamp *stamp, double now)
{
	mcp_action action = mcp_claims_decide(stamp, &lookup->key, lookup->policy, &lookup->watch, now);

	if (action != MCP_DO_WAIT || !mcp_builder_is_dead(mcp_first_token(stamp), stamp->lease_end)) {
		return action;
	}
	stamp->lease_time = 0;
	stamp->failures++;
	if (mcp_stamp_is_failing(stamp)) {
		mcp_log_trouble(lookup->key.name, KILLED_TROUBLE);
	}
	return mcp_claims_decide(stamp, &lookup->key, lookup->policy, &lookup->watch, now);
}

/* Gives a failure if there was a value to serve, and it would not come out. */
static zend_never_inline mcp_status follow_rules(mcp_lookup *lookup, mcp_envelope *seen, double now)
{
	const mcp_stamp *stamp = &seen->stamp;
	mcp_action action = decide(lookup, &seen->stamp, now);

	switch (action) {
		case MCP_DO_SERVE:
			return serve(lookup, seen, MCP_STAT_HITS);
		case MCP_DO_SERVE_STALE:
			return serve(lookup, seen, MCP_STAT_STALE_HITS);
		case MCP_DO_REFRESH:
		case MCP_DO_CLAIM:
			claim(lookup, seen, action == MCP_DO_REFRESH, now);
			break;
		case MCP_DO_JOIN:
			replace_claim(lookup, mcp_claim_make(&lookup->key, stamp, stamp, lookup->policy, now));
			win(lookup);
			break;
		case MCP_DO_WAIT:
			wait_for(lookup, stamp);
			break;
		case MCP_DO_GIVE_UP:
			mcp_lookup_abandon(lookup, "is deleted or evicted faster than it is built");
			break;
		case MCP_DO_MISS:
			mcp_lookup_miss(lookup);
			break;
	}
	return MCP_OK;
}

/* Only a caller that is going to set the key anyway may claim it over something that is damaged, or not ours. */
static zend_never_inline void handle_failure(mcp_lookup *lookup, mcp_envelope *seen, mcp_status status, double now)
{
	if (status != MCP_DAMAGED || !lookup->policy->builds) {
		mcp_lookup_miss(lookup);
	} else if (lookup->watch.voided) {
		mcp_lookup_abandon(lookup, "is built, and then cannot be read back");
	} else {
		mcp_stamp_drop_value(&seen->stamp);
		follow_rules(lookup, seen, now);
	}
}

/* While the server is out, the same rules are played on the host. There is never an old value there, so a plain get has
 * to wait too. */
static zend_never_inline bool move_to_host(mcp_lookup *lookup)
{
	const mcp_policy *policy = lookup->policy;

	if (!mcp_outage_has_store(&lookup->key)
		|| !(policy->builds || (MCP_G(settings).outage_gets && !policy->wants_token && !policy->only_fresh))) {
		return false;
	}
	if (!lookup->host_policy) {
		lookup->host_policy = emalloc(sizeof(*policy));
		*lookup->host_policy = *policy;
		lookup->host_policy->waits = true;
		lookup->host_policy->defers = false;
		lookup->host_policy->max_stale = 0;
		lookup->host_policy->may_run_on = !policy->builds && mcp_is_long_running();
	}
	lookup->policy = lookup->host_policy;
	lookup->key.route.on_host = true;
	read_key(lookup, MCP_GETS);
	return true;
}

static zend_never_inline void offer_copy(const mcp_lookup *lookup, const mcp_envelope *seen, double now)
{
	if (mcp_stamp_is_fresh(&seen->stamp, now)) {
		mcp_copy_put(&lookup->key, &seen->item, &lookup->mark);
	} else if (lookup->command.is_void || lookup->command.stale_since != 0) {
		mcp_copy_outdate(zend_string_hash_val(lookup->key.name));
	} else if (seen->status != MCP_DOWN) {
		mcp_copy_supersede(&lookup->key, &seen->item);
	}
}

static void on_read(void *task, double now)
{
	mcp_lookup *lookup = task;
	mcp_envelope seen;

	if (UNEXPECTED(EG(exception)) || (UNEXPECTED(lookup->command.result == MCP_DOWN) && move_to_host(lookup))) {
		return;
	}
	mcp_status status = mcp_envelope_take(&seen, &lookup->command, now);
	if (lookup->command.feeds_copy) {
		offer_copy(lookup, &seen, now);
	}
	if (UNEXPECTED(lookup->watch.claim != 0)) {
		mcp_watch_update(&lookup->watch, &seen.stamp, lookup->policy, mcp_steady());
	}

	if (UNEXPECTED(lookup->claim) && mcp_terms_match(&lookup->claim->terms, &seen.stamp)) {
		/* A pipelined claim that seemed lost: expire() had marked it before it was read back, or it landed late. */
		win(lookup);
	} else {
		if (EXPECTED(mcp_stamp_is_fresh(&seen.stamp, now) && lookup->policy->head_start == 0)) {
			status = serve(lookup, &seen, MCP_STAT_HITS);
		} else if (!mcp_failed(status)) {
			status = follow_rules(lookup, &seen, now);
		}
		if (UNEXPECTED(status != MCP_OK)) {
			handle_failure(lookup, &seen, status, now);
		}
	}
	mcp_envelope_release(&seen);
}

/* A copy can only ever be served. Anything else is for the server's item to decide. */
static zend_never_inline bool serve_copy(mcp_lookup *lookup)
{
	mcp_envelope copy;
	mcp_item item;

	if (!mcp_copy_get(&lookup->key, &item, &lookup->mark)) {
		return false;
	}
	bool served = mcp_envelope_open(&copy, item, &lookup->key) == MCP_OK
		&& mcp_decide(&copy.stamp, lookup->policy, &lookup->watch, lookup->mark.time) == MCP_DO_SERVE
		&& serve(lookup, &copy, MCP_STAT_HITS) == MCP_OK;

	mcp_count_by(MCP_STAT_LOCAL_HITS, served);
	/* A reply that was fetched ahead may be older than the copy. */
	mcp_prefetch_forget(&lookup->key);
	mcp_envelope_release(&copy);
	return served || EG(exception);
}

void mcp_lookup_start(mcp_lookup *lookup, const mcp_policy *policy, bool in_batch)
{
	/* A builder must not make a new value out of copies that may be behind. */
	bool uses_copies = mcp_copies_are_on(lookup->key.route.settings) && !policy->wants_token && !MCP_G(builders)
		&& lookup->key.route.server;

	ZEND_ASSERT(lookup->outcome == MCP_PENDING);
	lookup->attempts = 0;
	if (UNEXPECTED(lookup->key.route.on_host) && mcp_server_is_down(lookup->key.route.server)) {
		read_key(lookup, MCP_GETS);
		return;
	}
	lookup->policy = policy;
	lookup->key.route.on_host = false;
	if (!uses_copies || !serve_copy(lookup)) {
		/* A batch that builds is likely to claim some of its keys, and saves a round trip by having their tokens. So
		 * does a key whose markers would be read again with it. */
		bool needs_token = policy->wants_token || (in_batch && policy->builds);
		read_key(lookup, needs_token || (policy->view && policy->builds) ? MCP_GETS : MCP_GET);
		lookup->command.feeds_copy = uses_copies;
		lookup->command.replaces = policy->head_start == INFINITY;
		lookup->command.may_be_ahead = !needs_token && lookup->watch.claim == 0;
	}
}
