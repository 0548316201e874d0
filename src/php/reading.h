/* What the methods that read have in common: remember's arguments, lookups for a list of keys, and the results. */
#ifndef MCP_READING_H
#define MCP_READING_H

#include "src/base/globals.h"
#include "src/core/guard.h"
#include "src/core/read.h"
#include "src/core/rules.h"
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

/* Throws unless the argument is valid. Returns valid. */
static inline bool mcp_check_argument(bool valid, uint32_t position, const char *expected)
{
	if (!valid) {
		zend_argument_value_error(position, "must be %s", expected);
	}
	return valid;
}

/* The arguments of remember() and rememberMulti(). Those from the tags on, and a null TTL, are McProxy\Cache's alone.
 */
typedef struct {
	zend_string *name; /* NULL in a batch */
	HashTable *keys;
	zend_long ttl;
	bool is_lasting;
	HashTable *tags;
} mcp_remembered;

/* Fills in the builder's callable, and changes the policy that it is given. False if it has thrown. */
bool mcp_remember_parse(
	zend_execute_data *execute_data, mcp_remembered *what, mcp_policy *policy, mcp_builder *builder);
void mcp_remember(
	zval *result, const mcp_call *call, const mcp_remembered *what, mcp_policy *policy, mcp_builder *builder);

/* Reads the keys, and gives those that it found, in the order asked. builder is NULL for a plain get. */
void mcp_read_many(zval *result, const mcp_call *call, mcp_policy *policy, mcp_builder *builder, HashTable *keys,
	mcp_flags_and_cas *wanted);

#endif
