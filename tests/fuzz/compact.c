/* The compact envelope: what parses lies within its item, survives a restamp, and is read back as it was packed. */

#include "src/format/compact.h"
#include "tests/fuzz/fuzz.h"

/* Enough for a value to be compressed. */
#define LARGE_SIZE ((size_t) 4096)

static const mcp_settings settings = {.max_value_size = 2 * LARGE_SIZE};

static const mcp_format *const format = &mcp_format_compact;

static mcp_key key_reporting_to(mcp_error *error)
{
	return (mcp_key){ZSTR_CHAR('k'), {.error = error, .settings = &settings}, format};
}

/* Every failure of a read says why, and is one that makes a miss. */
static bool succeeded(mcp_status status, mcp_error *error)
{
	CHECK(error->message ? mcp_is_unreadable(status) : status == MCP_OK);
	mcp_error_clear(error);
	return status == MCP_OK;
}

static bool opens(mcp_envelope *envelope)
{
	mcp_error error = {0};
	mcp_key key = key_reporting_to(&error);

	return succeeded(format->open(envelope, &key, true), &error);
}

static bool read_value(zval *value, mcp_envelope *envelope)
{
	mcp_error error = {0};
	mcp_key key = key_reporting_to(&error);

	return succeeded(format->unpack(value, envelope, &key), &error);
}

static mcp_item restamped(const mcp_envelope *envelope, const mcp_stamp *stamp, const zend_long *count)
{
	mcp_key key = key_reporting_to(NULL);
	mcp_item item;

	CHECK(format->restamp(&item, envelope, &key, stamp, count) == MCP_OK);
	return item;
}

static bool same_bytes(const void *a, size_t a_length, const void *b, size_t b_length)
{
	return a_length == b_length && (!a_length || memcmp(a, b, a_length) == 0);
}

static void check_stamp(const mcp_envelope *envelope, const mcp_stamp *expected)
{
	CHECK(same_bytes(&envelope->stamp, sizeof(mcp_stamp), expected, sizeof(mcp_stamp)));
}

/* Takes the item over. */
static void check_holds(mcp_item item, zval *expected, const mcp_packing *packing)
{
	mcp_envelope envelope = {.item = item};
	mcp_packing found;
	zval value;

	CHECK(opens(&envelope));
	check_stamp(&envelope, packing->stamp);
	CHECK(mcp_compact_dependencies(&envelope.item, &found) && found.space == packing->space);
	CHECK(same_bytes(found.tags.data, found.tags.length, packing->tags.data, packing->tags.length));
	CHECK(read_value(&value, &envelope) && zend_is_identical(&value, expected));
	zval_ptr_dtor(&value);
	mcp_envelope_release(&envelope);
}

static void check_tags(mcp_text tags)
{
	smart_str written = {0};
	mcp_generation generation;
	mcp_text label;

	for (mcp_text rest = tags; mcp_compact_take_tag(&rest, &label, &generation);) {
		mcp_compact_add_tag(&written, label, generation);
	}
	CHECK(same_bytes(written.s ? ZSTR_VAL(written.s) : "", smart_str_get_len(&written), tags.data, tags.length));
	smart_str_free(&written);
}

static void check_restamp(const mcp_envelope *envelope, const mcp_stamp *stamp)
{
	mcp_envelope again = {.item = restamped(envelope, stamp, NULL)};

	CHECK(opens(&again));
	check_stamp(&again, stamp);
	CHECK(same_bytes(again.item.data + again.payload_offset, again.payload_length,
		envelope->item.data + envelope->payload_offset, mcp_stamp_has_value(stamp) ? envelope->payload_length : 0));
	mcp_envelope_release(&again);
}

static void check_as_item(zend_string *input)
{
	/* Without a string's terminator and padding, so that ASan sees one byte too many. */
	char *exact = memcpy(emalloc(ZSTR_LEN(input)), ZSTR_VAL(input), ZSTR_LEN(input));
	mcp_envelope envelope = {.item = {.data = exact, .length = ZSTR_LEN(input)}};
	bool parses = opens(&envelope);
	mcp_stamp claimed = envelope.stamp;
	mcp_packing packing = {.stamp = &claimed};
	bool has_dependencies = mcp_compact_dependencies(&envelope.item, &packing);
	zval value;

	/* Markers are looked for before an item is opened, so in any bytes. */
	CHECK(!has_dependencies || packing.tags.data + packing.tags.length < exact + ZSTR_LEN(input));
	if (parses) {
		CHECK(envelope.payload_offset + envelope.payload_length == ZSTR_LEN(input));
		CHECK(has_dependencies == mcp_stamp_has_value(&envelope.stamp));
		/* A claim takes a count out of its shadow. */
		claimed.lease = 0x1p53;
		claimed.shadowed = 0;
		check_restamp(&envelope, &envelope.stamp);
		check_restamp(&envelope, &claimed);
		check_restamp(&envelope, &(mcp_stamp){.lease = 1});
	}
	if (parses && mcp_stamp_has_value(&envelope.stamp)) {
		check_tags(packing.tags);
		ZVAL_LONG(&value, (zend_long) packing.space);
		check_holds(restamped(&envelope, &claimed, &Z_LVAL(value)), &value, &packing);
		if (read_value(&value, &envelope)) {
			zval_ptr_dtor(&value);
		}
	}
	mcp_envelope_release(&envelope);
	efree(exact);
}

static void check_packed(zval *value, const mcp_packing *packing)
{
	mcp_key key = key_reporting_to(NULL);
	mcp_item item;

	CHECK(format->pack(&item, value, &key, packing) == MCP_OK);
	check_holds(item, value, packing);
}

/* The input as a tag's label, and as text by itself and in an array. An odd length is repeated until it is large. */
static void check_as_value(zend_string *input)
{
	const mcp_stamp stamp = {.life_end = 1800000120, .cache_time = 120, .fresh_end = 1800000000.5};
	smart_str text = {0};
	smart_str tags = {0};
	zval string;
	zval list;

	mcp_compact_add_tag(&tags, (mcp_text){ZSTR_VAL(input), MIN(ZSTR_LEN(input) + 1, UINT8_MAX)},
		(mcp_generation){UINT64_MAX, ZSTR_LEN(input)});
	mcp_packing packing = {&stamp, .space = zend_string_hash_val(input), .tags = {ZSTR_VAL(tags.s), ZSTR_LEN(tags.s)}};

	do {
		smart_str_appendl(&text, ZSTR_VAL(input), MIN(ZSTR_LEN(input), LARGE_SIZE / 2));
	} while (ZSTR_LEN(input) % 2 && ZSTR_LEN(text.s) < LARGE_SIZE);
	smart_str_0(&text);
	ZVAL_STR(&string, text.s);
	check_packed(&string, &packing);
	array_init(&list);
	add_next_index_zval(&list, &string);
	check_packed(&list, &packing);
	zval_ptr_dtor(&list);
	smart_str_free(&tags);
}

void fuzz_one(zend_string *input)
{
	check_as_item(input);
	check_as_value(input);
}
