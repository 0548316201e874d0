/* The format of MC and Memcache_Proxy: the userland class's envelope, in an item as pecl/memcache stores an array. */
#include "envelope.h"
#include "src/format/compress.h"
#include "src/format/raw.h"

#define LEAST_COST 0.001

static mcp_status pack(mcp_item *item, zval *value, const mcp_key *key, const mcp_packing *packing)
{
	mcp_stamp stamp = mcp_stamp_covering(packing->stamp);
	zend_string *bytes = mcp_envelope_seal(value, &stamp);

	*item = bytes ? mcp_item_of(bytes, packing->flags | MCP_FLAG_SERIALIZED) : (mcp_item){0};
	return bytes ? mcp_value_finish(item, key) : mcp_value_unserializable(key);
}

static mcp_status unpack(zval *value, mcp_envelope *envelope, const mcp_key *key)
{
	return mcp_envelope_value(value, envelope, key);
}

/* The inflated envelope is itself a value that can have a decoded copy. */
static mcp_status inflate(mcp_item *item, const mcp_key *key, mcp_error *error, bool may_run_code)
{
	zval bytes;

	if (!may_run_code || !(item->flags & MCP_FLAG_COMPRESSED)) {
		return mcp_item_inflate(item, error);
	}
	mcp_status status = mcp_decode(&bytes, item, 0, item->length, &mcp_codec_deflated_string, key);

	if (status == MCP_OK) {
		mcp_item_adopt(item, Z_STR(bytes));
	}
	return status;
}

static bool may_hold_objects(const mcp_item *item)
{
	const char *end = item->data + item->length;

	return zend_memnstr(item->data, ZEND_STRL("O:"), end) || zend_memnstr(item->data, ZEND_STRL("C:"), end)
		|| zend_memnstr(item->data, ZEND_STRL("E:"), end);
}

static zend_never_inline mcp_status open_unusual(mcp_envelope *envelope, mcp_error *error, bool may_run_code)
{
	if (may_run_code) {
		return mcp_envelope_normalize(envelope, error);
	}
	/* The serializer would take a pending exception for its own. */
	zend_object *pending = EG(exception);
	EG(exception) = NULL;
	mcp_status status = may_hold_objects(&envelope->item) ? MCP_DAMAGED : mcp_envelope_normalize(envelope, error);
	EG(exception) = pending;
	return status;
}

static mcp_status open_envelope(mcp_envelope *envelope, const mcp_key *key, bool may_run_code)
{
	mcp_item *item = &envelope->item;
	mcp_error *error = may_run_code ? key->route.error : NULL;

	if ((item->flags & ~(MCP_FLAG_COMPRESSED | MCP_FLAG_RESEED | MCP_FLAGS_USER)) != MCP_FLAG_SERIALIZED) {
		return mcp_fail(error, MCP_DAMAGED, "it is not an envelope (flags %u)", item->flags);
	}
	bool is_small =
		!(item->flags & MCP_FLAG_COMPRESSED) && item->length <= MIN(MCP_TRIFLING_SIZE, MCP_G(settings).max_value_size);
	mcp_status status = is_small ? MCP_OK : inflate(item, key, error, may_run_code);
	return status != MCP_OK || mcp_envelope_parse(envelope) ? status : open_unusual(envelope, error, may_run_code);
}

static mcp_status restamp(
	mcp_item *item, const mcp_envelope *envelope, const mcp_key *key, const mcp_stamp *stamp, const zend_long *count)
{
	bool has_value = mcp_stamp_has_value(stamp);
	mcp_stamp covering = mcp_stamp_covering(stamp);
	uint32_t flags = envelope->item.flags & ~(count ? MCP_FLAG_COMPRESSED | MCP_FLAG_RESEED : 0);

	*item = mcp_item_of(mcp_envelope_restamp(envelope, &covering, count), has_value ? flags : MCP_FLAG_SERIALIZED);
	if (has_value && !count && item->length > MCP_G(settings).max_value_size) {
		return mcp_value_refuse(item, key);
	}
	if (item->flags & MCP_FLAG_COMPRESSED) {
		mcp_item_deflate(item, 0);
	}
	return MCP_OK;
}

static mcp_stamp stamp_for(double timeout, double stale, double cost, double now)
{
	mcp_stamp stamp = {.cache_time = timeout + (stale < 0 ? timeout : stale)};

	stamp.life_end = floor(now) + stamp.cache_time;
	if (stale >= 0) {
		stamp.fresh_end = now + timeout;
		stamp.stale_end = stamp.fresh_end + stale;
	}
	if (cost >= LEAST_COST) {
		stamp.cost = round(cost * 1000) / 1000;
	}
	return stamp;
}

/* A userland node that finds an item after the second of its life_end stores the value again, for twice as long. */
static uint32_t ttl_of(const mcp_stamp *stamp, double now)
{
	if (!mcp_stamp_has_value(stamp)) {
		return mcp_stamp_ttl(stamp, now);
	}
	double left = floor(mcp_stamp_covering(stamp).life_end) - floor(now);

	return left >= 1 ? (uint32_t) MIN(left, MCP_MAX_TTL) : MCP_TTL_EXPIRED;
}

/* An item that this host cannot read may be an envelope that other hosts can. An envelope's times are cut to whole
 * seconds. */
static bool repair(const mcp_key *key, const mcp_item *item, double limit, mcp_item *next)
{
	mcp_envelope found = {.item = mcp_item_share(item)};
	const mcp_stamp *stamp = &found.stamp;
	bool is_outdated = open_envelope(&found, key, false) == MCP_OK
		? fmax(mcp_stamp_written_at(stamp) - stamp->cost, stamp->stepped) + 1 <= limit
		: (item->flags & MCP_FLAG_SERIALIZED) != 0;

	mcp_envelope_release(&found);
	return is_outdated;
}

const mcp_format mcp_format_userland = {
	pack,
	unpack,
	open_envelope,
	restamp,
	stamp_for,
	ttl_of,
	.repair = repair,
	.id = 1,
	.replays_sets = true,
};
