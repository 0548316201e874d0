/* What a host needs to know of a session's items to repair them. docs/format.md describes the bytes. */

#ifndef MCP_FORMAT_SESSION_H
#define MCP_FORMAT_SESSION_H

#include "src/format/format.h"

/* For a session whose logout was missed, and a lock that may have been left behind. */
extern const mcp_format mcp_format_ended_session, mcp_format_session_lock;

/* A random id for the owner of a new lock, which is stored as the lock's flags. Never 0. */
uint32_t mcp_session_lock_owner(void);

/* Together with the owner's id, this names a lock's holder among the host's builders. */
double mcp_session_lock_name(const mcp_key *key);

/* True if the holder of the lock that was seen is known to be gone, for the one caller that is then to remove it. */
bool mcp_session_lock_take_over(const mcp_key *key, const mcp_item *seen);

#endif
