#include "src/core/guard.h"

#include "src/core/misses.h"
#include "src/core/notice.h"
#include "src/core/read.h"
#include "src/core/release.h"
#include "src/core/response.h"
#include "src/core/sites.h"
#include "src/host/crowd.h"
#include "src/host/process.h"

/* The hits of a longer list are not noted, since that would slow it down. */
#define MOST_NOTED_HITS 8
/* A waiter reads the key this often, in case a request that holds no notice stores it. */
#define REREAD_SECONDS 0.1

/* One call, as it waits for one of its keys at a time. */
typedef struct {
	mcp_policy lease_policy; /* first, so that the rest can be found by it */
	mcp_policy *policy;
	mcp_lookup *lookups;
	size_t count;
	mcp_lookup *awaited;
	double read_at;            /* steady clock: when the latest read of the missed keys began */
	double waited;             /* seconds in all */
	mcp_lookup *first_awaited; /* NULL until it has waited, or under observe would have */
} guard;

typedef enum {
	HOLDS,   /* this request is the host's builder of the key */
	STORED,  /* another request has stored it */
	GOES_ON, /* without the key or its notice */
} wait_result;

static bool is_missed(const mcp_lookup *lookup)
{
	return lookup->outcome == MCP_ALONE && !mcp_failed(lookup->command.result);
}

static bool holds_lease(const mcp_key *key)
{
	mcp_key lease = mcp_guard_lease(key);
	bool holds = mcp_claim_find(&lease) != NULL;

	mcp_key_release(&lease);
	return holds;
}

/* Reads the pending lookups again, and counts each key as one hit or one miss however often it is read. */
static void read_again(guard *call)
{
	uint64_t misses = MCP_G(stats)[MCP_STAT_MISSES];
	uint64_t hits = MCP_G(stats)[MCP_STAT_HITS];

	call->read_at = mcp_steady();
	mcp_read(call->policy, NULL, call->lookups, call->count);
	MCP_G(stats)[MCP_STAT_MISSES] = misses - MIN(MCP_G(stats)[MCP_STAT_HITS] - hits, misses);
	/* Only a raw item stays in the command, and the next read would reuse its bytes. */
	if (call->lookups->outcome == MCP_FOUND && mcp_format_is_raw(call->lookups->key.format)) {
		mcp_item_own(&call->lookups->command.item);
	}
}

/* Reads all the missed keys again. Gives whether the wait for the awaited key is over. */
static bool look_again(mcp_policy *lease_policy)
{
	guard *call = (guard *) lease_policy;
	bool *was_missed = emalloc(call->count);

	for (size_t i = 0; i < call->count; i++) {
		was_missed[i] = is_missed(&call->lookups[i]);
		call->lookups[i].outcome = was_missed[i] ? MCP_PENDING : call->lookups[i].outcome;
	}
	read_again(call);
	for (size_t i = 0; i < call->count; i++) {
		const mcp_key *key = &call->lookups[i].key;

		if (was_missed[i] && call->lookups[i].outcome == MCP_FOUND) {
			mcp_misses_note_awaited(key);
			if (holds_lease(key)) {
				mcp_guard_end(key, MCP_OK);
			}
		}
	}
	efree(was_missed);
	return !is_missed(call->awaited) || EG(exception);
}

static void count_wait(guard *call)
{
	if (!call->first_awaited) {
		mcp_count(MCP_STAT_GUARD_WAITS);
		call->first_awaited = call->awaited;
	}
}

/* Waits for the awaited key, or for its lease on the server. Gives the seconds that it has waited. */
static double claim_lease(guard *call)
{
	mcp_lookup lease = {.key = mcp_guard_lease(&call->awaited->key)};
	uint64_t misses = MCP_G(stats)[MCP_STAT_MISSES];
	uint64_t waits = MCP_G(stats)[MCP_STAT_WAITS];
	double began = mcp_steady();

	call->lease_policy.ends_wait = look_again;
	mcp_read(&call->lease_policy, NULL, &lease, 1);
	MCP_G(stats)[MCP_STAT_MISSES] = MIN(misses, MCP_G(stats)[MCP_STAT_MISSES] - 1);
	bool has_won = lease.outcome == MCP_WON;

	mcp_lookup_release(&lease);
	/* The last holder may have filled the key, and removed the lease, since the caller's miss. */
	if (has_won) {
		look_again(&call->lease_policy);
	}
	return MCP_G(stats)[MCP_STAT_WAITS] != waits ? mcp_steady() - began : 0;
}

static bool is_resting(const mcp_first_read *read)
{
	mcp_site_record record;

	mcp_site_read(&record, read->site);
	return mcp_site_rests(&record.site);
}

