#include "src/core/counter.h"
#include "src/base/platform.h"
#include "src/format/raw.h"
#include "src/net/admin.h"

#define LARGEST_EXACT_DOUBLE 0x1p53
#define MOST_MIRRORS 100

/* Asking a server what it is takes a connection, which pays only for a process that sets counts often. */
#define SETS_TO_IDENTIFY 32

static void on_read_to_mirror(void *task, double now);

static bool is_whole(double number, zend_long *count)
{
	if (!(fabs(number) <= LARGEST_EXACT_DOUBLE) || !ZEND_DOUBLE_FITS_LONG(number) || floor(number) != number) {
		return false;
	}
	*count = (zend_long) number;
	return true;
}

bool mcp_counter_accepts(const zval *value, zend_long *count)
{
	double real;

	switch (Z_TYPE_P(value)) {
		case IS_NULL:
		case IS_FALSE:
		case IS_TRUE:
			*count = Z_TYPE_P(value) == IS_TRUE;
			return true;
		case IS_LONG:
			*count = Z_LVAL_P(value);
			return true;
		case IS_DOUBLE:
			return is_whole(Z_DVAL_P(value), count);
		case IS_STRING: {
			int type = is_numeric_string(Z_STRVAL_P(value), Z_STRLEN_P(value), count, &real, false);
			return type == IS_LONG || (type == IS_DOUBLE && is_whole(real, count));
		}
		default:
			return false;
	}
}

static bool has_fraction(const zval *value, double *number)
{
	if (Z_TYPE_P(value) == IS_DOUBLE) {
		*number = Z_DVAL_P(value);
	} else if (Z_TYPE_P(value) == IS_STRING) {
		is_numeric_string(Z_STRVAL_P(value), Z_STRLEN_P(value), NULL, number, false);
	}
	return floor(*number) < *number;
}

/* Until its first increment a shadow has a sign, or a space if the value is no int. incr reads past both, and drops
 * them. */
static mcp_item initial_shadow(zend_long count, bool is_integer)
{
	const char *mark = count < 0 ? "" : "+";

	return mcp_item_of(zend_strpprintf(0, "%s" ZEND_LONG_FMT, is_integer ? mark : " ", count), MCP_FLAG_LONG);
}

static void read_key(mcp_change *change, mcp_step next)
{
	mcp_command_check(&change->command, &change->key);
	mcp_change_await(change, next);
}

static void read_shadow(mcp_change *change, mcp_verb verb, mcp_step next)
{
	mcp_command_read(&change->shadow_command, &change->shadow, verb);
	change->shadow_command.retries_alone = true;
	mcp_change_await_shadow(change, next);
}

/* McProxy\Cache's kind of counter, whose shadow is on the key's server and holds a position, not the count. */
static bool is_promoted(const mcp_change *change)
{
	return change->key.format == &mcp_format_compact;
}

zend_long mcp_counter_advance(mcp_stamp *stamp, zend_long value, int64_t position)
{
	zend_ulong moved = (zend_ulong) (position - (int64_t) stamp->shadowed);

	stamp->shadowed = (double) position;
	return (zend_long) ((zend_ulong) value + moved);
}

mcp_status mcp_counter_check_delta(const mcp_key *key, zend_long count, zend_long delta)
{
	if (delta > 0 ? count > ZEND_LONG_MAX - delta : count < ZEND_LONG_MIN - delta) {
		return mcp_fail(key->route.error, MCP_REFUSED, "The count of \"%s\" would overflow", ZSTR_VAL(key->name));
	}
	return MCP_OK;
}

mcp_status mcp_counter_unpack(zval *value, const mcp_envelope *envelope, const mcp_key *key)
{
	mcp_envelope borrowed = *envelope;

	borrowed.item.owner = NULL;
	mcp_status status = mcp_envelope_unpack(value, &borrowed, key);
	mcp_envelope_release(&borrowed);
	return status;
}

