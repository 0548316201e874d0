#include "src/store/copies.h"
#include "src/base/platform.h"
#include "src/host/ring.h"

static mcp_ring_key ring_key_of(const mcp_key *key)
{
	return mcp_ring_key_named(mcp_host(), MCP_RECORD_COPY, key->route.server->scope, key->name);
}

static mcp_word *writes_of(zend_ulong hash)
{
	return &mcp_host()->writes[mcp_mix(0, hash) & mcp_host()->writes_mask];
}

bool mcp_copy_get(const mcp_key *key, mcp_item *item, mcp_copy_mark *mark)
{
	mcp_block_head *head = mcp_host()->head;
	mcp_ring_key ring_key = ring_key_of(key);
	mcp_record record;

	if (!mcp_word_get(&head->has_copies)) {
		mcp_word_set(&head->has_copies, 1);
	}
	mark->token = mcp_ring_token(&ring_key);
	mark->writes =
		mcp_copy_writes(zend_string_hash_val(key->name)) + mcp_copy_group_writes(key) + mcp_word_get(&head->flushes);
	mark->time = mcp_now();

	zend_string *bytes = mcp_ring_get(&ring_key, mark->token, &record);
	if (!bytes) {
		return false;
	}
	*item = mcp_item_of(bytes, record.flags);

	double age = mark->time - record.time;
	if (record.mark == mark->writes && record.time > MCP_G(locked_at) && age >= 0
		&& age < key->route.settings->local_ttl) {
		return true;
	}
	mcp_item_release(item);
	return false;
}

/* Workers whose reads overlap cannot tell whose item is the later. If the items agree it does not matter, and if not,
 * neither is kept. */
static void drop_unless_same(const mcp_ring_key *key, const mcp_item *item, bool even_if_missing)
{
	mcp_record record;
	zend_string *bytes = mcp_ring_get(key, mcp_ring_token(key), &record);
	bool same = bytes && item->status == MCP_OK && record.length == item->length
		&& memcmp(record.data, item->data, item->length) == 0;

	if (bytes ? !same : even_if_missing) {
		mcp_ring_set(key, NULL);
	}
	if (bytes) {
		zend_string_release(bytes);
	}
}

void mcp_copy_put(const mcp_key *key, const mcp_item *item, const mcp_copy_mark *mark)
{
	mcp_ring_key ring_key = ring_key_of(key);
	mcp_record record = {mark->time, mark->writes, item->flags & ~MCP_FLAG_COMPRESSED, item->data, item->length};
	bool fits = mcp_ring_fits(mcp_host(), item->length) && item->length <= key->route.settings->local_size;

	if (!fits || !mcp_ring_cas(&ring_key, mark->token, &record)) {
		drop_unless_same(&ring_key, item, true);
	}
}

/* Even if there is no copy, a slower read may be about to store its item. That matters only to a request that uses
 * copies. */
void mcp_copy_supersede(const mcp_key *key, const mcp_item *item)
{
	mcp_ring_key ring_key = ring_key_of(key);

	drop_unless_same(&ring_key, item, mcp_copies_are_on(key->route.settings));
}

void mcp_copy_outdate(zend_ulong hash)
{
	if (mcp_host()) {
		mcp_word_add(writes_of(hash), 1);
	}
}

void mcp_copy_note_lock(void)
{
	MCP_G(locked_at) = mcp_now();
}

void mcp_copy_note_write(const mcp_command *write)
{
	mcp_copy_outdate(zend_string_hash_val(write->key->name));
	if (write->result == MCP_OK && (write->verb == MCP_ADD || write->verb == MCP_CAS || write->verb == MCP_INCREMENT)) {
		mcp_copy_note_lock();
	}
}

uint64_t mcp_copy_writes(zend_ulong hash)
{
	return mcp_host() ? mcp_word_get(writes_of(hash)) : 0;
}
