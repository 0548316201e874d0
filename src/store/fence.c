#include "src/store/fence.h"

#include "src/shm/host.h"
#include "src/shm/missed.h"

/* Behind a proxy, this many keys lie on several servers, whose tokens are then out of order. */
#define FENCE_KEYS ((size_t) 16)

/* Writes and reads some items in one round trip. Gives the last token, or 0 if tokens do not tell an item's age here.
 */
static mcp_status draw_token(const mcp_layer *below, const mcp_route *route, size_t count, uint64_t *token)
{
	mcp_key keys[FENCE_KEYS];
	mcp_command commands[2 * FENCE_KEYS] = {0};
	mcp_command *list[2 * FENCE_KEYS];
	uint32_t first = (uint32_t) (uint64_t) mcp_random_token();
	mcp_status status = MCP_OK;
	bool is_growing = true;

	for (size_t i = 0; i < count; i++) {
		keys[i] = (mcp_key){mcp_probe_name(first + i), mcp_route_beside(route, route->error), &mcp_format_pecl, NULL};
		mcp_command_write(list[i] = &commands[i], &keys[i], MCP_SET, (mcp_item){.data = ""}, 60);
		mcp_command_read(list[count + i] = &commands[count + i], &keys[i], MCP_GETS);
	}
	mcp_layer_run(below, list, 2 * count);
	*token = 0;
	for (size_t i = 0; i < count; i++) {
		mcp_command *read = list[count + i];

		status = MAX(status, read->result);
		is_growing &= read->item.cas > *token;
		*token = read->item.cas;
		mcp_item_release(&read->item);
		mcp_key_release(&keys[i]);
	}
	*token = is_growing ? *token : 0;
	return status;
}

/* False if a fence is due, and cannot be had. */
static bool put_up_fence(const mcp_layer *below, const mcp_route *route)
{
	mcp_row *row = route->server->row;
	uint64_t overflows = mcp_word_get(&row->overflows);
	uint64_t fenced = mcp_word_get(&row->fenced);
	uint64_t token;

	if (overflows == fenced) {
		return true;
	}
	if (draw_token(below, route, FENCE_KEYS, &token) != MCP_OK) {
		return false;
	}
	if (mcp_word_get(&row->fenced) == fenced) {
		mcp_word_set(&row->fence, token);
	}
	if (mcp_word_cas(&row->fenced, fenced, overflows) && !token) {
		mcp_log("%s is back with outdated values, which cannot be told apart behind a proxy or with CAS off. Flush it",
			route->server->label);
	}
	return true;
}

/* Tokens start again when a server does, and it has no older items then. */
static void check_fence(const mcp_layer *below, const mcp_route *route)
{
	mcp_word *fence = &route->server->row->fence;
	uint64_t before = mcp_word_get(fence);
	uint64_t token;

	if (draw_token(below, route, 1, &token) == MCP_OK && token < before) {
		mcp_word_cas(fence, before, 0);
	}
}

static bool is_fenced(const mcp_key *key)
{
	const mcp_server *server = key->route.server;

	return server && key->format->make_up && mcp_has_fence(server)
		&& mcp_missed_has_overflowed(mcp_host(), server->scope, key->name);
}

static bool has_old_item(const mcp_command *read)
{
	return mcp_command_reads(read) && read->result == MCP_OK && is_fenced(read->key)
		&& read->item.cas < mcp_word_get(&read->key->route.server->row->fence);
}

/* Turns the reads that have found an older item into misses, and removes those items. */
static void drop_old_items(const mcp_layer *below, mcp_command *const *commands, size_t count)
{
	mcp_command *removals = ecalloc(count, sizeof(mcp_command) + sizeof(mcp_command *));
	mcp_command **list = (mcp_command **) (removals + count);
	const mcp_server *checked = NULL;
	size_t listed = 0;

	for (size_t i = 0; i < count; i++) {
		mcp_command *read = commands[i];

		if (has_old_item(read) && read->key->route.server != checked) {
			checked = read->key->route.server;
			mcp_item_own(&read->item);
			check_fence(below, &read->key->route);
		}
		if (has_old_item(read)) {
			mcp_command_retire(list[listed] = &removals[listed], read->key, &read->item);
			mcp_command_fail(read, MCP_MISS);
			listed++;
		}
	}
	if (listed) {
		mcp_layer_run(below, list, listed);
	}
	efree(removals);
}

/* Gets a command ready to be run. False if it has failed instead. */
static bool prepare(const mcp_layer *below, mcp_command *command)
{
	const mcp_key *key = command->key;
	const mcp_server *server = key->route.server;
	mcp_command *look = &(mcp_command){key, .verb = MCP_GETS};

	if (!is_fenced(key)) {
		/* The sooner the fence is there, the fewer of the new items count as older. */
		if (server && !server->health.down) {
			mcp_route quiet = mcp_route_beside(&key->route, NULL);
			put_up_fence(below, &quiet);
		}
		return true;
	}
	if (!put_up_fence(below, &key->route)) {
		mcp_command_fail(command, MCP_DOWN);
		return false;
	}
	if (mcp_command_overwrites(command)) {
		return true;
	}
	if (mcp_command_reads(command)) {
		command->verb = MCP_GETS;
		command->may_be_ahead = false;
		return true;
	}
	mcp_layer_run(below, &look, 1);
	drop_old_items(below, &look, 1);
	mcp_item_release(&look->item);
	mcp_command_fail(command, look->result);
	return !mcp_failed(look->result);
}

void mcp_fence_run(const mcp_layer *below, mcp_command *const *commands, size_t count)
{
	mcp_command **list = safe_emalloc(count, sizeof(mcp_command *), 0);
	size_t listed = 0;

	for (size_t i = 0; i < count; i++) {
		if (prepare(below, commands[i])) {
			list[listed++] = commands[i];
		}
	}
	if (listed) {
		mcp_layer_run(below, list, listed);
		drop_old_items(below, list, listed);
	}
	if (listed == 1 && mcp_command_reads(list[0])) {
		mcp_item_own(&list[0]->item);
	}
	efree(list);
}
