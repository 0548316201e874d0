/* McProxy\Cache::diagnose() and its part of phpinfo(): a list of checks, each of which says what it found, and what to
 * do if that is wrong. No message has a password, a key or a value in it. */

#ifndef MCP_DIAGNOSE_H
#define MCP_DIAGNOSE_H

#include "src/base/globals.h"

/* Makes the list of all checks. */
void mcp_diagnose_all(zval *checks);

/* Makes the list of those that need no network. Creates no host store. */
void mcp_diagnose_locally(zval *checks);

/* For start-up: a warning for each setting that is unknown, or can have no effect. */
void mcp_warn_of_idle_settings(void);

/* The rest is for the files of this folder. */

void mcp_check(zval *checks, const char *name, bool ok, const char *format, ...) ZEND_ATTRIBUTE_FORMAT(printf, 4, 5);

void mcp_check_settings(zval *checks);
void mcp_check_servers(zval *checks);

#endif
