/* Who a worker is, as far as that decides what it may share, and whether another one is still there. */

#ifndef MCP_PROCESS_H
#define MCP_PROCESS_H

#include "src/host/block.h"

/* The user that this process runs as. */
uint64_t mcp_user_scope(void);

/* Its root directory and its network, which decide what a socket's path or a loopback address stands for. */
uint64_t mcp_machine_scope(void);

/* The same for the workers of one pool. */
uint64_t mcp_worker_scope(void);

/* How many processes have this one's parent and title, itself included. 1 where the system does not say. */
size_t mcp_sibling_count(void);

/* Says that this process is the builder under a lease. */
void mcp_builder_announce(double token, double lease_end);

/* True only if the builder under that lease is known to be gone. */
bool mcp_builder_is_dead(double token, double lease_end);

/* Says that it counts as gone, although this process lives. */
void mcp_builder_abandon(double token, double lease_end);

/* As mcp_builder_is_dead(), but true for only one caller in a while, who is to clear up after it. */
bool mcp_builder_take_over(double token, double lease_end);

#endif
