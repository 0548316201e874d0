#include "src/lease/conditional.h"
#include "src/lease/counter.h"

bool mcp_conditional_outdate(mcp_change *change, double now)
{
	mcp_key quiet = change->key;
	mcp_envelope built;
	mcp_item item;

	quiet.route.error = NULL;
	bool done = mcp_envelope_peek(&built, mcp_item_share(&change->item), &change->key);
	mcp_stamp stamp = mcp_stamp_outdated(&built.stamp, change->terms.start);

	done = done && mcp_stamp_is_alive(&stamp, now) && mcp_envelope_repack(&item, &quiet, &built, &stamp) == MCP_OK;
	if (done) {
		mcp_item_release(&change->item);
		change->item = item;
	}
	mcp_envelope_release(&built);
	return done;
}

static bool replaces(const mcp_change *change)
{
	return !change->claim && change->verb != MCP_ADD;
}

static bool is_allowed(const mcp_change *change, const mcp_envelope *seen, double now)
{
	const mcp_stamp *stamp = &seen->stamp;

	if (change->claim) {
		return stamp->lease == change->terms.token || mcp_terms_overtaken(&change->terms, stamp);
	}
	if (change->verb == MCP_ADD) {
		/* An item that is not ours may be the lock of an old node, whose add stored raw values. */
		return !mcp_is_unreadable(seen->status) && !mcp_stamp_is_fresh(stamp, now);
	}
	return mcp_stamp_is_alive(stamp, now)
		&& (change->verb == MCP_REPLACE || (change->item.cas && change->item.cas == seen->item.cas));
}

/* MCP_OK if the write may go ahead. Of the envelope, only its stamp and the item's token remain. */
static mcp_status judge(mcp_change *change, mcp_envelope *seen, double now)
{
	mcp_key quiet = change->key;

	/* That the item is not ours is no failure of this write. */
	quiet.route.error = NULL;
	mcp_status status = mcp_envelope_open(seen, mcp_item_move(&change->command.item), &quiet);
	mcp_envelope_release(seen);

	if (mcp_failed(status) && !mcp_is_unreadable(status)) {
		return status;
	}
	/* The builder may have taken the memory that the old value needs to be inflated. That is not being overtaken. */
	if (mcp_is_unreadable(status) && change->claim && (seen->item.flags & MCP_FLAG_SERIALIZED)) {
		return mcp_fail(change->key.route.error, status,
			"The built value of \"%s\" was not stored: its claim cannot be read "
			"back, being damaged or more than memory_limit leaves room for",
			ZSTR_VAL(change->key.name));
	}
	return is_allowed(change, seen, now) ? MCP_OK : MCP_CONFLICT;
}

static void on_written(void *task, double now)
{
	mcp_change *change = task;
	mcp_status status = change->command.result;

	if (status == MCP_CONFLICT && (status = mcp_count_attempt(&change->attempts, &change->key)) == MCP_CONFLICT) {
		mcp_conditional_write(change);
	} else {
		mcp_change_end(change, status);
	}
}

static void on_both_written(void *task, double now)
{
	mcp_change *change = task;

	if (change->command.result == MCP_OK && change->shadow_command.result != MCP_OK) {
		mcp_counter_disown_shadow(change);
	} else {
		on_written(change, now);
	}
}

/* A shadow that has been stepped meanwhile would have its count mirrored over the new value. */
static void on_shadow_retired(void *task, double now)
{
	mcp_change *change = task;
	mcp_status status = change->shadow_command.result;

	if (status != MCP_CONFLICT) {
		change->command.item.flags |= mcp_failed(status) ? MCP_FLAG_RESEED : 0;
		mcp_change_await(change, on_written);
	} else {
		change->command.result = MCP_CONFLICT;
		on_written(change, now);
	}
}

static void on_read(void *task, double now)
{
	mcp_change *change = task;
	mcp_command *shadow = &change->shadow_command;
	mcp_envelope seen;

	mcp_status status = judge(change, &seen, now);
	if (status != MCP_OK) {
		mcp_change_end(change, status);
		return;
	}
	if (change->claim && mcp_terms_overtaken(&change->terms, &seen.stamp) && !mcp_conditional_outdate(change, now)) {
		mcp_command_retire(&change->command, &change->key, &seen.item);
	} else {
		mcp_command_cas(&change->command, &change->key, &seen.item, mcp_item_share(&change->item), change->ttl);
		change->command.item.flags |= change->is_count && mcp_failed(shadow->result) ? MCP_FLAG_RESEED : 0;
	}
	/* Two callers may add the same bytes, and only one must be told that it did. */
	if (!change->claim) {
		change->command.proof = MCP_PROOF_REPLY;
		change->command.replaces = replaces(change);
	}

	if (!change->is_count || shadow->result != MCP_OK) {
		mcp_change_await(change, on_written);
		return;
	}
	mcp_command_retire(shadow, &change->shadow, &shadow->item);
	/* Only a batch of built values saves a round trip by not waiting for the shadow to go. */
	if (change->claim && change->in_batch) {
		mcp_change_await_both(change, on_both_written);
	} else {
		mcp_change_await_shadow(change, on_shadow_retired);
	}
}

/* A count's shadow is read too, so that it is left alone unless the write goes ahead, and then removed by cas. */
void mcp_conditional_write(mcp_change *change)
{
	mcp_command_check(&change->command, &change->key);
	change->command.replaces = replaces(change);
	if (change->is_count) {
		mcp_command_check(&change->shadow_command, mcp_counter_shadow(change));
		mcp_change_await_both(change, on_read);
	} else {
		mcp_change_await(change, on_read);
	}
}
