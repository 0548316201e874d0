/* The words that processes share. Every operation is sequentially consistent, and none waits. */

#ifndef MCP_ATOMIC_H
#define MCP_ATOMIC_H

#include "src/base/globals.h"

typedef uint64_t mcp_word;

#ifdef PHP_WIN32
#include <intrin.h>

static inline uint64_t mcp_word_add(mcp_word *word, uint64_t amount)
{
	return _InterlockedExchangeAdd64((volatile __int64 *) word, amount);
}

static inline uint64_t mcp_word_get(const mcp_word *word)
{
	return mcp_word_add((mcp_word *) word, 0);
}

static inline void mcp_word_set(mcp_word *word, uint64_t value)
{
	_InterlockedExchange64((volatile __int64 *) word, value);
}

static inline bool mcp_word_cas(mcp_word *word, uint64_t expected, uint64_t value)
{
	return _InterlockedCompareExchange64((volatile __int64 *) word, value, expected) == expected;
}
#else
/* Returns what it held before. */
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

#endif
