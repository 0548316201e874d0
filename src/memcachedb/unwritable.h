/* A MemcacheDB that cannot write, as on a full disk, answers NOT_STORED: the reply that otherwise means that a write's
 * condition did not hold. These tell the two apart, and make the first a failure that is logged. */

#ifndef MCP_UNWRITABLE_H
#define MCP_UNWRITABLE_H

#include "src/store/store.h"

/* Takes the status of a write, and passes it on unless it is the conflict of a set, which has no condition. */
mcp_status mcp_unless_unwritable(const mcp_key *key, mcp_verb verb, mcp_status status);

/* For a conflict that is hard to believe: tries a set on the key's server. MCP_CONFLICT if that works, or else a
 * failure. prefix is that of the expiry index. */
mcp_status mcp_confirm_conflict(const mcp_key *key, const zend_string *prefix);

#endif
