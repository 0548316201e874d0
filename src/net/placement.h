/* Which server a key belongs to: the one that pecl/memcache or php-memcached picks, so that old and new nodes agree.
 * No I/O. */
#ifndef MCP_PLACEMENT_H
#define MCP_PLACEMENT_H

#include "src/base/globals.h"

typedef enum {
	MCP_STRATEGY_CONSISTENT,
	MCP_STRATEGY_STANDARD,
} mcp_strategy;

typedef enum {
	MCP_HASH_CRC32,
	MCP_HASH_FNV,
} mcp_hash;

typedef struct {
	zend_string *name; /* "host:port", as given */
	uint32_t weight;
} mcp_node;

/* How keys are spread over nodes: by libmemcached if there is a model, and else by pecl/memcache's strategy and hash.
 */
typedef struct {
	mcp_strategy strategy;
	mcp_hash hash;
	const struct mcp_distribution *model; /* borrowed for its options; its servers do not count */
	bool forces_ketama;                   /* use ketama even if the model does not */
} mcp_method;

typedef struct {
	mcp_method method;
	mcp_node *nodes;
	uint32_t count;

	/* What the method computes from the nodes. Each is NULL until needed. */
	const uint32_t *continuum;                   /* the worker's; valid until the end of the request */
	const struct mcp_distribution *distribution; /* owned, unless it is the model */
} mcp_placement;

uint32_t mcp_crc32(const char *data, size_t length);

/* Takes over the reference to name. */
void mcp_placement_add(mcp_placement *placement, zend_string *name, uint32_t weight);
void mcp_placement_clear(mcp_placement *placement);

/* For a caller that has changed the nodes in place. */
void mcp_placement_invalidate(mcp_placement *placement);

/* libmemcached's handle for the nodes, in their order. The method must have a model. */
const struct mcp_distribution *mcp_placement_distribution(mcp_placement *placement);

/* The position of the key's node. 0 if there are no nodes, which mcp_pool_route() then reports. */
uint32_t mcp_placement_find(mcp_placement *placement, const zend_string *key);

void mcp_continuums_init(HashTable *continuums);
void mcp_continuums_end_request(void);

/* The memcache.* settings that we honour. They are read by name, since pecl/memcache owns them when it is loaded. */

/* NULL-terminated, in the order of mcp_strategy and mcp_hash. */
extern const char *const mcp_strategy_names[];
extern const char *const mcp_hash_names[];

mcp_strategy mcp_pecl_strategy(void);
mcp_hash mcp_pecl_hash(void);
zend_long mcp_pecl_default_port(void);
size_t mcp_pecl_compress_threshold(void);

/* 0 if failover is switched off. */
zend_long mcp_pecl_failover_attempts(void);

#endif
