#include "src/core/lookup.h"
#include "src/base/platform.h"
#include "src/base/status.h"
#include "src/core/build_time.h"
#include "src/core/change.h"
#include "src/core/inputs.h"
#include "src/core/release.h"
#include "src/host/crowd.h"
#include "src/host/process.h"
#include "src/store/failover.h"
#include "src/store/outage.h"
#include "src/store/prefetch.h"

#define KILLED_TROUBLE "is failing: its builders keep being killed, or never finish"

/* Where a waiter gets a builder's result. The builder looks for the mailbox before it stores, so the mailbox is
 * confirmed only once the claim has been seen to stand after the mailbox was made. */
typedef struct mcp_mailbox {
	mcp_key key;
	mcp_stamp claim; /* as it was last seen */
	bool is_confirmed;
} mailbox;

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

static void drop_mailbox(mcp_lookup *lookup)
{
	if (lookup->mailbox) {
		mcp_key_release(&lookup->mailbox->key);
		efree(lookup->mailbox);
		lookup->mailbox = NULL;
	}
}

void mcp_lookup_drop_claim(mcp_lookup *lookup)
{
	drop_mailbox(lookup);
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
			mcp_inputs_limit(mcp_input_fresh_until(&envelope->stamp, lookup->key.route.on_host, mcp_now()));
		}
	}
	return status;
}

