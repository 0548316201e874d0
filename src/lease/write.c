#include "src/lease/write.h"
#include "src/base/platform.h"
#include "src/base/status.h"
#include "src/lease/conditional.h"
#include "src/lease/counter.h"
#include "src/lease/release.h"
#include "src/store/outage.h"

static void on_read_to_expire(void *task, double now);

/* The claim that a plain get of this process made, and that a write to the key is therefore to end. */
static mcp_claim *claim_of_get(const mcp_change *change)
{
	mcp_claim *claim = MCP_G(claims) ? mcp_claim_find(&change->key) : NULL;

	return claim && claim->of_request ? claim : NULL;
}

static void end_claim_of_get(mcp_change *change)
{
	mcp_claim *claim = claim_of_get(change);

	if (!claim || change->status == MCP_CONFLICT) {
		return;
	}
	change->terms = claim->terms;
	change->key.route.on_host = claim->key.route.on_host;
	mcp_claim_free(claim);
	if (mcp_failed(change->status)) {
		mcp_release(change);
	}
}

static mcp_status pack(mcp_change *change, zval *value, const mcp_stamp *stamp, uint32_t flags)
{
	change->is_count = !change->key.route.on_host && mcp_counter_accepts(value, &change->count);
	change->is_integer = Z_TYPE_P(value) == IS_LONG;
	return mcp_envelope_pack(&change->item, &change->key, value, stamp, flags);
}

/* With mcproxy.outage_gets, what did not reach the server is kept on the host, for the shorter of the two times. */
static void set_on_host(mcp_change *change)
{
	mcp_envelope sent;
	mcp_item item;
	double now = mcp_now();

	if (change->status != MCP_DOWN) {
		end_claim_of_get(change);
		return;
	}
	change->key.route.on_host = true;
	change->then = end_claim_of_get;

	bool opened = mcp_envelope_peek(&sent, mcp_item_move(&change->command.item), &change->key);
	mcp_stamp stamp = mcp_stamp_written(fmin(sent.stamp.cache_time / 2, MCP_G(settings).outage_ttl), 0, 0, now);

	if (opened && mcp_envelope_repack(&item, &change->key, &sent, &stamp) == MCP_OK) {
		mcp_command_write(&change->command, &change->key, MCP_SET, item, mcp_stamp_ttl(&stamp, now));
		mcp_change_await(change, mcp_change_take_result);
	} else {
		mcp_change_discard(change, MCP_DOWN);
	}
	mcp_envelope_release(&sent);
}

static void set(mcp_change *change)
{
	change->falls_back =
		MCP_G(settings).outage_gets && change->ttl != MCP_TTL_EXPIRED && mcp_outage_has_store(&change->key);
	if (change->falls_back) {
		change->then = set_on_host;
	}
	if (change->is_count) {
		mcp_counter_set(change);
	} else {
		mcp_change_set(change, mcp_change_take_result);
	}
}

/* With mcproxy.get_waits, the set that follows a get is a build, which expire() may have overtaken. */
static void on_read_before_set(void *task, double now)
{
	mcp_change *change = task;
	mcp_envelope seen;

	if (mcp_envelope_peek(&seen, mcp_item_move(&change->command.item), &change->key)
		&& mcp_terms_overtaken(&change->terms, &seen.stamp)) {
		mcp_conditional_outdate(change, now);
	}
	mcp_envelope_release(&seen);
	set(change);
}

void mcp_write_value(mcp_change *change, zval *value, const mcp_write_options *options)
{
	double now = mcp_now();
	mcp_stamp stamp = mcp_stamp_written((double) MAX(options->timeout, 1), -1, 0, now);
	mcp_status status = pack(change, value, &stamp, options->flags);
	const mcp_claim *claim = claim_of_get(change);

	change->verb = options->verb;
	change->ttl = options->timeout < 0 ? MCP_TTL_EXPIRED : mcp_stamp_ttl(&stamp, now);
	change->then = claim ? end_claim_of_get : NULL;

	if (status == MCP_TOO_LARGE && options->verb == MCP_SET) {
		mcp_change_discard(change, status);
	} else if (status != MCP_OK) {
		mcp_change_end(change, status);
	} else if (options->verb != MCP_SET) {
		change->item.cas = options->cas;
		mcp_conditional_write(change);
	} else if (claim && claim->terms.reports && !claim->key.route.on_host && options->timeout >= 0) {
		change->terms = claim->terms;
		mcp_command_check(&change->command, &change->key);
		mcp_change_await(change, on_read_before_set);
	} else {
		set(change);
	}
}

