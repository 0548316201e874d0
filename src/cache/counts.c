#include "src/cache/counts.h"
#include "src/core/counter.h"
#include "src/net/admin.h"
#include "src/cache/shadow.h"
#include "src/cache/values.h"

#define LOSSES_TO_SHADOW 2

/* Larger increments and counts could take the shadow out of its range, and go by cas. */
#define LARGEST_SHADOW_DELTA (INT64_C(1) << 32)
#define LARGEST_SHADOWED_COUNT (ZEND_LONG_MAX / 2)

typedef struct {
	mcp_update update; /* first, as the context that mcp_values_write_anew() takes */
	zend_long delta, initial;
	zend_long count; /* the result */
} request;

/* Creates the counter's shadow, unless it exists. Returns the shadow's position, or 0. */
static int64_t make_shadow(mcp_change *change, const mcp_envelope *seen, double now)
{
	mcp_item item = mcp_item_of(zend_strpprintf(0, "%" PRId64, MCP_SHADOW_START), 0);

	mcp_store_put(&change->shadow, MCP_ADD, &item, change->key.format->ttl(&seen->stamp, now));
	mcp_item_release(&item);
	mcp_store_get(&change->shadow, &item);
	int64_t position = mcp_shadow_position(&item);
	mcp_item_release(&item);
	return position;
}

/* A step that asks for the shadow between its read and its cas always loses to steps that do not, so the shadow should
 * come with the read. It must not be read before the key, as a proxy might. */
static void read_position_from_now_on(mcp_change *change)
{
	mcp_route quiet = change->key.route;

	quiet.error = NULL;
	mcp_admin_identify(&quiet);
	change->reads_position = mcp_is_plain_memcached(quiet.server);
}

static void report_count(mcp_change *change)
{
	((request *) change->context)->count = change->count;
}

static bool suits_shadow(const mcp_stamp *stamp, int64_t count, int64_t delta)
{
	return stamp->lease == 0 && delta >= -LARGEST_SHADOW_DELTA && delta <= LARGEST_SHADOW_DELTA
		&& count > -LARGEST_SHADOWED_COUNT && count < LARGEST_SHADOWED_COUNT
		&& (stamp->shadowed == 0 || fabs(stamp->shadowed - MCP_SHADOW_START) < MCP_SHADOW_REACH);
}

/* Ends with MCP_MISS if there is nothing left to write. */
static mcp_status decide_increment(mcp_change *change, mcp_envelope *seen, double now)
{
	request *request = change->context;
	bool is_there = mcp_stamp_is_fresh(&seen->stamp, now);
	zend_long count = request->initial;
	zend_long delta = request->delta;
	mcp_status status = is_there ? mcp_count_read(&change->key, seen, &count) : MCP_OK;
	bool uses_shadow = is_there && SIZEOF_ZEND_LONG == 8 && suits_shadow(&seen->stamp, count, delta);
	zval value;

	change->then = report_count;
	if (status != MCP_OK || mcp_values_is_unknown(seen)) {
		return MAX(status, seen->status);
	}
	if (uses_shadow && !change->shadow.name
		&& (seen->stamp.shadowed != 0 || change->attempts >= LOSSES_TO_SHADOW - 1)) {
		change->shadow = mcp_shadow_key(&change->key);
	}
	if (uses_shadow && seen->stamp.shadowed != 0) {
		change->delta = delta;
		mcp_counter_increment_promoted(change, seen, count);
		return MCP_OK;
	}
	if (mcp_counter_check_delta(&change->key, count, delta) != MCP_OK) {
		return MCP_REFUSED;
	}
	ZVAL_LONG(&value, change->count = count + delta);
	if (!is_there) {
		return request->update.ttl > 0 ? mcp_values_write_anew(change, seen, &value) : MCP_MISS;
	}
	if (uses_shadow && change->attempts >= LOSSES_TO_SHADOW) {
		int64_t position = change->reads_position ? mcp_shadow_position(&change->companion.item) : 0;
		seen->stamp.shadowed = (double) (position ? position : make_shadow(change, seen, now));
	}
	if (uses_shadow && change->attempts >= LOSSES_TO_SHADOW - 1) {
		read_position_from_now_on(change);
	}
	seen->stamp.cache_time = seen->stamp.life_end - now;
	return mcp_envelope_rewrite(&change->command, &change->key, seen, &seen->stamp, &change->count, now);
}

mcp_status mcp_counts_increment(
	mcp_space *space, const zend_string *name, zend_long delta, double ttl, zend_long *count)
{
	request request = {{space, .ttl = ttl}, delta, .initial = *count};
	mcp_status status = mcp_values_update(name, &request.update, decide_increment, true);

	*count = request.count;
	return status == MCP_MISS ? MCP_OK : status;
}
