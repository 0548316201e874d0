#include "src/store/recent.h"

/* Only a small item in a short list gets a digest, since logins are small and are read a few at a time. Other reads are
 * spared the time that a digest takes. */
#define LARGEST_DIGESTED ((size_t) 16 << 10)
#define MOST_DIGESTED_AT_ONCE 8

/* A script that never ends its request starts again after this many keys. */
#define MOST_KEYS 4096

typedef struct {
	zend_ulong digest;
	unsigned uses;
} usage;

zend_ulong mcp_item_digest(const mcp_item *item)
{
	return (zend_ulong) mcp_mix((uint64_t) mcp_crc32(item->data, item->length) << 32 | item->flags, item->length) | 1;
}

static zend_ulong hash_of(const mcp_key *key)
{
	return (zend_ulong) mcp_mix(key->route.server->hash, zend_string_hash_val(key->name));
}

static usage *find(const mcp_key *key)
{
	return MCP_G(recent) ? zend_hash_index_find_ptr(MCP_G(recent), hash_of(key)) : NULL;
}

static void free_usage(zval *entry)
{
	efree(Z_PTR_P(entry));
}

static usage *add(const mcp_key *key)
{
	if (!MCP_G(recent)) {
		ALLOC_HASHTABLE(MCP_G(recent));
		zend_hash_init(MCP_G(recent), 0, NULL, free_usage, false);
	} else if (zend_hash_num_elements(MCP_G(recent)) >= MOST_KEYS) {
		zend_hash_clean(MCP_G(recent));
	}
	return zend_hash_index_add_new_ptr(MCP_G(recent), hash_of(key), ecalloc(1, sizeof(usage)));
}

static zend_ulong digest_if_small(const mcp_item *item)
{
	return item->length <= LARGEST_DIGESTED ? mcp_item_digest(item) : 0;
}

/* What is written after a read that has failed was not made from the item, and must not replace it. */
void mcp_recent_note(const mcp_command *command, size_t count)
{
	const mcp_key *key = command->key;
	bool is_done = command->result == MCP_OK;
	usage *known = find(key);

	if (mcp_command_reads(command)) {
		bool is_wanted = is_done && count <= MOST_DIGESTED_AT_ONCE;

		if (known || is_wanted) {
			(known ? known : add(key))->digest = is_wanted ? digest_if_small(&command->item) : 0;
		}
	} else if (command->verb == MCP_ADD && is_done && mcp_format_is_raw(key->format)) {
		*(known ? known : add(key)) = (usage){.uses = MCP_USE_TAKEN};
	} else if (known && command->verb == MCP_DELETE && !mcp_failed(command->result)) {
		*known = (usage){0};
	} else if (known && known->digest && is_done && command->verb <= MCP_CAS) {
		known->digest = digest_if_small(&command->item);
	}
}

zend_ulong mcp_recent_digest(const mcp_key *key)
{
	const usage *known = find(key);

	return known ? known->digest : 0;
}

unsigned mcp_recent_uses(const mcp_key *key)
{
	const usage *known = find(key);

	return known ? known->uses : 0;
}

void mcp_recent_add_use(const mcp_key *key, mcp_key_use use)
{
	usage *known = find(key);

	(known ? known : add(key))->uses |= use;
}

void mcp_recent_end_request(void)
{
	if (MCP_G(recent)) {
		zend_hash_destroy(MCP_G(recent));
		FREE_HASHTABLE(MCP_G(recent));
		MCP_G(recent) = NULL;
	}
}
