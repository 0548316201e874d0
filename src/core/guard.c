#include "src/core/guard.h"

#include "src/core/misses.h"
#include "src/core/read.h"
#include "src/core/release.h"
#include "src/host/shape.h"

/* A lease and a wait last for this many of the usual fill. */
#define FILLS_PER_WAIT 3
/* After a wait in vain, a request waits no more for this many times as long. So a circle costs it one wait. */
#define REST_PER_WAIT 20

typedef struct {
	mcp_policy *policy;
	mcp_lookup *lookups;
	size_t count;
} reading;

/* One call's misses that are guarded. Those that have been found are dropped. */
typedef struct {
	mcp_policy policy; /* first, so that the rest can be found by it */
	mcp_lookup **misses;
	size_t count;
	const reading *all;
} guard;

static bool holds_lease(const mcp_key *key)
{
	mcp_key lease = mcp_guard_lease(key);
	bool holds = mcp_claim_find(&lease) != NULL;

	mcp_key_release(&lease);
	return holds;
}

/* Whether the first of the keys, which is the one that is waited for, has come. */
static bool look_again(mcp_policy *policy)
{
	guard *call = (guard *) policy;
	size_t left = 0;

	for (size_t i = 0; i < call->count; i++) {
		call->misses[i]->outcome = MCP_PENDING;
	}
	mcp_read(call->all->policy, NULL, call->all->lookups, call->all->count);
	bool has_come = call->misses[0]->outcome != MCP_ALONE;
	for (size_t i = 0; i < call->count; i++) {
		mcp_lookup *miss = call->misses[i];

		if (miss->outcome == MCP_ALONE) {
			call->misses[left++] = miss;
			continue;
		}
		/* Only a raw item stays in the command. An envelope's bytes have been freed. */
		if (mcp_format_is_raw(miss->key.format)) {
			mcp_item_own(&miss->command.item);
		}
		mcp_count(MCP_STAT_BUILDS_SAVED);
		mcp_misses_note_found(&miss->key);
		if (holds_lease(&miss->key)) {
			mcp_guard_end(&miss->key, MCP_OK);
		}
	}
	call->count = left;
	return has_come || EG(exception);
}

/* Asks for the leases of some of the keys, and returns how many it has won. Given a place to count those that others
 * hold, it does not wait for them. */
static size_t claim(guard *call, size_t first, size_t count, size_t *held_by_others)
{
	mcp_lookup *leases = ecalloc(count, sizeof(*leases));
	uint64_t misses = MCP_G(stats)[MCP_STAT_MISSES];
	size_t won = 0;

	for (size_t i = 0; i < count; i++) {
		leases[i].key = mcp_guard_lease(&call->misses[first + i]->key);
	}
	if (held_by_others) {
		mcp_read_at_once(&call->policy, leases, count);
	} else {
		mcp_read(&call->policy, NULL, leases, count);
	}
	for (size_t i = 0; i < count; i++) {
		won += leases[i].outcome == MCP_WON;
		if (held_by_others) {
			*held_by_others += leases[i].outcome == MCP_PENDING;
		}
		mcp_lookup_release(&leases[i]);
	}
	MCP_G(stats)[MCP_STAT_MISSES] = misses;
	efree(leases);
	return won;
}

void mcp_guard_build(mcp_policy *policy, mcp_lookup *lookup)
{
	guard call = {mcp_policy_of_remember(lookup->key.route.settings), &lookup, 1, &(reading){policy, lookup, 1}};

	call.policy.builds = false;
	call.policy.ends_wait = look_again;
	/* The last holder may have filled the key, and removed the lease, since the caller's miss. */
	if (claim(&call, 0, 1, NULL)) {
		look_again(&call.policy);
	}
}

void mcp_guard_end(const mcp_key *key, mcp_status status)
{
	if (status == MCP_OK) {
		mcp_guard_remove_lease(key);
		return;
	}
	mcp_key lease = mcp_guard_lease(key);
	mcp_claim *held = mcp_claim_find(&lease);

	if (held) {
		held->terms.by_get = status == MCP_MISS;
		held->failure = status;
		mcp_release_claims(&held, 1);
		mcp_claim_free(held);
	}
	mcp_key_release(&lease);
}

static bool may_wait(const mcp_settings *settings)
{
	return !settings->guard_misses.only_observes && settings->wait != 0 && mcp_steady() >= MCP_G(guard_rests_until);
}

static void count_wait(const guard *call, size_t wanted, double began)
{
	mcp_count(MCP_STAT_GUARD_WAITS);
	if (call->count == wanted) {
		mcp_count(MCP_STAT_WAITS_IN_VAIN);
	}
	if (call->count) {
		MCP_G(guard_rests_until) = mcp_steady() + REST_PER_WAIT * (mcp_steady() - began);
	}
}

/* What an observer would have gained, if the others do fill their keys. */
static void count_chances(const mcp_settings *settings, size_t count)
{
	if (settings->guard_misses.only_observes && count) {
		mcp_count(MCP_STAT_GUARD_WAITS);
		mcp_count_by(MCP_STAT_BUILDS_SAVED, count);
	}
}

/* A batch waits for one key at a time, and holds nothing meanwhile, so two batches never wait for each other. Returns
 * whether its first key has been asked about, and so is the caller's to build. */
