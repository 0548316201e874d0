/* The memcache.* settings that we honour. They are read by name, since pecl/memcache owns them when it is loaded. */

#ifndef MCP_PECL_SETTINGS_H
#define MCP_PECL_SETTINGS_H

#include "src/pool/placement.h"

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
