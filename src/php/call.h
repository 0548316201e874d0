/* What the methods have in common: finding the pool, taking keys singly or in arrays, and loose arguments. */

#ifndef MCP_CALL_H
#define MCP_CALL_H

#include "src/lease/change.h"
#include "src/php/client.h"

typedef struct {
	mcp_pool *pool;
	struct mcp_space *space; /* NULL except in McProxy\Cache, which sets nothing else */
	mcp_client *client;      /* NULL in MC */
	bool enveloped;
	const mcp_index *index; /* NULL unless this is a memcachedb that keeps one */
	mcp_index index_storage;
} mcp_call;

/* For a method of Memcache_Proxy or MC. */
void mcp_call_begin_enveloped(mcp_call *call, zend_execute_data *execute_data);

/* For a method of Memcache or memcachedb. False if it is not to go on, and then must not end the call. */
bool mcp_call_begin_raw(mcp_call *call, zend_execute_data *execute_data);

static inline void mcp_call_end(mcp_call *call)
{
	if (call->index) {
		zend_string_release(call->index->prefix);
	}
	if (UNEXPECTED(call->pool->error.message) && call->client) {
		mcp_client_report_outages(call->client);
	}
}

/* The caller's key as a string. NULL if that threw, or if it is one that the class takes for no key. */
zend_string *mcp_call_key_name(const mcp_call *call, zval *given);

static inline mcp_key mcp_call_key(const mcp_call *call, zend_string *name)
{
	return mcp_key_make(call->pool, name, call->enveloped ? MCP_KEY_DIGEST : MCP_KEY_CUT);
}

/* Starts the change to one key. value is NULL unless it is a write. */
typedef void (*mcp_operation)(mcp_change *change, zval *value, const mcp_call *call, void *context);

/* Changes a key, or each of an array: of keys to values if there is a value, else of keys. True if there was a change,
 * and each gave MCP_OK. */
bool mcp_call_each(const mcp_call *call, zval *keys, zval *value, mcp_operation operation, void *context);

/* increment and decrement, which answer for an array of keys with an array. The operation's context is the step. */
void mcp_call_count(zval *result, const mcp_call *call, zval *keys, zend_long step, bool down, mcp_operation operation);

/* The caller's flags as an item's. False, after a warning, if they use bits that are not the caller's. */
bool mcp_call_flags(const mcp_call *call, zend_long given, uint32_t *flags);

/* An integer argument that the userland classes left untyped: coerced even under strict_types, and null is 0.
 * Leaves number alone if the argument is NULL, and throws if it is no number. */
bool mcp_loose_long(zval *argument, uint32_t position, zend_long *number);

#endif
