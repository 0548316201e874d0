#include "src/core/rules.h"

#define MOST_VOIDED_CLAIMS 2
#define LEAST_PATIENCE 60
#define MOST_LEASES 8
#define LEASES_PER_COST 2

/* In a crowd, a wait for a key that has failed is kept to this many of mcproxy.hedge. */
#define HEDGES_PER_FAILED_WAIT 1.5

/* A claim and the markers that are sent with it may reach their servers this many seconds apart. */
#define MARKER_LAG 0.015

/* The top 12 of an id's 53 bits. */
#define ID_RANGE 0x1p41
#define DELIVERS 0xa5d

/* A lease end further off than any caller could ask for comes from a wrong clock, and must not stop rebuilds for
 * good. */
static bool is_leased(const mcp_stamp *stamp, double now)
{
	return now < stamp->lease_end && stamp->lease_end - now < 2 * MCP_MAX_LEASE;
}

/* The last holder said that it failed. What is left of its lease only spaces out refreshes. */
static bool is_abandoned(const mcp_stamp *stamp)
{
	return stamp->failures != 0 && stamp->lease_time == 0;
}

/* A key that was claimed and left empty may be one that is never set, and plain gets must not queue to claim it. */
static bool seems_never_set(const mcp_stamp *stamp)
{
	return stamp->lease != 0 && !mcp_stamp_has_value(stamp) && !is_abandoned(stamp)
		&& (stamp->lease_end == 0 || stamp->stale_end != 0);
}

/* Whether another builder may join. failures counts the builders before the lease's holder. Builders come in rounds of
 * 1, 1, 2 and 4, and the failure of a round's last builder opens the next round. */
static bool has_vacancy(const mcp_stamp *stamp)
{
	return stamp->failures == 2 || (stamp->failures >= 4 && stamp->failures < MCP_FAILING - 1);
}

/* A lease that lies beside its key is removed when its build succeeds, too. That may happen just after a waiter has
 * looked for the key, so the last claim that it has seen go may not be void. */
static bool has_waited_in_vain(const mcp_watch *watch, const mcp_policy *policy)
{
	return watch->voided >= MOST_VOIDED_CLAIMS + (policy->ends_wait ? 1 : 0);
}

double mcp_served_until(const mcp_stamp *stamp, const mcp_policy *policy)
{
	if (!mcp_stamp_has_value(stamp)) {
		return 0;
	}
	double end = stamp->stale_end != 0 ? stamp->stale_end : INFINITY;
	return policy->max_stale < 0 ? end : fmin(end, mcp_stamp_fresh_end(stamp) + policy->max_stale);
}

mcp_action mcp_decide(const mcp_stamp *stamp, const mcp_policy *policy, const mcp_watch *watch, double now)
{
	double fresh_end = mcp_stamp_may_be_fresh(stamp) ? mcp_stamp_fresh_end(stamp) : 0;

	if (policy->head_start < INFINITY && now + stamp->cost * policy->head_start < fresh_end) {
		return MCP_DO_SERVE;
	}
	if (policy->only_fresh) {
		return MCP_DO_MISS;
	}
	bool leased = watch->holding || (is_leased(stamp, now) && !watch->outwaited);

	if (now < fresh_end) {
		bool under_way = leased && !(policy->head_start == INFINITY && is_abandoned(stamp));
		return under_way || watch->voided ? MCP_DO_SERVE : MCP_DO_REFRESH;
	}
	if (now < mcp_served_until(stamp, policy)) {
		return leased ? MCP_DO_SERVE_STALE : MCP_DO_REFRESH;
	}
	if (!policy->waits || watch->holding) {
		return MCP_DO_MISS;
	}
	if (mcp_stamp_is_failing(stamp)) {
		return MCP_DO_JOIN;
	}
	if (leased && !is_abandoned(stamp) && !has_vacancy(stamp)) {
		return has_waited_in_vain(watch, policy) ? MCP_DO_GIVE_UP : MCP_DO_WAIT;
	}
	return !policy->builds && seems_never_set(stamp) ? MCP_DO_MISS : MCP_DO_CLAIM;
}

static double first_lease(const mcp_stamp *stamp, const mcp_policy *policy)
{
	double for_build = policy->stretches ? fmin(LEASES_PER_COST * stamp->cost, MCP_MAX_LEASE) : 0;

	return fmax(policy->lease, for_build) + policy->margin;
}

