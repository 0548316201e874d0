/* The INI settings. A bad value gets a warning that names it, and leaves the setting as it was. */

#ifndef MCP_SETTINGS_H
#define MCP_SETTINGS_H

#include "src/base/globals.h"

/* Without pecl/memcache, this also declares those of its settings that we honour. */
void mcp_settings_register(int module_number, bool pecl_loaded);

void mcp_settings_register_pecl_sessions(int module_number);

/* Raises the warning, and gives FAILURE. */
zend_result mcp_refuse_setting(const zend_ini_entry *entry, const zend_string *value, const char *expected);

ZEND_INI_MH(mcp_on_anything);
ZEND_INI_DISP(mcp_display_password);

/* Keeps a password in session.save_path out of phpinfo(). */
void mcp_settings_mask_save_path(void);

#endif
