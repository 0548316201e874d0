/* memcachedb's expiry index, in the userland class's format: for each second a counter, "<prefix><second>", and that
 * many entries, each naming a key to look at then. */

#ifndef MCP_INDEX_H
#define MCP_INDEX_H

#include "src/core/task.h"

/* The object's properties as they stood when the call began. */
typedef struct mcp_index {
	mcp_pool *pool;
	zend_string *prefix;
	zend_long look_back; /* where a sweep starts when there is no checkpoint, in seconds before now */

	/* These ask the object, since a subclass may have its own names. Each gives NULL if that throws. */
	zend_object *object;
	zend_string *(*entry_name)(zend_object *object, zend_string *counter, zend_long position);
	zend_string *(*checkpoint_name)(zend_object *object);
} mcp_index;

mcp_key mcp_index_counter(const mcp_index *index, zend_long second);

/* MCP_OK, in which case the key must be released, or MCP_THROWN. */
mcp_status mcp_index_entry(mcp_key *entry, const mcp_index *index, zend_long second, zend_long position);
mcp_status mcp_index_checkpoint(mcp_key *checkpoint, const mcp_index *index);

/* Lists a key, as the caller gave it, at *second or, if a sweep may already have passed that, at a later one.
 * If this gives MCP_OK, entry must be released. */
mcp_status mcp_index_file(mcp_key *entry, const mcp_index *index, zend_string *given, zend_long *second);

#endif
