#include "src/cache/marker.h"

void mcp_markers_propose(mcp_marker *const *markers, size_t count, mcp_command *const *commands, size_t command_count)
{
	mcp_command *adds = ecalloc(count, sizeof(*adds));
	mcp_command **list = safe_emalloc(command_count + 2 * count, sizeof(mcp_command *), 0);
	mcp_command **next = list;

	for (size_t i = 0; i < count; i++) {
		mcp_marker_state state = mcp_marker_new(markers[i]->missed_at != 0 ? markers[i]->missed_at : mcp_now());
		mcp_command_write(*next++ = &adds[i], &markers[i]->key, MCP_ADD, mcp_item_of(mcp_marker_text(&state), 0), 0);
		*next++ = mcp_marker_ask(markers[i]);
	}
	for (size_t i = 0; i < command_count; i++) {
		*next++ = commands[i];
	}
	mcp_store_run(list, next - list);
	for (size_t i = 0; i < count; i++) {
		mcp_item_release(&adds[i].item);
		mcp_marker_take(markers[i]);
	}
	efree(list);
	efree(adds);
}

static bool change_all(mcp_marker *const *markers, size_t count, void (*start)(mcp_change *change))
{
	mcp_change *changes = safe_emalloc(count, sizeof(*changes), 0);
	bool succeeded = true;

	for (size_t i = 0; i < count; i++) {
		changes[i] = (mcp_change){.key = mcp_key_copy(&markers[i]->key), .context = markers[i]};
		start(&changes[i]);
	}
	mcp_tasks_run(changes, count, sizeof(*changes));
	for (size_t i = 0; i < count; i++) {
		if (mcp_failed(markers[i]->command.result = changes[i].status)) {
			markers[i]->state.generation.id = 0;
			succeeded = false;
		}
		mcp_change_release(&changes[i]);
	}
	efree(changes);
	return succeeded;
}

static mcp_status write_state(mcp_change *change, const mcp_envelope *seen)
{
	const mcp_marker *marker = change->context;

	mcp_command_cas(&change->command, &change->key, &seen->item, mcp_item_of(mcp_marker_text(&marker->state), 0), 0);
	return MCP_OK;
}

static mcp_status decide_to_make(mcp_change *change, mcp_envelope *seen, double now)
{
	mcp_marker *marker = change->context;

	marker->state = mcp_marker_parse(&seen->item);
	if (marker->state.generation.id || mcp_failed(seen->status)) {
		return MAX(seen->status, MCP_CONFLICT);
	}
	marker->state = mcp_marker_new(mcp_now());
	return write_state(change, seen);
}

static void start_making(mcp_change *change)
{
	if (!((mcp_marker *) change->context)->state.generation.id) {
		mcp_change_update(change, decide_to_make);
	}
}

bool mcp_markers_establish(mcp_marker *const *markers, size_t count)
{
	return change_all(markers, count, start_making);
}

static void start_deleting(mcp_change *change)
{
	mcp_command_delete(&change->command, &change->key);
	mcp_change_await(change, mcp_change_take_result);
}

bool mcp_markers_delete(mcp_marker *const *markers, size_t count)
{
	return change_all(markers, count, start_deleting);
}

/* If the cas fails, another invalidation has changed the marker, which has the same effect. */
static mcp_status decide_to_expire(mcp_change *change, mcp_envelope *seen, double now)
{
	mcp_marker_state *state = &((mcp_marker *) change->context)->state;

	*state = mcp_marker_parse(&seen->item);
	if (!state->generation.id || change->attempts) {
		return state->generation.id ? MCP_CONFLICT : MCP_MISS;
	}
	state->generation.expiries++;
	state->expired_at = now;
	return write_state(change, seen);
}

/* After a failure the values must not stay fresh, so the marker is deleted; a missed delete is repaired when the server
 * is back. A missing marker is deleted too, since a proxy may keep copies that it does not read from. */
static void end_expiring(mcp_change *change)
{
	if (change->status != MCP_OK && change->status != MCP_CONFLICT) {
		start_deleting(change);
	}
}

static void start_expiring(mcp_change *change)
{
	change->then = end_expiring;
	mcp_change_update(change, decide_to_expire);
}

bool mcp_markers_expire(mcp_marker *const *markers, size_t count)
{
	return change_all(markers, count, start_expiring);
}
