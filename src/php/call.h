/* What the methods have in common: finding the pool, taking keys singly or in arrays, and loose arguments. */

#ifndef MCP_CALL_H
#define MCP_CALL_H

#include "src/core/change.h"
#include "src/php/client.h"
#include "src/cache/space.h"

typedef struct {
	mcp_pool *pool;
	const mcp_class *class; /* the pool's, but Memcache's in the methods that Memcache_Proxy inherits */
	mcp_space *space;       /* NULL except in McProxy\Cache */
	mcp_client *client;     /* NULL in MC */
	const mcp_index *index; /* NULL unless this is a memcachedb that keeps one */
	mcp_index index_storage;
} mcp_call;

/* For a method of Memcache_Proxy or MC. */
void mcp_call_begin_enveloped(mcp_call *call, zend_execute_data *execute_data);

/* For a method of Memcache or memcachedb. False if it is not to go on, and then must not end the call. */
bool mcp_call_begin_raw(mcp_call *call, zend_execute_data *execute_data);

/* Whether the method is one of Memcache_Proxy or MC, which take keys and answer as the userland class does. */
static inline bool mcp_call_is_proxy(const mcp_call *call)
{
	return call->class == &mcp_class_proxy;
}

static inline void mcp_call_end(mcp_call *call)
{
	if (call->index) {
		zend_string_release(call->index->prefix);
	}
	if (UNEXPECTED(call->pool->error.message) && call->client) {
		mcp_client_report_outages(call->client);
	}
}

static inline mcp_call mcp_call_in(mcp_space *space)
{
	return (mcp_call){&space->pool, &mcp_class_cache, .space = space};
}

/* Shows each key of a list to the function, or with has_values each key and value of a map, until user code throws. */
static zend_always_inline void mcp_each_key(
	HashTable *list, bool has_values, void (*visit)(zval *given, zval *value, void *context), void *context)
{
	zend_string *name;
	zend_ulong number;
	zval *element;
	zval given;
	zval value;

	ZEND_HASH_FOREACH_KEY_VAL(list, number, name, element) {
		if (name) {
			ZVAL_STR(&given, name);
		} else {
			ZVAL_LONG(&given, (zend_long) number);
		}
		/* User code could change the element through a reference while it is being serialized. */
		ZVAL_COPY_DEREF(&value, element);
		visit(has_values ? &given : &value, has_values ? &value : NULL, context);
		i_zval_ptr_dtor(&value);
		if (UNEXPECTED(EG(exception))) {
			break;
		}
	}
	ZEND_HASH_FOREACH_END();
}

/* A key from a list that is the first argument, which must be a string or an integer. NULL if it threw. */
zend_string *mcp_strict_key_name(zval *given);

/* The caller's key as a string. NULL if that threw, or if it is one that the class takes for no key. */
zend_string *mcp_call_key_name(const mcp_call *call, zval *given);

static inline mcp_key mcp_call_key(const mcp_call *call, zend_string *name)
{
	return call->space ? mcp_space_key(call->space, name) : mcp_key_make(call->pool, name, call->class);
}

/* Starts the change to one key. value is NULL unless it is a write. */
typedef void (*mcp_operation)(mcp_change *change, zval *value, const mcp_call *call, void *context);

/* Changes a key, or each of an array: of keys to values if there is a value, else of keys. True if there was a change,
 * and each gave MCP_OK; for McProxy\Cache, if none failed. */
bool mcp_call_each(const mcp_call *call, zval *keys, zval *value, mcp_operation operation, void *context);

/* increment and decrement, which answer for an array of keys with an array. The operation's context is the delta. */
void mcp_call_count(
	zval *result, const mcp_call *call, zval *keys, zend_long delta, bool down, mcp_operation operation);

/* The caller's flags as an item's. False, after a warning, if they use bits that are not the caller's. */
bool mcp_call_flags(const mcp_call *call, zend_long given, uint32_t *flags);

/* An integer argument that the userland classes left untyped: coerced even under strict_types, and null is 0.
 * Leaves number alone if the argument is NULL, and throws if it is no number. */
bool mcp_loose_long(zval *argument, uint32_t position, zend_long *number);

#endif
