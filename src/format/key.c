#include "src/format/key.h"
#include "src/net/prefix.h"

#include "ext/hash/php_hash.h"
#include "ext/hash/php_hash_sha.h"

void mcp_digest(char text[MCP_DIGEST_LENGTH], const zend_string *bytes)
{
	PHP_SHA256_CTX context;
	unsigned char digest[MCP_DIGEST_LENGTH / 2];

	PHP_SHA256Init(&context);
	PHP_SHA256Update(&context, (const unsigned char *) ZSTR_VAL(bytes), ZSTR_LEN(bytes));
	PHP_SHA256Final(digest, &context);
	php_hash_bin2hex(text, digest, sizeof(digest));
}

/* The position of the next space or control byte. If there is none, the closing NUL stops the search. */
static size_t next_separator(const zend_string *name, size_t position)
{
	const unsigned char *bytes = (const unsigned char *) ZSTR_VAL(name);

	while (bytes[position] > ' ' && bytes[position] != MCP_DEL) {
		position++;
	}
	return position;
}

/* This and the next three take over the reference to name, and copy the string only to change it. */
static zend_string *replace_separators(zend_string *name)
{
	for (size_t i = next_separator(name, 0); i < ZSTR_LEN(name); i = next_separator(name, i)) {
		name = zend_string_separate(name, false);
		ZSTR_VAL(name)[i] = '_';
	}
	return name;
}

static zend_string *shorten(zend_string *name, mcp_overflow overflow)
{
	ZEND_ASSERT(ZSTR_LEN(name) > MCP_MAX_KEY_LENGTH);

	zend_string *shortened = zend_string_init(ZSTR_VAL(name), MCP_MAX_KEY_LENGTH, false);

	if (overflow == MCP_KEY_DIGEST) {
		mcp_digest(ZSTR_VAL(shortened) + MCP_MAX_KEY_LENGTH - MCP_DIGEST_LENGTH, name);
	}
	zend_string_release(name);
	return shortened;
}

static zend_string *normalize(zend_string *name, mcp_overflow overflow)
{
	name = replace_separators(name);
	return ZSTR_LEN(name) > MCP_MAX_KEY_LENGTH ? shorten(name, overflow) : name;
}

static mcp_key route_by_name(mcp_pool *pool, zend_string *name, mcp_overflow overflow, mcp_error *error)
{
	name = normalize(name, overflow);

	mcp_key key = {name, mcp_pool_route(pool, mcp_placement_find(&pool->placement, name), error), pool};
	key.route.is_cache = overflow == MCP_KEY_DIGEST;
	key.route.kind = MCP_ITEM_ENVELOPE;
	return key;
}

mcp_key mcp_key_make(mcp_pool *pool, zend_string *given, mcp_overflow overflow)
{
	ZEND_ASSERT(ZSTR_LEN(given) > 0);

	return route_by_name(pool, mcp_prefix_apply(pool->static_key, given), overflow, &pool->error);
}

mcp_key mcp_key_companion(const mcp_key *key, zend_string *name, mcp_error *error)
{
	mcp_key companion = route_by_name(key->pool, name, MCP_KEY_DIGEST, error);

	companion.route.is_cache = false;
	return companion;
}

mcp_key mcp_key_beside(const mcp_key *key, const zend_string *prefix, const char *tag)
{
	zend_string *bare = zend_string_concat3(
		ZSTR_VAL(prefix), ZSTR_LEN(prefix), tag, strlen(tag), ZSTR_VAL(key->name), ZSTR_LEN(key->name));
	zend_string *name = mcp_prefix_apply(key->pool->static_key, bare);

	zend_string_release(bare);
	/* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): name may be bare, but then holds a reference of its own. */
	return (mcp_key){normalize(name, MCP_KEY_DIGEST), key->route, key->pool};
}
