/* The guard's rules, as pure functions of what the host has learned and the time. docs/guard.md explains them. A site
 * is the PHP code that makes a read, and a fill is the store that follows a miss. Times are in seconds. */

#ifndef MCP_GUARD_RULES_H
#define MCP_GUARD_RULES_H

#include <stdbool.h>
#include <stdint.h>

/* Where a site's code rebuilds a value, which tells whether it has rejected a hit. */
typedef struct {
	uint64_t accepted_lines; /* mcp_line_bit() of the lines that the frame has reached after hits that it accepted */
	uint32_t write_line;     /* the line at which the frame stores the value; 0 until that has been seen */
	uint8_t frame;           /* the innermost frame that the read and the write share */
	bool accepts;            /* it has been seen to accept a hit, which an update never does */
} mcp_rebuild;

/* What the host has learned about a site. Starts as zeros. */
typedef struct {
	double fill_time;  /* the usual one; 0 until the first fill */
	double vain_id;    /* names the latest wait in vain, so that its many waiters count once */
	uint16_t fills;    /* a bit for each of the latest misses, set if it was filled */
	uint8_t misses;    /* how many bits that is */
	uint8_t probation; /* misses until that wait in vain is forgotten. In the first half of them the site rests. */
	mcp_rebuild rebuild;
} mcp_site;

/* And about one key at that site. Starts as zeros. */
typedef struct {
	double fill_time;  /* of its last miss, if that was filled slowly */
	unsigned unfilled; /* misses in a row */
} mcp_site_key;

/* Whether a miss may wait. usual is set to what a fill is known to take, or to 0. */
bool mcp_site_waits(const mcp_site *site, const mcp_site_key *key, double *usual);
bool mcp_site_rests(const mcp_site *site);
bool mcp_site_is_seldom_filled(const mcp_site *site);

/* seconds is negative for a miss that was not filled. From threshold on, a fill is slow. */
void mcp_site_learn_miss(mcp_site *site, mcp_site_key *key, double seconds, double threshold);

/* For a hit that was slowly replaced. */
void mcp_site_learn_replacement(mcp_site *site, mcp_site_key *key, double seconds);

/* is_mishap: the holder failed or hung, which says little about the site. */
void mcp_site_learn_vain(mcp_site *site, double id, bool is_mishap);

void mcp_site_learn_frame(mcp_site *site, unsigned frame, uint32_t write_line);

static inline uint64_t mcp_line_bit(uint32_t line)
{
	return UINT64_C(1) << line % 64;
}

/* Whether a frame that had a hit at read_line, and is now at line, is rebuilding the value. */
bool mcp_is_rebuilding(const mcp_rebuild *rebuild, uint32_t read_line, uint32_t line);

/* A request's word to its host that it is building a key at a site. Zeros stand for none. */
typedef struct {
	double holder;      /* the id of that request; 0 once it has stored the key */
	double time;        /* Unix time at which the holder began, or at which it stored the key */
	unsigned takeovers; /* by hedges, and from holders that were killed */
	bool may_run_on;    /* the holder is a script that may never end, and so never show that it only probed */
} mcp_notice;

/* A caller that has missed a key, as it looks at the key's notice. */
typedef struct {
	double usual;   /* what a fill is known to take, or 0 */
	double longest; /* for how long it waits if that is 0 */
	double hedge;   /* mcproxy.hedge */
	double wait;    /* mcproxy.wait */
	double read_at; /* Unix time before which its latest read of the key was not answered */
	double waited;
	double awaited; /* the time of the notice that it has waited for, or 0 */
	bool is_crowded;
	bool holder_is_dead;
} mcp_waiter;

typedef enum {
	MCP_NOTICE_POST,      /* put up a notice of its own, and build */
	MCP_NOTICE_TAKE_OVER, /* the same, and the others go on waiting */
	MCP_NOTICE_WAIT,
	MCP_NOTICE_READ,  /* the key has been stored */
	MCP_NOTICE_LEAVE, /* the wait has been in vain: build, as the other waiters will */
} mcp_notice_action;

/* A lease and a wait last for this many of the usual fill. */
#define MCP_FILLS_PER_WAIT 3

mcp_notice_action mcp_decide_notice(const mcp_notice *notice, const mcp_waiter *waiter, double now);

#endif
