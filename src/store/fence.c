#include "src/store/fence.h"

#include "src/net/admin.h"
#include "src/host/host.h"
#include "src/host/missed.h"
#include "src/store/prefetch.h"

/* How long a fence that has been read is believed. Another host may move it. */
#define KNOWN_SECONDS 1

/* A fence with this flag keeps nothing out. */
#define FLAG_OPEN 1

/* The time from which the key's item can be believed, or 0 for any. */
static double trusted_from(const mcp_key *key)
{
	const mcp_server *server = key->route.server;

	if (!server || !mcp_key_has(key, MCP_FENCES)) {
		return 0;
	}
	double overflowed_at = (double) mcp_word_get(&server->row->overflowed_at) / 1000;
	bool has_overflowed = overflowed_at > key->route.moved_at && key->format->repair
		&& mcp_missed_has_overflowed(mcp_host(), server->scope, key->name);

	return has_overflowed ? overflowed_at : key->route.moved_at;
}

/* A fence's item holds the time at which it was made, and is made anew if that is before since. In a server's first
 * outage its stand-in has nothing outdated, and may have what the replaced extension's nodes have just written. */
static mcp_status fetch_fence(const mcp_route *route, mcp_fence *fence, double since)
{
	mcp_key key = {zend_strpprintf(0, "mcproxy:fence:%" PRIx64, fence->name), mcp_route_beside(route, route->error),
		&mcp_format_pecl, NULL};
	mcp_command write = {0};
	mcp_command *read = &(mcp_command){&key, .verb = MCP_GETS};

	mcp_prefetch_run(&read, 1);
	fence->made_at = read->result == MCP_OK ? zend_strtod(read->item.data, NULL) : 0;
	if (!mcp_failed(read->result) && fence->made_at < since) {
		bool is_shared = route->home && fence->name == route->home->hash;
		bool is_first = read->result == MCP_MISS && is_shared && route->home->health.returned_at == 0;

		fence->made_at = fmax(mcp_now(), since);
		mcp_command_cas(&write, &key, &read->item,
			mcp_item_of(zend_strpprintf(0, "%.6F", fence->made_at + 1e-6), is_first ? FLAG_OPEN : 0), 0);
		mcp_command_read(read, &key, MCP_GETS);
		mcp_prefetch_run((mcp_command *[]){&write, read}, 2);
	}
	fence->token = read->item.flags == FLAG_OPEN ? 0 : read->item.cas;
	mcp_item_release(&write.item);
	mcp_item_release(&read->item);
	mcp_key_release(&key);
	return read->result == MCP_DOWN ? MCP_DOWN : MCP_OK;
}

/* Gives a token of 0 where there is no fence, or none can be had: with CAS off, and behind a proxy, whose tokens come
 * from many servers. Hosts share the fence for a stand-in, so that they keep each other's writes. Any other fence is
 * named by its time. */
static mcp_status find_fence(const mcp_key *key, uint64_t *token)
{
	const mcp_route *route = &key->route;
	double since = trusted_from(key);
	mcp_status status = since != 0 ? mcp_admin_identify(route) : MCP_OK;

	*token = 0;
	if (since == 0 || status != MCP_OK || !mcp_is_plain_memcached(route->server)) {
		return status;
	}
	mcp_fence fence = {.name = route->home && since == route->moved_at ? route->home->hash : (uint64_t) (since * 1000)};
	mcp_fence *known = &route->server->fences[mcp_mix(0, fence.name) % MCP_KNOWN_FENCES];

	if (known->name != fence.name || known->made_at < since || mcp_steady() - known->read_at >= KNOWN_SECONDS) {
		if ((status = fetch_fence(route, &fence, since)) != MCP_OK) {
			return status;
		}
		fence.read_at = mcp_steady();
		*known = fence;
	}
	*token = known->token;
	return MCP_OK;
}

/* Turns a read that has found an item older than the fence into a miss, and removes the item. The fence is read again
 * first, since tokens start anew when a server restarts. */
static void drop_if_older(mcp_command *read, uint64_t token)
{
	mcp_command *removal = &(mcp_command){0};

	if (read->result != MCP_OK || read->item.cas >= token) {
		return;
	}
	mcp_item_own(&read->item);
	if (find_fence(read->key, &token) != MCP_OK || read->item.cas < token) {
		mcp_command_cas_delete(removal, read->key, &read->item);
		mcp_command_fail(read, MCP_MISS);
		mcp_prefetch_run(&removal, 1);
	}
}

/* Gets a command ready to be run. False if it has failed instead. Even a set needs the fence to be there first. */
static bool prepare(mcp_command *command, uint64_t *token)
{
	mcp_command *look = &(mcp_command){command->key, .verb = MCP_GETS};
	mcp_status status = find_fence(command->key, token);

	if (*token && mcp_command_reads(command)) {
		command->verb = MCP_GETS;
		command->may_be_ahead = false;
	} else if (*token && !mcp_command_overwrites(command)) {
		mcp_prefetch_run(&look, 1);
		drop_if_older(look, *token);
		mcp_item_release(&look->item);
		status = look->result;
	}
	if (mcp_failed(status)) {
		mcp_command_fail(command, status);
	}
	return !mcp_failed(status);
}

void mcp_fence_run(mcp_command *const *commands, size_t count)
{
	uint64_t *tokens = safe_emalloc(count, sizeof(uint64_t) + sizeof(mcp_command *), 0);
	mcp_command **list = (mcp_command **) (tokens + count);
	const mcp_server *lost = NULL;
	size_t listed = 0;

	for (size_t i = 0; i < count; i++) {
		const mcp_server *server = commands[i]->key->route.server;

		if (server && server == lost) {
			mcp_command_fail(commands[i], MCP_DOWN);
		} else if (prepare(commands[i], &tokens[listed])) {
			list[listed++] = commands[i];
		} else if (commands[i]->result == MCP_DOWN) {
			lost = server;
		}
	}
	if (listed) {
		mcp_prefetch_run(list, listed);
	}
	for (size_t i = 0; i < listed; i++) {
		if (mcp_command_reads(list[i])) {
			mcp_item_own(&list[i]->item);
			drop_if_older(list[i], tokens[i]);
		}
	}
	efree(tokens);
}
