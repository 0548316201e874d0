#include "src/base/stats.h"

static const char *const names[MCP_STAT_COUNT] = {
	[MCP_STAT_HITS] = "hits",
	[MCP_STAT_LOCAL_HITS] = "local_hits",
	[MCP_STAT_STALE_HITS] = "stale_hits",
	[MCP_STAT_MISSES] = "misses",
	[MCP_STAT_LEASES_WON] = "leases_won",
	[MCP_STAT_LEASES_TAKEN_OVER] = "leases_taken_over",
	[MCP_STAT_WAITS] = "waits",
	[MCP_STAT_WAIT_MICROSECONDS] = "wait_time",
	[MCP_STAT_WAIT_TIMEOUTS] = "wait_timeouts",
	[MCP_STAT_ABANDONED_WAITS] = "abandoned_waits",
	[MCP_STAT_FAILING_KEYS] = "failing_keys",
	[MCP_STAT_FENCED_WRITES] = "fenced_writes",
	[MCP_STAT_OUTAGE_HITS] = "outage_hits",
	[MCP_STAT_MISSED_WRITES] = "missed_writes",
	[MCP_STAT_ERRORS] = "errors",
	[MCP_STAT_ROUND_TRIPS] = "round_trips",
	[MCP_STAT_PREFETCHED] = "prefetched",
	[MCP_STAT_PREFETCH_USED] = "prefetch_used",
};

void mcp_stats_add_section(zval *report, const char *title, const uint64_t counts[MCP_STAT_COUNT])
{
	zval section;
	array_init_size(&section, MCP_STAT_COUNT);

	for (int stat = 0; stat < MCP_STAT_COUNT; stat++) {
		if (stat == MCP_STAT_WAIT_MICROSECONDS) {
			add_assoc_double(&section, names[stat], (double) counts[stat] / 1e6);
		} else {
			add_assoc_long(&section, names[stat], (zend_long) counts[stat]);
		}
	}
	/* A host's two counts are not read at one instant. */
	add_assoc_long(&section, "prefetch_wasted",
		MAX((zend_long) (counts[MCP_STAT_PREFETCHED] - counts[MCP_STAT_PREFETCH_USED]), 0));
	add_assoc_zval(report, title, &section);
}

void mcp_stats_end_request(void)
{
	for (int stat = 0; stat < MCP_STAT_COUNT; stat++) {
		MCP_G(earlier_stats)[stat] += MCP_G(stats)[stat];
		MCP_G(stats)[stat] = 0;
	}
}
