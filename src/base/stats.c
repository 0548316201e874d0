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
	[MCP_STAT_ERRORS] = "errors",
	[MCP_STAT_ROUND_TRIPS] = "round_trips",
};

static void add_section(zval *report, const char *title, bool with_earlier)
{
	zval section;
	array_init_size(&section, MCP_STAT_COUNT);

	for (int stat = 0; stat < MCP_STAT_COUNT; stat++) {
		uint64_t value = MCP_G(stats)[stat] + (with_earlier ? MCP_G(earlier_stats)[stat] : 0);
		if (stat == MCP_STAT_WAIT_MICROSECONDS) {
			add_assoc_double(&section, names[stat], (double) value / 1e6);
		} else {
			add_assoc_long(&section, names[stat], (zend_long) value);
		}
	}
	add_assoc_zval(report, title, &section);
}

void mcp_stats_report(zval *report)
{
	array_init(report);
	add_section(report, "request", false);
	add_section(report, "worker", true);
}

void mcp_stats_end_request(void)
{
	for (int stat = 0; stat < MCP_STAT_COUNT; stat++) {
		MCP_G(earlier_stats)[stat] += MCP_G(stats)[stat];
		MCP_G(stats)[stat] = 0;
	}
}
