/* An endpoint's reply: "CONFIG cluster 0 <bytes>", a version, "<host>|<ip>|<port> ...", an empty line and "END". */

#include "src/net/discovery.h"

#include "php_network.h"

#ifndef PHP_WIN32
#include <arpa/inet.h>
#endif

#define HEAD "CONFIG cluster "
#define TAIL "\r\nEND\r\n"
#define LONGEST_REPLY ((size_t) 128 << 10)

static bool is_ip(mcp_text text)
{
	struct in6_addr unused;
	mcp_ip ip;

	mcp_text_copy(ip.text, sizeof(ip.text), text);
	return strlen(ip.text) == text.length
		&& (inet_pton(AF_INET, ip.text, &unused) == 1 || inet_pton(AF_INET6, ip.text, &unused) == 1);
}

/* A node is a host and a port, and nothing else that an address can be. */
bool mcp_cluster_take_node(mcp_text *nodes, mcp_address *address)
{
	mcp_text port = mcp_text_take(nodes, ' ');
	mcp_text host = mcp_text_take(&port, '|');
	mcp_text ip = mcp_text_take(&port, '|');

	host = host.length ? host : ip;
	if (!port.length || strspn(port.data, "0123456789") != port.length || (ip.length && !is_ip(ip))
		|| mcp_address_make(address, host, ZEND_STRTOL(port.data, NULL, 10), 1) || address->target.length != host.length
		|| !address->target_port) {
		return false;
	}
	address->ip = ip;
	return true;
}

mcp_status mcp_cluster_parse(mcp_text reply, mcp_text *nodes)
{
	const char *tail = zend_memnstr(reply.data, ZEND_STRL(TAIL), reply.data + reply.length);
	mcp_address address;
	size_t count = 0;

	if (strncmp(reply.data, HEAD, MIN(reply.length, strlen(HEAD))) != 0 || reply.length > LONGEST_REPLY) {
		return MCP_DAMAGED;
	}
	if (!tail) {
		return MCP_MISS;
	}
	reply.length = tail - reply.data;
	mcp_text_take(&reply, '\n');
	mcp_text_take(&reply, '\n');
	*nodes = reply = mcp_text_trim(reply.data, reply.length);
	while (reply.length) {
		if (!mcp_cluster_take_node(&reply, &address) || ++count > MCP_MOST_NODES) {
			return MCP_DAMAGED;
		}
	}
	return count ? MCP_OK : MCP_DAMAGED;
}
