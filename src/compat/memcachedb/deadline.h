/* A memcachedb value's deadline record, "<prefix>due_<key>". The index only says when to look at a key; this says
 * whether it is due. It changes only under the key's lock. */

#ifndef MCP_DEADLINE_H
#define MCP_DEADLINE_H

#include "src/core/task.h"

typedef struct {
	bool recorded;   /* false for a value that only the userland class has written */
	bool current;    /* the record is about this value, not one that the userland class has since replaced */
	zend_long due;   /* Unix time; 0: never */
	zend_long filed; /* the second of the index that lists the key; 0: none */
} mcp_deadline;

/* A key's value and its record, read together. */
typedef struct {
	mcp_item item;
	mcp_deadline deadline;
} mcp_dated;

/* Each item has its own status, which is a failure also if the record could not be read. */
void mcp_dated_read(const mcp_key *const *keys, size_t count, const zend_string *prefix, mcp_dated *dated);

bool mcp_dated_is_expired(const mcp_dated *dated);

/* These go before and after the write of a value. In between, the record fits both the old value and the new, so
 * a writer that is killed does not leave one that would be taken for the userland class's. */
mcp_status mcp_deadline_announce(const mcp_key *key, const zend_string *prefix, const mcp_dated *dated);
mcp_status mcp_deadline_write(const mcp_key *key, const zend_string *prefix, const mcp_dated *dated);

/* Deletes the value and then its record. The status is the value's, unless the record's is a failure. */
mcp_status mcp_dated_delete(const mcp_key *key, const zend_string *prefix);

#endif
