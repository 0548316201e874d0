/* The nodes that a configuration endpoint names. One worker asks for its whole host, and leaves the list in the host
 * store. Once a list is known, later answers are polled for without waiting. The last list stays whatever goes
 * wrong. */

#ifndef MCP_DISCOVERY_H
#define MCP_DISCOVERY_H

#include "src/net/server.h"

/* As many as libmemcached's continuum takes. */
#define MCP_MOST_NODES 100

/* Brings this worker's list up to date, and gives a number that changes with it. */
unsigned mcp_cluster_follow(mcp_server *endpoint, const mcp_settings *settings, double timeout);

/* Polls for the endpoint's answer, if a question is under way. */
void mcp_cluster_go_on(mcp_server *endpoint);

/* For an endpoint that has been followed. The list is empty if none is known, and the endpoint's fault then says
 * why. */
mcp_text mcp_cluster_nodes(const mcp_server *endpoint, mcp_text *history);

/* Takes the latest of the earlier lists off that history, and gives the Unix time at which the host saw it end. */
mcp_text mcp_cluster_take_earlier(mcp_text *history, double *ended_at);

/* Takes the next node off a list. False at the list's end, or at a malformed node. */
bool mcp_cluster_take_node(mcp_text *nodes, mcp_address *address);

/* Finds the list in a reply: MCP_OK, MCP_MISS if more has to come, or MCP_DAMAGED. No I/O. */
mcp_status mcp_cluster_parse(mcp_text reply, mcp_text *nodes);

void mcp_cluster_free(struct mcp_cluster *cluster);

#endif
