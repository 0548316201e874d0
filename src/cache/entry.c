#include "src/cache/entry.h"
#include "src/base/platform.h"
#include "src/base/memory_limit.h"
#include "src/value/compress.h"
#include "src/value/value.h"

static mcp_status normalize(mcp_envelope *envelope, mcp_item *item, mcp_error *error)
{
	zend_string *normal;

	mcp_item_own(item);
	mcp_status status = mcp_envelope_normalize(envelope, &normal, item->data, item->length, error);
	if (status == MCP_OK) {
		mcp_item_adopt(item, normal);
	}
	return status;
}

static mcp_status open_item(mcp_envelope *envelope, mcp_item *item, mcp_error *error)
{
	if ((item->flags & ~(MCP_FLAG_COMPRESSED | MCP_FLAG_RESEED | MCP_FLAGS_USER)) != MCP_FLAG_SERIALIZED) {
		return mcp_fail(error, MCP_DAMAGED, "it is not an envelope (flags %u)", item->flags);
	}
	mcp_status status = mcp_item_inflate(item, error);
	if (status != MCP_OK || mcp_envelope_parse(envelope, item->data, item->length)) {
		return status;
	}
	return normalize(envelope, item, error);
}

static bool may_hold_objects(const mcp_item *item)
{
	const char *end = item->data + item->length;

	return zend_memnstr(item->data, ZEND_STRL("O:"), end) || zend_memnstr(item->data, ZEND_STRL("C:"), end)
		|| zend_memnstr(item->data, ZEND_STRL("E:"), end);
}

bool mcp_entry_peek(mcp_entry *entry, const mcp_key *key)
{
	mcp_item *item = &entry->item;

	if (mcp_store_get(key, true, item) != MCP_OK || mcp_item_inflate(item, NULL) != MCP_OK) {
		return false;
	}
	if (mcp_envelope_parse(&entry->envelope, item->data, item->length)) {
		return true;
	}
	if (may_hold_objects(item)) {
		return false;
	}
	/* The serializer would take a pending exception for its own. */
	zend_object *pending = EG(exception);
	EG(exception) = NULL;
	mcp_status status = normalize(&entry->envelope, item, NULL);
	EG(exception) = pending;
	return status == MCP_OK;
}

mcp_status mcp_entry_open(mcp_entry *entry, const mcp_key *key)
{
	entry->status = entry->item.status;
	if (entry->status == MCP_OK) {
		entry->status = open_item(&entry->envelope, &entry->item, key->route.error);
	}
	if (entry->status != MCP_OK) {
		entry->envelope = (mcp_envelope){0};
		mcp_value_blame(key, entry->status);
	}
	return entry->status;
}

mcp_status mcp_entry_read(mcp_entry *entry, const mcp_key *key)
{
	mcp_store_get(key, true, &entry->item);
	return mcp_entry_open(entry, key);
}

mcp_status mcp_entry_value(zval *value, mcp_entry *entry, const mcp_key *key)
{
	if (mcp_envelope_string(value, &entry->envelope, entry->item.data)) {
		return MCP_OK;
	}
	mcp_item_own(&entry->item);
	return mcp_value_blame(key, mcp_envelope_value(value, &entry->envelope, entry->item.data, key->route.error));
}

mcp_status mcp_entry_seal(mcp_item *item, const mcp_key *key, zval *value, const mcp_stamp *stamp, uint32_t flags)
{
	zend_string *bytes = mcp_envelope_seal(value, stamp);

	*item = bytes ? mcp_item_of(bytes, flags | MCP_FLAG_SERIALIZED) : (mcp_item){0};
	return bytes ? mcp_value_finish(item, key) : MCP_THROWN;
}

mcp_status mcp_entry_restamp(mcp_entry *entry, const mcp_key *key, const mcp_stamp *stamp)
{
	uint32_t flags = mcp_stamp_has_value(stamp) ? entry->item.flags : MCP_FLAG_SERIALIZED;

	/* A failed write closes the connection that a borrowed item lies in. */
	mcp_item_own(&entry->item);

	/* The new bytes and their compressed form are both made beside the old. */
	if (mcp_stamp_has_value(stamp) && !mcp_has_room(entry->item.length + entry->item.length / 4)) {
		return mcp_fail(key->route.error, MCP_NO_ROOM, "Rewriting \"%s\" takes more than memory_limit leaves room for",
			ZSTR_VAL(key->name));
	}
	mcp_item next = mcp_item_of(mcp_envelope_restamp(&entry->envelope, entry->item.data, stamp, NULL), flags);
	if (next.length > MCP_G(settings).max_value_size && mcp_stamp_has_value(stamp)) {
		return mcp_value_refuse(&next, key);
	}
	if (flags & MCP_FLAG_COMPRESSED) {
		mcp_item_deflate(&next, 0);
	}
	mcp_status status = mcp_store_swap(key, &entry->item, &next, mcp_stamp_ttl(stamp, mcp_now()));
	mcp_item_release(&next);
	return status;
}

mcp_status mcp_entry_contended(const mcp_key *key)
{
	return mcp_fail(key->route.error, MCP_REFUSED, "Item \"%s\" changed under each of %d attempts to write it",
		ZSTR_VAL(key->name), MCP_MAX_ATTEMPTS);
}