static zend_always_inline void read_key(mcp_lookup *lookup, mcp_verb verb)
{
	mcp_command_read(&lookup->command, &lookup->key, verb);
	lookup->command.view = lookup->policy->view;
	lookup->command.falls_back =
		lookup->policy->builds || (mcp_outage_serves_gets(&lookup->key) && !lookup->policy->wants_token);
	if (UNEXPECTED(lookup->mailbox) && !lookup->mailbox->is_confirmed) {
		lookup->command.judging = MCP_JUDGE_AND_PIN;
	}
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
	if (claim->is_hedge) {
		mcp_count(MCP_STAT_HEDGES);
	} else if (claim->terms.lease_end == 0) {
		mcp_count(MCP_STAT_FAILING_KEYS);
	} else {
		mcp_count(MCP_STAT_LEASES_WON);
		mcp_count_by(MCP_STAT_LEASES_TAKEN_OVER, claim->takes_over);
	}
	if (claim->terms.served_until < claim->terms.lease_end) {
		mcp_builder_announce(claim->terms.first_claim_id, claim->terms.lease_end);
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

/* Whether to ignore a value that was on the host before this lookup waited. The value stays under the next claim, for
 * the processes that did wait for it and have yet to read it. */
static bool passes_over(const mcp_lookup *lookup, const mcp_stamp *stamp)
{
	return UNEXPECTED(lookup->key.route.on_host) && lookup->stand_in && lookup->stand_in->takes_only_awaited
		&& stamp->fresh_end == lookup->stand_in->found_end;
}

static mcp_stamp stamp_of_claim(const mcp_stamp *seen, const mcp_policy *policy, mcp_action action, double now)
{
	double id = policy->builds ? mcp_claim_id_that_delivers(mcp_random_id()) : mcp_random_id();

	if (action == MCP_DO_HEDGE) {
		return mcp_stamp_hedged(seen, policy, id, now);
	}
	return mcp_stamp_claimed(action == MCP_DO_RESTART ? &(mcp_stamp){.cost = seen->cost} : seen, policy, id, now);
}

/* MCP_OK if the claim is on its way. */
static mcp_status write_claim(
	mcp_lookup *lookup, const mcp_envelope *seen, mcp_action action, bool keeps_value, double now)
{
	mcp_stamp claimed = stamp_of_claim(&seen->stamp, lookup->policy, action, now);

	if (!keeps_value) {
		mcp_stamp_drop_value(&claimed);
	}
	replace_claim(lookup, mcp_claim_make(&lookup->key, &seen->stamp, &claimed, lookup->policy, now));
	if (passes_over(lookup, &seen->stamp)) {
		lookup->claim->terms.served_until = 0;
	}
	lookup->claim->is_hedge = action == MCP_DO_HEDGE;
	mcp_status status = mcp_envelope_rewrite(&lookup->command, &lookup->key, seen, &claimed, NULL, now);
	if (status == MCP_OK) {
		lookup->command.view = lookup->policy->view;
		mcp_task_await(&lookup->task, &lookup->command, 1, on_claimed);
	}
	return status;
}

/* Whether to serve the old value after a claim was refused. A server with no room for the claim has none for a rebuilt
 * value either. But a request that is short of memory builds for itself, or the value would stay for as long as all
 * requests are short. */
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
		write_claim(lookup, lookup->old, MCP_DO_CLAIM, false, now);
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

/* Most reads are hits, so the first read may not have asked for a CAS token. */
static void claim(mcp_lookup *lookup, mcp_envelope *seen, mcp_action action, double now)
{
	if (lookup->command.verb != MCP_GETS && seen->status != MCP_MISS) {
		read_again(lookup);
		return;
	}
	drop_old(lookup);
	lookup->refreshes = action == MCP_DO_REFRESH;
	if (mcp_stamp_is_alive(&seen->stamp, now)) {
		mcp_item_own(&seen->item);
		lookup->old = emalloc(sizeof(*seen));
		*lookup->old = *seen;
		seen->item.owner = NULL;
	}
	mcp_status status = write_claim(lookup, seen, action, true, now);
	if (status != MCP_OK) {
		lose(lookup, status, now);
	}
}

static void on_mailbox_made(void *task, double now)
{
	mcp_lookup *lookup = task;

	if (mcp_failed(lookup->command.result)) {
		drop_mailbox(lookup);
	}
}

static void make_mailbox(mcp_lookup *lookup, const mcp_stamp *claim)
{
	lookup->mailbox = emalloc(sizeof(mailbox));
	*lookup->mailbox = (mailbox){mcp_mailbox_key(&lookup->key, claim->lease), .claim = *claim};
	mcp_command_write(&lookup->command, &lookup->mailbox->key, MCP_ADD, (mcp_item){.data = ""},
		MCP_MAILBOX_TTL + (uint32_t) MIN(claim->lease_time, MCP_MAX_LEASE));
	mcp_task_await(&lookup->task, &lookup->command, 1, on_mailbox_made);
}

static void wait_for(mcp_lookup *lookup, const mcp_stamp *stamp)
{
	double steady = mcp_steady();

	mcp_watch_begin(&lookup->watch, stamp, steady);
	lookup->patience = (float) mcp_patience(stamp, lookup->policy);
	lookup->behind_refresh = mcp_stamp_has_value(stamp);
	if (!lookup->mailbox && steady - lookup->watch.began >= MCP_MAILBOX_AFTER && mcp_stamp_delivers(stamp)
		&& !lookup->key.route.on_host && !lookup->policy->wants_token) {
		make_mailbox(lookup, stamp);
	}
}

/* A waiter with a confirmed mailbox ignores markers: its call began before any invalidation that it sees from now
 * on. */
static mcp_action decide_waiting(mcp_lookup *lookup, const mcp_stamp *stamp, double now)
{
	const mcp_policy *policy = lookup->policy;
	bool heeds_markers =
		policy->view && !lookup->key.route.on_host && !(lookup->mailbox && lookup->mailbox->is_confirmed);
	bool is_same_lease = lookup->watch.claim != 0 && lookup->watch.lease_end == stamp->lease_end;
	mcp_wait_state state = {
		.watched = lookup->watch.claim != 0 ? mcp_steady() - lookup->watch.began : 0,
		.watched_lease = is_same_lease ? mcp_steady() - lookup->watch.since : 0,
		.usual = policy->usual > 0 ? policy->usual : mcp_build_time(),
		.broken_at = heeds_markers ? mcp_head_of_view(policy->view)->broken_at : 0,
		.is_newcomer = is_same_lease && lookup->watch.since == lookup->watch.began,
		.is_crowded = lookup->watch.claim != 0 && mcp_crowd_is_large(),
	};

	/* Those who have left a crowd to build a key that has failed hold their workers for as long as a build takes. */
	state.is_crowded |= stamp->failures != 0 && mcp_crowd_was_large(state.usual);
	lookup->hedge_time = (float) mcp_hedge_time(stamp, policy, state.usual);
	return mcp_decide_waiting(stamp, policy, &state, now);
}

/* A builder whose process is gone has failed, and could not say so. */
static mcp_action decide(mcp_lookup *lookup, mcp_stamp *stamp, double now)
{
	mcp_action action = mcp_claims_decide(stamp, &lookup->key, lookup->policy, &lookup->watch, now);

	if (action == MCP_DO_WAIT && mcp_builder_is_dead(mcp_first_claim_id(stamp), stamp->lease_end)) {
		stamp->lease_time = 0;
		stamp->failures++;
		if (mcp_stamp_is_failing(stamp)) {
			mcp_log_trouble(lookup->key.name, KILLED_TROUBLE);
		}
		action = mcp_claims_decide(stamp, &lookup->key, lookup->policy, &lookup->watch, now);
	}
	return action == MCP_DO_WAIT ? decide_waiting(lookup, stamp, now) : action;
}

/* Returns a failure if there was a value to serve, and it could not be unpacked. */
static zend_never_inline mcp_status follow_rules(mcp_lookup *lookup, mcp_envelope *seen, double now)
{
	mcp_stamp usable = seen->stamp;
	const mcp_stamp *stamp = &usable;

	if (passes_over(lookup, stamp)) {
		mcp_stamp_drop_value(&usable);
	}
	mcp_action action = decide(lookup, &usable, now);

	seen->stamp.lease_time = usable.lease_time;
	seen->stamp.failures = usable.failures;

	switch (action) {
		case MCP_DO_SERVE:
			return serve(lookup, seen, MCP_STAT_HITS);
		case MCP_DO_SERVE_STALE:
			return serve(lookup, seen, MCP_STAT_STALE_HITS);
		case MCP_DO_REFRESH:
		case MCP_DO_CLAIM:
		case MCP_DO_RESTART:
		case MCP_DO_HEDGE:
			claim(lookup, seen, action, now);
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

/* While the server is out, the lease rules apply to the host store. That never has an old value, so a plain get has to
 * wait too. */
static zend_never_inline void adopt_host_policy(mcp_lookup *lookup)
{
	const mcp_policy *policy = lookup->policy;

	if (!lookup->stand_in) {
		lookup->stand_in = emalloc(sizeof(mcp_stand_in));
		*lookup->stand_in =
			(mcp_stand_in){*policy, .takes_only_awaited = policy->builds && policy->max_stale == 0, .found_end = -1};
		lookup->stand_in->policy.waits = true;
		lookup->stand_in->policy.defers = false;
		lookup->stand_in->policy.max_stale = 0;
		lookup->stand_in->policy.may_run_on = !policy->builds && mcp_is_long_running();
	}
	drop_mailbox(lookup);
	lookup->policy = &lookup->stand_in->policy;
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

/* Whether there is no more use in waiting for a build whose claim has gone. */
static bool is_given_up(const mcp_lookup *lookup, double now)
{
	const mcp_stamp *claim = &lookup->mailbox->claim;
	double steady = mcp_steady();

	return steady - lookup->watch.since >= claim->lease_time || now >= claim->lease_end
		|| mcp_builder_is_dead(mcp_first_claim_id(claim), claim->lease_end)
		|| (lookup->hedge_time > 0 && steady - lookup->watch.began >= lookup->hedge_time && mcp_crowd_is_large());
}

/* The result has been invalidated by now, so nothing that is made from it is fresh. */
static void on_mailbox_read(void *task, double now)
{
	mcp_lookup *lookup = task;
	mcp_command *read = &lookup->command;
	mcp_envelope result;

	if (read->result == MCP_OK && !read->item.length && !is_given_up(lookup, now)) {
		return;
	}
	drop_mailbox(lookup);
	if (mcp_envelope_peek(&result, mcp_item_move(&read->item), &lookup->key) && !read->is_void
		&& now < mcp_served_until(&result.stamp, lookup->policy) && serve(lookup, &result, MCP_STAT_HITS) == MCP_OK) {
		mcp_count(MCP_STAT_HANDED_OVER);
		mcp_inputs_limit(0);
	} else if (!EG(exception)) {
		read_key(lookup, MCP_GETS);
	}
	mcp_envelope_release(&result);
}

/* For a waiter that has read its key again. True if the claim has gone, and the mailbox is to be asked instead. */
static zend_never_inline bool follow_build(mcp_lookup *lookup, const mcp_stamp *stamp, double now)
{
	mailbox *box = lookup->mailbox;

	if (box && mcp_first_claim_id(stamp) == lookup->watch.claim && (box->is_confirmed || stamp->outdated == 0)) {
		box->is_confirmed = true;
		box->claim = *stamp;
	} else if (box && box->is_confirmed && !mcp_stamp_is_fresh(stamp, now)) {
		mcp_command_read(&lookup->command, &box->key, MCP_GET);
		lookup->command.view = lookup->policy->view;
		lookup->command.judging = MCP_JUDGE_BY_PIN;
		mcp_task_await(&lookup->task, &lookup->command, 1, on_mailbox_read);
		return true;
	} else {
		drop_mailbox(lookup);
	}
	/* The build may have been another host's. */
	if (mcp_stamp_is_fresh(stamp, now) && stamp->cost != 0 && mcp_build_time() == 0) {
		mcp_build_time_learn(stamp->cost);
	}
	mcp_watch_update(&lookup->watch, stamp, lookup->policy, mcp_steady());
	return false;
}

static void on_read(void *task, double now)
{
	mcp_lookup *lookup = task;
	mcp_envelope seen;

	/* A raw item is always fresh. It stays packed in the command. */
	if (mcp_format_is_raw(lookup->key.format)) {
		lookup->outcome = lookup->command.result == MCP_OK ? MCP_FOUND : MCP_ALONE;
		mcp_count_by(MCP_STAT_OUTAGE_HITS, lookup->key.route.on_host && lookup->outcome == MCP_FOUND);
		if (lookup->in_batch) {
			mcp_item_own(&lookup->command.item);
		}
		return;
	}
	if (UNEXPECTED(EG(exception))) {
		return;
	}
	if (UNEXPECTED(lookup->key.route.on_host)) {
		adopt_host_policy(lookup);
	}
	mcp_status status = mcp_envelope_take(&seen, &lookup->command, now);
	if (lookup->command.feeds_copy) {
		offer_copy(lookup, &seen, now);
	}
	if (UNEXPECTED(lookup->stand_in) && lookup->stand_in->found_end < 0) {
		lookup->stand_in->found_end = seen.stamp.fresh_end;
	}
	if (UNEXPECTED(lookup->watch.claim != 0) && follow_build(lookup, &seen.stamp, now)) {
		mcp_envelope_release(&seen);
		return;
	}

	if (EXPECTED(mcp_stamp_is_fresh(&seen.stamp, now) && lookup->policy->head_start == 0)
		&& !passes_over(lookup, &seen.stamp)) {
		status = serve(lookup, &seen, MCP_STAT_HITS);
	} else if (!mcp_failed(status)) {
		status = follow_rules(lookup, &seen, now);
	}
	if (UNEXPECTED(status != MCP_OK)) {
		handle_failure(lookup, &seen, status, now);
	}
	mcp_envelope_release(&seen);
}

/* The host's copy is either served or ignored. Only the server's item can lead to a claim or a wait. */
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
		&& lookup->key.route.server && !mcp_format_is_raw(lookup->key.format);
	bool fails_over = mcp_failover_possible(lookup->key.pool) && mcp_format_is_raw(lookup->key.format);

	ZEND_ASSERT(lookup->outcome == MCP_PENDING);
	lookup->in_batch = in_batch;
	lookup->attempts = 0;
	if (UNEXPECTED(lookup->key.route.on_host) && mcp_server_is_down(lookup->key.route.server)) {
		read_key(lookup, MCP_GETS);
		return;
	}
	lookup->policy = policy;
	if (UNEXPECTED(lookup->key.route.on_host)) {
		mcp_outage_leave(&lookup->key);
	}
	if (fails_over) {
		mcp_failover_route(&lookup->key);
	}
	if (!uses_copies || !serve_copy(lookup)) {
		/* A batch that builds is likely to claim some of its keys, and saves a round trip by having their tokens. So
		 * does a key whose markers would be read again with it. */
		bool needs_token = policy->wants_token || (in_batch && policy->builds);
		read_key(lookup, needs_token || (policy->view && policy->builds) ? MCP_GETS : MCP_GET);
		lookup->command.feeds_copy = uses_copies;
		lookup->command.replaces = policy->head_start == INFINITY;
		lookup->command.may_be_ahead =
			!needs_token && lookup->watch.claim == 0 && mcp_key_has(&lookup->key, MCP_PREFETCHES);
		lookup->command.fails_over = fails_over;
	}
}
