#include "src/cache/counter.h"
#include "src/base/platform.h"
#include "src/value/value.h"

#define LARGEST_EXACT_DOUBLE 0x1p53

static mcp_key shadow_of(const mcp_key *key, mcp_error *error)
{
	return mcp_key_companion(
		key, zend_string_concat2(ZSTR_VAL(key->name), ZSTR_LEN(key->name), ZEND_STRL("_increment")), error);
}

static bool is_whole(double number, zend_long *count)
{
	if (!(fabs(number) <= LARGEST_EXACT_DOUBLE) || !ZEND_DOUBLE_FITS_LONG(number) || floor(number) != number) {
		return false;
	}
	*count = (zend_long) number;
	return true;
}

bool mcp_counter_accepts(const zval *value, zend_long *count)
{
	double real;

	switch (Z_TYPE_P(value)) {
		case IS_NULL:
		case IS_FALSE:
		case IS_TRUE:
			*count = Z_TYPE_P(value) == IS_TRUE;
			return true;
		case IS_LONG:
			*count = Z_LVAL_P(value);
			return true;
		case IS_DOUBLE:
			return is_whole(Z_DVAL_P(value), count);
		case IS_STRING: {
			int type = is_numeric_string(Z_STRVAL_P(value), Z_STRLEN_P(value), count, &real, false);
			return type == IS_LONG || (type == IS_DOUBLE && is_whole(real, count));
		}
		default:
			return false;
	}
}

/* Reads the envelope and the count in it, in place of what entry held. It must be released whatever the status. */
static mcp_status read_count(mcp_entry *entry, const mcp_key *key, zend_long *count)
{
	mcp_entry_release(entry);

	mcp_status status = mcp_entry_read(entry, key);
	zval value;

	ZVAL_EMPTY_ARRAY(&value);
	if (status == MCP_OK && !mcp_stamp_is_alive(&entry->envelope.stamp, mcp_now())) {
		status = MCP_MISS;
	}
	/* Arrays and objects are no counts, and need not be woken to find that out. */
	if (status == MCP_OK && strchr("Nbids", entry->item.data[entry->envelope.payload_offset])) {
		status = mcp_entry_value(&value, entry, key);
	}
	if (status == MCP_OK && (!mcp_counter_accepts(&value, count) || *count < 0)) {
		status = mcp_fail(key->route.error, MCP_REFUSED, "The value of \"%s\" is not a whole number of 0 or more",
			ZSTR_VAL(key->name));
	}
	zval_ptr_dtor(&value);
	return status;
}

static mcp_status write_count(const mcp_entry *entry, const mcp_key *key, zend_long count)
{
	const mcp_stamp *stamp = &entry->envelope.stamp;
	mcp_item item = mcp_item_of(mcp_envelope_restamp(&entry->envelope, entry->item.data, stamp, &count),
		entry->item.flags & ~MCP_FLAG_COMPRESSED);

	mcp_status status = mcp_store_swap(key, &entry->item, &item, mcp_stamp_ttl(stamp, mcp_now()));
	mcp_item_release(&item);
	return status;
}

static bool awaits_reseed(const mcp_entry *entry)
{
	return (entry->item.flags & MCP_FLAG_RESEED) != 0;
}

/* Drops a shadow that is older than the envelope's mark, and then the mark. MCP_CONFLICT: the caller starts again. */
static mcp_status reseed(const mcp_key *key, const mcp_key *shadow)
{
	mcp_item outdated;
	mcp_entry entry = {0};
	zend_long count;

	mcp_status status = mcp_store_get(shadow, true, &outdated);
	if (mcp_failed(status) || (status = read_count(&entry, key, &count)) != MCP_OK) {
		mcp_entry_release(&entry);
		return status;
	}
	if (awaits_reseed(&entry)
		&& (outdated.status == MCP_MISS || (status = mcp_store_retire(shadow, &outdated)) == MCP_OK)) {
		entry.item.flags &= ~MCP_FLAG_RESEED;
		status = write_count(&entry, key, count);
	}
	mcp_entry_release(&entry);
	return mcp_failed(status) ? status : MCP_CONFLICT;
}

static bool shadow_holds(const mcp_key *shadow, zend_long count)
{
	mcp_item item;
	zend_long current;

	mcp_store_get(shadow, false, &item);
	return mcp_value_long(&item, &current) && current == count;
}

/* Copies count into the envelope, unless the shadow has moved on: whoever moved it has the same duty, so the last
 * stepper always does it. The envelope is read before the shadow and written by cas, so no count replaces a later one.
 *
 * An envelope that already shows count is written all the same, to fail the cas of an earlier stepper that is still on
 * its way. After two lost writes the envelope is younger than our step, and that cas fails anyway. */
