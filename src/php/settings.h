/* The INI settings, most of which are also options of a McProxy\Cache. A bad INI value gets a warning that names it,
 * and leaves the setting as it was. */

#ifndef MCP_SETTINGS_H
#define MCP_SETTINGS_H

#include "src/base/text.h"

#define MCP_DEFAULT_GUARDING "20ms"

/* Without pecl/memcache, this also declares those of its settings that we honour. */
void mcp_settings_register(int module_number, bool pecl_loaded);

void mcp_settings_register_pecl_sessions(int module_number);

/* Raises the warning, and gives FAILURE. */
zend_result mcp_refuse_setting(const zend_ini_entry *entry, const zend_string *value, const char *expected);

/* An entry that takes one of the NULL-terminated words. expected lists them for the warning. */
#define MCP_INI_CHOICE(name, default_value, words, expected) \
	PHP_INI_ENTRY2(name, default_value, PHP_INI_ALL, mcp_on_choice, (void *) (words), expected)

ZEND_INI_MH(mcp_on_choice);
ZEND_INI_MH(mcp_on_anything);
ZEND_INI_DISP(mcp_display_password);

/* Keeps a password in session.save_path out of phpinfo(). */
void mcp_settings_mask_save_path(void);

/* Gives an object its own copy of the worker's settings, to be released. */
void mcp_settings_copy(mcp_settings *settings);
void mcp_settings_release(mcp_settings *settings);

/* Sets an option in such a copy. value is the given one as text, and null leaves the setting as it is. False for an
 * unknown name, and expected then lists the known ones. Otherwise it is NULL, or what the value must be. */
bool mcp_settings_set(
	mcp_settings *settings, mcp_text name, const zval *given, const zend_string *value, const char **expected);

#endif
