/* From a caller's key to the name that is sent, and the server that it is sent to. */

#ifndef MCP_KEY_H
#define MCP_KEY_H

#include "src/net/pool.h"

/* pecl/memcache lets this byte pass, but libmemcached ends the key of a reply at it. */
#define MCP_DEL '\x7f'

/* What becomes of a name that would pass 250 bytes. */
typedef enum {
	MCP_KEY_CUT,    /* as in pecl/memcache, where stored data depends on it */
	MCP_KEY_DIGEST, /* its tail is replaced by a digest of the whole, so that names do not collide; for a cache's items
					 */
} mcp_overflow;

typedef struct {
	zend_string *name; /* 1 to 250 bytes, none of them a space or a control byte: nothing in it can end a command */
	mcp_route route;
	mcp_pool *pool; /* NULL in a key that may outlive it */
} mcp_key;

static inline const mcp_settings *mcp_key_settings(const mcp_key *key)
{
	return key->pool ? key->pool->settings : &MCP_G(settings);
}

#define MCP_DIGEST_LENGTH 64

/* SHA-256 in hexadecimal, without a closing NUL. */
void mcp_digest(char text[MCP_DIGEST_LENGTH], const zend_string *bytes);

/* given must not be empty. */
mcp_key mcp_key_make(mcp_pool *pool, zend_string *given, mcp_overflow overflow);

/* The key of an item that accompanies another, placed by its own name. Takes over the reference to name, which
 * must hold the prefix already. Failures go to error, which may be NULL. */
mcp_key mcp_key_companion(const mcp_key *key, zend_string *name, mcp_error *error);

/* A key on the same server, named by a prefix, a tag and the key's own name, in that order after every key's prefix. */
mcp_key mcp_key_beside(const mcp_key *key, const zend_string *prefix, const char *tag);

static inline mcp_key mcp_key_copy(const mcp_key *key)
{
	return (mcp_key){zend_string_copy(key->name), key->route, key->pool};
}

/* A copy that may outlive the pool, and whose failures are told to nobody. */
static inline mcp_key mcp_key_detach(const mcp_key *key)
{
	mcp_key copy = {zend_string_copy(key->name), key->route, NULL};

	copy.route.error = NULL;
	return copy;
}

static inline void mcp_key_release(mcp_key *key)
{
	zend_string_release(key->name);
}

#endif
