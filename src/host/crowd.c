/* Workers are counted by periods: each adds itself once to the count of a period in which it waits. So one that is
 * killed needs no removing.
 *
 * fpm_get_status() would give the pool's size, but it crashes while another worker starts or ends a request. */
#include "src/host/crowd.h"
#include "src/base/platform.h"
#include "src/host/family.h"
#include "src/host/host.h"
#include "src/host/process.h"

/* In seconds. WAITING_PERIOD spans a few of a waiter's polls. */
#define WAITING_PERIOD 0.1
#define WORKING_PERIOD 30.0
#define SIZING_PERIOD 1.0

#define COUNT_BITS 20
#define COUNT_MASK ((1U << COUNT_BITS) - 1)

/* Positions among the counts of a pool's row. WAITERS and WORKERS have two words each, for even and odd periods. */
enum {
	WAITERS = 0,
	WORKERS = 2,
	SIBLINGS = 4,
	CROWDED_IN = 5, /* a waiting period */
};

/* A command-line script is a pool's worker only if a PHP master has forked it. */
static mcp_word *pool_words(void)
{
	if (!mcp_host() || (mcp_is_long_running() && !mcp_fork_generation)) {
		return NULL;
	}
	if (MCP_G(crowd).generation != mcp_fork_generation + 1) {
		MCP_G(crowd).generation = mcp_fork_generation + 1;
		MCP_G(crowd).scope = mcp_worker_scope() | 1;
	}
	mcp_row *row = mcp_row_find(mcp_host(), MCP_G(crowd).scope, mcp_user_scope(), "");
	return row ? row->counts : NULL;
}

static uint64_t period_of(double length)
{
	return (uint64_t) (mcp_now() / length);
}

static void count_self(int kind, uint64_t period, uint64_t *counted_in)
{
	mcp_word *words = *counted_in != period ? pool_words() : NULL;
	uint64_t seen;

	*counted_in = period;
	if (words) {
		mcp_word *word = &words[kind + period % 2];
		do {
			seen = mcp_word_get(word);
		} while (!mcp_word_cas(word, seen, (seen >> COUNT_BITS == period ? seen : period << COUNT_BITS) + 1));
	}
}

/* The larger of this period's count and the previous period's. */
static uint64_t count_of(const mcp_word *pair, uint64_t period)
{
	uint64_t count = 0;

	for (int i = 0; i < 2; i++) {
		uint64_t word = mcp_word_get(&pair[i]);
		count = MAX(count, period - (word >> COUNT_BITS) <= 1 ? word & COUNT_MASK : 0);
	}
	return count;
}

/* The number of processes in the pool. One worker in each period asks the system. 0 until the first answer. */
static uint64_t siblings(mcp_word *word)
{
	uint64_t period = period_of(SIZING_PERIOD) << COUNT_BITS;
	uint64_t seen = mcp_word_get(word);

	if ((seen & ~(uint64_t) COUNT_MASK) != period && mcp_word_cas(word, seen, period | (seen & COUNT_MASK))) {
		mcp_word_cas(word, period | (seen & COUNT_MASK), period | MIN(mcp_sibling_count(), COUNT_MASK));
	}
	return mcp_word_get(word) & COUNT_MASK;
}

void mcp_crowd_note_waiting(void)
{
	count_self(WAITERS, period_of(WAITING_PERIOD), &MCP_G(crowd).waited_in);
}

void mcp_crowd_note_working(void)
{
	count_self(WORKERS, period_of(WORKING_PERIOD), &MCP_G(crowd).worked_in);
}

/* Where workers are threads, or were not forked by PHP, the pool is those that were lately seen at work. */
bool mcp_crowd_is_large(void)
{
	mcp_word *words = pool_words();
	uint64_t size = words ? siblings(&words[SIBLINGS]) : 0;

	if (size == 1) {
		size = MAX(size, count_of(&words[WORKERS], period_of(WORKING_PERIOD)));
	}
	uint64_t period = period_of(WAITING_PERIOD);
	bool is_large = size && 2 * count_of(&words[WAITERS], period) >= size;

	if (is_large) {
		mcp_word_set(&words[CROWDED_IN], period);
	}
	return is_large;
}

bool mcp_crowd_was_large(double seconds)
{
	const mcp_word *words = pool_words();

	return words
		&& (double) mcp_distance(mcp_word_get(&words[CROWDED_IN]), period_of(WAITING_PERIOD)) * WAITING_PERIOD
		< seconds;
}
