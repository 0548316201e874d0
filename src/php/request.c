#include "src/php/request.h"
#include "src/base/status.h"
#include "src/compat/memcached/buffer.h"
#include "src/core/misses.h"
#include "src/core/release.h"
#include "src/net/statistics.h"
#include "src/host/crowd.h"
#include "src/store/prefetch.h"
#include "src/store/recent.h"
#include "src/cache/space.h"

void mcp_request_end(void)
{
	mcp_buffer_flush();
	mcp_release_all();
	mcp_misses_end();
	MCP_G(has_responded) = false;
	mcp_prefetch_end_request();
	mcp_recent_end_request();
	mcp_servers_end_request();
	mcp_spaces_forget();
	MCP_G(locked_at) = 0;
	if (MCP_G(has_attached)) {
		mcp_statistics_publish();
		mcp_crowd_note_working();
	}
	mcp_stats_end_request();
}
