/* Clocks, chance, sleep and forks: all that differs between systems and PHP versions. Times are in seconds. */

#ifndef MCP_PLATFORM_H
#define MCP_PLATFORM_H

#include "src/base/globals.h"

/* Differs between a process and its forked child. */
extern unsigned mcp_fork_generation;

void mcp_platform_startup(void);

/* Unix time, for what other machines will read. */
double mcp_now(void);

/* A clock that never steps, for durations. */
double mcp_steady(void);

/* A count that moves whenever this thread has had to wait: for a reply, a lock, a disk or a sleep. 0 if the system does
 * not say. */
uint64_t mcp_waits(void);

/* Whether this is a command-line script, whose request may last for days. */
bool mcp_is_long_running(void);

/* Does what PHP does between two opcodes: runs pending signal handlers, and ends a request that is past its time limit.
 * Runs user code. */
void mcp_run_interrupts(void);

/* A whole number from 1 to 2^53, which a double holds exactly. It comes from the system, so it leaves mt_rand()'s
 * sequence alone and a forked child does not repeat its parent's. */
double mcp_random_token(void);

/* Uniform in (0, 1]. */
double mcp_random_fraction(void);

/* Sleeps before the next poll of something that another process holds: longer with each round, up to a cap, jittered,
 * and never past the deadline, which is on the steady clock. */
void mcp_back_off(unsigned round, double deadline);

#endif
