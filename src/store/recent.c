#include "src/store/recent.h"

/* A larger value is no login, and would take every read noticeably longer to digest. */
#define LARGEST_DIGESTED ((size_t) 16 << 10)

/* A script that never ends its request starts again after this many keys. */
#define MOST_USES 10000

uint64_t mcp_item_digest(const mcp_item *item)
{
	return mcp_mix((uint64_t) mcp_crc32(item->data, item->length) << 32 | item->flags, item->length) | 1;
}

static zend_ulong hash_of(const mcp_key *key)
{
	return (zend_ulong) mcp_mix(key->route.server->hash, zend_string_hash_val(key->name));
}

void mcp_recent_note_read(const mcp_command *read)
{
	zend_ulong hash = hash_of(read->key);
	mcp_recent_item *noted = &MCP_G(recent_reads)[hash % MCP_RECENT_READS];

	*noted = (mcp_recent_item){hash, read->item.length <= LARGEST_DIGESTED ? mcp_item_digest(&read->item) : 0};
}

uint64_t mcp_recent_read(const mcp_key *key)
{
	zend_ulong hash = hash_of(key);
	const mcp_recent_item *read = &MCP_G(recent_reads)[hash % MCP_RECENT_READS];

	return read->key == hash ? read->digest : 0;
}

mcp_key_use mcp_recent_use(const mcp_key *key, mcp_key_use use)
{
	const zval *first = MCP_G(uses) ? zend_hash_index_find(MCP_G(uses), hash_of(key)) : NULL;
	zval noted;

	if (first || use == MCP_UNUSED) {
		return first ? (mcp_key_use) Z_LVAL_P(first) : use;
	}
	if (!MCP_G(uses) || zend_hash_num_elements(MCP_G(uses)) >= MOST_USES) {
		mcp_recent_end_request();
		MCP_G(uses) = zend_new_array(0);
	}
	ZVAL_LONG(&noted, use);
	zend_hash_index_add_new(MCP_G(uses), hash_of(key), &noted);
	return use;
}

void mcp_recent_forget(const mcp_key *key)
{
	if (MCP_G(uses)) {
		zend_hash_index_del(MCP_G(uses), hash_of(key));
	}
}

void mcp_recent_end_request(void)
{
	if (MCP_G(uses)) {
		zend_array_destroy(MCP_G(uses));
		MCP_G(uses) = NULL;
	}
}
