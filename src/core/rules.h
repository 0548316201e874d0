/* The lease protocol's rules, as pure functions of an item's stamp and the time. Plain C, so that they can be tested
 * without PHP or a server. docs/leases.md explains them. */

#ifndef MCP_RULES_H
#define MCP_RULES_H

#include "src/base/stamp.h"

/* What one caller asks for. Times are in seconds. */
typedef struct mcp_policy {
	double lease;
	double margin;     /* added to it, for the time that a batch takes to claim and to store */
	double wait;       /* in all; negative: mcp_patience() */
	double hedge;      /* 0: it never builds beside a builder that it waits for */
	double usual;      /* what it knows a build to take; 0: ask the host */
	bool stretches;    /* the lease is the default one, which grows to cover a slow build */
	double max_stale;  /* how long after its fresh end a value will do; negative: as long as the item allows */
	double head_start; /* how many build times before the fresh end this caller rebuilds */
	bool waits;        /* it claims, or waits for, a key that has no value */
	bool builds;       /* it is sure to build what it claims, which a plain get is not */
	bool may_run_on;   /* a get in a script that may never end its request, and so never say that it only probed */
	bool keeps_old;    /* if its build fails, it takes the old value */
	bool wants_token;  /* it is to be told the flags and CAS token, which only the server has */
	bool only_fresh;   /* it takes no stale value, and claims nothing */
	bool defers;       /* if it wins a refresh, it takes the old value, and builds later */

	struct mcp_view *view;                        /* of the markers that its values depend on, or NULL */
	bool (*ends_wait)(struct mcp_policy *policy); /* NULL, or asked before each poll: whether to end the wait */
} mcp_policy;

/* What one call knows of a key beyond its stamp. Starts as zeros. */
typedef struct {
	double claim;     /* the first id of the claim that it is waiting for, or 0 */
	double lease_end; /* of that claim's latest lease, which tells a takeover */
	double since;     /* when the call first saw that lease, on the steady clock */
	double began;     /* when the call first saw the claim */
	unsigned voided;  /* claims that it waited for, and that went without leaving it a value */
	bool outwaited;   /* it has watched the lease for its whole length */
	bool holding;     /* this process has claimed the key, and has not finished with it */
} mcp_watch;

/* What a caller that is to wait finds out beyond that. */
typedef struct {
	double watched;       /* for how long it has waited for this claim */
	double watched_lease; /* and for the latest of its builders */
	double usual;         /* what the host knows a build at its site to take, or 0 */
	double broken_at;     /* Unix time at which a marker that the value would depend on was made anew, or 0 */
	bool is_newcomer;     /* it has come since the latest builder began */
	bool is_crowded;      /* waiters hold half of its pool */
} mcp_wait_state;

typedef enum {
	MCP_DO_SERVE,       /* the value, which is fresh */
	MCP_DO_SERVE_STALE, /* the value, which someone is rebuilding */
	MCP_DO_REFRESH,     /* claim it: the winner builds, and the losers are served the value */
	MCP_DO_CLAIM,       /* claim it: the winner builds, and the losers look again */
	MCP_DO_RESTART,     /* the same under a new id, since the claim that it has is void */
	MCP_DO_HEDGE,       /* the same beside a builder that keeps a crowd waiting */
	MCP_DO_JOIN,        /* the key is failing: build beside the others under its id, with no lease */
	MCP_DO_WAIT,        /* look again later */
	MCP_DO_GIVE_UP,     /* waiting has come to nothing too often: build, and do not store */
	MCP_DO_MISS,        /* there is nothing to serve, and nothing to claim or wait for */
} mcp_action;

/* After two failures a key is tried by two builders, and then by four. From this many on, nobody waits for it. */
#define MCP_FAILING 8

/* A crowd that goes on growing will fill the pool. So a caller that has come since the latest hedge starts the next one
 * after only this share of the time to the first. */
#define MCP_NEWCOMER_GAP 0.36

/* A builder has a mailbox only for waiters that have waited this long, so a quicker one need not look for it. */
#define MCP_MAILBOX_AFTER 0.02

mcp_action mcp_decide(const mcp_stamp *stamp, const mcp_policy *policy, const mcp_watch *watch, double now);

/* For a caller that mcp_decide() has told to wait. */
mcp_action mcp_decide_waiting(
	const mcp_stamp *stamp, const mcp_policy *policy, const mcp_wait_state *state, double now);

/* After how long a wait for a build may be given up for the sake of others. */
double mcp_hedge_time(const mcp_stamp *stamp, const mcp_policy *policy, double usual);

/* Makes a random number into a claim id that tells waiters that the builder will put its result in their mailbox. */
double mcp_claim_id_that_delivers(double random);
bool mcp_stamp_delivers(const mcp_stamp *stamp);

/* A waiter calls the first when it is told to wait, and the second when it has read the key again. */
void mcp_watch_begin(mcp_watch *watch, const mcp_stamp *stamp, double steady);
void mcp_watch_update(mcp_watch *watch, const mcp_stamp *stamp, const mcp_policy *policy, double steady);

static inline bool mcp_stamp_is_failing(const mcp_stamp *stamp)
{
	return stamp->lease != 0 && stamp->failures >= MCP_FAILING;
}

/* Names a claim through its takeovers and every expire(). */
static inline double mcp_first_claim_id(const mcp_stamp *stamp)
{
	return stamp->outdated != 0 ? stamp->outdated : stamp->lease;
}

/* The first moment at which the caller may not be served the value: 0 if there is none, infinity if nothing says. */
double mcp_served_until(const mcp_stamp *stamp, const mcp_policy *policy);

/* Until when something that is made from the value may count as fresh. */
double mcp_input_fresh_until(const mcp_stamp *stamp, bool on_host, double now);

/* How long the caller waits for the key, unless it has said. */
double mcp_patience(const mcp_stamp *stamp, const mcp_policy *policy);

/* The stamp after each change that an item can go through. id is a new random claim id. */
mcp_stamp mcp_stamp_outdated(const mcp_stamp *written, double build_start);
mcp_stamp mcp_stamp_limited(const mcp_stamp *written, double fresh_until, double build_start, double now);
mcp_stamp mcp_stamp_claimed(const mcp_stamp *stamp, const mcp_policy *policy, double id, double now);
mcp_stamp mcp_stamp_hedged(const mcp_stamp *stamp, const mcp_policy *policy, double id, double now);
mcp_stamp mcp_stamp_released(const mcp_stamp *stamp, double served_until);
mcp_stamp mcp_stamp_expired(const mcp_stamp *stamp, double id, double now);

#endif
