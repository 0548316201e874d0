/* How an operation ended, and where that is told: lastError(), the error log and the counters behind stats(). */
#ifndef MCP_STATUS_H
#define MCP_STATUS_H

#include "src/base/globals.h"

typedef enum {
	MCP_OK,
	MCP_MISS,     /* there is no such item */
	MCP_CONFLICT, /* the condition of a write did not hold */
	/* The rest are failures. */
	MCP_REFUSED,   /* the server, or a limit of ours, turned this request down */
	MCP_TOO_LARGE, /* the same, for the size of the item */
	MCP_DAMAGED,   /* an item is there, and cannot be read */
	MCP_NO_ROOM,   /* an item may be sound, and is more than this request's limits let it hold */
	MCP_DOWN,      /* the server did not answer, or made no sense */

	/* These come with no message. MCP_UNSENT is only a command's state on its way, and reaches no task. */
	MCP_THROWN, /* user code left an exception pending */
	MCP_UNSENT, /* still to be run; for a read, also once the others' answers have been freed */
} mcp_status;

typedef struct {
	zend_string *message; /* NULL while nothing has failed */
} mcp_error;

static inline bool mcp_failed(mcp_status status)
{
	return status >= MCP_REFUSED;
}

static inline bool mcp_is_refusal(mcp_status status)
{
	return status == MCP_REFUSED || status == MCP_TOO_LARGE;
}

static inline bool mcp_is_unreadable(mcp_status status)
{
	return status == MCP_DAMAGED || status == MCP_NO_ROOM;
}

/* Replaces the message, which may itself be an argument, and returns status. A NULL error keeps nothing. */
mcp_status mcp_fail(mcp_error *error, mcp_status status, const char *format, ...) ZEND_ATTRIBUTE_FORMAT(printf, 3, 4);

static inline void mcp_error_clear(mcp_error *error)
{
	if (error->message) {
		zend_string_release(error->message);
		error->message = NULL;
	}
}

/* Writes to PHP's error log. The error handler is left out, since frameworks make exceptions of what it gets. */
void mcp_log(const char *format, ...) ZEND_ATTRIBUTE_FORMAT(printf, 1, 2);

#define MCP_DIGEST_PREFIX "sha256:"
#define MCP_DIGEST_DIGITS 12

typedef struct {
	char text[sizeof(MCP_DIGEST_PREFIX) + MCP_DIGEST_DIGITS];
} mcp_key_digest;

/* What stands for a key in a log or a warning, since a key may hold a secret, such as a session's id. */
mcp_key_digest mcp_digest_key(const char *key, size_t length);

/* An error's message with a digest in place of the key that it quotes. A key may itself have quotes, so everything from
 * the first quote to the last is replaced. */
zend_string *mcp_without_key(const char *message);

/* Logs what is wrong with a key, unless this worker has logged a key's trouble within the last minute. */
void mcp_log_trouble(const zend_string *key, const char *trouble);

/* mcproxy.slow_log. */
static inline bool mcp_is_slow(double seconds)
{
	return UNEXPECTED(MCP_G(settings).slow_log > 0) && seconds >= MCP_G(settings).slow_log;
}

void mcp_log_slow_call(const char *server, double seconds);
void mcp_log_wait_if_slow(const zend_string *key, double seconds);

static inline void mcp_count_by(mcp_stat stat, uint64_t amount)
{
	MCP_G(stats)[stat] += amount;
}

static inline void mcp_count(mcp_stat stat)
{
	mcp_count_by(stat, 1);
}

/* A statistic's total over all of this worker's requests. */
static inline uint64_t mcp_worker_count(int stat)
{
	return MCP_G(earlier_stats)[stat] + MCP_G(stats)[stat];
}

void mcp_stats_add_section(zval *report, const char *title, const uint64_t counts[MCP_STAT_COUNT]);
void mcp_stats_end_request(void);

#endif
