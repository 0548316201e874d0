#include "src/net/news.h"
#include "src/base/platform.h"
#include "src/host/block.h"
#include "src/host/host.h"
#include "src/host/missed.h"
#include "src/host/process.h"
#include "src/host/ring.h"

/* Health is timed on the steady clock, which starts again at a reboot and can differ between containers. So news says
 * how that clock stood to Unix time, and is believed only by a worker whose own is within this many seconds. */
#define CLOCK_TOLERANCE 2.0

typedef struct {
	mcp_health health;
	char cause[MCP_CAUSE_SIZE];
	char logged_cause[MCP_CAUSE_SIZE];
} news;

/* Whether the address stands for another server in another container. */
static bool is_local(const mcp_server *server)
{
	return !server->port || strncmp(server->target, "127.", 4) == 0 || strcmp(server->target, "::1") == 0
		|| strcasecmp(server->target, "localhost") == 0;
}

void mcp_news_subscribe(mcp_server *server, uint64_t user)
{
	if (server->row && server->user == user && mcp_word_get(&server->row->scope) == server->scope) {
		return;
	}
	mcp_host_attach();
	server->user = user;
	server->scope = mcp_mix(mcp_mix(user, server->hash), is_local(server) ? mcp_machine_scope() : 0) | 1;
	server->row = mcp_host() ? mcp_row_find(mcp_host(), server->scope, user, server->label) : NULL;
	server->news_token = 0;
	if (!server->row) {
		server->row = &server->own_row;
		server->row->scope = server->scope;
	}
}

static mcp_ring_key key_of(mcp_row *row, uint64_t scope)
{
	return (mcp_ring_key){mcp_host(), &row->health, scope + MCP_RECORD_HEALTH, .name = ""};
}

static double clock_offset(void)
{
	return mcp_now() - mcp_steady();
}

static bool fetch(news *news, mcp_row *row, uint64_t scope, uint64_t token)
{
	mcp_ring_key key = key_of(row, scope);
	mcp_record record;
	zend_string *bytes = token ? mcp_ring_get(&key, token, &record) : NULL;

	if (!bytes) {
		return false;
	}
	bool believed = record.length == sizeof(*news) && fabs(record.time - clock_offset()) < CLOCK_TOLERANCE;
	if (believed) {
		memcpy(news, record.data, sizeof(*news));
		news->cause[MCP_CAUSE_SIZE - 1] = news->logged_cause[MCP_CAUSE_SIZE - 1] = '\0';
	}
	zend_string_release(bytes);
	return believed;
}

void mcp_news_read(mcp_server *server, bool with_cause)
{
	uint64_t token = mcp_word_get(&server->row->health);
	news news;

	if (token != server->news_token && fetch(&news, server->row, server->scope, token)) {
		news.health.latency = news.health.latency > 0 ? news.health.latency : server->health.latency;
		server->health = news.health;
		memcpy(server->logged_cause, news.logged_cause, MCP_CAUSE_SIZE);
		if (with_cause) {
			memcpy(server->fault.cause, news.cause, MCP_CAUSE_SIZE);
		}
	}
	server->news_token = token;
}

bool mcp_news_publish(mcp_server *server)
{
	news news = {.health = server->health};

	if (server->row == &server->own_row) {
		return true;
	}
	strlcpy(news.cause, server->fault.cause, MCP_CAUSE_SIZE);
	strlcpy(news.logged_cause, server->logged_cause, MCP_CAUSE_SIZE);

	mcp_ring_key key = key_of(server->row, server->scope);
	uint64_t token = mcp_ring_cas(
		&key, server->news_token, &(mcp_record){clock_offset(), .data = (const char *) &news, .length = sizeof(news)});
	if (token) {
		server->news_token = token;
	}
	return token != 0;
}

static size_t count_missed(const mcp_server *server)
{
	size_t count = 0, position = 0;
	mcp_listing listing;
	zend_string *name;

	while (mcp_is_behind(server) && (name = mcp_missed_next(mcp_host(), server->scope, &position, &listing))) {
		zend_string_release(name);
		count++;
	}
	return count;
}

void mcp_news_log_return(const mcp_server *server, double seconds)
{
	bool has_overflowed = (double) mcp_word_get(&server->row->overflowed_at) / 1000 >= mcp_now() - seconds;

	if (mcp_host()) {
		mcp_log("%s is back after %.1f s. Keys whose writes it missed: %s%zu", server->label, seconds,
			has_overflowed ? "more than " : "", count_missed(server));
	} else {
		mcp_log("%s is back after %.1f s. Without a host store, the writes that it missed are not known", server->label,
			seconds);
	}
}

mcp_health mcp_news_with_cause(mcp_row *row, char cause[MCP_CAUSE_SIZE])
{
	news news = {0};

	fetch(&news, row, mcp_word_get(&row->scope), mcp_word_get(&row->health));
	memcpy(cause, news.cause, MCP_CAUSE_SIZE);
	return news.health;
}

mcp_health mcp_news_of(mcp_row *row)
{
	char cause[MCP_CAUSE_SIZE];

	return mcp_news_with_cause(row, cause);
}
