/* The claims that this process has made, so that each is given up on every way out. A claim has one owner: the lookup
 * that made it or, once a plain get has returned, the request. No I/O. */

#ifndef MCP_CLAIM_H
#define MCP_CLAIM_H

#include "src/format/key.h"
#include "src/core/rules.h"

/* What it takes to store under a claim, or to give it up. */
typedef struct {
	double id;             /* the stamp's lease while nothing has overtaken the build */
	double first_claim_id; /* the stamp's outdated once expire() has overtaken it */
	double start;          /* Unix time */
	double lease_end;      /* tells our lease from a takeover's, which has the same id; 0 on a failing key */
	double served_until;   /* from then on, callers like ours have no value and wait for us */
	double failures;       /* as the claim left them */
	bool by_get;           /* made by a plain get, whose caller may never build */
	bool reports;          /* a failure is written into the item; only once the claim is held, by a caller that waits */
} mcp_terms;

typedef enum {
	MCP_CLAIM_ASKED, /* its write has been made, and may have landed */
	MCP_CLAIM_HELD,
	MCP_CLAIM_ENDED, /* by the end of the request, a fork, or a later claim; its owner has yet to free it */
} mcp_claim_state;

typedef struct mcp_claim {
	struct mcp_claim *next, **link; /* the process's list, until it has ended */
	mcp_key key;                    /* without its pool and error, which may go first */
	mcp_terms terms;
	mcp_key mailbox; /* its name is NULL until it is needed */
	uint64_t cas;    /* of the item as the claim left it, or 0 */
	mcp_claim_state state;
	mcp_status failure; /* why its value was not stored, if it has had one */
	bool is_settled;    /* by that value, or by whatever overtook it */
	bool waits;
	bool of_request;
	bool takes_over; /* this and the next two are for the statistics */
	bool is_hedge;
	bool makes_failing;
} mcp_claim;

/* For the stamp that is about to replace seen. On a failing key the two are the same, and nothing is written. */
mcp_claim *mcp_claim_make(
	const mcp_key *key, const mcp_stamp *seen, const mcp_stamp *claimed, const mcp_policy *policy, double now);

void mcp_claim_hold(mcp_claim *claim);
void mcp_claim_leave_to_request(mcp_claim *claim);

/* Sends nothing: a claim that no write has settled is first given up by mcp_release(). */
void mcp_claim_free(mcp_claim *claim);

mcp_claim_state mcp_claim_state_of(const mcp_claim *claim);

/* The claim that this process holds on a key, or NULL. */
mcp_claim *mcp_claim_find(const mcp_key *key);
mcp_claim *mcp_claim_find_by_format(const mcp_format *format);

/* The key of a mailbox: the item in which a claim's builder leaves its result for the waiters, in case the result is
 * not stored under the key. Waiters create it empty, and a builder that has no result deletes it. */
mcp_key mcp_mailbox_key(const mcp_key *key, double id);
#define MCP_MAILBOX_TTL 60

/* NULL if nobody can be waiting there. */
const mcp_key *mcp_claim_mailbox(mcp_claim *claim);

/* Whether the stamp still shows the lease that these terms were made for, and not a takeover's. */
static inline bool mcp_terms_match(const mcp_terms *terms, const mcp_stamp *stamp)
{
	return mcp_first_claim_id(stamp) == terms->first_claim_id && stamp->lease_end == terms->lease_end;
}

static inline bool mcp_terms_overtaken(const mcp_terms *terms, const mcp_stamp *stamp)
{
	return stamp->lease != terms->id && stamp->outdated == terms->first_claim_id;
}

/* mcp_decide(), taking into account any claim that this process holds on the key. */
mcp_action mcp_claims_decide(
	const mcp_stamp *stamp, const mcp_key *key, const mcp_policy *policy, const mcp_watch *watch, double now);

/* Whether waiting while holding this claim could deadlock, and for how many of the process's claims that is so.
 * for_refresh: the wait would be for a key that has a value. */
bool mcp_claim_forbids_wait(const mcp_claim *claim, bool for_refresh, double now);
size_t mcp_claims_forbidding_wait(bool for_refresh, double now);

/* Ends every claim, and shows each to the function first, if there is one. */
void mcp_claims_end(void (*show)(mcp_claim *claim, void *context), void *context);

#endif
