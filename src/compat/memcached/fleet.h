/* The servers of a distribution as a pool, and php-memcached's keys on it. Lives for one request. */

#ifndef MCP_FLEET_H
#define MCP_FLEET_H

#include "src/format/key.h"
#include "src/net/distribution.h"

/* Starts as zeros, with its pool initialized. */
typedef struct {
	mcp_pool pool;
	const mcp_distribution *listed;
	unsigned version;    /* of that, when the rest was made from it */
	zend_string *prefix; /* NULL until then */

	mcp_distribution bare; /* of the members, if the list has addresses of our own kinds; else its library is NULL */
	unsigned pool_changes; /* when that was made */

	mcp_distribution *pasts; /* one for each of the pool's, as it was then */
	uint32_t past_count;

	mcp_distribution survivors; /* its library is NULL until a server is dead */
	zend_string *survivor_set;  /* their positions in the pool */

	mcp_settings reaching; /* the pool's while servers are looked up */
} mcp_fleet;

void mcp_fleet_rebuild(mcp_fleet *fleet, const mcp_distribution *listed, const mcp_login *login);
void mcp_fleet_rediscover(mcp_fleet *fleet);
void mcp_fleet_destroy(mcp_fleet *fleet);

/* For the start of each call. A login that is not given leaves that of the settings. */
static inline void mcp_fleet_follow(mcp_fleet *fleet, const mcp_distribution *listed, const mcp_login *login)
{
	if (UNEXPECTED(fleet->listed != listed || fleet->version != listed->version)) {
		mcp_fleet_rebuild(fleet, listed, login);
	}
	if (UNEXPECTED(fleet->pool.source_count)) {
		mcp_fleet_rediscover(fleet);
	}
}

/* The one that has the pool's members, in their order. */
static inline const mcp_distribution *mcp_fleet_placing(const mcp_fleet *fleet)
{
	return fleet->bare.library ? &fleet->bare : fleet->listed;
}

/* The position of the server that a key without its prefix belongs to. */
static inline uint32_t mcp_fleet_home(const mcp_fleet *fleet, const zend_string *key)
{
	return mcp_distribution_find(mcp_fleet_placing(fleet), key);
}

void mcp_fleet_note_moves(const mcp_fleet *fleet, mcp_route *route, uint32_t position, const zend_string *key);

/* To a position, for a key without its prefix. */
static zend_always_inline mcp_route mcp_fleet_route(mcp_fleet *fleet, const zend_string *key, uint32_t position)
{
	mcp_route route = mcp_pool_route(&fleet->pool, position, &fleet->pool.error);

	if (UNEXPECTED(fleet->past_count)) {
		mcp_fleet_note_moves(fleet, &route, position, key);
	}
	return route;
}

/* Where it goes while that one is dead; the same position if no other works. May probe servers. */
uint32_t mcp_fleet_refuge(mcp_fleet *fleet, const zend_string *key, uint32_t home);

/* The name under which a key is stored: with its prefix or, if that is too long, a digest. */
zend_string *mcp_fleet_name(const mcp_fleet *fleet, zend_string *key);

#endif
