/* The servers of one object, and the settings that it stores keys and values by. Lives for one request. */

#ifndef MCP_POOL_H
#define MCP_POOL_H

#include "src/net/class.h"
#include "src/net/placement.h"
#include "src/net/server.h"

#define MCP_DEFAULT_MIN_SAVING 0.2

typedef struct {
	mcp_server *server;
	double timeout;           /* 0: the pool's */
	bool offline;             /* added with $status false: it keeps its place, and is not asked */
	double rests_until;       /* steady clock; before that, failover.c takes it for dead without asking */
	unsigned reported_outage; /* health.outages when the failure callback was last called for it */
	bool is_discovered;
	double first_past; /* the end of the earliest mcp_past that has this member, or 0 */
} mcp_member;

/* A configuration endpoint, and the model for the members that its nodes become. */
typedef struct {
	mcp_member member;
	uint32_t weight;
	unsigned version; /* of the list that its members are from */
} mcp_source;

/* How a pool placed its keys before a source changed its nodes. */
typedef struct {
	mcp_placement placement;
	double ended_at; /* Unix time */
} mcp_past;

/* User code that runs in the middle of a call may add servers or close the pool, which frees the members. Keep a route
 * across it, never a pointer to a member. */
typedef struct mcp_pool {
	const mcp_settings *settings; /* the worker's, unless its object has its own */
	const mcp_class *class;
	double connect_timeout; /* 0: see mcp_pool_connect_timeout() */
	mcp_placement placement;
	mcp_member *members; /* one for each node of the placement */
	mcp_source *sources;
	uint32_t source_count;
	mcp_past *pasts;
	uint32_t past_count;
	mcp_placement survivors;   /* of the members that worked when failover.c last needed them */
	const mcp_login *login;    /* NULL: that of the settings */
	uint64_t user;             /* 0, or mcp_user_scope() while a list is added, which saves a system call for each */
	zend_string *static_key;   /* memcache.prefix_static_key as the first server found it; NULL if follows_settings */
	bool follows_settings;     /* it is MC's */
	size_t compress_threshold; /* 0: only when asked */
	double min_saving;
	zend_string *why_empty; /* NULL, or what kept the configured servers from being added */
	mcp_error error;        /* of the current or last call */
} mcp_pool;

static inline uint32_t mcp_pool_size(const mcp_pool *pool)
{
	return pool->placement.count;
}

/* Whether it has been given no server, not even one that is to name others. */
static inline bool mcp_pool_is_bare(const mcp_pool *pool)
{
	return !mcp_pool_size(pool) && !pool->source_count;
}

void mcp_pool_init(mcp_pool *pool, const mcp_class *class);

/* own is a member's own timeout, or 0. */
static inline double mcp_pool_timeout(const mcp_pool *pool, double own)
{
	if (own > 0 || pool->settings->timeout > 0) {
		return own > 0 ? own : pool->settings->timeout;
	}
	return pool->class->timeout;
}

/* 0 where a member's timeout is for connecting too, as in pecl/memcache. */
static inline double mcp_pool_connect_timeout(const mcp_pool *pool)
{
	if (pool->class->connect_timeout == 0 || pool->connect_timeout > 0) {
		return pool->connect_timeout;
	}
	return pool->settings->timeout > 0 ? pool->settings->timeout : pool->class->connect_timeout;
}

/* The first server also fixes the placement, from the memcache.* settings of that moment. For an endpoint it
 * gives the model of its nodes, which the next call adds. */
mcp_member *mcp_pool_add(mcp_pool *pool, const mcp_address *address);

void mcp_pool_rediscover(mcp_pool *pool);

/* For the start of each call: brings the members up to date with the sources. */
static zend_always_inline void mcp_pool_follow(mcp_pool *pool)
{
	if (UNEXPECTED(pool->source_count)) {
		mcp_pool_rediscover(pool);
	}
}

/* Sets a route's moved_at to the end of a past placement, if that is later. Does nothing if the key's node then is its
 * node now, or if its node now has joined since. */
void mcp_pool_note_move(const mcp_pool *pool, mcp_route *route, uint32_t position, const mcp_past *past, uint32_t then);

/* Calls mcp_pool_note_move() for each past placement, for a key that is placed by its name. */
void mcp_pool_note_moves(const mcp_pool *pool, mcp_route *route, uint32_t position, const zend_string *name);

/* NULL if the address was not added under that name. */
mcp_member *mcp_pool_member(const mcp_pool *pool, mcp_text host, zend_long port);

void mcp_pool_remove_all(mcp_pool *pool);
void mcp_pool_copy(mcp_pool *copy, const mcp_pool *pool);
void mcp_pool_destroy(mcp_pool *pool);

mcp_route mcp_pool_route_nowhere(const mcp_pool *pool, uint32_t position, mcp_error *error);

static zend_always_inline mcp_route mcp_pool_route(const mcp_pool *pool, uint32_t position, mcp_error *error)
{
	if (UNEXPECTED(position >= mcp_pool_size(pool) || pool->members[position].offline)) {
		return mcp_pool_route_nowhere(pool, position, error);
	}
	const mcp_member *member = &pool->members[position];
	const mcp_settings *settings = pool->settings;

	return (mcp_route){member->server, mcp_pool_timeout(pool, member->timeout), error, settings,
		.connect_timeout = (float) mcp_pool_connect_timeout(pool), .features = pool->class->features,
		.has_set_timeout = member->timeout > 0 || settings->timeout > 0,
		.is_direct = settings->transport == MCP_TRANSPORT_AUTO ? pool->class->is_direct
															   : settings->transport == MCP_TRANSPORT_DIRECT};
}

/* The position of the server that a name belongs to. */
static zend_always_inline uint32_t mcp_pool_home(mcp_pool *pool, const zend_string *name)
{
	return mcp_pool_size(pool) > 1 ? mcp_placement_find(&pool->placement, name) : 0;
}

/* The route to a position for a key that is placed by this name, which also says when the key last moved. */
static zend_always_inline mcp_route mcp_pool_route_named(
	const mcp_pool *pool, uint32_t position, const zend_string *name, mcp_error *error)
{
	mcp_route route = mcp_pool_route(pool, position, error);

	if (UNEXPECTED(pool->past_count)) {
		mcp_pool_note_moves(pool, &route, position, name);
	}
	return route;
}

#endif
