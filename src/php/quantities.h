/* The values of settings, as people type them. */

#ifndef MCP_QUANTITIES_H
#define MCP_QUANTITIES_H

#include "src/base/text.h"

bool mcp_is_on(const zend_string *value);
bool mcp_is_off(const zend_string *value);

/* Sets the field and returns NULL, or else says what the value must be. */
typedef const char *mcp_parser(void *field, const zend_string *value);

/* For a double. */
mcp_parser mcp_parse_seconds, mcp_parse_positive_seconds, mcp_parse_wait;

/* For a size_t. */
mcp_parser mcp_parse_store_size, mcp_parse_positive_size;

#endif