/* Takes the envelope over, to write the count into it later. */
static mcp_counter *keep(mcp_change *change, mcp_envelope *seen)
{
	mcp_counter *counter = change->counter = change->counter ? change->counter : ecalloc(1, sizeof(*counter));

	mcp_envelope_release(&counter->envelope);
	counter->envelope = *seen;
	counter->envelope.item = mcp_item_move(&seen->item);
	return counter;
}

/* Keeps the envelope, and finds its value. A number with a fraction is refused, unless there is a place for it. */
static mcp_status take_count(mcp_change *change, mcp_envelope *seen, double *fractional, double now)
{
	const mcp_key *key = &change->key;
	mcp_counter *counter = keep(change, seen);
	mcp_status status = seen->status;
	zval value;

	if (status != MCP_OK || !mcp_stamp_is_alive(&seen->stamp, now)) {
		return status == MCP_OK ? MCP_MISS : status;
	}
	/* Arrays and objects are no counts, and need not be woken to find that out. */
	ZVAL_EMPTY_ARRAY(&value);
	if (is_promoted(change) ? seen->stamp.shadowed != 0 : !!strchr("Nbids", seen->item.data[seen->payload_offset])) {
		status = mcp_counter_unpack(&value, &counter->envelope, key);
	}
	if (status == MCP_OK && !mcp_counter_accepts(&value, &counter->value)
		&& !(fractional && has_fraction(&value, fractional))) {
		status = mcp_fail(key->route.error, MCP_REFUSED, "The value of \"%s\" is not a count", ZSTR_VAL(key->name));
	}
	zval_ptr_dtor(&value);
	return status;
}

/* The same for what the key's command has read. */
static mcp_status open_count(mcp_change *change, double now)
{
	mcp_envelope seen;

	mcp_envelope_take(&seen, &change->command, now);
	return take_count(change, &seen, NULL, now);
}

static bool awaits_reseed(const mcp_change *change)
{
	return (change->counter->envelope.item.flags & MCP_FLAG_RESEED) != 0;
}

/* Writes into the kept envelope the count that this number in the shadow stands for. */
static void write_count(mcp_change *change, zend_long number, mcp_step next, double now)
{
	const mcp_counter *counter = change->counter;
	mcp_stamp stamp = counter->envelope.stamp;

	if (is_promoted(change)) {
		number = mcp_counter_advance(&stamp, counter->value, number);
		stamp.cache_time = stamp.life_end - now;
	} else {
		/* The time of the increment keeps a host that repairs an earlier missed write from deleting the count. A young
		 * envelope needs no such note. */
		stamp.stepped = now >= mcp_stamp_written_at(&stamp) + 2 ? floor(now) : 0;
	}
	if (mcp_envelope_rewrite(&change->command, &change->key, &counter->envelope, &stamp, &number, now) == MCP_OK) {
		mcp_change_await(change, next);
	} else {
		mcp_change_end(change, is_promoted(change) ? MCP_OK : MCP_NO_ROOM);
	}
}

/* Mirroring copies the shadow's count into the envelope. It is skipped if the shadow has moved on, since every process
 * mirrors its own increment, and so the last increment is always copied. The envelope is read before the shadow and
 * written by cas, so no count replaces a later count. change->attempts counts the failed cas commands, and
 * change->companion reads the shadow. */

static void ask_for_shadow(mcp_change *change)
{
	mcp_command_read(&change->companion, &change->shadow, MCP_GET);
	change->companion.retries_alone = true;
}

/* A server keeps the order of its commands, so a shadow beside its key is read in the round trip of the key's. */
static void attach_shadow_read(mcp_change *change)
{
	if (is_promoted(change) && change->task.next) {
		ask_for_shadow(change);
		change->task.count++;
	}
}

static void after_shadow_read(mcp_change *change, mcp_step next, double now)
{
	if (is_promoted(change)) {
		next(change, now);
	} else {
		ask_for_shadow(change);
		mcp_task_await(&change->task, &change->companion, 1, next);
	}
}