/* A wait that outlasts a lease counts against the site if the callback then turns out to be far quicker. */
void mcp_guard_build(mcp_policy *policy, mcp_lookup *lookup)
{
	const mcp_settings *settings = lookup->key.route.settings;
	guard call = {mcp_policy_of_remember(settings), policy, lookup, 1, .awaited = lookup};
	mcp_first_read *read =
		mcp_host() && lookup->key.route.server ? mcp_misses_add(&lookup->key, &(mcp_stack){0}, false) : NULL;

	call.lease_policy.builds = false;
	double waited = read && is_resting(read) ? 0 : claim_lease(&call);

	if (waited > 0) {
		mcp_misses_note_wait(&lookup->key, waited);
	}
	if (waited >= 0.9 * settings->lease && (read = mcp_misses_find(&lookup->key))) {
		read->waited = waited;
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

void mcp_guard_end_response(void)
{
	mcp_claim *lease;

	mcp_misses_end();
	while ((lease = mcp_claim_find_by_format(&mcp_format_lease))) {
		mcp_release_claims(&lease, 1);
		mcp_claim_free(lease);
	}
}

static mcp_waiter waiter_for(const guard *call, double usual)
{
	const mcp_settings *settings = call->awaited->key.route.settings;
	/* The holder may in turn be waiting for a claim that this request has. And a caller with a hit may not need to
	 * wait, unless the site is known to rebuild slowly. */
	bool is_brief = (!is_missed(call->awaited) && usual == 0) || mcp_claims_forbidding_wait(false, mcp_now());

	return (mcp_waiter){usual, is_brief ? fmin(settings->hedge, settings->lease) : settings->lease, settings->hedge,
		settings->wait, .waited = call->waited};
}

static wait_result leave(guard *call, const mcp_waiter *waiter)
{
	if (waiter->awaited == 0) {
		return GOES_ON;
	}
	if (is_missed(call->awaited) && look_again(&call->lease_policy)) {
		return STORED;
	}
	mcp_misses_note_vain(&call->awaited->key, waiter->awaited, !waiter->holder_is_dead);
	/* It was no mishap if this request's own build turns out to be far quicker than its wait. */
	mcp_first_read *read = mcp_misses_find(&call->awaited->key);

	if (read) {
		read->waited = waiter->waited;
	}
	return GOES_ON;
}

static void sleep_for(guard *call, mcp_waiter *waiter, const mcp_notice *notice, unsigned round)
{
	double began = mcp_steady();

	mcp_count_by(MCP_STAT_WAITS, !call->first_awaited);
	count_wait(call);
	mcp_pause(round, 0, waiter->wait < 0 ? INFINITY : began + waiter->wait - waiter->waited);
	waiter->awaited = notice->time;
	waiter->waited = call->waited += mcp_steady() - began;
	if (waiter->waited >= MCP_MAILBOX_AFTER) {
		mcp_crowd_note_waiting();
		waiter->is_crowded = mcp_crowd_is_large();
	}
}

static mcp_notice_action read_notice(
	const guard *call, const mcp_ring_key *key, mcp_waiter *waiter, mcp_notice *notice, uint64_t *token)
{
	*token = mcp_notice_read(key, notice);
	double now = mcp_now();

	waiter->read_at = now - (mcp_steady() - call->read_at);
	waiter->holder_is_dead = notice->holder != 0 && mcp_builder_is_dead(notice->holder, 0);
	return mcp_decide_notice(notice, waiter, now);
}

/* Sleeps for as long as the notice says to wait. MCP_NOTICE_READ also stands for a missed key that has come, and
 * MCP_NOTICE_WAIT for a wait that must not go on. */
static mcp_notice_action await_notice(
	guard *call, const mcp_ring_key *key, mcp_waiter *waiter, mcp_notice *notice, uint64_t *token)
{
	double reread_at = call->waited + REREAD_SECONDS;

	for (unsigned round = 0;; round++) {
		mcp_notice_action action = read_notice(call, key, waiter, notice, token);

		if (action != MCP_NOTICE_WAIT || !mcp_notice_await(notice->holder)) {
			return action;
		}
		sleep_for(call, waiter, notice, round);
		if (EG(exception)) {
			return MCP_NOTICE_WAIT;
		}
		if (is_missed(call->awaited) && call->waited >= reread_at) {
			reread_at = call->waited + REREAD_SECONDS;
			if (look_again(&call->lease_policy)) {
				return MCP_NOTICE_READ;
			}
		}
	}
}

/* Only a caller that has missed the key takes its notice. */
static wait_result heed_notice(guard *call, const mcp_ring_key *key, mcp_waiter *waiter)
{
	bool has_missed = is_missed(call->awaited);
	mcp_notice notice;
	uint64_t token;

	while (true) {
		mcp_notice_action action = await_notice(call, key, waiter, &notice, &token);
		bool was_awaited = action == MCP_NOTICE_READ && waiter->awaited != 0;
		bool takes_over = action == MCP_NOTICE_TAKE_OVER;

		if (action == MCP_NOTICE_LEAVE) {
			return leave(call, waiter);
		}
		if (!has_missed) {
			return was_awaited ? STORED : GOES_ON;
		}
		if (action == MCP_NOTICE_READ && (!is_missed(call->awaited) || look_again(&call->lease_policy))) {
			return STORED;
		}
		if (was_awaited || action == MCP_NOTICE_WAIT) {
			return GOES_ON;
		}
		if (mcp_notice_post(key, token, takes_over ? notice.takeovers + 1 : 0)) {
			mcp_count_by(MCP_STAT_HEDGES, takes_over && !waiter->holder_is_dead);
			return HOLDS;
		}
	}
}

/* Under observe, the request's own fill shows later that a wait would have spared it a build. */
static wait_result observe(guard *call, mcp_first_read *read, const mcp_ring_key *key, mcp_waiter *waiter)
{
	mcp_notice notice;
	uint64_t token;

	if (read_notice(call, key, waiter, &notice, &token) == MCP_NOTICE_WAIT) {
		count_wait(call);
		read->would_wait = true;
	} else if (read->state == MCP_READ_MISSED) {
		read->has_notice = mcp_notice_post(key, token, 0);
	}
	return GOES_ON;
}

static wait_result wait_on_host(guard *call, mcp_first_read *read, double usual)
{
	const mcp_key *key = &call->awaited->key;
	mcp_ring_key notice = mcp_notice_key(read->site, key->name);
	mcp_waiter waiter = waiter_for(call, usual);

	if (key->route.settings->guard_misses.only_observes) {
		return observe(call, read, &notice, &waiter);
	}
	wait_result result = heed_notice(call, &notice, &waiter);

	if (waiter.awaited != 0) {
		mcp_notice_stop_awaiting();
	}
	if (result == HOLDS && (read = mcp_misses_find(key))) {
		read->has_notice = true;
	}
	return result;
}

/* The lease is for callers on other hosts and at other sites. Each waits for a few of its own site's fills at most. */
static wait_result wait_on_server(guard *call, double usual)
{
	const mcp_key *key = &call->awaited->key;
	const mcp_settings *settings = key->route.settings;
	double lease = MCP_FILLS_PER_WAIT * usual;

	call->lease_policy = (mcp_policy){.lease = lease,
		.wait = fmax((settings->wait < 0 ? lease : fmin(settings->wait, lease)) - call->waited, 0),
		.hedge = settings->hedge,
		.usual = usual,
		.stretches = true,
		.max_stale = -1,
		.waits = true,
		.may_run_on = mcp_is_long_running()};
	double waited = claim_lease(call);
	mcp_first_read *read = mcp_misses_find(key);

	call->waited += waited;
	if (waited > 0) {
		count_wait(call);
	}
	if (!is_missed(call->awaited)) {
		return STORED;
	}
	if (waited > 0) {
		mcp_misses_note_vain(key, mcp_now(), waited < 0.9 * lease);
	}
	if (read) {
		read->has_lease = holds_lease(key);
	}
	return HOLDS;
}

/* Gives false if the key is one that the caller is to build, and that others may wait for. A list waits no more once it
 * has such a key, and only puts up notices for the rest. */
static bool guard_miss(guard *call, mcp_first_read *read, const mcp_site *site, bool may_wait)
{
	const mcp_key *key = &call->awaited->key;
	mcp_site_key own = mcp_site_key_read(read->site, key->name);
	mcp_notice notice;
	double usual;

	if (!mcp_site_waits(site, &own, &usual)) {
		return true;
	}
	mcp_count(MCP_STAT_GUARDED_MISSES);
	if (!may_wait) {
		mcp_ring_key place = mcp_notice_key(read->site, key->name);
		uint64_t token = mcp_notice_read(&place, &notice);

		read->has_notice = notice.holder == 0 && mcp_notice_post(&place, token, 0);
		return false;
	}
	bool is_slow = usual >= read->threshold;
	wait_result result = wait_on_host(call, read, usual);

	if (result == HOLDS && is_slow && !EG(exception)) {
		result = wait_on_server(call, usual);
	}
	return result == STORED;
}

/* A hit waits only at a site that is known to reject hits, and only while another request there is rebuilding the key.
 * Gives whether that request has stored it. */
static bool await_rebuild(guard *call, mcp_first_read *read, const mcp_site *site)
{
	mcp_lookup *hit = call->awaited;
	mcp_notice notice;
	double usual;

	if (!site->rebuild.accepts || mcp_site_rests(site)) {
		return false;
	}
	mcp_ring_key key = mcp_notice_key(read->site, hit->key.name);

	mcp_notice_read(&key, &notice);
	if (notice.holder == 0) {
		return false;
	}
	mcp_site_key own = mcp_site_key_read(read->site, hit->key.name);

	mcp_site_waits(site, &own, &usual);
	if (mcp_format_is_raw(hit->key.format)) {
		mcp_item_own(&hit->command.item);
	}
	return wait_on_host(call, read, usual) == STORED;
}

static void guard_hit(guard *call, mcp_first_read *read, const mcp_site *site)
{
	mcp_lookup *hit = call->awaited;

	if (!await_rebuild(call, read, site)) {
		mcp_misses_follow(&hit->key, &site->rebuild);
		return;
	}
	uint64_t hits = MCP_G(stats)[MCP_STAT_HITS];
	uint64_t misses = MCP_G(stats)[MCP_STAT_MISSES];

	zval_ptr_dtor(&hit->value);
	ZVAL_UNDEF(&hit->value);
	hit->outcome = MCP_PENDING;
	read_again(call);
	MCP_G(stats)[MCP_STAT_HITS] = hits;
	MCP_G(stats)[MCP_STAT_MISSES] = misses;
	mcp_misses_note_awaited(&hit->key);
}

static int by_name(const void *one, const void *other)
{
	return strcmp(ZSTR_VAL((*(mcp_lookup *const *) one)->key.name), ZSTR_VAL((*(mcp_lookup *const *) other)->key.name));
}

/* A read that was prefetched is older than the latest exchange with its server. */
static double earliest_read_time(mcp_lookup *const *misses, size_t count)
{
	double earliest = INFINITY;

	for (size_t i = 0; i < count; i++) {
		const mcp_route *route = &misses[i]->key.route;
		const mcp_connection *connection = route->server->connection;

		earliest = fmin(earliest, (connection ? connection->began_at : 0) - route->settings->prefetch);
	}
	return earliest;
}

/* Lists of the same keys meet at the same first key, in whatever order they were given. */
static void guard_misses(guard *call, mcp_lookup **misses, size_t count)
{
	mcp_site_record record = {0};
	bool may_wait = true;

	call->read_at = earliest_read_time(misses, count);
	qsort(misses, count, sizeof(mcp_lookup *), by_name);
	for (size_t i = 0; i < count && !EG(exception); i++) {
		mcp_first_read *read = is_missed(misses[i]) ? mcp_misses_find(&misses[i]->key) : NULL;

		if (read) {
			if (record.id != read->site) {
				mcp_site_read(&record, read->site);
			}
			call->awaited = misses[i];
			may_wait &= guard_miss(call, read, &record.site, may_wait);
		}
	}
}

void mcp_guard_lookups(mcp_policy *policy, mcp_lookup *lookups, size_t count)
{
	guard call = {.policy = policy, .lookups = lookups, .count = count};
	mcp_lookup **misses = NULL;
	size_t missed = 0;
	mcp_site_record record;
	mcp_stack stack;

	stack.depth = 0;
	/* A read with a token is the first half of an update. */
	if (policy->wants_token || mcp_response_has_ended()) {
		return;
	}
	for (mcp_lookup *lookup = lookups; lookup < lookups + count && !EG(exception); lookup++) {
		bool is_hit = lookup->outcome == MCP_FOUND && count <= MOST_NOTED_HITS;
		mcp_first_read *read =
			(is_hit || is_missed(lookup)) && lookup->key.route.server && mcp_key_has(&lookup->key, MCP_GUARDS)
			? mcp_misses_add(&lookup->key, &stack, is_hit)
			: NULL;

		if (read && !is_hit) {
			misses = misses ? misses : safe_emalloc(count, sizeof(mcp_lookup *), 0);
			misses[missed++] = lookup;
		} else if (read) {
			mcp_site_read(&record, read->site);
			call.awaited = lookup;
			if (record.site.rebuild.write_line) {
				guard_hit(&call, read, &record.site);
			}
		}
	}
	if (misses) {
		guard_misses(&call, misses, missed);
		efree(misses);
	}
	if (call.first_awaited) {
		mcp_misses_note_wait(&call.first_awaited->key, call.waited);
	}
}
