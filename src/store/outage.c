#include "src/store/outage.h"
#include "src/base/platform.h"
#include "src/host/host.h"
#include "src/host/ring.h"
#include "src/store/copies.h"
#include "src/store/recent.h"

static mcp_ring_key ring_key_of(const mcp_key *key)
{
	return mcp_ring_key_named(mcp_host(), MCP_RECORD_ITEM, key->route.server->scope, key->name);
}

bool mcp_outage_has_store(const mcp_key *key)
{
	return key->route.server && mcp_host() && key->route.settings->outage_ttl > 0;
}

uint32_t mcp_outage_ttl(const mcp_key *key, uint32_t ttl)
{
	if (!key->route.on_host) {
		return ttl;
	}
	double left = ttl > MCP_MAX_TTL ? ttl - mcp_now() : ttl;
	left = ceil(ttl ? fmin(left, key->route.settings->outage_ttl) : key->route.settings->outage_ttl);
	return left > 0 ? (uint32_t) left : MCP_TTL_EXPIRED;
}

void mcp_outage_borrow(mcp_key *key, mcp_server *lost)
{
	mcp_word_set(&mcp_host()->head->has_copies, 1);
	key->route.home = key->route.server;
	key->route.server = lost;
	key->route.is_borrowed = true;
}

void mcp_outage_leave(mcp_key *key)
{
	if (key->route.is_borrowed) {
		key->route.server = key->route.home;
		key->route.home = NULL;
	}
	key->route.on_host = key->route.is_borrowed = false;
}

/* An item ends with a flush, with any invalidation in its namespace, and with its outage: other hosts may write its key
 * before the next one begins. */
static uint64_t mark_of(const mcp_key *key)
{
	return ((uint64_t) key->route.server->health.outages << 32) + mcp_word_get(&mcp_host()->head->flushes)
		+ mcp_copy_group_writes(key) + (key->route.is_borrowed ? mcp_copy_writes(zend_string_hash_val(key->name)) : 0);
}

/* A miss gets the slot's token too, which an add needs. A record's time is its expiry. */
static mcp_item read_item(const mcp_ring_key *key, uint64_t mark)
{
	mcp_item item = {.cas = mcp_ring_token(key), .status = MCP_MISS};
	mcp_record record;
	zend_string *bytes = mcp_ring_get(key, item.cas, &record);

	if (bytes && mcp_now() < record.time && record.mark == mark) {
		mcp_item_adopt(&item, bytes);
		item.flags = record.flags;
		item.status = MCP_OK;
	} else if (bytes) {
		zend_string_release(bytes);
	}
	return item;
}

/* Notes until when the host may hold items from an outage. Until then, the server's answers have to be checked against
 * them. */
static void note_end(mcp_row *row, double end)
{
	uint64_t noted;

	while ((noted = mcp_word_get(&row->outage_items_end)) <= (uint64_t) end
		&& !mcp_word_cas(&row->outage_items_end, noted, (uint64_t) end + 1)) {
	}
}

static mcp_status write_item(const mcp_ring_key *key, const mcp_command *command)
{
	const mcp_item *item = &command->item;
	mcp_record record = {mcp_now() + command->ttl, mark_of(command->key), item->flags, item->data, item->length};
	bool fits = mcp_ring_fits(key->block, item->length);
	const mcp_record *written = fits && command->verb != MCP_DELETE && command->ttl != MCP_TTL_EXPIRED ? &record : NULL;
	uint64_t token = item->cas;

	if (written) {
		note_end(command->key->route.server->row, record.time);
	}
	if (command->verb == MCP_SET || command->verb == MCP_DELETE) {
		mcp_ring_set(key, written);
		return fits ? MCP_OK : MCP_TOO_LARGE;
	}
	if (!fits) {
		return MCP_TOO_LARGE;
	}
	if (command->verb == MCP_ADD) {
		mcp_item there = read_item(key, record.mark);
		mcp_item_release(&there);
		if (there.status == MCP_OK) {
			return MCP_CONFLICT;
		}
		token = there.cas;
	}
	return mcp_ring_cas(key, token, written) ? MCP_OK : MCP_CONFLICT;
}

void mcp_outage_run(mcp_command *command)
{
	mcp_ring_key key = ring_key_of(command->key);

	ZEND_ASSERT(mcp_command_reads(command) || command->verb == MCP_SET || command->verb == MCP_ADD
		|| command->verb == MCP_CAS || command->verb == MCP_DELETE);
	if (mcp_command_reads(command)) {
		command->item = read_item(&key, mark_of(command->key));
		command->result = command->item.status;
		if (command->key->route.settings->outage_gets) {
			mcp_recent_add_use(command->key, MCP_USE_READ);
		}
	} else {
		command->result = write_item(&key, command);
	}
}

void mcp_outage_forget(const mcp_key *key)
{
	mcp_word *end = &key->route.server->row->outage_items_end;
	uint64_t noted = mcp_word_get(end);

	if (!noted || !mcp_host() || (noted <= (uint64_t) time(NULL) && mcp_word_cas(end, noted, 0))) {
		return;
	}
	mcp_ring_key ring_key = ring_key_of(key);
	mcp_record record;
	zend_string *bytes = mcp_ring_get(&ring_key, mcp_ring_token(&ring_key), &record);

	/* Dropped whatever its mark: this worker may not have heard of the latest outage. */
	if (bytes) {
		mcp_ring_set(&ring_key, NULL);
		zend_string_release(bytes);
	}
}
