#include "src/compat/session/places.h"

#include "src/format/key.h"

/* A tombstone outlasts the session's other copies, and the requests that are under way. */
#define LEAST_TOMBSTONE_TTL 3600

/* A spare's answer is never needed enough to wait for a server that has paused. */
void mcp_places_add(mcp_places *places, mcp_key key, bool is_spare)
{
	mcp_place *place = &places->list[places->count++];

	*place = (mcp_place){key, key, .state.generation = MCP_FIRST_GENERATION, .is_spare = is_spare};
	place->tombstone_key.name =
		mcp_key_normalize(zend_string_concat2(ZSTR_VAL(key.name), ZSTR_LEN(key.name), ZEND_STRL(".end")));
	if (is_spare) {
		mcp_route_for_builder(&place->key.route);
		place->tombstone_key.route = place->key.route;
	}
}

void mcp_places_release(mcp_places *places)
{
	MCP_FOREACH_PLACE(place, places) {
		mcp_item_release(&place->item.item);
		mcp_item_release(&place->tombstone.item);
		mcp_item_release(&place->check.item);
		mcp_key_release(&place->key);
		mcp_key_release(&place->tombstone_key);
	}
	places->count = 0;
}

bool mcp_key_is_gone(const mcp_key *key)
{
	const mcp_route *route = &key->route;

	return !route->server
		|| mcp_health_is_gone(&route->server->health, &(mcp_caller){mcp_steady(), .timeout = route->timeout});
}

bool mcp_places_fail_over(mcp_places *places)
{
	MCP_FOREACH_PLACE(place, places) {
		if (place->is_spare) {
			mcp_route route = mcp_route_beside(&places->list[0].key.route, place->key.route.error);

			route.server = place->key.route.server;
			place->key.route = place->tombstone_key.route = route;
			place->is_spare = place->is_out = false;
			return true;
		}
		if (!place->is_out || !mcp_key_is_gone(&place->key)) {
			break;
		}
	}
	return false;
}

bool mcp_places_are_degraded(mcp_places *places)
{
	MCP_FOREACH_PLACE(place, places) {
		if (place->is_out && !place->is_spare) {
			return true;
		}
	}
	return false;
}

mcp_session_commands mcp_places_list_reads(mcp_places *places)
{
	mcp_session_commands reads = {0};

	MCP_FOREACH_PLACE(place, places) {
		if (!place->is_out) {
			mcp_command_read(mcp_session_add(&reads, &place->item), &place->key, MCP_GET);
			mcp_command_read(mcp_session_add(&reads, &place->tombstone), &place->tombstone_key, MCP_GET);
			place->item.retries_alone = place->tombstone.retries_alone = true;
		}
	}
	return reads;
}

/* Behind a proxy, the tombstone may lie on a server that is out while the session's is not. */
mcp_session_state mcp_tombstone_parse(const mcp_item *tombstone)
{
	char *rest;

	if (tombstone->status != MCP_OK) {
		return (mcp_session_state){tombstone->status == MCP_MISS ? MCP_FIRST_GENERATION : MCP_UNKNOWN_GENERATION, 0};
	}
	uint16_t generation = (uint16_t) strtoul(tombstone->data, &rest, 10);
	return (mcp_session_state){generation, strtoull(rest, NULL, 10)};
}

static bool is_void(const mcp_place *place)
{
	uint16_t generation = place->item.item.flags >> 16;

	return place->state.version && generation != MCP_UNKNOWN_GENERATION
		&& place->state.generation != MCP_UNKNOWN_GENERATION && generation != place->state.generation;
}

/* What a spare holds counts only if it was written while the others were gone. */
static bool is_later(const mcp_place *place, const mcp_place *best)
{
	if (!best || place->state.version != best->state.version) {
		return best ? place->state.version > best->state.version : !place->is_spare;
	}
	return !place->is_spare && place->has_item && !best->has_item;
}

mcp_place *mcp_places_take_reads(mcp_places *places)
{
	mcp_place *best = NULL;

	MCP_FOREACH_PLACE(place, places) {
		if (!place->is_out && !mcp_failed(place->item.result)) {
			place->state = mcp_tombstone_parse(&place->tombstone.item);
			place->has_item = place->item.result == MCP_OK && !is_void(place);
			best = is_later(place, best) ? place : best;
		}
	}
	return best;
}

mcp_command *mcp_place_set_tombstone(mcp_place *place, mcp_session_state state, uint32_t ttl)
{
	zend_string *text = zend_strpprintf(0, "%u %" PRIu64, state.generation, state.version);

	mcp_command_write(&place->tombstone, &place->tombstone_key, MCP_SET, mcp_item_of(text, 0),
		ttl ? MAX(ttl, LEAST_TOMBSTONE_TTL) : MCP_MAX_TTL);
	return &place->tombstone;
}

mcp_session_state mcp_session_state_after(mcp_session_state state, bool is_logout)
{
	mcp_session_state next = {state.generation, MAX((uint64_t) (mcp_now() * 1000), state.version + 1)};

	while (is_logout && (next.generation == state.generation || next.generation <= MCP_FIRST_GENERATION)) {
		next.generation = (uint16_t) (uint64_t) mcp_random_id();
	}
	return next;
}
