#include "src/tags/counts.h"
#include "src/lease/counter.h"
#include "src/tags/values.h"

#define LOSSES_TO_SHADOW 2

/* A shadow cannot go below 0, so it starts in the middle of what a stamp can note. Steps and counts that could take
 * either out of its range go by cas. */
#define SHADOW_START (INT64_C(1) << 52)
#define SHADOW_REACH (INT64_C(1) << 50)
#define LARGEST_SHADOW_STEP (INT64_C(1) << 32)
#define LARGEST_SHADOWED_COUNT (ZEND_LONG_MAX / 2)

typedef struct {
	mcp_update update; /* first, as the context that mcp_values_write_anew() takes */
	zend_long step, initial;
	zend_long count; /* the result */
} request;

static mcp_key shadow_of(const mcp_key *key)
{
	return mcp_key_aside(key, 's', 0);
}

/* 0 unless the item is a shadow that is within its range. */
static int64_t position_of(const mcp_item *shadow)
{
	int64_t position = shadow->status == MCP_OK ? strtoll(shadow->data, NULL, 10) : 0;

	return position > SHADOW_START - 2 * SHADOW_REACH && position < SHADOW_START + 2 * SHADOW_REACH ? position : 0;
}

static mcp_status read_count(const mcp_key *key, const mcp_envelope *seen, zend_long *count)
{
	double unused;
	zval value;

	mcp_status status = mcp_counter_unpack(&value, seen, key);
	if (status != MCP_OK) {
		return status;
	}
	if (Z_TYPE(value) == IS_LONG) {
		*count = Z_LVAL(value);
	} else if (Z_TYPE(value) != IS_STRING
		|| is_numeric_string(Z_STRVAL(value), Z_STRLEN(value), count, &unused, false) != IS_LONG) {
		status = mcp_fail(key->route.error, MCP_REFUSED, "The value of \"%s\" is not an integer", ZSTR_VAL(key->name));
	}
	zval_ptr_dtor(&value);
	return status;
}

static void update_count(mcp_command *value)
{
	mcp_key shadow = shadow_of(value->key);
	mcp_command read = {&shadow, .verb = MCP_GET};
	mcp_envelope found;
	mcp_item item;
	zend_long count = 0;

	mcp_store_run(&(mcp_command *){&read}, 1);
	int64_t position = position_of(&read.item);
	if (position && mcp_envelope_peek(&found, value->item, value->key) && found.stamp.shadowed != 0
		&& read_count(value->key, &found, &count) == MCP_OK) {
		count = mcp_counter_advance(&found.stamp, count, position);
		value->key->format->restamp(&item, &found, value->key, &found.stamp, &count);
		mcp_item_adopt(&value->item, item.owner);
	}
	mcp_item_release(&read.item);
	mcp_key_release(&shadow);
}

/* A call that goes on to write the value back reads it as it is. */
void mcp_counts_update(mcp_command *const *commands, size_t count)
{
	mcp_packing found;

	for (size_t i = 0; i < count; i++) {
		mcp_command *value = commands[i];
		if (value->result == MCP_OK && mcp_command_reads(value) && value->view && !value->is_void && !value->replaces
			&& value->judging != MCP_JUDGE_BY_PIN && mcp_compact_dependencies(&value->item, &found)
			&& found.is_shadowed) {
			update_count(value);
		}
	}
}

/* Makes the shadow, unless it is there. Gives where it stands, or 0. */
static int64_t make_shadow(mcp_change *change, const mcp_envelope *seen, double now)
{
	mcp_item item = mcp_item_of(zend_strpprintf(0, "%" PRId64, SHADOW_START), 0);

	mcp_store_put(&change->shadow, MCP_ADD, &item, change->key.format->ttl(&seen->stamp, now));
	mcp_item_release(&item);
	mcp_store_get(&change->shadow, &item);
	int64_t position = position_of(&item);
	mcp_item_release(&item);
	return position;
}

static void report_count(mcp_change *change)
{
	((request *) change->context)->count = change->count;
}

static bool suits_shadow(const mcp_stamp *stamp, zend_long count, zend_long step)
{
	return stamp->lease == 0 && step >= -LARGEST_SHADOW_STEP && step <= LARGEST_SHADOW_STEP
		&& count > -LARGEST_SHADOWED_COUNT && count < LARGEST_SHADOWED_COUNT
		&& (stamp->shadowed == 0 || fabs(stamp->shadowed - SHADOW_START) < SHADOW_REACH);
}

/* Ends with MCP_MISS if there is nothing left to write. */
static mcp_status decide_step(mcp_change *change, mcp_envelope *seen, double now)
{
	request *request = change->context;
	bool is_there = mcp_stamp_is_fresh(&seen->stamp, now);
	zend_long count = request->initial;
	zend_long step = request->step;
	mcp_status status = is_there ? read_count(&change->key, seen, &count) : MCP_OK;
	bool uses_shadow = is_there && SIZEOF_ZEND_LONG == 8 && suits_shadow(&seen->stamp, count, step);
	zval value;

	change->then = report_count;
	if (status != MCP_OK || mcp_values_is_unknown(seen)) {
		return MAX(status, seen->status);
	}
	if (uses_shadow && !change->shadow.name && (seen->stamp.shadowed != 0 || change->attempts >= LOSSES_TO_SHADOW)) {
		change->shadow = shadow_of(&change->key);
	}
	if (uses_shadow && seen->stamp.shadowed != 0) {
		change->step = step;
		mcp_counter_step_promoted(change, seen, count);
		return MCP_OK;
	}
	if (mcp_counter_check_step(&change->key, count, step) != MCP_OK) {
		return MCP_REFUSED;
	}
	ZVAL_LONG(&value, change->count = count + step);
	if (!is_there) {
		return request->update.ttl > 0 ? mcp_values_write_anew(change, seen, &value) : MCP_MISS;
	}
	if (uses_shadow && change->shadow.name) {
		seen->stamp.shadowed = (double) make_shadow(change, seen, now);
	}
	seen->stamp.cache_time = seen->stamp.life_end - now;
	return mcp_envelope_rewrite(&change->command, &change->key, seen, &seen->stamp, &change->count, now);
}

mcp_status mcp_counts_step(mcp_space *space, const zend_string *name, zend_long step, double ttl, zend_long *count)
{
	request request = {{space, .ttl = ttl}, step, .initial = *count};
	mcp_status status = mcp_values_update(name, &request.update, decide_step, true);

	*count = request.count;
	return status == MCP_MISS ? MCP_OK : status;
}