static void mirror(const mcp_key *given_key, const mcp_key *given_shadow, zend_long count, int writes_lost)
{
	mcp_key key = *given_key;
	mcp_key shadow = *given_shadow;
	mcp_entry entry = {0};
	zend_long mirrored;

	/* The step has been taken, whatever becomes of its mirror. */
	key.route.error = shadow.route.error = NULL;

	/* A lost write mostly means a later step, which one read is enough to find. */
	if (writes_lost > 0 && !shadow_holds(&shadow, count)) {
		return;
	}
	for (; writes_lost < MCP_MAX_ATTEMPTS && read_count(&entry, &key, &mirrored) == MCP_OK; writes_lost++) {
		if (awaits_reseed(&entry) || (mirrored == count && writes_lost >= 2) || !shadow_holds(&shadow, count)
			|| write_count(&entry, &key, count) != MCP_CONFLICT) {
			break;
		}
	}
	mcp_entry_release(&entry);
}

/* Whether the shadow holds something that incr refuses, as an old node leaves it after counting below zero. */
static bool is_unusable(const mcp_key *shadow, mcp_item *item)
{
	zend_long count;

	return mcp_store_get(shadow, true, item) == MCP_OK && (!mcp_value_long(item, &count) || count < 0);
}

/* MCP_CONFLICT if there was no usable shadow. There may be one now, so the caller is to start again. */
static mcp_status step_shadow(const mcp_key *shadow, const mcp_entry *entry, zend_long step, zend_long *count)
{
	zend_long seed = *count;
	mcp_status status = mcp_store_count(shadow, step, count);
	mcp_item item;

	if (status == MCP_MISS) {
		status = mcp_store_put_long(shadow, MCP_ADD, seed, mcp_stamp_ttl(&entry->envelope.stamp, mcp_now()));
	} else if (status == MCP_REFUSED && is_unusable(shadow, &item)) {
		mcp_error_clear(shadow->route.error);
		status = mcp_store_retire(shadow, &item);
	} else {
		return status;
	}
	return mcp_failed(status) ? status : MCP_CONFLICT;
}

mcp_status mcp_counter_step(const mcp_key *key, zend_long step, zend_long *count)
{
	mcp_key shadow = shadow_of(key, key->route.error);
	mcp_status status = MCP_CONFLICT;
	mcp_entry entry = {0};

	for (int attempt = 0; attempt < MCP_MAX_ATTEMPTS && status == MCP_CONFLICT; attempt++) {
		status = read_count(&entry, key, count);
		if (status == MCP_OK) {
			status = awaits_reseed(&entry) ? reseed(key, &shadow) : step_shadow(&shadow, &entry, step, count);
		}
	}
	if (status == MCP_OK && write_count(&entry, key, *count) == MCP_CONFLICT) {
		mirror(key, &shadow, *count, 1);
	}
	mcp_entry_release(&entry);
	mcp_key_release(&shadow);
	return status == MCP_CONFLICT ? mcp_entry_contended(key) : status;
}

/* A step between the two writes of a set had its mirror overwritten. A shadow can also differ because another set
 * is under way; if that one's value is no integer, its count starts with a space, and must not be mirrored as one. */
static void catch_up(const mcp_key *key, const mcp_key *shadow, zend_long count)
{
	mcp_item item;
	zend_long current;

	mcp_store_get(shadow, false, &item);
	if (mcp_value_long(&item, &current) && current != count && item.data[0] != ' ') {
		mirror(key, shadow, current, 0);
	}
}

/* The shadow is overwritten, not deleted: a step that had read the old envelope would seed it again from that. */
mcp_status mcp_counter_set(const mcp_key *key, const mcp_item *item, uint32_t ttl, zend_long count, bool is_integer)
{
	mcp_key shadow = shadow_of(key, NULL);
	mcp_item seed = mcp_item_of(zend_strpprintf(0, "%s" ZEND_LONG_FMT, is_integer ? "" : " ", count), MCP_FLAG_LONG);

	bool seeded = mcp_store_put(&shadow, MCP_SET, &seed, count < 0 ? MCP_TTL_EXPIRED : ttl) == MCP_OK;
	mcp_item marked = *item;
	marked.flags |= seeded ? 0 : MCP_FLAG_RESEED;

	mcp_status status = mcp_store_put(key, MCP_SET, &marked, ttl);
	if (seeded && status == MCP_OK && is_integer) {
		catch_up(key, &shadow, count);
	} else if (seeded && status != MCP_OK) {
		mcp_store_delete(&shadow);
	}

	mcp_item_release(&seed);
	mcp_key_release(&shadow);
	return status;
}

void mcp_counter_delete(const mcp_key *key)
{
	mcp_key shadow = shadow_of(key, NULL);

	mcp_store_delete(&shadow);
	mcp_key_release(&shadow);
}

void mcp_counter_peek(const mcp_key *key, mcp_item *shadow)
{
	mcp_key shadow_key = shadow_of(key, NULL);

	mcp_store_get(&shadow_key, true, shadow);
	mcp_key_release(&shadow_key);
}

mcp_status mcp_counter_retire(const mcp_key *key, const mcp_item *shadow)
{
	if (shadow->status != MCP_OK) {
		return shadow->status;
	}
	mcp_key shadow_key = shadow_of(key, NULL);
	mcp_status status = mcp_store_retire(&shadow_key, shadow);

	mcp_key_release(&shadow_key);
	return status;
}