static bool shadow_is_unmoved(const mcp_change *change)
{
	zend_long current;

	return mcp_value_long(&change->companion.item, &current) && current == change->counter->mirrored;
}

static void read_to_mirror(mcp_change *change)
{
	read_key(change, on_read_to_mirror);
	attach_shadow_read(change);
}

static void on_shadow_read_after_loss(void *task, double now)
{
	if (shadow_is_unmoved(task)) {
		read_to_mirror(task);
	} else {
		mcp_change_end(task, MCP_OK);
	}
}

/* A failed cas mostly means a later increment, which one read of the shadow is enough to find. */
static void on_mirrored(void *task, double now)
{
	mcp_change *change = task;

	if (change->command.result != MCP_CONFLICT || ++change->attempts == MOST_MIRRORS) {
		mcp_change_end(change, MCP_OK);
	} else if (change->attempts == 1 || is_promoted(change)) {
		after_shadow_read(change, on_shadow_read_after_loss, now);
	} else {
		read_to_mirror(change);
	}
}

static void mirror(mcp_change *change, double now)
{
	write_count(change, change->counter->mirrored, on_mirrored, now);
	attach_shadow_read(change);
}

static void on_shadow_read_to_mirror(void *task, double now)
{
	if (shadow_is_unmoved(task)) {
		mirror(task, now);
	} else {
		mcp_change_end(task, MCP_OK);
	}
}

/* An envelope that already shows the count is written all the same, to fail the cas of an earlier increment that is
 * still on its way. After two failed writes the envelope is younger than our increment, and that cas fails anyway. */
static void on_read_to_mirror(void *task, double now)
{
	mcp_change *change = task;
	const mcp_counter *counter = change->counter;

	if (open_count(change, now) != MCP_OK || awaits_reseed(change)
		|| (change->attempts >= 2
			&& counter->mirrored
				== (is_promoted(change) ? (zend_long) counter->envelope.stamp.shadowed : counter->value))) {
		mcp_change_end(change, MCP_OK);
	} else {
		after_shadow_read(change, on_shadow_read_to_mirror, now);
	}
}

/* The increment has succeeded, whether or not the count reaches the envelope. */
static void begin_mirror(mcp_change *change, zend_long number)
{
	change->key.route.error = change->shadow.route.error = NULL;
	change->counter->mirrored = number;
	change->attempts = 0;
}

/* Starts an increment again, after a missing or outdated shadow has been rewritten. */
static void increment_again(mcp_change *change, mcp_status mending)
{
	if (mcp_failed(mending)) {
		mcp_change_end(change, mending);
	} else {
		mcp_change_retry(change);
	}
}

static void on_shadow_mended(void *task, double now)
{
	increment_again(task, ((mcp_change *) task)->shadow_command.result);
}

static void on_mark_removed(void *task, double now)
{
	increment_again(task, ((mcp_change *) task)->command.result);
}

static void on_outdated_shadow_deleted(void *task, double now)
{
	mcp_change *change = task;

	if (change->shadow_command.result == MCP_OK) {
		write_count(change, change->counter->value, on_mark_removed, now);
	} else {
		increment_again(change, change->shadow_command.result);
	}
}

/* If the envelope still has MCP_FLAG_RESEED, the shadow, which was read first, is older than that flag. */
static void on_read_to_reseed(void *task, double now)
{
	mcp_change *change = task;
	mcp_command *shadow = &change->shadow_command;
	mcp_status status = mcp_failed(shadow->result) ? shadow->result : open_count(change, now);

	if (status != MCP_OK || !awaits_reseed(change)) {
		increment_again(change, status);
	} else if (shadow->result == MCP_MISS) {
		write_count(change, change->counter->value, on_mark_removed, now);
	} else {
		mcp_command_cas_delete(shadow, &change->shadow, &shadow->item);
		mcp_change_await_shadow(change, on_outdated_shadow_deleted);
	}
}

