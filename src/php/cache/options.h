/* The settings of one McProxy\Cache. */

#ifndef MCP_OPTIONS_H
#define MCP_OPTIONS_H

#include "src/base/text.h"

/* Starts them as the worker's are now. */
void mcp_settings_copy(mcp_settings *settings);

/* value is the given one as text, and null leaves the setting as it is. False for an unknown name, and expected then
 * lists the known ones. Otherwise it is NULL, or what the value must be.
 */
bool mcp_settings_set(
	mcp_settings *settings, mcp_text name, const zval *given, const zend_string *value, const char **expected);

void mcp_settings_release(mcp_settings *settings);

#endif
