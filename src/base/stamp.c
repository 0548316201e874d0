#include "src/base/stamp.h"

#include <math.h>

/* A claim outlasts its lease by this much, so that a build far slower than its lease still finds it. */
#define CLAIM_GRACE 600
#define CLAIM_GRACE_LEASES 10

#define SHORTEST_TTL 2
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
