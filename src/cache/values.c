#include "src/cache/values.h"
#include "src/base/platform.h"
#include "src/store/outage.h"
#include "src/core/task.h"

/* Such a value ends with its freshness, and needs no bound beside that. */
static zend_always_inline mcp_status pack(mcp_change *change, zval *value, double ttl, uint64_t space, mcp_text tags)
{
	const mcp_format *format = change->key.format;
	double now = mcp_now();
	mcp_stamp stamp = format->stamp(ttl, 0, 0, now);

	stamp.stale_end = 0;
	change->ttl = mcp_outage_ttl(&change->key, format->ttl(&stamp, now));
	return format->pack(&change->item, value, &change->key, &(mcp_packing){&stamp, .space = space, .tags = tags});
}

void mcp_values_begin_set(mcp_set_call *call, HashTable *given)
{
	mcp_tags tags = {.space = call->space};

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
	mcp_change_allow_host(change, MCP_SET);
	if (call->lacks_tags || route->server == call->failing || !(space = mcp_space_generation(call->space, route))) {
		call->failing = route->server;
		if (!change->falls_back || !mcp_server_is_down(route->server)) {
			mcp_change_discard(change, MCP_DOWN);
			return;
		}
		/* On the host, a value has no generation. On a server, a value without a generation is void. */
		space = 0;
		tags.length = 0;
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

	mcp_view_init(&view, space, 1);
	mcp_view_run(&(mcp_command *){&read}, 1);
	double now = mcp_now();
	bool has = mcp_envelope_take(&seen, &read, now) == MCP_OK && mcp_stamp_is_fresh(&seen.stamp, now);
	mcp_envelope_release(&seen);
	mcp_view_release(&view);
	mcp_key_release(&key);
	return has;
}

mcp_status mcp_values_update(const zend_string *name, mcp_update *request, mcp_decision decide, bool replaces)
{
	mcp_view view;
	mcp_change change = {.key = mcp_space_key(request->space, name),
		.context = request,
		.view = &view,
		.replaces = replaces,
		.is_patient = true};

	mcp_view_init(&view, request->space, 1);
	if (request->value) {
		mcp_change_allow_host(&change, MCP_ADD);
	}
	mcp_change_update(&change, decide);
	mcp_status status = mcp_change_finish(&change);
	mcp_view_release(&view);
	return status;
}

mcp_status mcp_values_write_anew(mcp_change *change, const mcp_envelope *seen, zval *value)
{
	const mcp_update *request = change->context;
	bool on_host = change->key.route.on_host;
	uint64_t space = on_host ? 0 : mcp_space_generation(request->space, &change->key.route);
	mcp_status status = space || on_host ? pack(change, value, request->ttl, space, (mcp_text){"", 0}) : MCP_DOWN;

	if (status == MCP_OK) {
		mcp_command_cas(&change->command, &change->key, &seen->item, mcp_item_move(&change->item), change->ttl);
	}
	return status;
}

/* A decision's stamp shows no value once our clock says that it has expired, although the server may still keep it. */
static bool is_kept_by_server(const mcp_change *change, const mcp_envelope *seen, double now)
{
	mcp_envelope stored;

	return !change->command.is_void && change->command.stale_since == 0
		&& mcp_envelope_peek(&stored, seen->item, &change->key) && mcp_stamp_is_overdue(&stored.stamp, now);
}

static mcp_status decide_add(mcp_change *change, mcp_envelope *seen, double now)
{
	const mcp_update *request = change->context;

	if (mcp_values_is_unknown(seen)) {
		return seen->status;
	}
	return mcp_stamp_is_fresh(&seen->stamp, now) || request->ttl <= 0 || is_kept_by_server(change, seen, now)
		? MCP_CONFLICT
		: mcp_values_write_anew(change, seen, request->value);
}

mcp_status mcp_values_add(mcp_space *space, const zend_string *name, zval *value, double ttl)
{
	return mcp_values_update(name, &(mcp_update){space, ttl, .value = value}, decide_add, false);
}

/* A touch does not change for how long after its fresh end a value may be served stale. */
static mcp_status decide_touch(mcp_change *change, mcp_envelope *seen, double now)
{
	const mcp_update *request = change->context;
	mcp_stamp stamp = seen->stamp;

	if (!mcp_stamp_is_fresh(&stamp, now)) {
		return mcp_values_is_unknown(seen) ? seen->status : MCP_MISS;
	}
	if (request->ttl <= 0) {
		mcp_command_cas_delete(&change->command, &change->key, &seen->item);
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
	return mcp_values_update(name, &(mcp_update){space, .ttl = ttl}, decide_touch, true);
}
