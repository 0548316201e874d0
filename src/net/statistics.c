#include "src/net/statistics.h"
#include "src/base/platform.h"
#include "src/base/status.h"
#include "src/net/news.h"
#include "src/host/block.h"
#include "src/host/host.h"
#include "src/host/process.h"

#ifndef PHP_WIN32
#include <pthread.h>
#endif

/* A longer row changes the block's layout, and so its version. */
_Static_assert(MCP_STAT_COUNT <= MCP_ROW_COUNTS, "a row has no room for every statistic");
_Static_assert(MCP_SERVER_NEXT_DISCOVERY < MCP_ROW_COUNTS, "a row has no room for every word of a server");

/* A server that nobody has named for this long has left its pool, and is not listed. */
#define UNUSED_SECONDS 3600

/* For a script that never ends its request. */
#define PUBLISH_INTERVAL 1.0

static mcp_row *users_row(void)
{
	uint64_t user = mcp_user_scope();

	return mcp_host() ? mcp_row_find(mcp_host(), user, user, "") : NULL;
}

#ifndef PHP_WIN32
/* Parent and child would otherwise both publish what the parent had counted. Only a thread that has attached has
 * counts. */
static void publish_before_fork(void)
{
#ifdef ZTS
	if (!tsrm_get_ls_cache()) {
		return;
	}
#endif
	if (MCP_G(has_attached)) {
		mcp_statistics_publish();
	}
}
#endif

void mcp_statistics_startup(void)
{
#ifndef PHP_WIN32
	pthread_atfork(publish_before_fork, NULL, NULL);
#endif
}

void mcp_statistics_publish(void)
{
	uint64_t counts[MCP_STAT_COUNT];
	uint64_t any = 0;
	mcp_server *server;

	for (int stat = 0; stat < MCP_STAT_COUNT; stat++) {
		any |= counts[stat] = mcp_worker_count(stat) - MCP_G(published_stats)[stat];
		MCP_G(published_stats)[stat] += counts[stat];
	}
	if (!any) {
		return;
	}
	mcp_row *row = users_row();

	if (row) {
		mcp_row_add(row, counts, MCP_STAT_COUNT);
	}
	ZEND_HASH_FOREACH_PTR(&MCP_G(servers), server) {
		mcp_row_add(server->row, server->counts, MCP_SERVER_COUNTS);
	}
	ZEND_HASH_FOREACH_END();
	MCP_G(publish_at) = mcp_steady() + PUBLISH_INTERVAL;
}

static void add_up(HashTable *server, const char *name, uint64_t count, double unit)
{
	zval *sum = zend_hash_str_find(server, name, strlen(name));
	zval term;

	if (unit == 1) {
		ZVAL_LONG(&term, (zend_long) count);
	} else {
		ZVAL_DOUBLE(&term, (double) count * unit);
	}
	if (sum) {
		add_function(sum, sum, &term);
	} else {
		zend_hash_str_add_new(server, name, strlen(name), &term);
	}
}

/* An address has a row for each login. Takes the label over. */
static void add_server(HashTable *servers, zend_string *label, const mcp_row *row, const mcp_health *health)
{
	zval *server = zend_hash_lookup(servers, label);
	bool is_new = Z_TYPE_P(server) == IS_NULL;

	if (is_new) {
		array_init(server);
	}
	if (is_new || health->down) {
		add_assoc_string(server, "state", health->down ? "down" : "up");
	}
	add_up(Z_ARRVAL_P(server), "outages", mcp_word_get(&row->counts[MCP_SERVER_OUTAGES]), 1);
	add_up(Z_ARRVAL_P(server), "calls", mcp_word_get(&row->counts[MCP_SERVER_CALLS]), 1);
	add_up(Z_ARRVAL_P(server), "errors", mcp_word_get(&row->counts[MCP_SERVER_ERRORS]), 1);
	add_up(Z_ARRVAL_P(server), "bytes_sent", mcp_word_get(&row->counts[MCP_SERVER_BYTES_SENT]), 1);
	add_up(Z_ARRVAL_P(server), "bytes_received", mcp_word_get(&row->counts[MCP_SERVER_BYTES_RECEIVED]), 1);
	add_up(Z_ARRVAL_P(server), "time", mcp_word_get(&row->counts[MCP_SERVER_NANOSECONDS]), 1e-9);
	zend_string_release(label);
}

static void add_shared_servers(HashTable *servers, const mcp_block *block)
{
	uint64_t user = mcp_user_scope();

	for (mcp_row *row = block->rows; row < block->rows + block->row_count; row++) {
		if (mcp_word_get(&row->user) != user
			|| mcp_distance(mcp_word_get(&row->used_at), (uint64_t) time(NULL)) > UNUSED_SECONDS) {
			continue;
		}
		zend_string *label = mcp_row_label(row);
		mcp_health health = mcp_news_of(row);

		if (ZSTR_LEN(label)) {
			add_server(servers, label, row, &health);
		} else {
			zend_string_release(label);
		}
	}
}

static void add_servers(zval *report)
{
	const mcp_server *server;
	zval servers;

	array_init(&servers);
	if (mcp_host()) {
		add_shared_servers(Z_ARRVAL(servers), mcp_host());
	}
	ZEND_HASH_FOREACH_PTR(&MCP_G(servers), server) {
		if (server->row == &server->own_row) {
			add_server(Z_ARRVAL(servers), zend_string_init(server->label, strlen(server->label), false), server->row,
				&server->health);
		}
	}
	ZEND_HASH_FOREACH_END();
	add_assoc_zval(report, "servers", &servers);
}

void mcp_statistics_report(zval *report)
{
	uint64_t counts[MCP_STAT_COUNT];

	mcp_host_attach();
	mcp_statistics_publish();
	array_init(report);
	mcp_stats_add_section(report, "request", MCP_G(stats));

	for (int stat = 0; stat < MCP_STAT_COUNT; stat++) {
		counts[stat] = mcp_worker_count(stat);
	}
	mcp_stats_add_section(report, "worker", counts);

	const mcp_row *row = users_row();
	for (int stat = 0; row && stat < MCP_STAT_COUNT; stat++) {
		counts[stat] = mcp_word_get(&row->counts[stat]);
	}
	mcp_stats_add_section(report, "host", counts);
	add_servers(report);
}
