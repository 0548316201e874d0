#include "src/core/read.h"
#include "src/base/status.h"
#include "src/core/build_time.h"
#include "src/core/misses.h"
#include "src/host/crowd.h"
#include "src/core/task.h"

/* Up to this many keys take no time worth counting to claim, to store or to poll. */
#define FEW_KEYS 10

/* The work that a key of a batch makes for PHP and the server, on a machine that is busy. A large value also takes a
 * round trip of its own. */
#define SECONDS_PER_KEY 0.0005

/* What a round of lookups has left pending. */
typedef struct {
	bool any;
	bool behind_refresh;
	double patience, hedge_time;
} waiting;

static zend_always_inline void start_pending(const mcp_policy *policy, mcp_lookup *lookups, size_t count)
{
	for (mcp_lookup *lookup = lookups; lookup < lookups + count; lookup++) {
		/* A raw item is read without running user code. */
		if (lookup->outcome == MCP_PENDING && (!EG(exception) || mcp_format_is_raw(lookup->key.format))) {
			mcp_lookup_start(lookup, policy, count > 1);
		}
	}
}

static waiting find_waiting(const mcp_lookup *lookups, size_t count)
{
	waiting waiting = {0};

	for (const mcp_lookup *lookup = lookups; lookup < lookups + count; lookup++) {
		if (lookup->outcome == MCP_PENDING) {
			waiting.any = true;
			waiting.behind_refresh |= lookup->behind_refresh;
			waiting.patience = MAX(waiting.patience, lookup->patience);
			waiting.hedge_time = MAX(waiting.hedge_time, lookup->hedge_time);
		}
	}
	return waiting;
}

/* Whether waiting could deadlock. These lookups' own claims do not count, since their builder ends them before the
 * wait. */
static bool may_close_circle(const mcp_lookup *lookups, size_t count, bool for_refresh)
{
	double now = mcp_now();
	size_t forbidding = mcp_claims_forbidding_wait(for_refresh, now);

	for (const mcp_lookup *lookup = lookups; lookup < lookups + count; lookup++) {
		forbidding -= lookup->claim && mcp_claim_forbids_wait(lookup->claim, for_refresh, now);
	}
	return forbidding != 0;
}

static void stop_waiting(const mcp_policy *policy, mcp_lookup *lookups, size_t count, bool overdue)
{
	mcp_count_by(MCP_STAT_WAIT_TIMEOUTS, overdue);
	for (mcp_lookup *lookup = lookups; lookup < lookups + count; lookup++) {
		if (lookup->outcome == MCP_PENDING && overdue) {
			mcp_lookup_abandon(lookup, policy->wait < 0 ? "was not built in the time that callers wait for it" : NULL);
		} else if (lookup->outcome == MCP_PENDING) {
			mcp_lookup_miss(lookup);
		}
	}
}

/* The caller of get builds after it has returned. */
static void leave_claims_to_request(mcp_lookup *lookups, size_t count)
{
	for (mcp_lookup *lookup = lookups; lookup < lookups + count; lookup++) {
		if (lookup->claim && lookup->outcome != MCP_PENDING) {
			mcp_claim_leave_to_request(lookup->claim);
			lookup->claim = NULL;
		}
	}
}

/* A large batch that polled without rest would slow down the builder that it waits for. */
void mcp_pause(unsigned round, double poll_time, double deadline)
{
	double start = mcp_steady();

	mcp_back_off(round, deadline);
	while (mcp_steady() < MIN(start + 2 * poll_time, deadline)) {
		mcp_back_off(round++, deadline);
	}
	mcp_count_by(MCP_STAT_WAIT_MICROSECONDS, (uint64_t) ((mcp_steady() - start) * 1e6));
	mcp_run_interrupts();
}

/* Sees to the lookups that have ended without a value, and says which still wait. */
static waiting settle_round(
	const mcp_policy *policy, mcp_builder *builder, mcp_lookup *lookups, size_t count, double waited, bool overdue)
{
	waiting waiting = find_waiting(lookups, count);

	if (!builder) {
		leave_claims_to_request(lookups, count);
	}
	if (waiting.any && !EG(exception)
		&& (overdue || (waited >= waiting.hedge_time && may_close_circle(lookups, count, waiting.behind_refresh)))) {
		stop_waiting(policy, lookups, count, overdue);
		waiting.any = false;
	}
	if (builder && policy->defers) {
		builder->hooks->defer(builder, policy, lookups, count);
	}
	if (builder) {
		mcp_build(builder, lookups, count);
	}
	waiting.any &= !EG(exception);
	return waiting;
}

static size_t count_found(const mcp_lookup *lookups, size_t count)
{
	size_t found = 0;

	for (size_t i = 0; i < count; i++) {
		found += lookups[i].outcome == MCP_FOUND;
	}
	return found;
}

static zend_never_inline void build_and_wait(
	mcp_policy *policy, mcp_builder *builder, mcp_lookup *lookups, size_t count)
{
	waiting waiting = settle_round(policy, builder, lookups, count, 0, false);
	if (!waiting.any) {
		return;
	}
	double began = mcp_steady();
	double deadline = began + (policy->wait < 0 ? waiting.patience : policy->wait);
	double poll_time = 0;
	double waited = 0;
	size_t found = 0;

	mcp_count(MCP_STAT_WAITS);
	for (unsigned round = 0; waiting.any; round++) {
		mcp_pause(round, poll_time, deadline);

		double start = mcp_steady();
		if (start - began >= MCP_MAILBOX_AFTER) {
			mcp_crowd_note_waiting();
		}
		if (policy->ends_wait && policy->ends_wait(policy)) {
			stop_waiting(policy, lookups, count, false);
		}
		found -= count_found(lookups, count);
		start_pending(policy, lookups, count);
		mcp_tasks_run(lookups, count, sizeof(*lookups));
		found += count_found(lookups, count);
		waited = start - began;
		poll_time = count > FEW_KEYS ? mcp_steady() - start : 0;
		waiting = settle_round(policy, builder, lookups, count, waited, start >= deadline);
	}
	if (builder) {
		mcp_build_time_note_wait(lookups->key.name, waited, found);
	}
}

void mcp_read(mcp_policy *policy, mcp_builder *builder, mcp_lookup *lookups, size_t count)
{
	ZEND_ASSERT(policy->builds == (builder != NULL));
	/* Before the round trip, during which other requests would get the hit that this one has rejected. */
	if (MCP_G(misses)) {
		mcp_misses_review();
	}
	if (count > FEW_KEYS) {
		const mcp_server *server = lookups->key.route.server;

		policy->margin = (double) count * (SECONDS_PER_KEY + (server ? server->health.latency : 0));
	}
	start_pending(policy, lookups, count);
	mcp_tasks_run(lookups, count, sizeof(*lookups));
	if (count != 1 || lookups->outcome != MCP_FOUND || lookups->claim) {
		build_and_wait(policy, builder, lookups, count);
	}
}
