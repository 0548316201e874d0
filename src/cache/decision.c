#include "src/cache/decision.h"

/* A claim outlasts its lease by this much, so that a build far slower than its lease still finds it. */
#define CLAIM_GRACE 600
#define CLAIM_GRACE_LEASES 10

#define LEASES_PER_COST 2
#define LEAST_COST 0.001
#define LONGEST_TTL (2.0 * MCP_MAX_TIMEOUT + 2)

/* An end that no caller could have asked for comes from a wild clock, and must not stop rebuilds for good. */
static bool is_leased(const mcp_stamp *stamp, double now)
{
	return now < stamp->lease_end && stamp->lease_end - now < 2 * MCP_MAX_LEASE;
}

/* A key that was claimed and left empty may be one that is never set, and plain gets must not queue to claim it. */
static bool is_given_up(const mcp_stamp *stamp)
{
	return stamp->lease != 0 && !mcp_stamp_has_value(stamp) && (stamp->lease_end == 0 || stamp->stale_end != 0);
}

double mcp_served_until(const mcp_stamp *stamp, const mcp_reader *reader)
{
	if (!mcp_stamp_has_value(stamp)) {
		return 0;
	}
	double end = stamp->stale_end != 0 ? stamp->stale_end : INFINITY;
	return reader->max_stale < 0 ? end : fmin(end, mcp_stamp_fresh_end(stamp) + reader->max_stale);
}

mcp_action mcp_decide(const mcp_stamp *stamp, const mcp_reader *reader, bool holding, double now)
{
	double fresh_end = mcp_stamp_has_value(stamp) ? mcp_stamp_fresh_end(stamp) : 0;

	if (now + stamp->cost * reader->head_start < fresh_end) {
		return MCP_DO_SERVE;
	}
	bool taken = holding || is_leased(stamp, now);

	if (now < fresh_end) {
		return taken ? MCP_DO_SERVE : MCP_DO_REFRESH;
	}
	if (now < mcp_served_until(stamp, reader)) {
		return taken ? MCP_DO_SERVE_STALE : MCP_DO_REFRESH;
	}
	if (!reader->waits || holding) {
		return MCP_DO_MISS;
	}
	if (taken) {
		return MCP_DO_WAIT;
	}
	return !reader->builds && is_given_up(stamp) ? MCP_DO_MISS : MCP_DO_CLAIM;
}

double mcp_lease_length(const mcp_stamp *stamp, const mcp_reader *reader)
{
	return reader->stretches ? fmax(reader->lease, fmin(LEASES_PER_COST * stamp->cost, MCP_MAX_LEASE)) : reader->lease;
}

mcp_stamp mcp_stamp_written(double timeout, double stale, double cost, double now)
{
	mcp_stamp stamp = {.cache_time = timeout + (stale < 0 ? timeout : stale)};

	stamp.life_end = floor(now) + stamp.cache_time;
	if (stale >= 0) {
		stamp.fresh_end = now + timeout;
		stamp.stale_end = stamp.fresh_end + stale;
	}
	if (cost >= LEAST_COST) {
		stamp.cost = round(cost * 1000) / 1000;
	}
	return stamp;
}

mcp_stamp mcp_stamp_claimed(const mcp_stamp *stamp, const mcp_reader *reader, double token, double now)
{
	double lease = mcp_lease_length(stamp, reader);
	/* A placeholder keeps the cost, so that its waiters are as patient as its lease is long. */
	mcp_stamp next = {.cost = stamp->cost};

	if (mcp_stamp_is_alive(stamp, now)) {
		next = *stamp;
		/* Fixed once, or a key whose builds keep failing would be served for ever. */
		if (next.stale_end == 0) {
			next.stale_end = fmax(stamp->life_end, now + 2 * lease);
		}
	} else if (!reader->builds && stamp->lease != 0 && !mcp_stamp_has_value(stamp)) {
		/* A worker that only probes the key looks like a builder that was killed, so gets take over just once. */
		next.stale_end = now + lease;
	}
	/* A takeover keeps the token, so whichever builder finishes first may store. */
	next.lease = stamp->lease != 0 ? stamp->lease : token;
	next.lease_end = now + lease;
	return next;
}

/* The lease goes on spacing out retries for as long as there is a value to serve, and keeps nobody waiting. */
mcp_stamp mcp_stamp_released(const mcp_stamp *stamp, double served_until)
{
	mcp_stamp next = *stamp;

	next.lease_end = fmin(stamp->lease_end, served_until);
	return next;
}

mcp_stamp mcp_stamp_expired(const mcp_stamp *stamp, double now)
{
	mcp_stamp next = *stamp;
	double fresh_left = mcp_stamp_fresh_end(stamp) - now;

	if (fresh_left > 0) {
		next.fresh_end = now;
		if (next.stale_end != 0) {
			next.stale_end -= fresh_left;
		}
	}
	/* A build that is under way may have read what has just changed. */
	next.lease = next.lease_end = 0;
	return next;
}

unsigned mcp_stamp_ttl(const mcp_stamp *stamp, double now)
{
	double end = fmax(stamp->life_end, stamp->stale_end);

	if (stamp->lease != 0) {
		double lease_left = fmax(stamp->lease_end - now, 0);
		end = fmax(end, now + lease_left + fmax(CLAIM_GRACE, CLAIM_GRACE_LEASES * lease_left));
	}
	/* One more second, since the server's clock ticks in whole ones. */
	return (unsigned) fmin(fmax(ceil(end) - floor(now), 1) + 1, LONGEST_TTL);
}
