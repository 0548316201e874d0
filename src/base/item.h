/* One item as it travels: bytes, flags and a CAS token. */

#ifndef MCP_ITEM_H
#define MCP_ITEM_H

#include "src/base/platform.h"
#include "src/base/status.h"

/* pecl/memcache's flags. */
#define MCP_FLAG_SERIALIZED 0x0001U
#define MCP_FLAG_COMPRESSED 0x0002U
#define MCP_FLAG_BOOL 0x0100U
#define MCP_FLAG_LONG 0x0300U
#define MCP_FLAG_DOUBLE 0x0700U
#define MCP_FLAGS_TYPE 0x0f00U
#define MCP_FLAGS_USER 0xffff0000U

/* Our own flag, which pecl/memcache ignores: this count was written while its shadow could not be reached. */
#define MCP_FLAG_RESEED 0x4000U

/* memcached takes a longer TTL for a Unix time, so MCP_MAX_TTL + 1 is long past. twemproxy hangs up on a negative
 * TTL. */
#define MCP_MAX_TTL 2592000
#define MCP_TTL_EXPIRED (MCP_MAX_TTL + 1)

/* An expiry as callers give it, made safe to send. */
static inline uint32_t mcp_store_ttl(zend_long expiry)
{
	return expiry < 0 ? MCP_TTL_EXPIRED : (uint32_t) MIN(expiry, INT32_MAX);
}

/* The expiry of an item that is to last this many seconds, however many. 0 or less is no expiry. */
static inline uint32_t mcp_store_ttl_for(double seconds)
{
	double expiry = seconds > MCP_MAX_TTL ? mcp_now() + seconds : seconds;

	return expiry > 0 && expiry <= INT32_MAX ? (uint32_t) expiry : 0;
}

typedef enum {
	MCP_SET,
	MCP_ADD,
	MCP_REPLACE,
	MCP_CAS,
	MCP_APPEND,
	MCP_PREPEND,
	MCP_DELETE,
	MCP_INCREMENT, /* incr, or decr for a negative number */
	MCP_FLUSH,     /* of the key's whole server, after the TTL */
	MCP_TOUCH,
	MCP_GET,
	MCP_GETS,
} mcp_verb;

/* The data is NUL-terminated. Without an owner it is borrowed, and lasts only until the next call into the store or
 * into user code. */
typedef struct {
	const char *data;
	size_t length;
	zend_string *owner;
	uint64_t cas; /* 0 if not asked for, or if the server runs without CAS */
	uint32_t flags;
	mcp_status status; /* how the read ended; there is data only if MCP_OK */
} mcp_item;

static inline void mcp_item_release(mcp_item *item)
{
	if (item->owner) {
		zend_string_release(item->owner);
		item->owner = NULL;
	}
}

/* Replaces the data, taking over the reference to bytes. */
static inline void mcp_item_adopt(mcp_item *item, zend_string *bytes)
{
	mcp_item_release(item);
	item->owner = bytes;
	item->data = ZSTR_VAL(bytes);
	item->length = ZSTR_LEN(bytes);
}

static inline mcp_item mcp_item_of(zend_string *bytes, uint32_t flags)
{
	return (mcp_item){.data = ZSTR_VAL(bytes), .length = ZSTR_LEN(bytes), .owner = bytes, .flags = flags};
}

static inline bool mcp_item_equals(const mcp_item *item, const mcp_item *other)
{
	return item->flags == other->flags && item->length == other->length
		&& memcmp(item->data, other->data, item->length) == 0;
}

/* Another reference to the same bytes. */
static inline mcp_item mcp_item_share(const mcp_item *item)
{
	if (item->owner) {
		zend_string_addref(item->owner);
	}
	return *item;
}

/* Takes the bytes over, and leaves them borrowed where they were. */
static inline mcp_item mcp_item_move(mcp_item *item)
{
	mcp_item moved = *item;

	item->owner = NULL;
	return moved;
}

static inline void mcp_item_own(mcp_item *item)
{
	if (item->status == MCP_OK && !item->owner) {
		mcp_item_adopt(item, zend_string_init(item->data, item->length, false));
	}
}

#endif
