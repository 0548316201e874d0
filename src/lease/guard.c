#include "src/lease/guard.h"

#include "src/lease/read.h"
#include "src/lease/release.h"

#define LEASE_PREFIX "mcp1:g:"

/* One call's misses. Those that are still missing come first. */
typedef struct {
	mcp_policy policy; /* first, so that the rest can be found by it */
	mcp_miss *misses;
	size_t count;
	mcp_look look;
	void *context;
} guard;

/* Its failures are none of the caller's. */
static mcp_key lease_of(const mcp_key *key)
{
	mcp_key lease = {NULL, key->route, &mcp_format_lease, key->pool};

	lease.name =
		mcp_key_normalize(zend_string_concat2(ZEND_STRL(LEASE_PREFIX), ZSTR_VAL(key->name), ZSTR_LEN(key->name)));
	lease.route.error = NULL;
	lease.route.on_host = false;
	return lease;
}

static bool look_again(mcp_policy *policy)
{
	guard *call = (guard *) policy;

	call->look(call->misses, call->count, call->context);
	return call->misses->is_found;
}

void mcp_guard_build(const mcp_key *key, mcp_look look, void *context)
{
	guard call = {mcp_policy_of_remember(key->route.settings), &(mcp_miss){.key = key}, 1, look, context};
	mcp_lookup lease = {.key = lease_of(key)};
	uint64_t misses = MCP_G(stats)[MCP_STAT_MISSES];

	call.policy.builds = false;
	call.policy.is_moot = look_again;
	mcp_read(&call.policy, NULL, &lease, 1);
	/* The last holder may have filled the key, and removed the lease, since the caller's miss. */
	if (lease.outcome == MCP_WON && look_again(&call.policy)) {
		mcp_guard_end(key, MCP_OK);
	}
	MCP_G(stats)[MCP_STAT_MISSES] = misses;
	mcp_lookup_release(&lease);
}

void mcp_guard_end(const mcp_key *key, mcp_status status)
{
	mcp_key lease = lease_of(key);
	mcp_claim *claim = mcp_claim_find(&lease);

	if (claim && status != MCP_OK) {
		claim->terms.by_get = status == MCP_MISS;
		claim->failure = status;
		mcp_release_claims(&claim, 1);
	} else if (status == MCP_OK) {
		mcp_store_delete(claim ? &claim->key : &lease);
	}
	if (claim) {
		mcp_claim_free(claim);
	}
	mcp_key_release(&lease);
}
