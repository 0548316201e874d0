#include "src/tags/values.h"
#include "src/base/platform.h"
#include "src/store/store.h"

/* What a write that depends on the key is asked to do. */
typedef struct {
	mcp_space *space;
	double ttl;
	zval *value;
	zend_long step, initial, count;
} request;

/* Such a value ends with its freshness, and needs no bound beside that. */
static zend_always_inline mcp_status pack(mcp_change *change, zval *value, double ttl, uint64_t space, mcp_text tags)
{
	const mcp_format *format = change->key.format;
	double now = mcp_now();
	mcp_stamp stamp = format->stamp(ttl, 0, 0, now);

	stamp.stale_end = 0;
	change->ttl = format->ttl(&stamp, now);
	return format->pack(&change->item, value, &change->key, &(mcp_packing){&stamp, .space = space, .tags = tags});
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
	mcp_text tags = {call->tags.s ? ZSTR_VAL(call->tags.s) : "", smart_str_get_len(&call->tags)};
	uint64_t space;

	if (call->ttl <= 0) {
		mcp_command_delete(&change->command, &change->key);
		mcp_change_await(change, mcp_change_take_result);
		return;
	}
	if (call->lacks_tags || route->server == call->failing || !(space = mcp_space_generation(call->space, route))) {
		call->failing = route->server;
		mcp_change_discard(change, MCP_DOWN);
		return;
	}
	mcp_status status = pack(change, value, call->ttl, space, tags);
	if (status == MCP_OK) {
		mcp_change_set(change, mcp_change_take_result);
	} else if (status == MCP_TOO_LARGE) {
		mcp_change_discard(change, status);
	} else {
		mcp_change_end(change, status);
	}
}

bool mcp_values_has(mcp_space *space, const zend_string *name)
{
	mcp_key key = mcp_space_key(space, name);
	mcp_envelope seen;
	mcp_view view;
	mcp_command read = {&key, .verb = MCP_GET, .view = &view};

	mcp_view_init(&view, space, NULL, 1);
	mcp_layer_run(mcp_stack, &(mcp_command *){&read}, 1);
	double now = mcp_now();
	bool has = mcp_envelope_take(&seen, &read, now) == MCP_OK && mcp_stamp_is_fresh(&seen.stamp, now);
	mcp_envelope_release(&seen);
	mcp_view_release(&view);
	mcp_key_release(&key);
	return has;
}

static mcp_status update(const zend_string *name, request *request, mcp_decision decide, bool replaces)
{
	mcp_view view;
	mcp_change change = {.key = mcp_space_key(request->space, name),
		.context = request,
		.view = &view,
		.replaces = replaces,
		.is_patient = true};

	mcp_view_init(&view, request->space, NULL, 1);
	mcp_change_update(&change, decide);
	mcp_status status = mcp_change_finish(&change);
	mcp_view_release(&view);
	return status;
}

/* Something that is no envelope counts as no value. */
static bool is_unknown(const mcp_envelope *seen)
{
	return mcp_failed(seen->status) && seen->status != MCP_DAMAGED;
}

static mcp_status write_anew(mcp_change *change, const mcp_envelope *seen, zval *value)
{
	const request *request = change->context;
	uint64_t space = mcp_space_generation(request->space, &change->key.route);
	mcp_status status = space ? pack(change, value, request->ttl, space, (mcp_text){"", 0}) : MCP_DOWN;

	if (status == MCP_OK) {
		mcp_command_cas(&change->command, &change->key, &seen->item, mcp_item_move(&change->item), change->ttl);
	}
	return status;
}

static mcp_status decide_add(mcp_change *change, mcp_envelope *seen, double now)
{
	const request *request = change->context;

	if (is_unknown(seen)) {
		return seen->status;
	}
	return mcp_stamp_is_fresh(&seen->stamp, now) || request->ttl <= 0 ? MCP_CONFLICT
																	  : write_anew(change, seen, request->value);
}

mcp_status mcp_values_add(mcp_space *space, const zend_string *name, zval *value, double ttl)
{
	return update(name, &(request){space, ttl, .value = value}, decide_add, false);
}

/* The time for which it may be served stale stays as long as it was. */
static mcp_status decide_touch(mcp_change *change, mcp_envelope *seen, double now)
{
	const request *request = change->context;
	mcp_stamp stamp = seen->stamp;

	if (!mcp_stamp_is_fresh(&stamp, now)) {
		return is_unknown(seen) ? seen->status : MCP_MISS;
	}
	if (request->ttl <= 0) {
		mcp_command_retire(&change->command, &change->key, &seen->item);
		return MCP_OK;
	}
	mcp_stamp times = change->key.format->stamp(request->ttl, fmax(stamp.life_end - stamp.fresh_end, 0), 0, now);
	stamp.cache_time += times.life_end - stamp.life_end;
	stamp.life_end = times.life_end;
	stamp.fresh_end = times.fresh_end;
	stamp.stale_end = stamp.stale_end != 0 ? times.life_end : 0;
	return mcp_envelope_rewrite(&change->command, &change->key, seen, &stamp, NULL, now);
}

mcp_status mcp_values_touch(mcp_space *space, const zend_string *name, double ttl)
{
	return update(name, &(request){space, .ttl = ttl}, decide_touch, true);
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

static mcp_status decide_step(mcp_change *change, mcp_envelope *seen, double now)
{
	request *request = change->context;
	bool is_there = mcp_stamp_is_fresh(&seen->stamp, now);
	zend_long count = request->initial;
	zend_long step = request->step;
	mcp_status status = is_there ? read_count(&change->key, seen, &count) : MCP_OK;
	zval value;

	if (status != MCP_OK || is_unknown(seen)) {
		return MAX(status, seen->status);
	}
	if (step > 0 ? count > ZEND_LONG_MAX - step : count < ZEND_LONG_MIN - step) {
		return mcp_fail(
			change->key.route.error, MCP_REFUSED, "The count of \"%s\" would overflow", ZSTR_VAL(change->key.name));
	}
	ZVAL_LONG(&value, request->count = count + step);
	if (!is_there) {
		return request->ttl > 0 ? write_anew(change, seen, &value) : MCP_MISS;
	}
	seen->stamp.cache_time = seen->stamp.life_end - now;
	return mcp_envelope_rewrite(&change->command, &change->key, seen, &seen->stamp, &request->count, now);
}

mcp_status mcp_values_step(mcp_space *space, const zend_string *name, zend_long step, double ttl, zend_long *count)
{
	request request = {space, ttl, .step = step, .initial = *count};
	mcp_status status = update(name, &request, decide_step, true);

	*count = request.count;
	return status == MCP_MISS ? MCP_OK : status;
}
