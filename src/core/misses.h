/* The keys that this request's plain gets have read, and what it goes on to do with each. From that the host learns
 * which sites are worth guarding, and which of them reject hits. */

#ifndef MCP_MISSES_H
#define MCP_MISSES_H

#include "src/base/stack.h"
#include "src/core/guard_rules.h"
#include "src/net/server.h"

typedef enum {
	MCP_READ_HIT,
	MCP_READ_MISSED,
	MCP_READ_POLLED,   /* missed again and again */
	MCP_READ_FILLED,   /* by this request */
	MCP_READ_AWAITED,  /* filled by another, while this request waited */
	MCP_READ_FINISHED, /* nothing more is to be learned from it */
} mcp_read_state;

/* A request's first read of a key. It lasts until user code runs. Times are on a clock that stops during waits. */
typedef struct {
	zend_string *name;
	const mcp_server *server;
	uint64_t site; /* the stack's, mixed with the server's scope */
	double threshold;
	double read_at, filled_at;
	double added_at; /* 0 unless the request has stored the key by add, as it would a lock */
	double waited;   /* seconds that the request has waited for it in vain */
	mcp_read_state state;
	uint8_t times; /* that it was missed at this site */
	bool has_notice, has_lease;
	bool would_wait;     /* under observe */
	uint64_t lines;      /* mcp_line_bit() of the lines that the rebuilding frame has been seen at since a hit */
	mcp_rebuild rebuild; /* of the site, for a hit that is followed */
	mcp_stack stack;
} mcp_first_read;

/* Notes a miss or a hit. NULL unless it is the request's first read of the key, or if there have been too many. stack
 * is taken if its depth is 0. */
mcp_first_read *mcp_misses_add(const mcp_key *key, mcp_stack *stack, bool is_hit);
mcp_first_read *mcp_misses_find(const mcp_key *key);

/* Has the request's next calls show whether it accepts a hit. */
void mcp_misses_follow(const mcp_key *key, const mcp_rebuild *rebuild);

/* For each call: puts up a notice for each followed hit that the request is now rebuilding. */
void mcp_misses_review(void);

/* For a key that has come while it was waited for. */
void mcp_misses_note_awaited(const mcp_key *key);

/* For the statistics and the slow log, once a call has finished waiting. */
void mcp_misses_note_wait(const mcp_key *key, double seconds);

/* Counts a wait against the key's site. id is the same for all who waited together. */
void mcp_misses_note_vain(const mcp_key *key, double id, bool is_mishap);

/* Is shown every write, and ends the notice and the lease of each key that one fills. */
void mcp_misses_heed_writes(mcp_command *const *commands, size_t count);

/* The key of the item that a guarded key is claimed on. */
mcp_key mcp_guard_lease(const mcp_key *key);
void mcp_guard_remove_lease(const mcp_key *key);

/* For the end of the request. A miss that is still open counts as not filled. */
void mcp_misses_end(void);

#endif
