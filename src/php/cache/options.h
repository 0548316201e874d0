/* The settings of one McProxy\Cache. */

#ifndef MCP_OPTIONS_H
#define MCP_OPTIONS_H

#include "src/base/text.h"

/* Starts them as the worker's are now. */
void mcp_settings_copy(mcp_settings *settings);

/* False for an unknown name, and expected then lists the known ones. Otherwise it is NULL, or what the value must be.
 */
bool mcp_settings_set(mcp_settings *settings, mcp_text name, const zend_string *value, const char **expected);

void mcp_settings_release(mcp_settings *settings);

#endif
