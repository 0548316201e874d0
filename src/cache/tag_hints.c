#include "src/cache/tag_hints.h"

#define SLOTS 512

/* In a list, a tag has a byte of length, at least one of label, and a generation. */
#define SMALLEST_TAG 18

typedef struct {
	uint32_t hash; /* of the key's name */
	uint8_t length;
	char tags[MCP_MOST_HINTED_TAGS * SMALLEST_TAG];
} hint;

/* Keys that hash to the same slot replace each other. */
ZEND_TLS hint hints[SLOTS];
ZEND_TLS bool has_hints;

static uint32_t hash_of(const mcp_key *key)
{
	return (uint32_t) zend_string_hash_val(key->name);
}

static hint *find(const mcp_key *key)
{
	hint *slot = has_hints ? &hints[hash_of(key) % SLOTS] : NULL;

	return slot && slot->hash == hash_of(key) ? slot : NULL;
}

mcp_text mcp_tag_hint(const mcp_key *key)
{
	const hint *found = find(key);

	return found ? (mcp_text){found->tags, found->length} : (mcp_text){"", 0};
}

void mcp_tag_hint_note(const mcp_key *key, mcp_text tags)
{
	hint *slot = find(key);

	if (tags.length && tags.length <= sizeof(hints->tags)) {
		slot = &hints[hash_of(key) % SLOTS];
		slot->hash = hash_of(key);
		slot->length = (uint8_t) tags.length;
		memcpy(slot->tags, tags.data, tags.length);
		has_hints = true;
	} else if (slot) {
		slot->length = 0;
	}
}
