#include "src/core/claim.h"
#include "src/base/platform.h"

struct mcp_claims {
	mcp_claim *first;
	HashTable held; /* by table_key */
	unsigned generation;
};

typedef struct {
	char bytes[sizeof(void *) + MCP_MAX_KEY_LENGTH];
	size_t length;
} table_key;

static table_key table_key_of(const mcp_key *key)
{
	const void *server = key->route.server;
	table_key entry;

	memcpy(entry.bytes, &server, sizeof(server));
	memcpy(entry.bytes + sizeof(server), ZSTR_VAL(key->name), ZSTR_LEN(key->name));
	entry.length = sizeof(server) + ZSTR_LEN(key->name);
	return entry;
}

static void destroy(mcp_claim *claim)
{
	mcp_key_release(&claim->key);
	if (claim->mailbox.name) {
		mcp_key_release(&claim->mailbox);
	}
	efree(claim);
}

static void end(struct mcp_claims *claims, mcp_claim *claim)
{
	if (claim->state == MCP_CLAIM_HELD) {
		table_key entry = table_key_of(&claim->key);
		zend_hash_str_del(&claims->held, entry.bytes, entry.length);
	}
	*claim->link = claim->next;
	if (claim->next) {
		claim->next->link = claim->link;
	}
	claim->state = MCP_CLAIM_ENDED;
	if (claim->of_request) {
		destroy(claim);
	}
}

void mcp_claims_end(void (*show)(mcp_claim *claim, void *context), void *context)
{
	struct mcp_claims *claims = MCP_G(claims);

	if (!claims) {
		return;
	}
	/* Detached first: if this ends in a fatal error, nothing of it must reach the next request. */
	MCP_G(claims) = NULL;
	for (mcp_claim *claim = claims->first, *next; claim; claim = next) {
		next = claim->next;
		if (show && claims->generation == mcp_fork_generation) {
			show(claim, context);
		}
		end(claims, claim);
	}
	zend_hash_destroy(&claims->held);
	efree(claims);
}

/* NULL until the first claim. A forked child starts again. */
static struct mcp_claims *own_claims(void)
{
	if (MCP_G(claims) && MCP_G(claims)->generation != mcp_fork_generation) {
		mcp_claims_end(NULL, NULL);
	}
	return MCP_G(claims);
}

mcp_claim *mcp_claim_make(
	const mcp_key *key, const mcp_stamp *seen, const mcp_stamp *claimed, const mcp_policy *policy, double now)
{
	struct mcp_claims *claims = own_claims();
	mcp_claim *claim = emalloc(sizeof(*claim));

	if (!claims) {
		claims = ecalloc(1, sizeof(*claims));
		zend_hash_init(&claims->held, 0, NULL, NULL, false);
		claims->generation = mcp_fork_generation;
		MCP_G(claims) = claims;
	}
	*claim = (mcp_claim){
		.next = claims->first,
		.link = &claims->first,
		.key = mcp_key_detach(key),
		.terms = {claimed->lease, mcp_first_claim_id(claimed), now, claimed == seen ? 0 : claimed->lease_end,
			mcp_served_until(claimed, policy), claimed->failures, .by_get = !policy->builds},
		.waits = policy->waits,
		.takes_over = seen->lease != 0,
		.makes_failing = mcp_stamp_is_failing(claimed) && !mcp_stamp_is_failing(seen),
	};
	if (claim->next) {
		claim->next->link = &claim->next;
	}
	return claims->first = claim;
}

/* A claim made by remember stands until its builder returns. Nothing says when the caller of get is done, so a claim
 * made by get ends with its lease. */
static bool stands(const mcp_claim *claim, double now)
{
	return !claim->terms.by_get || now < claim->terms.lease_end;
}

static void end_lapsed(struct mcp_claims *claims, double now)
{
	for (mcp_claim *claim = claims->first, *next; claim; claim = next) {
		next = claim->next;
		if (claim->of_request && !stands(claim, now)) {
			end(claims, claim);
		}
	}
}

