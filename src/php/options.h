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

/* A whole number as PHP's own settings take it, with K, M or G. Off is 0. The text ends where its string does. */
bool mcp_read_quantity(mcp_text text, zend_long *number);

/* Sets the field and returns NULL, or else says what the value must be. */
typedef const char *mcp_parser(void *field, const zend_string *value);

/* For a double. */
mcp_parser mcp_parse_seconds, mcp_parse_positive_seconds, mcp_parse_timeout, mcp_parse_wait;

/* For a bool. */
mcp_parser mcp_parse_switch, mcp_parse_transport;

/* For an mcp_guarding, and for an mcp_login_method. */
mcp_parser mcp_parse_guarding, mcp_parse_login;

/* For a size_t. */
mcp_parser mcp_parse_store_size, mcp_parse_positive_size;

/* Starts them as the worker's are now. */
void mcp_settings_copy(mcp_settings *settings);

/* value is the given one as text, and null leaves the setting as it is. False for an unknown name, and expected then
 * lists the known ones. Otherwise it is NULL, or what the value must be.
 */
bool mcp_settings_set(
	mcp_settings *settings, mcp_text name, const zval *given, const zend_string *value, const char **expected);

void mcp_settings_release(mcp_settings *settings);

#endif
