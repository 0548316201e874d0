/* A template is plain data that describes a value with objects in it. Each use makes new objects, as unserialize()
 * does: from the properties that were stored, and by the classes of the moment. */

#ifndef MCP_TEMPLATE_H
#define MCP_TEMPLATE_H

#include "src/base/status.h"

/* Whether a value has an object or a reference in it, and so is not plain data. */
bool mcp_needs_template(const zval *value);

/* The value's objects must be untouched by user code: stdClass objects, or if is_classless those of a parse that
 * allowed no classes. Gives how many there are, or 0 if a template could not stand for the value. Runs no user code. */
size_t mcp_template_make(zval *template, zval *value, bool is_classless);

/* MCP_OK, MCP_THROWN, or MCP_MISS if only PHP's parser can tell what the classes of the moment make of the value. Runs
 * user code, which before a miss is only autoloaders. */
mcp_status mcp_template_instantiate(zval *value, const zval *template);

#endif
