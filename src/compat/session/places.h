/* The servers that one session lies on, and which of them has its latest state.
 *
 * Beside the session's item there may be a tombstone, with a generation and a version. A logout draws a new generation.
 * Our items carry the one that their writer saw, so an item from a request that began before a logout is void. The
 * version is the time of the logout, or of a write that another server has missed, and the highest wins. */

#ifndef MCP_SESSION_PLACES_H
#define MCP_SESSION_PLACES_H

#include "src/compat/session/session_lock.h"

/* Items written by php-memcached or pecl/memcache have the first of these generations, and are never void. */
#define MCP_UNKNOWN_GENERATION 0
#define MCP_FIRST_GENERATION 1

typedef struct {
	uint16_t generation;
	uint64_t version; /* Unix time in milliseconds; 0 if there is no tombstone */
} mcp_session_state;

typedef struct {
	mcp_key key, tombstone_key;
	mcp_command item, tombstone, check; /* the last reads the tombstone after a write */
	mcp_session_state state;
	bool has_item;
	bool is_out;   /* its server has failed in this request */
	bool is_spare; /* it stands in for the others, and they are not all gone */
} mcp_place;

/* Starts as zeros. */
typedef struct {
	mcp_place list[MCP_MOST_SESSION_PLACES];
	uint32_t count;
} mcp_places;

#define MCP_FOREACH_PLACE(place, places) \
	for (mcp_place * (place) = (places)->list; (place) < (places)->list + (places)->count; (place)++)

/* Takes the key over. A spare comes last. */
void mcp_places_add(mcp_places *places, mcp_key key, bool is_spare);
void mcp_places_release(mcp_places *places);

static inline bool mcp_place_is_in_use(const mcp_place *place)
{
	return !place->is_out && !place->is_spare;
}

bool mcp_key_is_gone(const mcp_key *key);

/* Puts the spare server to use if all the others are gone. False if this call has changed nothing. */
bool mcp_places_fail_over(mcp_places *places);

/* Whether a server that should have the session is out. */
bool mcp_places_are_degraded(mcp_places *places);

/* Reads of the item and the tombstone, on each server that is not out. */
mcp_session_commands mcp_places_list_reads(mcp_places *places);

/* Takes in the results of mcp_places_list_reads(). Returns the place with the latest state, or NULL if none
 * answered. */
mcp_place *mcp_places_take_reads(mcp_places *places);

mcp_session_state mcp_tombstone_parse(const mcp_item *tombstone);

/* Fills in the place's command for its tombstone. ttl is the session's. */
mcp_command *mcp_place_set_tombstone(mcp_place *place, mcp_session_state state, uint32_t ttl);

/* A state that is later than the given one. */
mcp_session_state mcp_session_state_after(mcp_session_state state, bool is_logout);

static inline uint32_t mcp_session_flags(mcp_session_state state)
{
	return (uint32_t) state.generation << 16;
}

#endif
