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

void mcp_stats_report(zval *report);
void mcp_stats_end_request(void);

#endif
