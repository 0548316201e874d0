#include "src/server/resolver.h"

#include "php_network.h"

#ifndef PHP_WIN32
#include <netdb.h>
#endif

const char *mcp_resolve(const char *host, mcp_ips *ips)
{
	struct addrinfo *found;
	int error = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);

	ips->count = 0;
	if (error == EAI_AGAIN) {
		return "the host name cannot be looked up: temporary failure of the resolver";
	}
	if (!error) {
		for (const struct addrinfo *next = found; next && ips->count < MCP_MOST_IPS; next = next->ai_next) {
			mcp_ip *ip = &ips->list[ips->count];

			if (getnameinfo(next->ai_addr, next->ai_addrlen, ip->text, sizeof(ip->text), NULL, 0, NI_NUMERICHOST) == 0
				&& !mcp_ips_contain(ips, ip)) {
				ips->count++;
			}
		}
		freeaddrinfo(found);
	}
	return ips->count ? NULL : "the host name does not resolve";
}

bool mcp_ips_contain(const mcp_ips *ips, const mcp_ip *ip)
{
	for (size_t i = 0; i < ips->count; i++) {
		if (strcmp(ips->list[i].text, ip->text) == 0) {
			return true;
		}
	}
	return false;
}
