/* From a host name to its IP addresses. libmemcached is given only those: with a name it hides which address it has
 * reached, blames the first one's refusal on later commands, and calls a failed lookup a timeout. */

#ifndef MCP_RESOLVER_H
#define MCP_RESOLVER_H

#include "src/base/globals.h"

#define MCP_MOST_IPS 16

/* Room for an IPv6 address with its zone. */
typedef struct {
	char text[64];
} mcp_ip;

typedef struct {
	mcp_ip list[MCP_MOST_IPS];
	size_t count;
} mcp_ips;

/* Returns NULL with at least one address, or what is wrong. An IP address stands for itself. */
const char *mcp_resolve(const char *host, mcp_ips *ips);

bool mcp_ips_contain(const mcp_ips *ips, const mcp_ip *ip);

#endif
