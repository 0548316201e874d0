/* The memcached.* settings. They are declared only if mcproxy.provides has that name, and have their defaults if not.
 */

#ifndef MCP_MEMCACHED_SETTINGS_H
#define MCP_MEMCACHED_SETTINGS_H

#include "src/net/distribution.h"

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
extern const char *const mcp_ketama_names[];

/* The fields of a TLS context in AWS's cluster client, NULL-terminated. Each is also a setting, after sess_tls_. */
#define MCP_TLS_FIELD_COUNT 12
extern const char *const mcp_tls_field_names[MCP_TLS_FIELD_COUNT + 1];

/* context has a value for each field. One that asks for what cannot be done gets a line in the error log. */
void mcp_apply_tls_context(mcp_distribution *distribution, const mcp_text *context);
void mcp_apply_session_tls(mcp_distribution *distribution);

#endif
