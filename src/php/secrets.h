/* Keeps arguments that may hold a password out of stack traces. The stubs cannot say which, since their code has to
 * compile on PHP 8.1 too, where these do nothing. */

#ifndef MCP_SECRETS_H
#define MCP_SECRETS_H

#include "src/base/globals.h"

void mcp_hide_secrets_of(zend_function *function);

/* For the methods that the class declares itself, before another class inherits them. */
void mcp_hide_secrets_in(zend_class_entry *class_entry);

#endif