static void on_shadow_read_to_reseed(void *task, double now)
{
	read_key(task, on_read_to_reseed);
}

static bool may_pass_zero(const mcp_change *change)
{
	return change->count < 0 || (change->delta < -change->count && !change->stops_at_zero);
}

/* A promoted counter's shadow goes on from where the envelope last noted it. */
static void seed_shadow(mcp_change *change, double now)
{
	const mcp_stamp *stamp = &change->counter->envelope.stamp;
	mcp_item seed;
	uint32_t ttl = mcp_stamp_ttl(stamp, now);

	if (is_promoted(change)) {
		seed = mcp_item_of(zend_long_to_str((zend_long) stamp->shadowed), 0);
		ttl = change->key.format->ttl(stamp, now);
	} else if (may_pass_zero(change)) {
		seed = initial_shadow(change->count, true);
	} else {
		seed = mcp_item_of(zend_long_to_str(change->count), MCP_FLAG_LONG);
	}
	mcp_command_write(&change->shadow_command, &change->shadow, MCP_ADD, seed, ttl);
	mcp_change_await_shadow(change, on_shadow_mended);
}

static void on_incremented_by_cas(void *task, double now)
{
	mcp_change *change = task;

	if (change->shadow_command.result == MCP_OK) {
		begin_mirror(change, change->count);
		mirror(change, now);
	} else {
		change->is_patient = true;
		increment_again(change, change->shadow_command.result);
	}
}

/* incr knows nothing below 0. As in the userland class, only the first increment after a write can take a count there.
 */
static void on_shadow_read_to_increment(void *task, double now)
{
	mcp_change *change = task;
	mcp_command *shadow = &change->shadow_command;
	zend_long delta = change->delta;
	zend_long count;

	if (shadow->result == MCP_MISS) {
		seed_shadow(change, now);
	} else if (shadow->result != MCP_OK) {
		mcp_change_end(change, shadow->result);
	} else if (!mcp_value_long(&shadow->item, &count)) {
		mcp_command_cas_delete(shadow, &change->shadow, &shadow->item);
		mcp_change_await_shadow(change, on_shadow_mended);
	} else if (mcp_counter_check_delta(&change->key, count, delta) != MCP_OK) {
		mcp_change_end(change, MCP_REFUSED);
	} else {
		bool stops = count >= 0 && (change->stops_at_zero || isdigit((unsigned char) shadow->item.data[0]));

		change->count = stops ? MAX(count + delta, 0) : count + delta;
		mcp_command_cas(shadow, &change->shadow, &shadow->item,
			mcp_item_of(zend_long_to_str(change->count), MCP_FLAG_LONG),
			mcp_stamp_ttl(&change->counter->envelope.stamp, now));
		mcp_change_await_shadow(change, on_incremented_by_cas);
	}
}

static void on_incremented(void *task, double now)
{
	mcp_change *change = task;
	mcp_command *shadow = &change->shadow_command;
	mcp_stamp stamp = change->counter->envelope.stamp;

	if (shadow->result == MCP_OK) {
		change->count = is_promoted(change) ? mcp_counter_advance(&stamp, change->counter->value, shadow->number)
											: (zend_long) shadow->number;
		begin_mirror(change, (zend_long) shadow->number);
		mirror(change, now);
	} else if (shadow->result == MCP_MISS) {
		seed_shadow(change, now);
	} else if (shadow->result == MCP_REFUSED && !is_promoted(change)) {
		mcp_error_clear(change->key.route.error);
		read_shadow(change, MCP_GETS, on_shadow_read_to_increment);
	} else {
		mcp_change_end(change, shadow->result);
	}
}

static void increment_shadow(mcp_change *change)
{
	change->shadow.route.error = change->key.route.error;
	mcp_command_increment(&change->shadow_command, &change->shadow, change->delta);
	mcp_change_await_shadow(change, on_incremented);
}

