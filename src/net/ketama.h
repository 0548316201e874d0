/* The continuums that libmemcached has built in this worker. One takes milliseconds to build, so handles with the same
 * servers share it, and it is kept for later requests. */

#ifndef MCP_KETAMA_H
#define MCP_KETAMA_H

#include "src/base/globals.h"

#include <libmemcached/memcached.h>

typedef struct mcp_ketama mcp_ketama;

/* Lends a continuum to a handle that has none. signature must name everything that the points depend on. If none is
 * kept under it, the handle builds one, with that hash function in place of its own. */
mcp_ketama *mcp_ketama_lend(memcached_st *library, const zend_string *signature, hashkit_hash_fn hash);

/* Leaves the handle without a continuum. This must be done before the library can change or free the one it was lent.
 */
void mcp_ketama_take_back(mcp_ketama *ketama, memcached_st *library);

void mcp_ketamas_init(HashTable *ketamas);

#endif
