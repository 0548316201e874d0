/* The counters behind stats(). */

#ifndef MCP_STATS_H
#define MCP_STATS_H

#include "src/base/globals.h"

static inline void mcp_count_by(mcp_stat stat, uint64_t amount)
{
	MCP_G(stats)[stat] += amount;
}

static inline void mcp_count(mcp_stat stat)
{
	mcp_count_by(stat, 1);
}

/* Over all of this worker's requests. */
static inline uint64_t mcp_worker_count(int stat)
{
	return MCP_G(earlier_stats)[stat] + MCP_G(stats)[stat];
}

void mcp_stats_add_section(zval *report, const char *title, const uint64_t counts[MCP_STAT_COUNT]);
void mcp_stats_end_request(void);

#endif
