/* Writing the values of a namespace. A ttl is seconds from now, or INFINITY. */

#ifndef MCP_VALUES_H
#define MCP_VALUES_H

#include "src/core/change.h"
#include "src/cache/view.h"

/* What the sets of one call have in common. Starts as zeros but for the first two. */
typedef struct {
	mcp_space *space;
	double ttl;
	smart_str tags;
	bool lacks_tags;           /* their markers could not be had, so nothing can be stored */
	const mcp_server *failing; /* the last server that gave no generation */
} mcp_set_call;

/* given is NULL, or has passed mcp_tags_check(). */
void mcp_values_begin_set(mcp_set_call *call, HashTable *given);

/* Starts the change. Runs user code. */
void mcp_values_set(mcp_change *change, zval *value, mcp_set_call *call);

/* These read the key and then write it by cas. add runs user code. MCP_CONFLICT or MCP_MISS if the key is not as they
 * need it. */
mcp_status mcp_values_add(mcp_space *space, const zend_string *name, zval *value, double ttl);
mcp_status mcp_values_touch(mcp_space *space, const zend_string *name, double ttl);

bool mcp_values_has(mcp_space *space, const zend_string *name);

/* The arguments of a write that reads the key first. They are its change's context. */
typedef struct {
	mcp_space *space;
	double ttl;
	zval *value; /* NULL but in an add */
} mcp_update;

mcp_status mcp_values_update(const zend_string *name, mcp_update *request, mcp_decision decide, bool replaces);

/* For a decision: makes the command that stores a value in place of what was seen. */
mcp_status mcp_values_write_anew(mcp_change *change, const mcp_envelope *seen, zval *value);

/* Something that is no envelope counts as no value. */
static inline bool mcp_values_is_unknown(const mcp_envelope *seen)
{
	return mcp_failed(seen->status) && seen->status != MCP_DAMAGED;
}

#endif
