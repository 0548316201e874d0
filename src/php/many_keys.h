/* From a caller's keys to lookups, and from lookups to the array that a batch returns. */

#ifndef MCP_MANY_KEYS_H
#define MCP_MANY_KEYS_H

#include "src/cache/read.h"
#include "src/php/call.h"
#include "src/php/flags_and_cas.h"

/* As for get, "0" is no key, since delete could not remove it. But a builder can still be asked for its value. */
static inline mcp_key mcp_key_to_read(const mcp_call *call, zend_string *name)
{
	mcp_key key = mcp_call_key(call, name);

	if (zend_string_equals_literal(name, "0")) {
		mcp_fail(key.route.error, MCP_REFUSED, "The key \"0\" is built each time, and never cached");
		key.route.server = NULL;
	}
	return key;
}

/* A key from a list that is the first argument, which must be a string or an integer. NULL if it threw. */
zend_string *mcp_strict_key_name(zval *given);

/* Takes the key over. */
static inline void mcp_remember_one(zval *result, mcp_key key, mcp_policy *policy, mcp_builder *builder)
{
	mcp_lookup lookup = {.key = key};

	mcp_read(policy, builder, &lookup, 1);
	if (lookup.outcome == MCP_FOUND) {
		mcp_lookup_take_value(result, &lookup);
	}
	mcp_lookup_release(&lookup);
}

/* Reads the keys, and gives those that it found, in the order asked. builder is NULL for a plain get. */
void mcp_read_many(zval *result, const mcp_call *call, mcp_policy *policy, mcp_builder *builder, HashTable *keys,
	mcp_flags_and_cas *wanted);

#endif
