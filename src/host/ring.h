/* The block's records. They are written one after another round a ring, over the oldest, and a slot holds the position
 * of each key's latest. Positions never repeat, so a slot's word is also a CAS token.
 *
 * A writer reserves its place, fills it, and then publishes it in the slot. One that was stopped can wake up and write
 * over newer records, so a reader copies a record out and then checks it. Whatever fails that check is a miss. */

#ifndef MCP_RING_H
#define MCP_RING_H

#include "src/host/block.h"

/* What a record is for. Each kind has keys of its own. */
typedef enum {
	MCP_RECORD_COPY = 1,
	MCP_RECORD_ITEM,
	MCP_RECORD_HEALTH,
	MCP_RECORD_BUILDER,
	MCP_RECORD_MISSED_SET,
	MCP_RECORD_FOLLOWERS,
	MCP_RECORD_SITE,
	MCP_RECORD_NOTICE,
	MCP_RECORD_NODES,
	MCP_RECORD_REWRITTEN,
	MCP_RECORD_SITE_KEY,
	MCP_RECORD_WAITER,
} mcp_record_kind;

typedef struct {
	const mcp_block *block;
	mcp_word *slot; /* keys that share a slot evict each other */
	uint64_t scope;
	uint64_t hash;
	const char *name;
	size_t name_length;
} mcp_ring_key;

/* Each kind of record gives time, mark and flags its own meaning. */
typedef struct {
	double time;
	uint64_t mark;
	uint32_t flags;
	const char *data;
	size_t length;
} mcp_record;

/* name is borrowed, and hash is PHP's of it. */
static inline mcp_ring_key mcp_ring_key_of(
	const mcp_block *block, mcp_record_kind kind, uint64_t scope, const char *name, size_t name_length, uint64_t hash)
{
	/* Names that differ in their last byte have hashes that differ in a few low bits, so scopes must not. */
	scope = mcp_mix(scope, kind);
	hash = mcp_mix(scope, hash);
	return (mcp_ring_key){block, &block->slots[hash & block->slot_mask], scope, hash, name, name_length};
}

static inline mcp_ring_key mcp_ring_key_named(
	const mcp_block *block, mcp_record_kind kind, uint64_t scope, zend_string *name)
{
	return mcp_ring_key_of(block, kind, scope, ZSTR_VAL(name), ZSTR_LEN(name), zend_string_hash_val(name));
}

static inline uint64_t mcp_ring_token(const mcp_ring_key *key)
{
	return mcp_word_get(key->slot);
}

/* The record that the slot had at this token. Gives the string that owns its data, or NULL for a miss. */
zend_string *mcp_ring_get(const mcp_ring_key *key, uint64_t token, mcp_record *record);

/* The key's latest record, for a kind that has no data. False, with zeros, for a miss. */
bool mcp_ring_peek(const mcp_ring_key *key, mcp_record *record);

/* A record may take an eighth of the ring. */
static inline bool mcp_ring_fits(const mcp_block *block, size_t length)
{
	return length <= block->ring_size / 8;
}

/* Both write a record, which must fit, or given NULL remove the key's record. mcp_ring_cas() does so only if the slot
 * still has the token, and gives the new token, or else 0. */
void mcp_ring_set(const mcp_ring_key *key, const mcp_record *record);
uint64_t mcp_ring_cas(const mcp_ring_key *key, uint64_t token, const mcp_record *record);

#endif
