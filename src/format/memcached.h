/* php-memcached's format, which has no stamps. An item's flags give its type, its compression and the caller's bits. */

#ifndef MCP_FORMAT_MEMCACHED_H
#define MCP_FORMAT_MEMCACHED_H

#include "src/format/format.h"

#include <libhashkit-1.0/hashkit.h>

typedef enum {
	MCP_TYPE_STRING,
	MCP_TYPE_LONG,
	MCP_TYPE_DOUBLE,
	MCP_TYPE_BOOL,
	MCP_TYPE_SERIALIZED,
	MCP_TYPE_IGBINARY,
	MCP_TYPE_JSON,
	MCP_TYPE_MSGPACK,
} mcp_type;

#define MCP_TYPE_MASK 0x0fU

/* A compressed item has MCP_PACKED and the flag of one method. */
#define MCP_PACKED 0x10U
#define MCP_PACKED_ZLIB 0x20U
#define MCP_PACKED_FASTLZ 0x40U
#define MCP_PACKED_ZSTD 0x80U

/* The flags of a packing give the type for what is no scalar, and the flag of one method to have a value compressed
 * by its pool's threshold and saving. The second table reads JSON objects as arrays. */
extern const mcp_format mcp_format_memcached, mcp_format_memcached_arrays;

/* Whether the extension that a type needs, if any, is loaded. */
bool mcp_type_is_available(mcp_type type);

/* What stands for a name that cannot be sent as it is. */
zend_string *mcp_digest_name(const zend_string *name);

/* libmemcached's cipher, which covers an item's bytes after compression. NULL if the library refuses the secret. Free
 * it with hashkit_free(). */
hashkit_st *mcp_cipher_make(const zend_string *secret);

/* Both leave the item as it was if they fail. */
bool mcp_item_encrypt(mcp_item *item, hashkit_st *cipher);
bool mcp_item_decrypt(mcp_item *item, hashkit_st *cipher);

#endif
