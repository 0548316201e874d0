/* The building half of remember and rememberMulti. */

#ifndef MCP_REMEMBER_H
#define MCP_REMEMBER_H

#include "src/cache/lookup.h"

typedef struct {
	mcp_query query; /* first, since its build hook finds the rest by it */
	zval *builder;
	bool batch; /* the builder takes a list of keys, and returns an array by key */
	zend_long timeout;
} mcp_recipe;

/* With remember's defaults. A timeout of 0 is the longest. query.keeps_old is $staleIfError. */
mcp_recipe mcp_recipe_default(zval *builder, bool batch, zend_long timeout);

#endif