void mcp_counter_increment_promoted(mcp_change *change, mcp_envelope *seen, zend_long value)
{
	keep(change, seen)->value = value;
	increment_shadow(change);
}

/* PHP's zend_dval_to_lval_cap() takes other arguments from 8.5 on. */
static zend_long truncate_capped(double number)
{
	if (!ZEND_DOUBLE_FITS_LONG(number)) {
		return number > 0 ? ZEND_LONG_MAX : ZEND_LONG_MIN;
	}
	return zend_isnan(number) ? 0 : (zend_long) number;
}

/* The server's incr takes only integers, and an integer delta keeps a fraction, so such a number never needs a
 * shadow. */
static mcp_status increment_fraction(mcp_change *change, double number, double now)
{
	const mcp_envelope *seen = &change->counter->envelope;
	mcp_packing packing = {&seen->stamp, now, .flags = seen->item.flags & MCP_FLAGS_USER};
	mcp_item item;
	zval sum;

	ZVAL_DOUBLE(&sum, number + (double) change->delta);
	change->count = truncate_capped(Z_DVAL(sum));
	change->is_patient = true;
	mcp_status status = change->key.format->pack(&item, &sum, &change->key, &packing);
	if (status == MCP_OK) {
		mcp_command_cas(&change->command, &change->key, &seen->item, item, change->key.format->ttl(&seen->stamp, now));
	}
	return status;
}

static mcp_status decide_increment(mcp_change *change, mcp_envelope *seen, double now)
{
	double fractional = 0;
	mcp_status status = take_count(change, seen, &fractional, now);

	if (status != MCP_OK) {
		return status;
	}
	if (fractional != 0) {
		return increment_fraction(change, fractional, now);
	}
	change->count = change->counter->value;
	if (awaits_reseed(change)) {
		read_shadow(change, MCP_GETS, on_shadow_read_to_reseed);
	} else if (may_pass_zero(change)) {
		read_shadow(change, MCP_GETS, on_shadow_read_to_increment);
	} else {
		increment_shadow(change);
	}
	return MCP_OK;
}

void mcp_counter_increment(mcp_change *change, zend_long delta)
{
	change->delta = delta;
	mcp_change_shadow(change, change->key.route.error);
	mcp_change_update(change, decide_increment);
}

/* An increment between the two writes of a set had its mirror overwritten. A shadow can also differ because another set
 * is under way. If that set's value is no integer, its shadow starts with a space, and must not be mirrored as an
 * integer. */
static void on_shadow_read_after_set(void *task, double now)
{
	mcp_change *change = task;
	const mcp_item *shadow = &change->companion.item;
	zend_long current;

	if (mcp_value_long(shadow, &current) && current != change->count && shadow->data[0] != ' ') {
		change->counter = ecalloc(1, sizeof(mcp_counter));
		begin_mirror(change, current);
		read_to_mirror(change);
	} else {
		mcp_change_end(change, MCP_OK);
	}
}

static void on_read_to_mark(void *task, double now)
{
	mcp_change *change = task;
	mcp_item item = mcp_item_move(&change->command.item);

	if (item.status != MCP_OK) {
		mcp_change_end(change, MCP_OK);
		return;
	}
	mcp_item_own(&item);
	item.flags |= MCP_FLAG_RESEED;
	mcp_command_cas(&change->command, &change->key, &item, item, change->ttl);
	mcp_change_await(change, mcp_change_keep_status);
}

/* For a count that has been stored although the previous count's shadow could not be removed. */
static void disown_shadow(mcp_change *change)
{
	change->status = MCP_OK;
	change->key.route.error = NULL;
	if (mcp_failed(change->shadow_command.result)) {
		read_key(change, on_read_to_mark);
	} else {
		mcp_command_delete(&change->shadow_command, &change->shadow);
		mcp_change_await_shadow(change, mcp_change_keep_status);
	}
}