/* A claim that does not record its lease's length is taken to have the caller's. */
static double current_lease(const mcp_stamp *stamp, const mcp_policy *policy)
{
	return stamp->lease_time != 0 ? stamp->lease_time : first_lease(stamp, policy);
}

double mcp_hedge_time(const mcp_stamp *stamp, const mcp_policy *policy, double usual)
{
	return policy->hedge > 0 ? fmax(policy->hedge, 2 * fmax(usual, stamp->cost)) : 0;
}

/* A lease counts from the start of the build, also after a hedge, so what it has grown by is the latest hedge's age. */
mcp_action mcp_decide_waiting(const mcp_stamp *stamp, const mcp_policy *policy, const mcp_wait_state *state, double now)
{
	double start = stamp->lease_end - current_lease(stamp, policy);
	double hedged_after = stamp->lease_time - first_lease(stamp, policy);

	if (state->broken_at > start + MARKER_LAG && state->broken_at < now + MARKER_LAG) {
		return MCP_DO_RESTART;
	}
	if (!state->is_crowded || policy->hedge == 0 || !policy->stretches) {
		return MCP_DO_WAIT;
	}
	double age = fmax(now - start, state->watched_lease);
	double whole_wait = state->watched + fmax(state->usual - state->watched_lease, 0);

	if (stamp->failures != 0 && whole_wait >= HEDGES_PER_FAILED_WAIT * policy->hedge) {
		return MCP_DO_JOIN;
	}
	/* A lease that is about to lapse brings another builder anyway, with a longer lease than a hedge gets. */
	bool lapses_soon = stamp->lease_end - now < policy->hedge / 2;
	double hedge_time = mcp_hedge_time(stamp, policy, state->usual);
	double gap = state->is_newcomer ? fmin(hedged_after, MCP_NEWCOMER_GAP * hedge_time) : hedged_after;
	bool is_due = age >= fmax(hedge_time, hedged_after + gap);

	return is_due && !lapses_soon ? MCP_DO_HEDGE : MCP_DO_WAIT;
}

double mcp_claim_id_that_delivers(double random)
{
	return DELIVERS * ID_RANGE + fmod(random, ID_RANGE);
}

/* If expire() has marked a build, its result is only for the waiters that saw the claim before that. */
bool mcp_stamp_delivers(const mcp_stamp *stamp)
{
	return stamp->outdated == 0 && floor(stamp->lease / ID_RANGE) == DELIVERS;
}

double mcp_patience(const mcp_stamp *stamp, const mcp_policy *policy)
{
	return fmax(2 * first_lease(stamp, policy), policy->may_run_on ? 0 : LEAST_PATIENCE);
}

void mcp_watch_begin(mcp_watch *watch, const mcp_stamp *stamp, double steady)
{
	if (watch->claim == 0 || watch->lease_end != stamp->lease_end) {
		watch->since = steady;
	}
	watch->began = watch->claim == 0 ? steady : watch->began;
	watch->claim = mcp_first_claim_id(stamp);
	watch->lease_end = stamp->lease_end;
}

void mcp_watch_update(mcp_watch *watch, const mcp_stamp *stamp, const mcp_policy *policy, double steady)
{
	if (watch->claim != mcp_first_claim_id(stamp)) {
		watch->claim = 0;
		watch->voided++;
	}
	watch->outwaited = watch->claim != 0 && watch->lease_end == stamp->lease_end
		&& steady - watch->since >= current_lease(stamp, policy);
}

/* The expire() came at some time during the build, so a hard bound has to count from its start. */
mcp_stamp mcp_stamp_outdated(const mcp_stamp *written, double build_start)
{
	mcp_stamp next = *written;

	mcp_stamp_end_freshness(&next, build_start);
	next.outdated = MCP_OVERTAKEN;
	return next;
}

double mcp_input_fresh_until(const mcp_stamp *stamp, bool on_host, double now)
{
	if (!mcp_stamp_is_fresh(stamp, now)) {
		return 0;
	}
	return on_host || stamp->outdated == MCP_PROVISIONAL ? mcp_stamp_fresh_end(stamp) : INFINITY;
}

mcp_stamp mcp_stamp_limited(const mcp_stamp *written, double fresh_until, double build_start, double now)
{
	mcp_stamp next = *written;

	if (fresh_until <= now) {
		return mcp_stamp_outdated(written, build_start);
	}
	if (fresh_until < INFINITY) {
		mcp_stamp_end_freshness(&next, fresh_until);
		next.outdated = MCP_PROVISIONAL;
	}
	return next;
}