static bool wait_in_turn(guard *call, const mcp_settings *settings, double began)
{
	double deadline = began + (settings->wait < 0 ? call->policy.lease : MIN(settings->wait, call->policy.lease));

	while (call->count && may_wait(settings) && (call->policy.wait = deadline - mcp_steady()) > 0) {
		const mcp_lookup *first = call->misses[0];

		if (claim(call, 0, 1, NULL)) {
			look_again(&call->policy);
		}
		if (call->count && call->misses[0] == first) {
			return true;
		}
	}
	return false;
}

/* Once it has one key to build, it takes what other leases it can, and waits no more. */
static void guard_slow_keys(guard *call, const mcp_settings *settings, double usual)
{
	double began = mcp_steady();
	uint64_t waits = MCP_G(stats)[MCP_STAT_WAITS];
	size_t wanted = call->count;
	size_t held_by_others = 0;

	call->policy = (mcp_policy){.lease = FILLS_PER_WAIT * usual,
		.hedge = settings->hedge,
		.usual = usual,
		.stretches = true,
		.max_stale = -1,
		.waits = true,
		.may_run_on = mcp_is_long_running(),
		.ends_wait = look_again};
	mcp_count_by(MCP_STAT_GUARDED_MISSES, wanted);
	size_t asked = wait_in_turn(call, settings, began);
	if (MCP_G(stats)[MCP_STAT_WAITS] != waits) {
		count_wait(call, wanted, began);
	}
	if (call->count > asked && claim(call, asked, call->count - asked, &held_by_others)
		&& !settings->guard_misses.only_observes) {
		look_again(&call->policy);
	}
	count_chances(settings, held_by_others);
}

/* No lease says who is to fill a key of an unknown shape, but a worker that missed it a while ago may well be doing so.
 */
static void guard_unknown_keys(guard *call, const mcp_settings *settings)
{
	double began = mcp_steady();
	double deadline = began + (settings->wait < 0 ? settings->hedge : MIN(settings->wait, settings->hedge));
	size_t wanted = call->count;
	bool is_at_work = true;

	mcp_count_by(MCP_STAT_GUARDED_MISSES, wanted);
	if (!may_wait(settings) || settings->hedge == 0) {
		count_chances(settings, wanted);
		return;
	}
	for (unsigned round = 0; call->count && is_at_work && mcp_steady() < deadline && !EG(exception); round++) {
		mcp_pause(round, 0, deadline);
		is_at_work = mcp_misses_at_work(&call->misses[0]->key) >= 0;
		is_at_work |= look_again(&call->policy);
	}
	count_wait(call, wanted, began);
	for (size_t i = 0; i < call->count; i++) {
		mcp_shape_note_seen(call->misses[i]->key.name);
	}
}

static int by_name(const void *one, const void *other)
{
	return strcmp(ZSTR_VAL((*(mcp_lookup *const *) one)->key.name), ZSTR_VAL((*(mcp_lookup *const *) other)->key.name));
}

/* A call that has keys of both kinds waits only for those whose time it knows. */
static void guard_misses(mcp_lookup **misses, size_t count, const reading *all)
{
	const mcp_settings *settings = misses[0]->key.route.settings;
	double threshold = settings->guard_misses.threshold;
	guard slow = {.misses = misses, .all = all};
	guard unknown = {.misses = safe_emalloc(count, sizeof(mcp_lookup *), 0), .all = all};
	double usual = 0;

	for (size_t i = 0; i < count; i++) {
		mcp_missed *missed = mcp_misses_add(&misses[i]->key);
		mcp_miss_history history =
			missed ? mcp_shape_history(misses[i]->key.name) : (mcp_miss_history){.is_known = true};
		double at_work = history.is_known ? 0 : mcp_misses_at_work(&misses[i]->key);

		if (history.fill_time >= threshold) {
			mcp_missed_note_lease(missed);
			usual = fmax(usual, history.fill_time);
			slow.misses[slow.count++] = misses[i];
		} else if (at_work >= threshold) {
			unknown.misses[unknown.count++] = misses[i];
		} else if (at_work < 0) {
			mcp_missed_announce(missed);
		}
	}
	if (slow.count) {
		qsort(slow.misses, slow.count, sizeof(mcp_lookup *), by_name);
		guard_slow_keys(&slow, settings, usual);
	} else if (unknown.count) {
		guard_unknown_keys(&unknown, settings);
	}
	efree(unknown.misses);
}

/* A get that waits by itself needs no guard. */
void mcp_guard_lookups(mcp_policy *policy, mcp_lookup *lookups, size_t count)
{
	mcp_lookup **misses = safe_emalloc(count, sizeof(mcp_lookup *), 0);
	size_t missed = 0;

	for (size_t i = 0; i < count && !policy->waits && !policy->wants_token && !EG(exception); i++) {
		if (lookups[i].outcome == MCP_ALONE && !mcp_failed(lookups[i].command.result)
			&& mcp_key_has(&lookups[i].key, MCP_GUARDS)) {
			misses[missed++] = &lookups[i];
		}
	}
	if (missed) {
		uint64_t before = MCP_G(stats)[MCP_STAT_MISSES];
		uint64_t hits = MCP_G(stats)[MCP_STAT_HITS];

		guard_misses(misses, missed, &(reading){policy, lookups, count});
		MCP_G(stats)[MCP_STAT_MISSES] = before - MIN(MCP_G(stats)[MCP_STAT_HITS] - hits, missed);
	}
	efree(misses);
}
