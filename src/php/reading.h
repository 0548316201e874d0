/* What the methods that read have in common: remember's arguments, lookups for a list of keys, and the results. */
#ifndef MCP_READING_H
#define MCP_READING_H

#include "src/base/globals.h"
#include "src/lease/read.h"
#include "src/lease/rules.h"
#include "src/php/call.h"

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

typedef struct {
	zend_long stale;
	double lease;
	double wait;
	double early;
	bool default_stale;
	bool default_lease;
	bool default_wait;
	bool stale_if_error;
} mcp_remember_options;

#define MCP_DEFAULT_REMEMBER_OPTIONS \
	{ \
		.default_stale = true, .default_lease = true, .default_wait = true \
	}

/* Throws unless the argument is valid, and returns that. */
bool mcp_check_argument(bool valid, uint32_t position, const char *expected);

/* False if it has thrown. */
bool mcp_remember_options_apply(mcp_policy *policy, const mcp_remember_options *options);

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