/* A lease that ran out was too short for the build, unless its holder failed or may only have been probing. */
static double next_lease(const mcp_stamp *stamp, const mcp_policy *policy, bool is_beside)
{
	bool ran_out = stamp->lease_end != 0 && !is_beside && !is_abandoned(stamp) && policy->waits && !policy->may_run_on;

	return fmax(first_lease(stamp, policy), ran_out ? 2 * current_lease(stamp, policy) : 0);
}

/* Takes up to two random milliseconds off, at the resolution of a Unix time in a double, so that two takeovers at the
 * same moment get different lease ends. */
static double end_of_lease(double now, double lease, double id)
{
	return now + lease - fmod(id, 8192) * 0x1p-22;
}

mcp_stamp mcp_stamp_claimed(const mcp_stamp *stamp, const mcp_policy *policy, double id, double now)
{
	bool is_beside = policy->waits && has_vacancy(stamp) && !is_abandoned(stamp) && is_leased(stamp, now);
	double wanted = next_lease(stamp, policy, is_beside);
	double longest = fmax(MOST_LEASES * first_lease(stamp, policy), LEAST_PATIENCE);
	double lease = fmin(wanted, fmin(longest, MCP_MAX_LEASE));
	/* A placeholder keeps the cost, so that its waiters are as patient as its lease is long. */
	mcp_stamp next = {.cost = stamp->cost};

	if (mcp_stamp_is_alive(stamp, now)) {
		next = *stamp;
		next.shadowed = 0;
		if (stamp->outdated != 0) {
			mcp_stamp_end_freshness(&next, now);
		}
		/* Fixed once, or a key whose builds keep failing would be served for ever. */
		if (next.stale_end == 0) {
			next.stale_end = fmax(stamp->life_end, now + 2 * lease);
		}
	} else if (policy->may_run_on && stamp->lease != 0 && !mcp_stamp_has_value(stamp)) {
		/* A worker that only probes the key looks like a builder that was killed, so such gets take over just once. */
		next.stale_end = now + lease;
	}
	/* A takeover keeps the id, so whichever builder finishes first may store. */
	next.lease = stamp->lease != 0 ? stamp->lease : id;
	next.outdated = stamp->lease != 0 ? stamp->outdated : 0;
	next.lease_end = end_of_lease(now, lease, id);
	next.lease_time = policy->waits ? lease : 0;
	next.failures = policy->waits ? stamp->failures + is_beside : 0;
	/* Builders that are killed report nothing, so a lapse counts as a failure once the lease has grown long. */
	if (wanted > longest / 2) {
		next.failures = next.failures == 0 ? 1 : MCP_FAILING;
	}
	return next;
}

/* A build that may well succeed is no failure, and needs no longer lease. */
mcp_stamp mcp_stamp_hedged(const mcp_stamp *stamp, const mcp_policy *policy, double id, double now)
{
	mcp_stamp next = *stamp;

	next.lease_end = end_of_lease(now, first_lease(stamp, policy), id);
	next.lease_time =
		fmax(current_lease(stamp, policy) + next.lease_end - stamp->lease_end, first_lease(stamp, policy));
	return next;
}

/* The lease goes on spacing out retries for as long as there is a value to serve, and keeps nobody waiting. */
mcp_stamp mcp_stamp_released(const mcp_stamp *stamp, double served_until)
{
	mcp_stamp next = *stamp;

	next.lease_end = fmin(stamp->lease_end, served_until);
	next.lease_time = 0;
	return next;
}

/* A build that is under way may have read what has just changed, so its claim id is replaced. The old id stays in
 * outdated if the builder will look for it there. If not, the claim is void and another caller may start at once. */
mcp_stamp mcp_stamp_expired(const mcp_stamp *stamp, double id, double now)
{
	mcp_stamp next = *stamp;

	if (mcp_stamp_has_value(stamp)) {
		mcp_stamp_end_freshness(&next, now);
	}
	if (stamp->lease_time != 0 || mcp_stamp_is_failing(stamp)) {
		next.outdated = mcp_first_claim_id(stamp);
		next.lease = id;
	} else {
		next.lease = next.lease_end = next.outdated = next.failures = 0;
	}
	return next;
}
