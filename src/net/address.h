/* Server addresses, as given to addServer() or listed in mcproxy.servers. No I/O. */
#ifndef MCP_ADDRESS_H
#define MCP_ADDRESS_H

#include "src/base/globals.h"
#include "src/base/text.h"

#include "zend_smart_str.h"

#define MCP_MAX_WEIGHT 10000

/* The texts point into what was parsed. */
typedef struct {
	mcp_text given; /* the host as it was passed, from which the same address can be made again */
	mcp_text
		host; /* what placement hashes: as given, with brackets and tcp://, but with no scheme that is ours alone */
	zend_long port; /* as given */
	zend_long weight;
	mcp_text target;      /* what to connect to: a name, a bare IP address or the path of a socket */
	int target_port;      /* 0 for a socket */
	mcp_text ip;          /* empty, or what the target is known to stand for */
	mcp_text credentials; /* empty, or "user:password" as in a URL */
	bool has_tls;
	bool discovers; /* it is an endpoint that names the servers */
} mcp_address;

/* The address as messages and statistics name it, without its login. */
void mcp_address_append_label(smart_str *label, const mcp_address *address);

/* Both return NULL, or what is wrong. */
const char *mcp_address_make(mcp_address *address, mcp_text host, zend_long port, zend_long weight);
const char *mcp_address_parse(mcp_address *address, mcp_text text, zend_long default_port);

/* Takes the next entry off a list with commas or spaces, or off a DSN with several hosts. False at the end. */
bool mcp_address_next(mcp_text *list, mcp_text *entry);

/* An address as a message may show it: without whatever could be a password. rest is what follows it in its list. */
zend_string *mcp_address_show(mcp_text text, mcp_text rest);

/* A message that names the address, as mcp_address_show() gives it, and its problem. */
zend_string *mcp_address_blame(mcp_text text, mcp_text rest, const char *problem);

/* NULL if every address of the list parses, or else a message that names the first that does not. */
zend_string *mcp_address_check_list(mcp_text list);

/* From a host name to its IP addresses. libmemcached is given only those: with a name it hides which address it has
 * reached, blames the first one's refusal on later commands, and calls a failed lookup a timeout. */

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
