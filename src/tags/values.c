#include "src/tags/values.h"
#include "src/base/platform.h"
#include "src/store/store.h"

/* The end of a value that has none. */
#define NEVER 1e11

/* How long a write goes on that keeps losing its cas to others. */
#define PATIENCE 5.0

/* One write that depends on what the key holds. */
typedef struct update {
	mcp_space *space;
	const mcp_key *key;
	double ttl;
	mcp_command command;

	/* Makes the command, and gives MCP_OK. Any other status is the outcome. */
	mcp_status (*decide)(struct update *update, mcp_envelope *seen, double now);

	bool replaces; /* it changes a value that is there */
	zval *value;
	zend_long step, initial, count;
} update;

mcp_stamp mcp_values_stamp(double ttl, double stale, double cost, double now)
{
	mcp_stamp stamp = {.fresh_end = fmin(now + ttl, NEVER), .cost = cost};

	stamp.life_end = fmin(stamp.fresh_end + stale, NEVER);
	stamp.cache_time = stamp.life_end - now;
	return stamp;
}

static mcp_status pack(
	mcp_item *item, const mcp_key *key, zval *value, const mcp_stamp *stamp, const mcp_dependencies *dependencies)
{
	mcp_error *error = key->route.error;
	zend_string *bytes;
	mcp_status status =
		mcp_compact_seal(&bytes, value, stamp, dependencies, mcp_key_settings(key)->max_value_size, error);

	if (status == MCP_OK) {
		*item = mcp_item_of(bytes, 0);
	} else if (status == MCP_TOO_LARGE && error) {
		mcp_fail(
			error, status, "The value for \"%s\" cannot be stored: %s", ZSTR_VAL(key->name), ZSTR_VAL(error->message));
	}
	return status;
}

mcp_status mcp_values_pack(
	mcp_change *change, zval *value, const mcp_stamp *stamp, const mcp_dependencies *dependencies)
{
	change->ttl = mcp_envelope_ttl(&change->key, stamp, stamp->life_end - stamp->cache_time);
	return pack(&change->item, &change->key, value, stamp, dependencies);
}

void mcp_values_begin_set(mcp_set_call *call, HashTable *given)
{
	mcp_tags tags = {call->space, NULL};

	if (given && call->ttl > 0) {
		mcp_tags_add_all(&tags, given);
		call->lacks_tags = !mcp_tags_establish(&tags);
		mcp_tags_write(&call->tags, &tags);
		mcp_tags_release(&tags);
	}
}

/* Whatever keeps the value from being stored, the one that it was to replace has to go. */
void mcp_values_set(mcp_change *change, zval *value, mcp_set_call *call)
{
	const mcp_route *route = &change->key.route;
	mcp_dependencies dependencies = {0, {call->tags.s ? ZSTR_VAL(call->tags.s) : "", smart_str_get_len(&call->tags)}};

	if (call->ttl <= 0) {
		mcp_command_delete(&change->command, &change->key);
		mcp_change_await(change, mcp_change_take_result);
		return;
	}
	if (call->lacks_tags || route->server == call->failing
		|| !(dependencies.space = mcp_space_generation(call->space, route))) {
		call->failing = route->server;
		mcp_change_discard(change, MCP_DOWN);
		return;
	}
	mcp_stamp stamp = mcp_values_stamp(call->ttl, 0, 0, mcp_now());
	mcp_status status = mcp_values_pack(change, value, &stamp, &dependencies);

	if (status == MCP_OK) {
		mcp_change_set(change, mcp_change_take_result);
	} else if (status == MCP_TOO_LARGE) {
		mcp_change_discard(change, status);
	} else {
		mcp_change_end(change, status);
	}
}

/* Reads the key as its markers leave it. Something that is no envelope counts as no value. */
static mcp_status inspect(mcp_envelope *seen, mcp_space *space, const mcp_key *key, mcp_verb verb, bool replaces)
{
	mcp_command read = {key, .verb = verb, .replaces = replaces};
	mcp_validator validator;

	mcp_validator_init(&validator, space, NULL);
	read.layer = &validator.layer;
	mcp_store_run(&(mcp_command *){&read}, 1);
	mcp_validator_release(&validator);

	mcp_item_own(&read.item);
	mcp_status status = mcp_envelope_open(seen, mcp_item_move(&read.item), key);
	mcp_envelope_heed_verdict(seen, &read, mcp_now());
	return status == MCP_DAMAGED || status == MCP_MISS ? MCP_OK : status;
}

bool mcp_values_has(mcp_space *space, const mcp_key *key)
{
	mcp_envelope seen;
	bool has = inspect(&seen, space, key, MCP_GET, false) == MCP_OK && mcp_stamp_is_fresh(&seen.stamp, mcp_now());

	mcp_envelope_release(&seen);
	return has;
}

/* Sets *lost if the key changed between the read and the write. */
static mcp_status try_update(update *update, bool *lost)
{
	mcp_envelope seen;
	mcp_status status = inspect(&seen, update->space, update->key, MCP_GETS, update->replaces);

	if (status == MCP_OK && (status = update->decide(update, &seen, mcp_now())) == MCP_OK) {
		update->command.replaces = update->replaces;
		mcp_store_run(&(mcp_command *){&update->command}, 1);
		status = update->command.result;
		*lost = status == MCP_CONFLICT;
	}
	mcp_item_release(&update->command.item);
	mcp_envelope_release(&seen);
	return status;
}

