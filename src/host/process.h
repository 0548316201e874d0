/* Who a worker is, as far as that decides what it may share, and whether another worker is still alive. */

#ifndef MCP_PROCESS_H
#define MCP_PROCESS_H

#include "src/host/block.h"

/* The user that this process runs as. */
uint64_t mcp_user_scope(void);

/* This process's root directory and network, which decide what a socket's path or a loopback address stands for. */
uint64_t mcp_machine_scope(void);

/* A number that all workers of one pool have in common. */
uint64_t mcp_worker_scope(void);

/* Says that this process is the builder under a lease. */
void mcp_builder_announce(double claim_id, double lease_end);

/* True only if the builder under that lease is known to be gone. */
bool mcp_builder_is_dead(double claim_id, double lease_end);

/* Says that the builder under a lease counts as gone, although its process lives. */
void mcp_builder_abandon(double claim_id, double lease_end);

/* As mcp_builder_is_dead(), but true for only one caller in a while, which is to clear up after the builder. */
bool mcp_builder_take_over(double claim_id, double lease_end);

#endif
