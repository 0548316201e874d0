/* The memcached.* settings. They are declared only if mcproxy.provides has that name, and have their defaults if not.
 */

#ifndef MCP_MEMCACHED_SETTINGS_H
#define MCP_MEMCACHED_SETTINGS_H

#include "src/base/text.h"

void mcp_memcached_settings_register(int module_number);

/* Those that every write needs are kept in the worker's globals. */
void mcp_memcached_settings_init(mcp_compression_settings *compression);

/* Names are without "memcached.". */
mcp_text mcp_memcached_setting(const char *name);
zend_long mcp_memcached_number(const char *name);
bool mcp_memcached_switch(const char *name);

/* NULL-terminated. The first two are in the order of their options' values, from 1. */
extern const char *const mcp_serializer_names[];
extern const char *const mcp_compression_names[];
extern const char *const mcp_ring_names[];

#endif
