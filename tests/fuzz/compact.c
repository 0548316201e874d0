/* The compact envelope: what parses lies within its item, survives a restamp, and is read back as it was sealed. */

#include "src/format/compact.h"
#include "src/format/compress.h"
#include "tests/fuzz/fuzz.h"

/* Enough for a value to be compressed. */
#define LARGE_SIZE ((size_t) 4096)

static const mcp_settings settings = {.max_value_size = 2 * LARGE_SIZE};

/* Borrows the bytes. */
static mcp_envelope parsed(zend_string *bytes)
{
	mcp_envelope envelope = {.item = mcp_item_of(bytes, 0)};

	CHECK(mcp_compact_parse(&envelope));
	return envelope;
}

static bool same_bytes(const void *a, size_t a_length, const void *b, size_t b_length)
{
	return a_length == b_length && (!a_length || memcmp(a, b, a_length) == 0);
}

static void check_stamp(const mcp_envelope *envelope, const mcp_stamp *expected)
{
	CHECK(same_bytes(&envelope->stamp, sizeof(mcp_stamp), expected, sizeof(mcp_stamp)));
}

static void check_dependencies(const mcp_envelope *envelope, mcp_dependencies expected)
{
	mcp_dependencies found = mcp_compact_dependencies(envelope);

	CHECK(found.space == expected.space);
	CHECK(same_bytes(found.tags.data, found.tags.length, expected.tags.data, expected.tags.length));
}

static bool read_value(zval *value, mcp_envelope *envelope)
{
	mcp_error error = {0};
	mcp_status status = mcp_compact_value(value, envelope, &settings, &error);

	CHECK(error.message ? mcp_is_unreadable(status) : status == MCP_OK);
	mcp_error_clear(&error);
	return status == MCP_OK;
}

/* Takes the bytes over. */
static void check_holds(zend_string *bytes, zval *expected, const mcp_stamp *stamp, mcp_dependencies dependencies)
{
	mcp_envelope envelope = parsed(bytes);
	zval value;

	check_stamp(&envelope, stamp);
	check_dependencies(&envelope, dependencies);
	CHECK(read_value(&value, &envelope) && zend_is_identical(&value, expected));
	zval_ptr_dtor(&value);
	zend_string_release(bytes);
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
	zend_string *bytes = mcp_compact_restamp(envelope, stamp, NULL);
	mcp_envelope again = parsed(bytes);

	check_stamp(&again, stamp);
	CHECK(same_bytes(ZSTR_VAL(bytes) + again.payload_offset, again.payload_length,
		envelope->item.data + envelope->payload_offset, mcp_stamp_has_value(stamp) ? envelope->payload_length : 0));
	zend_string_release(bytes);
}

static void check_as_item(zend_string *input)
{
	/* Without a string's terminator and padding, so that ASan sees one byte too many. */
	char *exact = memcpy(emalloc(ZSTR_LEN(input)), ZSTR_VAL(input), ZSTR_LEN(input));
	mcp_envelope envelope = {.item = {.data = exact, .length = ZSTR_LEN(input)}};
	bool parses = mcp_compact_parse(&envelope);
	mcp_stamp claimed = envelope.stamp;
	zval value;

	if (parses) {
		CHECK(envelope.payload_offset + envelope.payload_length == ZSTR_LEN(input));
		claimed.lease = 0x1p53;
		check_restamp(&envelope, &envelope.stamp);
		check_restamp(&envelope, &claimed);
		check_restamp(&envelope, &(mcp_stamp){.lease = 1});
	}
	if (parses && mcp_stamp_has_value(&envelope.stamp)) {
		mcp_dependencies dependencies = mcp_compact_dependencies(&envelope);

		check_tags(dependencies.tags);
		ZVAL_LONG(&value, (zend_long) dependencies.space);
		check_holds(mcp_compact_restamp(&envelope, &claimed, &Z_LVAL(value)), &value, &claimed, dependencies);
		if (read_value(&value, &envelope)) {
			zval_ptr_dtor(&value);
		}
	}
	efree(exact);
}

static void check_sealed(zval *value, mcp_dependencies dependencies)
{
	const mcp_stamp stamp = {.life_end = 1800000120, .cache_time = 120, .fresh_end = 1800000000.5};
	mcp_error error = {0};
	zend_string *bytes;

	CHECK(mcp_compact_seal(&bytes, value, &stamp, &dependencies, settings.max_value_size, &error) == MCP_OK);
	check_holds(bytes, value, &stamp, dependencies);
}

/* The input as a tag's label, and as text by itself and in an array. An odd length is repeated until it is large. */
static void check_as_value(zend_string *input)
{
	smart_str text = {0};
	smart_str tags = {0};
	zval string;
	zval list;

	mcp_compact_add_tag(&tags, (mcp_text){ZSTR_VAL(input), MIN(ZSTR_LEN(input) + 1, UINT8_MAX)},
		(mcp_generation){UINT64_MAX, ZSTR_LEN(input)});
	mcp_dependencies dependencies = {zend_string_hash_val(input), {ZSTR_VAL(tags.s), ZSTR_LEN(tags.s)}};

	do {
		smart_str_appendl(&text, ZSTR_VAL(input), MIN(ZSTR_LEN(input), LARGE_SIZE / 2));
	} while (ZSTR_LEN(input) % 2 && ZSTR_LEN(text.s) < LARGE_SIZE);
	smart_str_0(&text);
	ZVAL_STR(&string, text.s);
	check_sealed(&string, dependencies);
	array_init(&list);
	add_next_index_zval(&list, &string);
	check_sealed(&list, dependencies);
	zval_ptr_dtor(&list);
	smart_str_free(&tags);
}

void fuzz_one(zend_string *input)
{
	check_as_item(input);
	check_as_value(input);
}
