/* What get() hands back through its &$flags and &$cas arguments. Each is a reference, or NULL if not given. */

#ifndef MCP_FLAGS_AND_CAS_H
#define MCP_FLAGS_AND_CAS_H

#include "src/base/globals.h"

static inline zval *mcp_reference_or_null(zval *argument)
{
	return argument && Z_ISREF_P(argument) ? argument : NULL;
}

void mcp_flags_and_cas_assign_one(zval *flags, zval *cas, uint32_t item_flags, uint64_t item_cas);

/* For an array of keys they become arrays, unless nothing was found. */
typedef struct {
	zval *flags, *cas;
	zval flags_by_key, cas_by_key;
} mcp_flags_and_cas;

void mcp_flags_and_cas_add(mcp_flags_and_cas *wanted, zend_string *key, uint32_t item_flags, uint64_t item_cas);
void mcp_flags_and_cas_assign(mcp_flags_and_cas *wanted);

#endif
