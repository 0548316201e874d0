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
	zend_bin2hex(text, digest, sizeof(digest));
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
static zend_always_inline zend_string *replace_separators(zend_string *name)
{
	for (size_t i = next_separator(name, 0); i < ZSTR_LEN(name); i = next_separator(name, i)) {
		name = zend_string_separate(name, false);
		ZSTR_VAL(name)[i] = '_';
	}
	return name;
}

static zend_never_inline zend_string *shorten(zend_string *name, bool digests)
{
	ZEND_ASSERT(ZSTR_LEN(name) > MCP_MAX_KEY_LENGTH);

	zend_string *shortened = zend_string_init(ZSTR_VAL(name), MCP_MAX_KEY_LENGTH, false);

	if (digests) {
		mcp_digest(ZSTR_VAL(shortened) + MCP_MAX_KEY_LENGTH - MCP_DIGEST_LENGTH, name);
	}
	zend_string_release(name);
	return shortened;
}

static zend_always_inline zend_string *normalize(zend_string *name, bool digests)
{
	name = replace_separators(name);
	return ZSTR_LEN(name) > MCP_MAX_KEY_LENGTH ? shorten(name, digests) : name;
}

zend_string *mcp_key_normalize(zend_string *name)
{
	return normalize(name, true);
}

mcp_key mcp_key_make(mcp_pool *pool, zend_string *given, const mcp_class *class)
{
	ZEND_ASSERT(ZSTR_LEN(given) > 0);
	return mcp_key_placed(
		pool, normalize(mcp_prefix_apply(pool->static_key, given), class->digests_names), class->format, &pool->error);
}

mcp_key mcp_key_companion(const mcp_key *key, zend_string *name, mcp_error *error)
{
	mcp_key companion = mcp_key_placed(key->pool, normalize(name, true), &mcp_format_pecl, error);

	if (key->route.can_build) {
		mcp_route_for_builder(&companion.route);
	}
	return companion;
}

mcp_key mcp_key_beside(const mcp_key *key, const zend_string *prefix, const char *tag)
{
	zend_string *bare = zend_string_concat3(
		ZSTR_VAL(prefix), ZSTR_LEN(prefix), tag, strlen(tag), ZSTR_VAL(key->name), ZSTR_LEN(key->name));
	zend_string *name = mcp_prefix_apply(key->pool->static_key, bare);

	zend_string_release(bare);
	/* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): name may be bare, but then holds a reference of its own. */
	return (mcp_key){normalize(name, true), key->route, key->format, key->pool};
}

mcp_key mcp_key_aside(const mcp_key *key, char kind, uint64_t number)
{
	char digest[MCP_DIGEST_LENGTH];

	mcp_digest(digest, key->name);
	return (mcp_key){zend_strpprintf(0, "mcp1:%c:%.32s:%" PRIu64, kind, digest, number),
		mcp_route_beside(&key->route, NULL), &mcp_format_pecl, key->pool};
}
