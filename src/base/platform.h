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

/* Whether max_execution_time has run out. PHP acts on that only once we return to it. */
bool mcp_is_past_time_limit(void);

/* A whole number from 1 to 2^53, which a double holds exactly. It comes from the system, so it leaves mt_rand()'s
 * sequence alone and a forked child does not repeat its parent's. */
double mcp_random_token(void);

/* Uniform in (0, 1]. */
double mcp_random_fraction(void);

/* Sleeps before the next poll of something that another process holds: longer with each round, up to a cap, jittered,
 * and never past the deadline, which is on the steady clock. */
void mcp_back_off(unsigned round, double deadline);

#endif