static void on_count_set(void *task, double now)
{
	mcp_change *change = task;
	bool seeded = change->shadow_command.result == MCP_OK;

	change->status = change->command.result;
	if (seeded && change->status == MCP_OK && change->is_integer) {
		after_shadow_read(change, on_shadow_read_after_set, now);
	} else if (seeded && change->status != MCP_OK) {
		mcp_command_delete(&change->shadow_command, &change->shadow);
		mcp_change_await_shadow(change, mcp_change_keep_status);
	} else {
		mcp_change_end(change, change->status);
	}
}

static void on_shadow_set(void *task, double now)
{
	mcp_change *change = task;

	change->item.flags |= change->shadow_command.result == MCP_OK ? 0 : MCP_FLAG_RESEED;
	mcp_change_set(change, on_count_set);
}

static void on_both_set(void *task, double now)
{
	mcp_change *change = task;

	if (change->command.result != MCP_OK || change->key.route.on_host) {
		on_count_set(change, now);
	} else if (change->shadow_command.result != MCP_OK) {
		disown_shadow(change);
	} else if (change->is_integer) {
		on_shadow_read_after_set(change, now);
	} else {
		mcp_change_end(change, MCP_OK);
	}
}

/* Whether commands for the key and its shadow can share a round trip, and are run in the order that they are sent. A
 * proxy may pass them to different servers. */
static bool keeps_order(const mcp_change *change)
{
	ZEND_TLS unsigned sets;
	mcp_route quiet = change->key.route;

	if (!quiet.server || quiet.server != change->shadow.route.server || quiet.server->health.down
		|| (quiet.settings->transport != MCP_TRANSPORT_AUTO && !mcp_route_is_direct(&quiet))) {
		return false;
	}
	quiet.error = NULL;
	if (!change->in_batch && ++sets % SETS_TO_IDENTIFY == 0) {
		mcp_admin_identify(&quiet);
	}
	return mcp_is_plain_memcached(quiet.server);
}

/* The shadow is overwritten, not deleted: an increment that had read the old envelope would seed it again from that. */
void mcp_counter_set(mcp_change *change)
{
	mcp_command *shadow = &change->shadow_command;

	mcp_command_write(shadow, mcp_change_shadow(change, NULL), MCP_SET,
		initial_shadow(change->count, change->is_integer), change->ttl);
	if (keeps_order(change)) {
		mcp_change_set(change, on_both_set);
		ask_for_shadow(change);
		mcp_task_await(&change->task, shadow, change->is_integer ? 3 : 2, on_both_set);
	} else {
		mcp_change_await_shadow(change, on_shadow_set);
	}
}

static void on_both_written(void *task, double now)
{
	mcp_change *change = task;

	if (change->command.result == MCP_OK && change->shadow_command.result != MCP_OK) {
		disown_shadow(change);
	} else {
		mcp_change_on_updated(change, now);
	}
}

/* A shadow that has been incremented meanwhile would have its count mirrored over the new value. */
static void on_shadow_deleted(void *task, double now)
{
	mcp_change *change = task;
	mcp_status status = change->shadow_command.result;

	if (status != MCP_CONFLICT) {
		change->command.item.flags |= mcp_failed(status) ? MCP_FLAG_RESEED : 0;
		mcp_change_await(change, mcp_change_on_updated);
	} else {
		change->command.result = MCP_CONFLICT;
		mcp_change_on_updated(change, now);
	}
}

void mcp_counter_replace(mcp_change *change)
{
	mcp_command *shadow = &change->shadow_command;

	if (shadow->result != MCP_OK) {
		change->command.item.flags |= mcp_failed(shadow->result) ? MCP_FLAG_RESEED : 0;
		mcp_change_await(change, mcp_change_on_updated);
		return;
	}
	mcp_command_cas_delete(shadow, &change->shadow, &shadow->item);
	/* Only a batch of built values saves a round trip by not waiting for the shadow to go. */
	if (change->claim && change->in_batch) {
		mcp_change_await_both(change, on_both_written);
	} else {
		mcp_change_await_shadow(change, on_shadow_deleted);
	}
}
