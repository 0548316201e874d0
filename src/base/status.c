/* How an operation ended, and where that is told: lastError(), the error log and the counters behind stats(). */
#include "src/base/status.h"
#include "src/base/platform.h"
#include "src/base/stack.h"

#include "ext/hash/php_hash.h"
#include "ext/hash/php_hash_sha.h"

#define TROUBLE_LOG_INTERVAL 60

mcp_status mcp_fail(mcp_error *error, mcp_status status, const char *format, ...)
{
	if (!error) {
		return status;
	}

	va_list args;
	va_start(args, format);
	zend_string *message = zend_vstrpprintf(0, format, args);
	va_end(args);

	if (!error->message) {
		mcp_count(MCP_STAT_ERRORS);
	}
	mcp_error_clear(error);
	error->message = message;
	return status;
}

void mcp_log(const char *format, ...)
{
	char line[1024] = "mcproxy: ";
	size_t length = strlen(line);

	va_list args;
	va_start(args, format);
	vslprintf(line + length, sizeof(line) - length, format, args);
	va_end(args);

	/* Text from an exception or a server must not pass for a line of its own. */
	for (char *next = line; (next = strpbrk(next, "\r\n"));) {
		*next = ' ';
	}
	php_log_err(line);
}

mcp_key_digest mcp_digest_key(const char *key, size_t length)
{
	mcp_key_digest digest = {MCP_DIGEST_PREFIX};
	unsigned char hash[32];
	PHP_SHA256_CTX context;

	PHP_SHA256Init(&context);
	PHP_SHA256Update(&context, (const unsigned char *) key, length);
	PHP_SHA256Final(hash, &context);
	zend_bin2hex(digest.text + strlen(MCP_DIGEST_PREFIX), hash, MCP_DIGEST_DIGITS / 2);
	return digest;
}

zend_string *mcp_without_key(const char *message)
{
	const char *first = strchr(message, '"');
	const char *last = strrchr(message, '"');

	if (first == last) {
		return zend_string_init(message, strlen(message), false);
	}
	mcp_key_digest digest = mcp_digest_key(first + 1, last - first - 1);
	return zend_strpprintf(0, "%.*s%s%s", (int) (first - message), message, digest.text, last + 1);
}

/* Ends the line with the place in the program that has made the call. */
static ZEND_ATTRIBUTE_FORMAT(printf, 1, 2) void log_with_caller(const char *format, ...)
{
	smart_str line = {0};
	va_list args;

	va_start(args, format);
	php_printf_to_smart_str(&line, format, args);
	va_end(args);

	smart_str_appends(&line, ", at ");
	if (!mcp_stack_name_caller(&line)) {
		smart_str_appends(&line, "the end of the request");
	}
	smart_str_0(&line);
	mcp_log("%s", ZSTR_VAL(line.s));
	smart_str_free(&line);
}

void mcp_log_slow_call(const char *server, double seconds)
{
	log_with_caller("Waited %.3F s for server %s", seconds, server);
}

void mcp_log_wait_if_slow(const zend_string *key, double seconds)
{
	if (mcp_is_slow(seconds)) {
		log_with_caller("Waited %.3F s for key %s", seconds, mcp_digest_key(ZSTR_VAL(key), ZSTR_LEN(key)).text);
	}
}

void mcp_log_trouble(const zend_string *key, const char *trouble)
{
	double now = mcp_steady();

	if (now >= MCP_G(next_trouble_log)) {
		MCP_G(next_trouble_log) = now + TROUBLE_LOG_INTERVAL;
		log_with_caller("Key %s %s", mcp_digest_key(ZSTR_VAL(key), ZSTR_LEN(key)).text, trouble);
	}
}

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
	[MCP_STAT_HEDGES] = "hedges",
	[MCP_STAT_HANDED_OVER] = "handed_over",
	[MCP_STAT_GUARDED_MISSES] = "guarded_misses",
	[MCP_STAT_GUARD_WAITS] = "guard_waits",
	[MCP_STAT_BUILDS_SAVED] = "builds_saved",
	[MCP_STAT_WAITS_IN_VAIN] = "waits_in_vain",
	[MCP_STAT_DECODED_HITS] = "decoded_hits",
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
	/* The host's two counts are not read at one instant, so their difference can be negative. */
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
