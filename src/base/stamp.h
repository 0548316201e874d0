/* An envelope's fields other than its value. Plain C, so that the lease rules can be run without PHP. */

#ifndef MCP_STAMP_H
#define MCP_STAMP_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* The longest timeout: twice this, and a second, is the longest TTL that memcached does not take for a date. */
#define MCP_MAX_TIMEOUT 1295999

/* The longest lease or wait. */
#define MCP_MAX_LEASE 86400

/* What the field outdated can hold in a built value. */
#define MCP_OVERTAKEN 1   /* expire() came during the build, or the builder read a stale value */
#define MCP_PROVISIONAL 2 /* the builder read what a host kept in an outage, which others may have changed */

/* Ends are Unix times and the rest are seconds. Zero means that the field is absent, so a missing item is all zeros,
 * and a placeholder is one with a lease but no life_end. */
typedef struct {
	double life_end;   /* when the userland class would drop the value */
	double cache_time; /* from the write to life_end */
	double fresh_end;  /* overrides the halfway point */
	double stale_end;  /* nobody is served the value from then on; in a placeholder, no get claims it from then on */
	double cost;       /* how long the value took to build */
	double lease;      /* the claim's id, which a takeover keeps */
	double lease_end;  /* zero beside an id: the holder gave up */
	double
		lease_time;  /* the lease's whole length; zero once it is given up, and if the holder will not heed outdated */
	double outdated; /* the claim's id before the first expire() replaced it; or MCP_OVERTAKEN or MCP_PROVISIONAL */
	double failures; /* builds in a row that stored nothing */
	double stepped;  /* when a count was last incremented, if the other times cannot say */
	double shadowed; /* what the shadow of a contended count held when this item's count was written */
} mcp_stamp;

static inline bool mcp_stamp_has_value(const mcp_stamp *stamp)
{
	return stamp->life_end != 0;
}

static inline void mcp_stamp_drop_value(mcp_stamp *stamp)
{
	stamp->life_end = stamp->cache_time = stamp->fresh_end = stamp->stale_end = stamp->stepped = stamp->shadowed = 0;
}

/* The first moment at which the value is stale. The userland fields count whole seconds, the last one included. */
static inline double mcp_stamp_fresh_end(const mcp_stamp *stamp)
{
	return stamp->fresh_end != 0 ? stamp->fresh_end : (double) (int64_t) (stamp->life_end - stamp->cache_time / 2) + 1;
}

static inline double mcp_stamp_written_at(const mcp_stamp *stamp)
{
	return stamp->life_end - stamp->cache_time;
}

/* A value that expire() overtook is stale whatever its builder's clock said. */
static inline bool mcp_stamp_may_be_fresh(const mcp_stamp *stamp)
{
	return mcp_stamp_has_value(stamp) && (stamp->outdated == 0 || stamp->outdated == MCP_PROVISIONAL);
}

static inline bool mcp_stamp_is_fresh(const mcp_stamp *stamp, double now)
{
	return mcp_stamp_may_be_fresh(stamp) && now < mcp_stamp_fresh_end(stamp);
}

/* Whether there is a value, fresh or stale, that somebody may be served. */
static inline bool mcp_stamp_is_alive(const mcp_stamp *stamp, double now)
{
	return mcp_stamp_has_value(stamp) && (stamp->stale_end == 0 || now < stamp->stale_end);
}

/* Makes a value stale from a moment on, and moves a hard bound with it. */
void mcp_stamp_end_freshness(mcp_stamp *stamp, double moment);

/* The same stamp with a life_end that is no earlier than its hard bound, or than a builder may come to store. */
mcp_stamp mcp_stamp_covering(const mcp_stamp *stamp);

/* Whether the server should have dropped the item by now. If the item is still there, the hosts' clocks disagree, and
 * the value may be fresh. */
bool mcp_stamp_is_overdue(const mcp_stamp *stamp, double now);

/* How long the server has to keep an item. */
uint32_t mcp_stamp_ttl(const mcp_stamp *stamp, double now);

#endif
