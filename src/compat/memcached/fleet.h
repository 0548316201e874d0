/* The servers of a distribution as a pool, and php-memcached's keys on it. Lives for one request. */

#ifndef MCP_FLEET_H
#define MCP_FLEET_H

#include "src/format/key.h"
#include "src/net/distribution.h"

/* Starts as zeros, with its pool initialized. */
typedef struct {
	mcp_pool pool;
	const mcp_distribution *listed;
	unsigned version;    /* of listed, when the rest was made from it */
	zend_string *prefix; /* NULL before the first rebuild */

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

/* The name under which a key is stored: with its prefix or, if that is too long, a digest. */
zend_string *mcp_fleet_name(const mcp_fleet *fleet, zend_string *key);

#endif
