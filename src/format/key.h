/* From a caller's key to the name that is sent, and the server that it is sent to. */

#ifndef MCP_KEY_H
#define MCP_KEY_H

#include "src/format/format.h"

/* pecl/memcache lets this byte pass, but libmemcached ends the key of a reply at it. */
#define MCP_DEL '\x7f'

#define MCP_DIGEST_LENGTH 64

/* SHA-256 in hexadecimal, without a closing NUL. */
void mcp_digest(char text[MCP_DIGEST_LENGTH], const zend_string *bytes);

/* Takes over the reference to a name that is fit to be sent. */
static zend_always_inline mcp_key mcp_key_placed(
	mcp_pool *pool, zend_string *name, const mcp_format *format, mcp_error *error)
{
	uint32_t position = mcp_pool_home(pool, name);
	mcp_key key = {name, mcp_pool_route(pool, position, error), format, pool};

	if (UNEXPECTED(pool->past_count)) {
		mcp_pool_note_moves(pool, &key.route, position, name);
	}
	return key;
}

/* Takes over the reference to a name that is not empty, and gives one that is fit to be sent. */
zend_string *mcp_key_normalize(zend_string *name);

/* given must not be empty. */
mcp_key mcp_key_make(mcp_pool *pool, zend_string *given, const mcp_class *class);

/* The key of an item that accompanies another, placed by its own name. Takes over the reference to name, which
 * must hold the prefix already. It holds a number, in pecl/memcache's format. Failures go to error, which may be NULL.
 */
mcp_key mcp_key_companion(const mcp_key *key, zend_string *name, mcp_error *error);

/* A key on the same server, named by a prefix, a tag and the key's own name, in that order after every key's prefix. */
mcp_key mcp_key_beside(const mcp_key *key, const zend_string *prefix, const char *tag);

/* A key on the same server, for an item of our own that goes with the given key. Its failures are told to nobody. */
mcp_key mcp_key_aside(const mcp_key *key, char kind, uint64_t number);

#endif