static void end_claim_of_builder(mcp_change *change)
{
	mcp_count_by(MCP_STAT_FENCED_WRITES, change->status == MCP_CONFLICT);
	change->claim->failure = change->status;
	change->claim->is_settled = !mcp_failed(change->status);
}

void mcp_write_built(mcp_change *change, zval *value, const mcp_stamp *stamp)
{
	mcp_status status = pack(change, value, stamp, 0);

	change->ttl = mcp_stamp_ttl(stamp, mcp_now());
	mcp_write_built_item(change, status);
}

void mcp_write_built_item(mcp_change *change, mcp_status status)
{
	change->then = end_claim_of_builder;
	if (status == MCP_OK) {
		mcp_conditional_write(change);
	} else {
		mcp_change_end(change, status);
	}
}

static void on_key_deleted(void *task, double now)
{
	mcp_change *change = task;

	change->status = change->command.result;
	mcp_command_delete(&change->shadow_command, mcp_counter_shadow(change));
	mcp_change_await_shadow(change, mcp_change_keep_status);
}

/* The shadow goes second, or a step in between would seed it again from the envelope. A batch has no round trip to
 * spare for that, and a shadow that is left over is removed by the next write of a count. */
void mcp_write_delete(mcp_change *change)
{
	change->then = end_claim_of_get;
	mcp_command_delete(&change->command, &change->key);
	if (change->in_batch) {
		mcp_command_delete(&change->shadow_command, mcp_counter_shadow(change));
		mcp_change_await_both(change, mcp_change_take_result);
	} else {
		mcp_change_await(change, on_key_deleted);
	}
}

static void read_to_expire(mcp_change *change)
{
	mcp_command_check(&change->command, &change->key);
	change->command.layer = change->layer;
	mcp_change_await(change, on_read_to_expire);
}

/* A value that cannot be marked stale must not stay fresh. If the server is out, the delete is made up for later. */
static void delete_instead(mcp_change *change, mcp_status cause)
{
	if (cause != MCP_DOWN) {
		mcp_error_clear(change->key.route.error);
	}
	mcp_command_delete(&change->command, &change->key);
	mcp_change_await(change, mcp_change_take_result);
}

static void on_expired(void *task, double now)
{
	mcp_change *change = task;
	mcp_status status = change->command.result;

	if (status == MCP_CONFLICT && (status = mcp_count_attempt(&change->attempts, &change->key)) == MCP_CONFLICT) {
		read_to_expire(change);
	} else if (status == MCP_DOWN || mcp_is_refusal(status)) {
		delete_instead(change, status);
	} else {
		mcp_change_end(change, status == MCP_OK ? change->status : status);
	}
}

static mcp_status write_expired(mcp_change *change, mcp_envelope *seen, double now)
{
	const mcp_claim *claim = claim_of_get(change);

	/* If a get of this process has the claim, its set comes after this call, and is not overtaken by it. */
	if (claim && mcp_terms_match(&claim->terms, &seen->stamp)) {
		seen->stamp.lease_time = 0;
	}
	mcp_stamp expired = mcp_stamp_expired(&seen->stamp, mcp_random_token(), now);

	change->status = mcp_stamp_is_alive(&seen->stamp, now) ? MCP_OK : MCP_MISS;
	if (change->status == MCP_OK || expired.lease != 0) {
		return mcp_envelope_rewrite(&change->command, &change->key, seen, &expired, now);
	}
	mcp_command_retire(&change->command, &change->key, &seen->item);
	return MCP_OK;
}

static void on_read_to_expire(void *task, double now)
{
	mcp_change *change = task;
	mcp_envelope seen;
	mcp_status status = mcp_envelope_open(&seen, mcp_item_move(&change->command.item), &change->key);

	if (change->layer) {
		mcp_envelope_heed_verdict(&seen, &change->command, now);
	}
	if (status == MCP_OK && (status = write_expired(change, &seen, now)) == MCP_OK) {
		mcp_change_await(change, on_expired);
	} else if (status == MCP_DOWN || mcp_is_refusal(status)
		|| (mcp_is_unreadable(status) && (seen.item.flags & MCP_FLAG_SERIALIZED))) {
		/* What we cannot read may be an envelope that others can. */
		delete_instead(change, status);
	} else {
		mcp_change_end(change, status);
	}
	mcp_envelope_release(&seen);
}

void mcp_write_expire(mcp_change *change)
{
	change->then = end_claim_of_get;
	read_to_expire(change);
}
