#include "src/core/write.h"
#include "src/base/platform.h"
#include "src/base/status.h"
#include "src/core/counter.h"
#include "src/core/release.h"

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

static mcp_status pack(mcp_change *change, zval *value, const mcp_packing *packing)
{
	const mcp_key *key = &change->key;

	if (mcp_key_has(key, MCP_SHADOWS_COUNTS) && !key->route.on_host && mcp_counter_accepts(value, &change->count)) {
		change->replace_count = mcp_counter_replace;
	}
	change->is_integer = Z_TYPE_P(value) == IS_LONG;
	change->ttl = key->format->ttl(packing->stamp, packing->now);
	return key->format->pack(&change->item, value, key, packing);
}

/* Marks the change's item as the result of a build that expire() overtook. False if it cannot be stored: its stale
 * bound has passed, or it has no room for the mark. */
static bool outdate(mcp_change *change, double now)
{
	mcp_key quiet = change->key;
	mcp_envelope built;
	mcp_item item;

	quiet.route.error = NULL;
	bool done = mcp_envelope_peek(&built, mcp_item_share(&change->item), &quiet);
	mcp_stamp stamp = mcp_stamp_outdated(&built.stamp, change->terms.start);
	done =
		done && mcp_stamp_is_alive(&stamp, now) && quiet.format->restamp(&item, &built, &quiet, &stamp, NULL) == MCP_OK;
	if (done) {
		mcp_item_release(&change->item);
		change->item = item;
	}
	mcp_envelope_release(&built);
	return done;
}

/* An item that is no envelope may be a lock taken by the userland class, whose add stores raw values. */
static mcp_status decide_conditional(mcp_change *change, mcp_envelope *seen, double now)
{
	bool is_unreadable = mcp_is_unreadable(seen->status);
	bool is_allowed = change->verb == MCP_ADD
		? !is_unreadable && !mcp_stamp_is_fresh(&seen->stamp, now) && !mcp_stamp_is_overdue(&seen->stamp, now)
		: mcp_stamp_is_alive(&seen->stamp, now)
			&& (change->verb == MCP_REPLACE || (change->item.cas && change->item.cas == seen->item.cas));

	if (is_unreadable) {
		mcp_error_clear(change->key.route.error);
	} else if (mcp_failed(seen->status)) {
		return seen->status;
	}
	if (!is_allowed) {
		return MCP_CONFLICT;
	}
	mcp_command_cas(&change->command, &change->key, &seen->item, mcp_item_share(&change->item), change->ttl);
	return MCP_OK;
}

void mcp_write_value(mcp_change *change, zval *value, const mcp_write_options *options)
{
	double now = mcp_now();
	mcp_stamp stamp = change->key.format->stamp((double) MAX(options->timeout, 1), -1, 0, now);
	mcp_status status = pack(change, value, &(mcp_packing){&stamp, now, .flags = options->flags});

	mcp_change_allow_host(change, options->verb);
	change->falls_back &= options->timeout >= 0;
	change->ttl = options->timeout < 0 ? MCP_TTL_EXPIRED : change->ttl;
	change->then = claim_of_get(change) ? end_claim_of_get : NULL;

	if (status == MCP_TOO_LARGE && options->verb == MCP_SET) {
		mcp_change_discard(change, status);
	} else if (status != MCP_OK) {
		mcp_change_end(change, status);
	} else if (options->verb != MCP_SET) {
		change->item.cas = options->cas;
		change->replaces = options->verb != MCP_ADD;
		mcp_change_update(change, decide_conditional);
	} else if (change->replace_count) {
		mcp_counter_set(change);
	} else {
		mcp_change_set(change, mcp_change_take_result);
	}
}

static void end_claim_of_builder(mcp_change *change)
{
	mcp_count_by(MCP_STAT_FENCED_WRITES, change->status == MCP_CONFLICT);
	change->claim->failure = change->status;
	change->claim->is_settled = !mcp_failed(change->status);
	if (change->claim->is_settled && change->companion.key && change->companion.result == MCP_OK) {
		mcp_command_write(
			&change->command, change->companion.key, MCP_SET, mcp_item_move(&change->item), MCP_MAILBOX_TTL);
		mcp_change_await(change, mcp_change_keep_status);
	}
}

static mcp_status decide_built(mcp_change *change, mcp_envelope *seen, double now)
{
	bool is_overtaken = mcp_terms_overtaken(&change->terms, &seen->stamp);

	/* The builder may have used up the memory needed to inflate the old value. That does not mean that the claim is
	 * lost. */
	if (mcp_is_unreadable(seen->status) && (seen->item.flags & MCP_FLAG_SERIALIZED)) {
		return mcp_fail(change->key.route.error, seen->status,
			"The built value of \"%s\" was not stored: its claim cannot be read "
			"back, being damaged or more than memory_limit leaves room for",
			ZSTR_VAL(change->key.name));
	}
	if (mcp_is_unreadable(seen->status)) {
		mcp_error_clear(change->key.route.error);
	} else if (mcp_failed(seen->status)) {
		return seen->status;
	}
	if (seen->stamp.lease != change->terms.id && !is_overtaken) {
		return MCP_CONFLICT;
	}
	if (is_overtaken && !outdate(change, now)) {
		mcp_command_cas_delete(&change->command, &change->key, &seen->item);
	} else {
		mcp_command_cas(&change->command, &change->key, &seen->item, mcp_item_share(&change->item), change->ttl);
	}
	return MCP_OK;
}