void mcp_claim_hold(mcp_claim *claim)
{
	if (mcp_claim_state_of(claim) != MCP_CLAIM_ASKED) {
		return;
	}
	struct mcp_claims *claims = MCP_G(claims);
	mcp_claim *earlier = mcp_claim_find(&claim->key);
	table_key entry = table_key_of(&claim->key);

	if (earlier) {
		end(claims, earlier);
	}
	/* Before the table grows, or a long-running script that probes keys would keep them all. */
	if (claims->held.nNumUsed == claims->held.nTableSize) {
		end_lapsed(claims, mcp_now());
	}
	zend_hash_str_add_new_ptr(&claims->held, entry.bytes, entry.length, claim);
	claim->state = MCP_CLAIM_HELD;
	claim->terms.reports = claim->waits;
}

void mcp_claim_leave_to_request(mcp_claim *claim)
{
	if (mcp_claim_state_of(claim) == MCP_CLAIM_HELD) {
		claim->of_request = true;
	} else {
		mcp_claim_free(claim);
	}
}

void mcp_claim_free(mcp_claim *claim)
{
	claim->of_request = false;
	if (mcp_claim_state_of(claim) != MCP_CLAIM_ENDED) {
		end(MCP_G(claims), claim);
	}
	destroy(claim);
}

mcp_claim_state mcp_claim_state_of(const mcp_claim *claim)
{
	ZEND_ASSERT(!claim->of_request);
	return own_claims() ? claim->state : MCP_CLAIM_ENDED;
}

mcp_claim *mcp_claim_find_by_format(const mcp_format *format)
{
	mcp_claim *claim;

	if (own_claims()) {
		ZEND_HASH_FOREACH_PTR(&MCP_G(claims)->held, claim) {
			if (claim->key.format == format) {
				return claim;
			}
		}
		ZEND_HASH_FOREACH_END();
	}
	return NULL;
}

mcp_claim *mcp_claim_find(const mcp_key *key)
{
	const struct mcp_claims *claims = own_claims();

	if (!claims || !zend_hash_num_elements(&claims->held)) {
		return NULL;
	}
	table_key entry = table_key_of(key);
	return zend_hash_str_find_ptr(&claims->held, entry.bytes, entry.length);
}

mcp_key mcp_mailbox_key(const mcp_key *key, double id)
{
	return mcp_key_aside(key, 'r', (uint64_t) id);
}

const mcp_key *mcp_claim_mailbox(mcp_claim *claim)
{
	const mcp_terms *terms = &claim->terms;

	if (!claim->mailbox.name && !terms->by_get && !claim->key.route.on_host
		&& mcp_stamp_delivers(&(mcp_stamp){.lease = terms->first_claim_id})
		&& (claim->takes_over || mcp_now() - terms->start >= MCP_MAILBOX_AFTER / 2)) {
		claim->mailbox = mcp_mailbox_key(&claim->key, terms->first_claim_id);
	}
	return claim->mailbox.name ? &claim->mailbox : NULL;
}

mcp_action mcp_claims_decide(
	const mcp_stamp *stamp, const mcp_key *key, const mcp_policy *policy, const mcp_watch *watch, double now)
{
	mcp_action action = mcp_decide(stamp, policy, watch, now);
	const mcp_claim *claim = action == MCP_DO_SERVE ? NULL : mcp_claim_find(key);

	if (!claim || (claim->terms.by_get && !(stands(claim, now) && mcp_terms_match(&claim->terms, stamp)))) {
		return action;
	}
	/* A caller that get told to rebuild may do so with remember, which then claims the key anew. */
	if (claim->terms.by_get && policy->builds) {
		mcp_stamp released = mcp_stamp_released(stamp, 0);
		return mcp_decide(&released, policy, watch, now);
	}
	return mcp_decide(stamp, policy, &(mcp_watch){.holding = true}, now);
}

/* Prevents deadlock: a process that has claimed a key with no value waits for nobody, and a process that is refreshing
 * a value waits only for keys with no value. */
bool mcp_claim_forbids_wait(const mcp_claim *claim, bool for_refresh, double now)
{
	return claim->state == MCP_CLAIM_HELD && claim->terms.lease_end != 0 && stands(claim, now)
		&& (for_refresh || now >= claim->terms.served_until);
}

size_t mcp_claims_forbidding_wait(bool for_refresh, double now)
{
	size_t count = 0;

	for (const mcp_claim *claim = own_claims() ? MCP_G(claims)->first : NULL; claim; claim = claim->next) {
		count += mcp_claim_forbids_wait(claim, for_refresh, now);
	}
	return count;
}
