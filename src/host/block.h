/* The layout of the host store's block of shared memory. All zeros is an empty store.
 *
 * A worker can be killed or stopped at any instruction, so nothing here is a lock: words change by atomic operations,
 * which are sequentially consistent. And any byte may be damaged: every size and place comes from mcp_block, which is
 * private, and never from the block. */
#ifndef MCP_BLOCK_H
#define MCP_BLOCK_H

#include "src/base/platform.h"
#include "src/base/globals.h"

typedef uint64_t mcp_word;

#ifdef PHP_WIN32
static inline uint64_t mcp_word_add(mcp_word *word, uint64_t amount)
{
	return InterlockedExchangeAdd64((volatile __int64 *) word, amount);
}

static inline uint64_t mcp_word_get(const mcp_word *word)
{
	return mcp_word_add((mcp_word *) word, 0);
}

static inline void mcp_word_set(mcp_word *word, uint64_t value)
{
	InterlockedExchange64((volatile __int64 *) word, value);
}

static inline bool mcp_word_cas(mcp_word *word, uint64_t expected, uint64_t value)
{
	return (uint64_t) InterlockedCompareExchange64((volatile __int64 *) word, value, expected) == expected;
}
#else
/* Returns what the word held before. */
static inline uint64_t mcp_word_add(mcp_word *word, uint64_t amount) /* NOLINT(readability-non-const-parameter) */
{
	return __atomic_fetch_add(word, amount, __ATOMIC_SEQ_CST);
}

static inline uint64_t mcp_word_get(const mcp_word *word)
{
	return __atomic_load_n(word, __ATOMIC_SEQ_CST);
}

static inline void mcp_word_set(mcp_word *word, uint64_t value) /* NOLINT(readability-non-const-parameter) */
{
	__atomic_store_n(word, value, __ATOMIC_SEQ_CST);
}

static inline bool mcp_word_cas(
	mcp_word *word, uint64_t expected, uint64_t value) /* NOLINT(readability-non-const-parameter) */
{
	return __atomic_compare_exchange_n(word, &expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}
#endif

/* Must change whenever the layout of anything in the block does. A 32-bit PHP hashes names otherwise, so it cannot
 * share a block with a 64-bit one. */
#define MCP_BLOCK_VERSION (2 + (SIZEOF_ZEND_LONG == 4 ? 3200 : 0))

#define MCP_SMALLEST_BLOCK ((size_t) 32 << 10)

typedef struct {
	char magic[8]; /* magic and the next field come first in every version; set only in a named block */
	uint64_t version;
	mcp_word has_copies; /* not 0 once any worker has kept a copy, so that writes must outdate copies */
	mcp_word flushes;
	char apart[32]; /* every call reads the above, and every put writes what follows */
	mcp_word ring_head;
	mcp_word tickets;
} mcp_block_head;

#define MCP_ROW_COUNTS 28

/* What the workers know together of one server, or of all that one user does. */
typedef struct {
	mcp_word scope; /* 0 while the row is free */
	mcp_word user;
	mcp_word health;             /* a slot of the ring */
	mcp_word misses, misses_met; /* they differ while missed writes may be listed */
	mcp_word overflowed_at;      /* 0, or the Unix time in milliseconds at which the list last had no room */
	mcp_word identity;           /* twice the Unix time at which the server was asked, plus 1 if it is no proxy */
	mcp_word outage_items_end;   /* 0, or the Unix time until which there may be items from an outage */
	mcp_word next_catch_up;      /* Unix time, as are the next two */
	mcp_word next_overflow_log;
	mcp_word used_at;
	mcp_word prefetch_debt;      /* rises with guesses that did not come true */
	mcp_word prefetch_pause_end; /* Unix time */
	mcp_word counts[MCP_ROW_COUNTS];
	char label[120];
} mcp_row;

#define MCP_SITE_COUNTS 9

/* What one site has cost. */
typedef struct {
	mcp_word id; /* 0 while the row is free */
	mcp_word user;
	mcp_word used_at; /* Unix time */
	mcp_word counts[MCP_SITE_COUNTS];
	char text[1952]; /* the site's place and its stack, a line each */
} mcp_site_row;

/* A write that did not reach its server. */
typedef struct {
	mcp_word ticket; /* 0 while free */
	uint64_t scope;
	uint32_t checksum;
	uint32_t length;
	char name[250];
	uint16_t kind;      /* its format's id */
	uint32_t missed_at; /* Unix time of the latest */
	uint64_t digest;    /* of the item, if the latest was a set; else 0 */
} mcp_missed_write;

typedef struct mcp_block {
	mcp_block_head *head;
	size_t size;
	mcp_row *rows;
	mcp_site_row *sites;
	mcp_missed_write *missed;
	mcp_word *overflow; /* a Bloom filter of the names that found no place in that list */
	mcp_word *writes;   /* how often the names that share each word have been written */
	mcp_word *slots;
	char *ring;
	size_t row_count, site_count, missed_count, overflow_mask, writes_mask, slot_mask, ring_size;
} mcp_block;

/* Divides memory of at least MCP_SMALLEST_BLOCK bytes, without touching it. */
void mcp_block_lay_out(mcp_block *block, void *memory, size_t size);

/* How far a time in the block is from now. It lies ahead if the clock has been set back, or if it is damaged. */
static inline uint64_t mcp_distance(uint64_t then, uint64_t now)
{
	return then < now ? now - then : then - now;
}

/* The row of this scope, which is taken if there is none yet. NULL if there is no room. */
mcp_row *mcp_row_find(const mcp_block *block, uint64_t scope, uint64_t user, const char *label);

/* Adds counts to the row's counts, and zeroes the array. That also keeps the row from being given to another scope. */
void mcp_row_add(mcp_row *row, uint64_t *counts, size_t count);

/* Empty if the label is damaged, or not written yet. */
zend_string *mcp_row_label(const mcp_row *row);

/* True for one caller in each interval of seconds. next is a Unix time. */
bool mcp_take_turn(mcp_word *next, unsigned interval);

#endif
