/* The values of settings as people type them, in php.ini or as the options of one object. */
#ifndef MCP_OPTIONS_H
#define MCP_OPTIONS_H

#include "src/base/text.h"

bool mcp_text_is_on(mcp_text value);
bool mcp_is_off(const zend_string *value);

static inline bool mcp_is_on(const zend_string *value)
{
	return mcp_text_is_on(mcp_text_of(value));
}

/* Sets the field and returns NULL, or else says what the value must be. */
typedef const char *mcp_parser(void *field, const zend_string *value);

/* For a double. */
mcp_parser mcp_parse_seconds, mcp_parse_positive_seconds, mcp_parse_timeout, mcp_parse_wait;

/* For a bool, an mcp_guarding, an mcp_login_method and an mcp_transport_choice. */
mcp_parser mcp_parse_switch, mcp_parse_guarding, mcp_parse_login, mcp_parse_transport;

/* For a size_t. */
mcp_parser mcp_parse_store_size, mcp_parse_positive_size;

#endif