/* Losers pause, so that many processes on one key do not spend their round trips on losing to each other. */
static mcp_status run_update(update *update)
{
	double deadline = mcp_steady() + PATIENCE;

	for (unsigned round = 0; mcp_steady() < deadline; round++) {
		bool lost = false;
		mcp_status status = try_update(update, &lost);

		if (!lost) {
			return status;
		}
		mcp_back_off(MIN(round, 6), deadline);
	}
	return mcp_fail(update->key->route.error, MCP_REFUSED, "Item \"%s\" changed under each attempt to write it",
		ZSTR_VAL(update->key->name));
}

static mcp_status write_anew(update *update, const mcp_envelope *seen, zval *value, double now)
{
	mcp_dependencies dependencies = {mcp_space_generation(update->space, &update->key->route), {"", 0}};
	mcp_stamp stamp = mcp_values_stamp(update->ttl, 0, 0, now);
	mcp_item item;
	mcp_status status = dependencies.space ? pack(&item, update->key, value, &stamp, &dependencies) : MCP_DOWN;

	if (status == MCP_OK) {
		mcp_command_cas(&update->command, update->key, &seen->item, item, mcp_envelope_ttl(update->key, &stamp, now));
	}
	return status;
}

static mcp_status decide_add(update *update, mcp_envelope *seen, double now)
{
	return mcp_stamp_is_fresh(&seen->stamp, now) || update->ttl <= 0 ? MCP_CONFLICT
																	 : write_anew(update, seen, update->value, now);
}

mcp_status mcp_values_add(mcp_space *space, const mcp_key *key, zval *value, double ttl)
{
	return run_update(&(update){space, key, ttl, .decide = decide_add, .value = value});
}

/* The time for which it may be served stale stays as long as it was. */
static mcp_status decide_touch(update *update, mcp_envelope *seen, double now)
{
	mcp_stamp stamp = seen->stamp;

	if (!mcp_stamp_is_fresh(&stamp, now)) {
		return MCP_MISS;
	}
	if (update->ttl <= 0) {
		mcp_command_retire(&update->command, update->key, &seen->item);
		return MCP_OK;
	}
	mcp_stamp times = mcp_values_stamp(update->ttl, fmax(stamp.life_end - stamp.fresh_end, 0), 0, now);

	stamp.cache_time += times.life_end - stamp.life_end;
	stamp.life_end = times.life_end;
	stamp.fresh_end = times.fresh_end;
	stamp.stale_end = stamp.stale_end != 0 ? times.life_end : 0;
	return mcp_envelope_rewrite(&update->command, update->key, seen, &stamp, now);
}

mcp_status mcp_values_touch(mcp_space *space, const mcp_key *key, double ttl)
{
	return run_update(&(update){space, key, ttl, .decide = decide_touch, .replaces = true});
}

static mcp_status read_count(const update *update, mcp_envelope *seen, zend_long *count)
{
	double unused;
	zval value;
	mcp_status status = mcp_envelope_unpack(&value, seen, update->key);

	if (status != MCP_OK) {
		return status;
	}
	if (Z_TYPE(value) == IS_LONG) {
		*count = Z_LVAL(value);
	} else if (Z_TYPE(value) != IS_STRING
		|| is_numeric_string(Z_STRVAL(value), Z_STRLEN(value), count, &unused, false) != IS_LONG) {
		status = mcp_fail(update->key->route.error, MCP_REFUSED, "The value of \"%s\" is not an integer",
			ZSTR_VAL(update->key->name));
	}
	zval_ptr_dtor(&value);
	return status;
}

static mcp_status decide_step(update *update, mcp_envelope *seen, double now)
{
	bool is_there = mcp_stamp_is_fresh(&seen->stamp, now);
	zend_long count = update->initial;
	zend_long step = update->step;
	mcp_status status = is_there ? read_count(update, seen, &count) : MCP_OK;
	zval value;

	if (status != MCP_OK) {
		return status;
	}
	if (step > 0 ? count > ZEND_LONG_MAX - step : count < ZEND_LONG_MIN - step) {
		return mcp_fail(
			update->key->route.error, MCP_REFUSED, "The count of \"%s\" would overflow", ZSTR_VAL(update->key->name));
	}
	ZVAL_LONG(&value, update->count = count + step);
	if (!is_there) {
		return update->ttl > 0 ? write_anew(update, seen, &value, now) : MCP_MISS;
	}
	seen->stamp.cache_time = seen->stamp.life_end - now;
	mcp_item item = mcp_item_of(mcp_compact_restamp(seen, &seen->stamp, &update->count), 0);
	mcp_command_cas(&update->command, update->key, &seen->item, item, mcp_envelope_ttl(update->key, &seen->stamp, now));
	return MCP_OK;
}

mcp_status mcp_values_step(mcp_space *space, const mcp_key *key, zend_long step, double ttl, zend_long *count)
{
	update update = {space, key, ttl, .decide = decide_step, .replaces = true, .step = step, .initial = *count};
	mcp_status status = run_update(&update);

	*count = update.count;
	return status == MCP_MISS ? MCP_OK : status;
}
