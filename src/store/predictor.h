/* Which keys follow which with no wait in between, learned in the host store from each request's trail of reads. */
#ifndef MCP_PREDICTOR_H
#define MCP_PREDICTOR_H

#include "src/format/key.h"

#define MCP_MOST_GUESSES 64
#define MCP_LONGEST_TRAIL 768

typedef struct {
	zend_string *name;
	mcp_server *server;
	uint32_t call;    /* the same for keys that were asked for together */
	uint32_t stretch; /* the same for keys that one wave could have answered */
	bool is_worth_guessing;
	bool leads; /* it was the first of a call that went to the servers, and so the occasion for a guess */
} mcp_footprint;

typedef struct {
	zend_string *name;
	mcp_server *server;
} mcp_guess;

/* A namespace's marker has the same name on every server. */
static inline zend_ulong mcp_place_of(zend_ulong name_hash, uint64_t server_hash)
{
	return name_hash ^ (uint32_t) server_hash;
}

/* Fills in the keys that are expected after the given key on its pool's servers, and returns how many. The names must
 * be released. */
size_t mcp_predict(const mcp_key *key, mcp_guess guesses[MCP_MOST_GUESSES]);

/* For a key that a request has found and then changed. It is not predicted again, since a read-modify-write may rely
 * on a lock that was had without a wait. */
void mcp_never_predict(const mcp_key *key);
bool mcp_is_never_predicted(const mcp_key *key);

/* The keys of names are the trail's names, in the order of their first reads. */
void mcp_learn(const mcp_footprint *trail, size_t count, const HashTable *names);

#endif