/* A claim that knows its item's CAS token needs no read, unless the item has changed since. */
void mcp_write_built(mcp_change *change, mcp_claim *claim, zval *value, const mcp_packing *packing)
{
	mcp_status status = pack(change, value, packing);

	change->claim = claim;
	change->terms = claim->terms;
	change->then = end_claim_of_builder;
	if (status != MCP_OK) {
		mcp_change_end(change, status);
	} else if (claim->cas && !change->replace_count) {
		change->decide = decide_built;
		mcp_command_cas(
			&change->command, &change->key, &(mcp_item){.cas = claim->cas}, mcp_item_share(&change->item), change->ttl);
		mcp_change_await(change, mcp_change_on_updated);
	} else {
		mcp_change_update(change, decide_built);
	}
	/* The look into the mailbox travels with the first commands. */
	if (change->task.next && mcp_claim_mailbox(claim)) {
		mcp_command_read(&change->companion, &claim->mailbox, MCP_GET);
		change->companion.retries_alone = true;
		change->task.count++;
	}
}

/* The userland class truncates a long name where we use a digest, and so has a separate item for the key. */
static mcp_status delete_under_cut_name(const mcp_change *change)
{
	if (ZSTR_LEN(change->key.name) < MCP_MAX_KEY_LENGTH || !change->given
		|| change->key.format != &mcp_format_userland) {
		return MCP_MISS;
	}
	mcp_key cut = mcp_key_make(change->key.pool, change->given, &mcp_class_memcache);

	cut.format = change->key.format;
	mcp_status status = zend_string_equals(cut.name, change->key.name) ? MCP_MISS : mcp_store_delete(&cut);
	mcp_key_release(&cut);
	return status;
}

/* change->status is still that of the delete under the cut name. */
static void on_deleted(void *task, double now)
{
	mcp_change *change = task;

	mcp_change_end(change,
		change->command.result == MCP_MISS || mcp_failed(change->status) ? change->status : change->command.result);
}

static void on_key_deleted(void *task, double now)
{
	mcp_change *change = task;

	mcp_command_delete(&change->shadow_command, mcp_change_shadow(change, NULL));
	mcp_change_await_shadow(change, on_deleted);
}

/* The shadow goes second, or an increment in between would seed it again from the envelope. A batch has no round trip
 * to spare for that, and a shadow that is left over is removed by the next write of a count. */
void mcp_write_delete(mcp_change *change)
{
	change->status = delete_under_cut_name(change);
	change->then = end_claim_of_get;
	mcp_command_delete(&change->command, &change->key);
	if (change->in_batch) {
		mcp_command_delete(&change->shadow_command, mcp_change_shadow(change, NULL));
		mcp_change_await_both(change, on_deleted);
	} else {
		mcp_change_await(change, on_key_deleted);
	}
}

/* A value that cannot be marked stale must not stay fresh, so it is deleted. If the server is out, the missed delete is
 * repaired later. */
static void end_expiry(mcp_change *change)
{
	if (change->status != MCP_DOWN && !mcp_is_refusal(change->status)) {
		end_claim_of_get(change);
		return;
	}
	if (change->status != MCP_DOWN) {
		mcp_error_clear(change->key.route.error);
	}
	change->then = end_claim_of_get;
	mcp_command_delete(&change->command, &change->key);
	mcp_change_await(change, mcp_change_take_result);
}

static mcp_status decide_expiry(mcp_change *change, mcp_envelope *seen, double now)
{
	const mcp_claim *claim = claim_of_get(change);

	/* What we cannot read may be an envelope that others can. */
	if (seen->status != MCP_OK) {
		return mcp_is_unreadable(seen->status) && (seen->item.flags & MCP_FLAG_SERIALIZED) ? MCP_REFUSED : seen->status;
	}
	/* If a get of this process has the claim, its set comes after this call, and is not overtaken by it. */
	if (claim && mcp_terms_match(&claim->terms, &seen->stamp)) {
		seen->stamp.lease_time = 0;
	}
	mcp_stamp expired = mcp_stamp_expired(&seen->stamp, mcp_random_id(), now);
	change->status = mcp_stamp_is_alive(&seen->stamp, now) ? MCP_OK : MCP_MISS;
	if (change->status == MCP_OK || expired.lease != 0) {
		return mcp_envelope_rewrite(&change->command, &change->key, seen, &expired, NULL, now) == MCP_OK ? MCP_OK
																										 : MCP_REFUSED;
	}
	mcp_command_cas_delete(&change->command, &change->key, &seen->item);
	return MCP_OK;
}

void mcp_write_expire(mcp_change *change)
{
	delete_under_cut_name(change);
	change->then = end_expiry;
	mcp_change_update(change, decide_expiry);
}
