/* The object behind Memcached, and what its methods have in common. */

#ifndef MCP_MEMCACHED_OBJECT_H
#define MCP_MEMCACHED_OBJECT_H

#include "src/core/lookup.h"
#include "src/compat/memcached/buffer.h"
#include "src/compat/memcached/fleet.h"
#include "src/format/memcached.h"

/* php-memcached's own result code. The rest are libmemcached's. */
#define MCP_PAYLOAD_FAILURE (-1001)

/* The values of OPT_SERIALIZER and OPT_COMPRESSION_TYPE. */
enum {
	MCP_SERIALIZER_PHP = 1,
	MCP_SERIALIZER_IGBINARY,
	MCP_SERIALIZER_JSON,
	MCP_SERIALIZER_JSON_ARRAY,
	MCP_SERIALIZER_MSGPACK,
};

enum {
	MCP_COMPRESSION_ZLIB = 1,
	MCP_COMPRESSION_FASTLZ,
	MCP_COMPRESSION_ZSTD,
};

/* The lookups of one call that reads several keys. */
struct mcp_fetched {
	size_t count, taken;
	mcp_lookup lookups[];
};

/* Servers and options. Objects with the same persistent id share one, which lasts as long as the worker. */
typedef struct mcp_profile {
	mcp_distribution distribution;
	mcp_login login; /* zeros unless setSaslAuthData() has given one */
	zend_long serializer, compression_type, compression_level, store_retry_count;
	zend_long user_flags;      /* negative: none */
	zend_long item_size_limit; /* 0: none */
	hashkit_st *cipher;        /* NULL unless setEncodingKey() has given one */
	struct mcp_profile *next_replaced;
	bool compresses;
	bool is_persistent;
} mcp_profile;

typedef struct {
	mcp_profile *profile;  /* NULL until the constructor has run */
	mcp_profile *replaced; /* a list of those that a later __construct() has replaced, perhaps in mid-call */
	mcp_fleet fleet;
	struct mcp_fetched *delayed; /* NULL, or what fetch() has yet to give */
	bool owns_profile;
	bool is_pristine;

	int code;              /* of the last call */
	int error_code;        /* of the last that asked a server; 0 for a miss or a conflict too */
	zend_string *error;    /* likewise, or NULL */
	mcp_server *last_lost; /* NULL until a server has been out */
	zend_object std;
} mcp_memcached;

static inline mcp_memcached *mcp_memcached_of(zend_object *object)
{
	return (mcp_memcached *) ((char *) object - offsetof(mcp_memcached, std));
}

/* The object of a method. NULL if it has thrown. */
mcp_memcached *mcp_memcached_called(zend_execute_data *execute_data);

/* mcp_memcached_called() for a method that asks no server. Resets the result code to success. */
mcp_memcached *mcp_memcached_begin_local(zend_execute_data *execute_data);

/* mcp_memcached_called() for a method that writes. Also resets the code, and drops getDelayed()'s results. */
mcp_memcached *mcp_memcached_begin_write(zend_execute_data *execute_data);

/* mcp_memcached_begin_write(), and then sends the buffered writes. */
mcp_memcached *mcp_memcached_begin(zend_execute_data *execute_data);

/* Sets the result code, and returns whether that is success. A failure takes its message from the pool's error. */
bool mcp_memcached_end(mcp_memcached *object, int code);

/* The code for how a command on that server has ended, as the protocol that the object has asked for would give it. */
int mcp_memcached_code(mcp_memcached *object, mcp_status status, mcp_verb verb, mcp_server *server);

bool mcp_memcached_accepts(const mcp_memcached *object, const zend_string *key);

/* key must be valid. server_key, unless NULL, chooses the server in its place. */
mcp_key mcp_memcached_key(mcp_memcached *object, zend_string *key, const zend_string *server_key);

/* Stores a value at once, and sets the result code. cas counts only for MCP_CAS. Runs user code. */
mcp_status mcp_memcached_store(
	mcp_memcached *object, mcp_key key, zval *value, mcp_verb verb, zend_long expiry, uint64_t cas);

void mcp_fetched_free(struct mcp_fetched *all);
void mcp_memcached_drop_delayed(mcp_memcached *object);

/* The item type of a serializer's number, or 0 if there is no such serializer here. */
mcp_type mcp_serializer_type(zend_long serializer);

static inline bool mcp_memcached_is_binary(const mcp_memcached *object)
{
	return object->profile->distribution.library->flags.binary_protocol;
}

#endif
