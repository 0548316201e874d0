#include "src/tags/counts.h"
#include "src/format/raw.h"
#include "src/tags/values.h"

#define LOSSES_TO_SHADOW 2
#define MOST_MIRRORS 20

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
	mcp_envelope copy = *seen;
	double unused;
	zval value;

	copy.item.owner = NULL;
	mcp_status status = mcp_envelope_unpack(&value, &copy, key);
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

/* Moves an envelope's count and stamp on to a position of its shadow. */
static zend_long catch_up(mcp_stamp *stamp, zend_long count, int64_t position)
{
	zend_ulong moved = (zend_ulong) (position - (int64_t) stamp->shadowed);

	stamp->shadowed = (double) position;
	return (zend_long) ((zend_ulong) count + moved);
}

static void update_count(const mcp_layer *below, mcp_command *value)
{
	mcp_key shadow = shadow_of(value->key);
	mcp_command read = {&shadow, .verb = MCP_GET};
	mcp_envelope found;
	mcp_item item;
	zend_long count = 0;

	mcp_layer_run(below, &(mcp_command *){&read}, 1);
	int64_t position = position_of(&read.item);
	if (position && mcp_envelope_peek(&found, value->item, value->key) && found.stamp.shadowed != 0
		&& read_count(value->key, &found, &count) == MCP_OK) {
		count = catch_up(&found.stamp, count, position);
		value->key->format->restamp(&item, &found, value->key, &found.stamp, &count);
		mcp_item_adopt(&value->item, item.owner);
	}
	mcp_item_release(&read.item);
	mcp_key_release(&shadow);
}

/* A call that goes on to write the value back reads it as it is. */
void mcp_counts_update(const mcp_layer *below, mcp_command *const *commands, size_t count)
{
	mcp_packing found;

	for (size_t i = 0; i < count; i++) {
		mcp_command *value = commands[i];
		if (value->result == MCP_OK && mcp_command_reads(value) && value->view && !value->is_void && !value->replaces
			&& value->judging != MCP_JUDGE_BY_PIN && mcp_compact_dependencies(&value->item, &found)
			&& found.is_shadowed) {
			update_count(below, value);
		}
	}
}

static mcp_status write_count(mcp_change *change, mcp_envelope *seen, zend_long count, double now)
{
	seen->stamp.cache_time = seen->stamp.life_end - now;
	return mcp_envelope_rewrite(&change->command, &change->key, seen, &seen->stamp, &count, now);
}

/* Makes the shadow at a position, unless it is there. Gives where it stands, or 0. */
static int64_t make_shadow(mcp_change *change, const mcp_envelope *seen, int64_t position, double now)
{
	mcp_item item = mcp_item_of(zend_strpprintf(0, "%" PRId64, position), 0);

	mcp_store_put(&change->shadow, MCP_ADD, &item, change->key.format->ttl(&seen->stamp, now));
	mcp_item_release(&item);
	mcp_store_get(&change->shadow, MCP_READ_NOW, &item);
	position = position_of(&item);
	mcp_item_release(&item);
	return position;
}

/* A shadow that has been evicted goes on from where the value last noted it. Gives its position, or 0. */
static int64_t step_shadow(mcp_change *change, const mcp_envelope *seen, zend_long by, double now)
{
	mcp_command *step = &change->shadow_command;

	for (int attempt = 0; attempt < 2; attempt++) {
		mcp_command_step(step, &change->shadow, by);
		mcp_layer_run(mcp_stack, &step, 1);
		if (step->result != MCP_MISS || !make_shadow(change, seen, (int64_t) seen->stamp.shadowed, now)) {
			break;
		}
	}
	return step->result == MCP_OK ? step->number : 0;
}

/* Writes the step into the value, and reads the shadow in the same round trip. A write that is lost is dropped if the
 * shadow has moved on, since whoever moved it has the same duty. The count stands whatever becomes of this. */
static void mirror(mcp_change *change, mcp_envelope *seen, zend_long count, int64_t position, double now)
{
	mcp_command *pair[] = {&change->command, &change->shadow_command};
	mcp_envelope later = {0};

	change->key.route.error = NULL;
	for (int attempt = 0; attempt < MOST_MIRRORS; attempt++) {
		if (write_count(change, seen, catch_up(&seen->stamp, count, position), now) != MCP_OK) {
			break;
		}
		mcp_command_read(pair[1], &change->shadow, MCP_GET);
		mcp_layer_run(mcp_stack, pair, 2);
		if (pair[0]->result != MCP_CONFLICT || position_of(&pair[1]->item) != position) {
			break;
		}
		mcp_command_check(pair[0], &change->key);
		mcp_command_read(pair[1], &change->shadow, MCP_GET);
		mcp_layer_run(mcp_stack, pair, 2);
		mcp_envelope_release(&later);
		if (!mcp_envelope_peek(seen = &later, mcp_item_move(&pair[0]->item), &change->key)
			|| !(position = position_of(&pair[1]->item)) || later.stamp.shadowed == 0
			|| read_count(&change->key, &later, &count) != MCP_OK) {
			break;
		}
	}
	mcp_envelope_release(&later);
}

static mcp_status step_by_shadow(mcp_change *change, mcp_envelope *seen, zend_long count, double now)
{
	request *request = change->context;
	mcp_stamp stamp = seen->stamp;
	int64_t position = step_shadow(change, seen, request->step, now);

	if (!position) {
		return mcp_fail(change->key.route.error, MCP_REFUSED, "The count of \"%s\" could not be stepped",
			ZSTR_VAL(change->key.name));
	}
	request->count = catch_up(&stamp, count, position);
	mirror(change, seen, count, position, now);
	return MCP_MISS;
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

	if (status != MCP_OK || mcp_values_is_unknown(seen)) {
		return MAX(status, seen->status);
	}
	if (uses_shadow && !change->shadow.name && (seen->stamp.shadowed != 0 || change->attempts >= LOSSES_TO_SHADOW)) {
		change->shadow = shadow_of(&change->key);
	}
	if (uses_shadow && seen->stamp.shadowed != 0) {
		return step_by_shadow(change, seen, count, now);
	}
	if (step > 0 ? count > ZEND_LONG_MAX - step : count < ZEND_LONG_MIN - step) {
		return mcp_fail(
			change->key.route.error, MCP_REFUSED, "The count of \"%s\" would overflow", ZSTR_VAL(change->key.name));
	}
	ZVAL_LONG(&value, request->count = count + step);
	if (!is_there) {
		return request->update.ttl > 0 ? mcp_values_write_anew(change, seen, &value) : MCP_MISS;
	}
	if (uses_shadow && change->shadow.name) {
		seen->stamp.shadowed = (double) make_shadow(change, seen, SHADOW_START, now);
	}
	return write_count(change, seen, request->count, now);
}

mcp_status mcp_counts_step(mcp_space *space, const zend_string *name, zend_long step, double ttl, zend_long *count)
{
	request request = {{space, .ttl = ttl}, step, .initial = *count};
	mcp_status status = mcp_values_update(name, &request.update, decide_step, true);

	*count = request.count;
	return status == MCP_MISS ? MCP_OK : status;
}
