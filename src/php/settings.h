/* The INI settings. A bad value gets a warning that names it, and leaves the setting as it was. */

#ifndef MCP_SETTINGS_H
#define MCP_SETTINGS_H

#include "src/base/globals.h"

/* Without pecl/memcache, this also declares those of its settings that we honour. */
void mcp_settings_register(int module_number, bool pecl_loaded);

#endif
