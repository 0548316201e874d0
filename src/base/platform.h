/* Clocks, chance, sleep and forks: all that differs between systems and PHP versions. Times are in seconds. */
#ifndef MCP_PLATFORM_H
#define MCP_PLATFORM_H

#include "src/base/globals.h"

#include "php_globals.h"

/* Differs between a process and its forked child. */
extern unsigned mcp_fork_generation;

void mcp_platform_startup(void);

/* Unix time, for what other machines will read. */
double mcp_now(void);

/* A monotonic clock, for durations. */
double mcp_steady(void);

/* A count that moves whenever this thread has had to wait: for a reply, a lock, a disk, a sleep or a processor. A local
 * service may take the processor and answer before its caller has begun to wait. 0 if the system does not say. */
uint64_t mcp_waits(void);

/* Whether this is a command-line script, whose request may last for days. */
bool mcp_is_long_running(void);

/* Does what PHP does between two opcodes: runs pending signal handlers, and ends a request that is past its time limit.
 * Runs user code. */
void mcp_run_interrupts(void);

/* A whole number from 1 to 2^53, which a double holds exactly. It comes from the system, so it leaves mt_rand()'s
 * sequence alone and a forked child does not repeat its parent's. */
double mcp_random_id(void);

/* Uniform in (0, 1]. */
double mcp_random_fraction(void);

/* Sleeps before the next poll of something that another process holds: longer with each round, up to a cap, jittered,
 * and never past the deadline, which is on the steady clock. */
void mcp_back_off(unsigned round, double deadline);

/* Pages of their own, which can be made read-only, so that a stray write or a late read crashes. NULL for none. */
void *mcp_pages_take(size_t size);
void mcp_pages_seal(void *pages, size_t size);
void mcp_pages_free(void *pages, size_t size);

/* How much memory one item may take. Past memory_limit lies a fatal error, where an item that is too large should be a
 * miss. Some builds of PHP put that error off until we return, and end the whole worker if we go on to twice the limit.
 */

/* Until the limit has been passed, an item may take this much however little is left. */
#define MCP_LEAST_ROOM ((size_t) 256 << 10)

/* An item up to this size is accepted without looking at the memory in use. */
#define MCP_TRIFLING_SIZE 1024

/* Half of what the limit leaves, since bytes are copied once more and PHP rounds an array up to twice its size. */
static inline size_t mcp_memory_room(void)
{
	size_t used = zend_memory_usage(true);

	if (PG(memory_limit) < 0) {
		return SIZE_MAX;
	}
	return used > (size_t) PG(memory_limit) ? 0 : MAX(((size_t) PG(memory_limit) - used) / 2, MCP_LEAST_ROOM);
}

static inline bool mcp_has_room(size_t size)
{
	return size <= MCP_TRIFLING_SIZE || size <= mcp_memory_room();
}

/* Spreads the bits of a number over a word, and so combines scopes. */
static inline uint64_t mcp_mix(uint64_t scope, uint64_t number)
{
	uint64_t mixed = (scope ^ number) * UINT64_C(0x9e3779b97f4a7c15);

	return mixed ^ (mixed >> 32);
}

#endif
