#include "src/base/stamp.h"

#include <math.h>

/* A claim outlasts its lease by this much, so that a build far slower than its lease still finds it. */
#define CLAIM_GRACE 600
#define CLAIM_GRACE_LEASES 10

#define SHORTEST_TTL 2
/* How long mcp_stamp_ttl() can keep an item past its end, by rounding. */
#define TTL_SLACK 3
#define LONGEST_TTL (2.0 * MCP_MAX_TIMEOUT + 2)

void mcp_stamp_end_freshness(mcp_stamp *stamp, double moment)
{
	double fresh_left = mcp_stamp_fresh_end(stamp) - moment;

	if (fresh_left > 0) {
		stamp->fresh_end = moment;
		if (stamp->stale_end != 0) {
			stamp->stale_end -= fresh_left;
		}
	}
}

mcp_stamp mcp_stamp_covering(const mcp_stamp *stamp)
{
	bool awaits_builder = stamp->lease_time != 0 || stamp->failures != 0;
	double claim_end =
		awaits_builder ? stamp->lease_end + fmax(CLAIM_GRACE, CLAIM_GRACE_LEASES * stamp->lease_time) : 0;
	double end = ceil(fmax(stamp->stale_end, claim_end));
	mcp_stamp next = *stamp;

	if (mcp_stamp_has_value(stamp) && end > stamp->life_end) {
		next.fresh_end = mcp_stamp_fresh_end(stamp);
		next.cache_time += end - stamp->life_end;
		next.life_end = end;
	}
	return next;
}

bool mcp_stamp_is_overdue(const mcp_stamp *stamp, double now)
{
	return mcp_stamp_may_be_fresh(stamp) && stamp->lease == 0 && stamp->cache_time <= 2 * MCP_MAX_TIMEOUT
		&& now > fmax(stamp->life_end, stamp->stale_end) + TTL_SLACK;
}

uint32_t mcp_stamp_ttl(const mcp_stamp *stamp, double now)
{
	double end = stamp->stale_end > stamp->life_end ? stamp->stale_end : stamp->life_end;

	if (stamp->lease != 0) {
		double lease_left = fmax(stamp->lease_end - now, 0);
		end = fmax(end, now + lease_left + fmax(CLAIM_GRACE, CLAIM_GRACE_LEASES * lease_left));
	}
	/* One more second, since the server's clock ticks in whole ones. */
	double ttl = ceil(end) - floor(now) + 1;
	return (uint32_t) (ttl >= SHORTEST_TTL && ttl <= LONGEST_TTL ? ttl : fmin(fmax(ttl, SHORTEST_TTL), LONGEST_TTL));
}
