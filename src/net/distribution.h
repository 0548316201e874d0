/* Which server a key belongs to under php-memcached. That is libmemcached's placement, so the library computes it, in a
 * handle that never connects. The handle also keeps the servers and options as they were given. A
 * continuum is built only when a key is first placed on it. No I/O. */

#ifndef MCP_DISTRIBUTION_H
#define MCP_DISTRIBUTION_H

#include "src/base/text.h"
#include "src/net/ketama.h"

#include "zend_smart_str.h"

/* The values of OPT_CLIENT_MODE. */
enum {
	MCP_STATIC_CLIENT = 1,
	MCP_DYNAMIC_CLIENT,
};

/* How AWS's cluster client is told to reach its servers. A zero leaves the matter to the address and the settings. */
typedef struct {
	zend_long client_mode, polling_seconds, uses_tls;
	zend_string *tls_ca, *tls_cert, *tls_key;
	bool skips_verify;
} mcp_reach;

/* In persistent memory. */
typedef struct mcp_distribution {
	memcached_st *library;
	unsigned version;                /* changes with the servers and the options */
	double timeout, connect_timeout; /* 0 unless the program has set them */
	HashTable weights;               /* those above 1, which the library does not give back */
	mcp_reach reach;

	smart_str history;              /* how the list of servers came about; equal histories give equal lists */
	hashkit_hash_fn continuum_hash; /* NULL, or the key hash at the moment that a continuum became due */
	mcp_ketama *ketama;             /* NULL, or the continuum that the library has been lent */
} mcp_distribution;

/* A server as it was given. A socket has the port 0. */
typedef struct {
	const char *host;
	in_port_t port;
	uint32_t weight;
} mcp_listed;

/* configuration is in the library's own language, or empty. False if it cannot be parsed. */
bool mcp_distribution_init(mcp_distribution *distribution, mcp_text configuration);
void mcp_distribution_destroy(mcp_distribution *distribution);

/* A behaviour is one of the library's numbers. What we cannot honour gives MEMCACHED_NOT_SUPPORTED. */
memcached_return_t mcp_distribution_set(mcp_distribution *distribution, zend_long behavior, uint64_t value);
bool mcp_distribution_get(const mcp_distribution *distribution, zend_long behavior, uint64_t *value);

/* Adding one server and adding a list heed weights differently in libmemcached, and so place keys differently. */
memcached_return_t mcp_distribution_add(mcp_distribution *distribution, mcp_listed server);
memcached_return_t mcp_distribution_add_list(mcp_distribution *distribution, const mcp_listed *servers, size_t count);
void mcp_distribution_clear(mcp_distribution *distribution);

memcached_return_t mcp_distribution_set_prefix(mcp_distribution *distribution, const char *prefix);
const char *mcp_distribution_prefix(const mcp_distribution *distribution);

/* An empty path leaves that of the settings. */
void mcp_distribution_set_tls(
	mcp_distribution *distribution, mcp_text ca, mcp_text cert, mcp_text key, bool skips_verify);

/* Whether its only server is an ElastiCache configuration endpoint, given by its bare name. */
bool mcp_distribution_has_endpoint(const mcp_distribution *distribution);

static inline uint32_t mcp_distribution_count(const mcp_distribution *distribution)
{
	return distribution->library->number_of_hosts;
}

/* "host:port". */
zend_string *mcp_listed_name(mcp_listed server);

mcp_listed mcp_distribution_nth(const mcp_distribution *distribution, uint32_t position);

/* Makes a distribution that places keys by the same method among other servers, which keep their order. */
void mcp_distribution_derive(
	mcp_distribution *derived, const mcp_distribution *model, const mcp_listed *servers, size_t count);

void mcp_distribution_fetch_continuum(mcp_distribution *distribution);

/* The position of the server of a key without its prefix. */
static inline uint32_t mcp_distribution_find(const mcp_distribution *distribution, const zend_string *key)
{
	uint32_t count = mcp_distribution_count(distribution);

	if (UNEXPECTED(distribution->continuum_hash) && count > 1) {
		mcp_distribution_fetch_continuum((mcp_distribution *) distribution);
	}
	return count > 1 ? memcached_generate_hash(distribution->library, ZSTR_VAL(key), ZSTR_LEN(key)) % count : 0;
}

#endif
