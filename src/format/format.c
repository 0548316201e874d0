#include "src/format/format.h"
#include "src/base/platform.h"
#include "src/format/compact.h"
#include "src/format/compress.h"
#include "src/format/raw.h"
#include "src/lease/rules.h"

#define MOST_ATTEMPTS 100

static zend_always_inline mcp_status inflate(mcp_item *item, mcp_error *error)
{
	if (item->status != MCP_OK) {
		return item->status;
	}
	if ((item->flags & ~(MCP_FLAG_COMPRESSED | MCP_FLAG_RESEED | MCP_FLAGS_USER)) != MCP_FLAG_SERIALIZED) {
		return mcp_fail(error, MCP_DAMAGED, "it is not an envelope (flags %u)", item->flags);
	}
	bool is_small =
		!(item->flags & MCP_FLAG_COMPRESSED) && item->length <= MIN(MCP_TRIFLING_SIZE, MCP_G(settings).max_value_size);
	return is_small ? MCP_OK : mcp_item_inflate(item, error);
}

static zend_always_inline mcp_status set_status(mcp_envelope *envelope, mcp_status status)
{
	if (status != MCP_OK) {
		*envelope = (mcp_envelope){.item = envelope->item};
	}
	return envelope->status = status;
}

static mcp_status open_compact(mcp_envelope *envelope, mcp_error *error)
{
	mcp_status status = envelope->item.status;

	if (status == MCP_OK && !mcp_compact_parse(envelope)) {
		status = mcp_fail(error, MCP_DAMAGED, "it is not a value of McProxy\\Cache");
	}
	return set_status(envelope, status);
}

mcp_status mcp_envelope_open(mcp_envelope *envelope, mcp_item item, const mcp_key *key)
{
	envelope->item = item;
	if (key->route.group) {
		return mcp_value_blame(key, open_compact(envelope, key->route.error));
	}

	mcp_status status = inflate(&envelope->item, key->route.error);
	if (status == MCP_OK && !mcp_envelope_parse(envelope)) {
		status = mcp_envelope_normalize(envelope, key->route.error);
	}
	return set_status(envelope, status) == MCP_OK ? MCP_OK : mcp_value_blame(key, status);
}

static bool may_hold_objects(const mcp_item *item)
{
	const char *end = item->data + item->length;

	return zend_memnstr(item->data, ZEND_STRL("O:"), end) || zend_memnstr(item->data, ZEND_STRL("C:"), end)
		|| zend_memnstr(item->data, ZEND_STRL("E:"), end);
}

bool mcp_envelope_peek(mcp_envelope *envelope, mcp_item item, const mcp_key *key)
{
	envelope->item = item;
	if (key->route.group) {
		return open_compact(envelope, NULL) == MCP_OK;
	}

	mcp_status status = inflate(&envelope->item, NULL);
	if (status == MCP_OK && !mcp_envelope_parse(envelope)) {
		/* The serializer would take a pending exception for its own. */
		zend_object *pending = EG(exception);
		EG(exception) = NULL;
		status = may_hold_objects(&envelope->item) ? MCP_DAMAGED : mcp_envelope_normalize(envelope, NULL);
		EG(exception) = pending;
	}
	return set_status(envelope, status) == MCP_OK;
}

/* The server may keep an item for longer than its life, since it counts in seconds and to 30 days at most. */
void mcp_envelope_heed_verdict(mcp_envelope *envelope, const mcp_command *read, double now)
{
	mcp_stamp *stamp = &envelope->stamp;

	if (read->is_void || (stamp->stale_end == 0 && now >= stamp->life_end)) {
		mcp_stamp_drop_value(stamp);
	} else if (read->stale_since != 0) {
		mcp_stamp_end_freshness(stamp, fmin(read->stale_since, now));
	}
}

uint32_t mcp_envelope_ttl(const mcp_key *key, const mcp_stamp *stamp, double now)
{
	return key->route.group && stamp->life_end - now > 2 * MCP_MAX_TIMEOUT ? 0 : mcp_stamp_ttl(stamp, now);
}

mcp_status mcp_envelope_unpack(zval *value, mcp_envelope *envelope, const mcp_key *key)
{
	mcp_status status = key->route.group ? mcp_compact_value(value, envelope, mcp_key_settings(key), key->route.error)
										 : mcp_envelope_value(value, envelope, key->route.error);

	return status == MCP_OK ? MCP_OK : mcp_value_blame(key, status);
}

mcp_status mcp_envelope_pack(mcp_item *item, const mcp_key *key, zval *value, const mcp_stamp *stamp, uint32_t flags)
{
	zend_string *bytes = mcp_envelope_seal(value, stamp);

	*item = bytes ? mcp_item_of(bytes, flags | MCP_FLAG_SERIALIZED) : (mcp_item){0};
	return bytes ? mcp_value_finish(item, key) : mcp_value_unserializable(key);
}

mcp_status mcp_envelope_repack(mcp_item *item, const mcp_key *key, const mcp_envelope *envelope, const mcp_stamp *stamp)
{
	bool has_value = mcp_stamp_has_value(stamp);

	/* The new bytes and their compressed form are both made beside the old. */
	if (has_value && !mcp_has_room(envelope->item.length + envelope->item.length / 4)) {
		return mcp_fail(key->route.error, MCP_NO_ROOM, "Rewriting \"%s\" takes more than memory_limit leaves room for",
			ZSTR_VAL(key->name));
	}
	if (key->route.group) {
		*item = mcp_item_of(mcp_compact_restamp(envelope, stamp, NULL), 0);
		return MCP_OK;
	}
	*item = mcp_item_of(
		mcp_envelope_restamp(envelope, stamp, NULL), has_value ? envelope->item.flags : MCP_FLAG_SERIALIZED);
	if (has_value && item->length > MCP_G(settings).max_value_size) {
		return mcp_value_refuse(item, key);
	}
	if (item->flags & MCP_FLAG_COMPRESSED) {
		mcp_item_deflate(item, 0);
	}
	return MCP_OK;
}

mcp_status mcp_envelope_rewrite(
	mcp_command *command, const mcp_key *key, const mcp_envelope *envelope, const mcp_stamp *stamp, double now)
{
	mcp_item item;
	mcp_status status = mcp_envelope_repack(&item, key, envelope, stamp);

	if (status == MCP_OK) {
		mcp_command_cas(command, key, &envelope->item, item, mcp_envelope_ttl(key, stamp, now));
	}
	return status;
}

mcp_status mcp_count_attempt(uint8_t *attempts, const mcp_key *key)
{
	if (++*attempts < MOST_ATTEMPTS) {
		return MCP_CONFLICT;
	}
	return mcp_fail(key->route.error, MCP_REFUSED, "Item \"%s\" changed under each of %d attempts to write it",
		ZSTR_VAL(key->name), MOST_ATTEMPTS);
}
