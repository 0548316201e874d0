#include "src/core/release.h"
#include "src/base/platform.h"
#include "src/base/status.h"

#include "php_globals.h"

#define RELEASES_AT_ONCE 256

/* Enough to read and rewrite the values that claims are on. */
#define RELEASE_MEMORY ((size_t) 32 << 20)

void mcp_report_failing(const mcp_key *key, const char *trouble)
{
	mcp_count(MCP_STAT_FAILING_KEYS);
	mcp_log_trouble(key->name, trouble);
}

/* A server that is too full even for a placeholder must not be left with a lease that nobody holds. */
static void end_release_of_placeholder(mcp_change *change)
{
	if (change->command.result == MCP_REFUSED) {
		mcp_change_discard(change, change->status);
	}
}

/* Whether the release should change this stamp. A failure counts even if another builder has taken the lease over,
 * unless the takeover has counted it already. So does a plain get's report that the key was never set. */
static bool concerns(const mcp_change *change, const mcp_stamp *stamp)
{
	bool is_uncounted = stamp->failures == change->terms.failures || change->failures != 1;

	return mcp_terms_match(&change->terms, stamp)
		|| (change->terms.reports && is_uncounted && mcp_first_claim_id(stamp) == change->terms.first_claim_id);
}

static mcp_status write_release(mcp_change *change, const mcp_envelope *seen, double now)
{
	const mcp_stamp *stamp = &seen->stamp;
	bool is_ours = mcp_terms_match(&change->terms, stamp);
	bool is_placeholder = !mcp_stamp_has_value(stamp);
	bool ends_lease = is_ours || (is_placeholder && change->failures == 0);
	mcp_stamp next = ends_lease ? mcp_stamp_released(stamp, change->terms.served_until) : *stamp;

	next.failures = change->failures == 0 ? 0 : fmin(stamp->failures + change->failures, MCP_FAILING);
	if (mcp_stamp_is_failing(&next) && !mcp_stamp_is_failing(stamp) && change->terms.lease_end != 0
		&& !change->has_reported) {
		change->has_reported = true;
		mcp_report_failing(&change->key,
			mcp_is_refusal(change->status) ? "is failing: its value is too large, or the server is full"
										   : "is failing: eight builds in a row stored nothing");
	}
	change->then = is_ours && is_placeholder ? end_release_of_placeholder : NULL;
	return mcp_envelope_rewrite(&change->command, &change->key, seen, &next, NULL, now);
}

static mcp_status decide_release(mcp_change *change, mcp_envelope *seen, double now)
{
	/* The server has removed the placeholder along with the set that it refused. */
	if (seen->status == MCP_MISS && change->terms.by_get && change->failures == MCP_FAILING) {
		seen->stamp.lease = mcp_random_id();
	} else if (seen->status != MCP_OK || !concerns(change, &seen->stamp)) {
		return MCP_CONFLICT;
	}
	return write_release(change, seen, now);
}

static double failures_of(const mcp_change *change)
{
	bool died = PG(last_error_message) && (PG(last_error_type) & E_FATAL_ERRORS);

	if (!change->terms.reports) {
		return 0;
	}
	if (mcp_is_refusal(change->status)) {
		return MCP_FAILING;
	}
	/* A request that ends in order without setting the key that get gave it may only have been probing. */
	return !change->terms.by_get || died;
}

void mcp_release(mcp_change *change)
{
	const mcp_terms *terms = &change->terms;

	change->failures = failures_of(change);
	change->attempts = 0;
	change->key.route.error = NULL;

	/* A failing key has no lease to release. A lease that ends before its value does keeps nobody waiting. */
	bool needed = terms->lease_end == 0 ? terms->by_get && change->failures == MCP_FAILING
										: change->failures != 0 || terms->served_until < terms->lease_end;
	if (needed) {
		change->only_peeks = true;
		change->replace_count = NULL;
		change->replaces = change->falls_back = false;
		change->view = NULL;
		mcp_change_update(change, decide_release);
	}
}

typedef struct {
	mcp_batch claims, mailboxes;
} releases;

static void add_release(mcp_claim *claim, void *context)
{
	releases *all = context;
	const mcp_key *mailbox = mcp_claim_mailbox(claim);
	mcp_change *change;

	if (mailbox) {
		change = mcp_batch_add(&all->mailboxes, mcp_key_copy(mailbox));
		mcp_command_cas_delete(&change->command, &change->key, &(mcp_item){0});
		mcp_change_await(change, mcp_change_take_result);
	}
	change = mcp_batch_add(&all->claims, mcp_key_copy(&claim->key));
	change->terms = claim->terms;
	change->status = claim->failure;
	/* Nobody has begun to build under it, so there are no retries for its lease to space out. */
	if (claim->state == MCP_CLAIM_ASKED) {
		change->terms.served_until = 0;
	}
	mcp_release(change);
}

/* PG(memory_limit) is set too, since our own checks for free memory read it. */
static void set_memory_limit(zend_long limit)
{
	zend_set_memory_limit((size_t) limit);
	PG(memory_limit) = limit;
}

/* Raises memory_limit meanwhile, since running out of memory may be why the claims are released. Without a list,
 * releases all claims of the process. */
static void release_with_room(mcp_claim *const *claims, size_t count)
{
	zend_long limit = PG(memory_limit);
	releases all;

	set_memory_limit(limit < 0 ? limit : MAX(limit, (zend_long) (zend_memory_usage(true) + RELEASE_MEMORY)));
	mcp_batch_begin(&all.claims, count, NULL, NULL);
	mcp_batch_begin(&all.mailboxes, count, NULL, NULL);
	for (size_t i = 0; claims && i < count; i++) {
		add_release(claims[i], &all);
	}
	if (!claims) {
		mcp_claims_end(add_release, &all);
	}
	mcp_batch_end(&all.claims);
	mcp_batch_end(&all.mailboxes);
	set_memory_limit(limit);
}

void mcp_release_claims(mcp_claim *const *claims, size_t count)
{
	if (count) {
		release_with_room(claims, count);
	}
}

void mcp_release_all(void)
{
	if (MCP_G(claims)) {
		release_with_room(NULL, RELEASES_AT_ONCE);
	}
}
