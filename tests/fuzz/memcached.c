/* php-memcached's items: any bytes under any flags are a value or a miss, and text is read back as it was packed. */

#include "src/format/memcached.h"
#include "tests/fuzz/fuzz.h"

#define LARGEST ((size_t) 64 << 10)

static mcp_status unpack(zval *value, mcp_item item, const mcp_format *format)
{
	mcp_error error = {0};
	mcp_key key = {ZSTR_CHAR('k'), {.error = &error, .settings = &MCP_G(settings)}, format};
	mcp_status status = mcp_item_unpack(value, &item, &key);

	CHECK(error.message ? mcp_is_unreadable(status) : status == MCP_OK);
	mcp_error_clear(&error);
	return status;
}

static void check_as_value(zend_string *input, uint32_t method)
{
	mcp_key key = {ZSTR_CHAR('k'), .format = &mcp_format_memcached, .pool = &(mcp_pool){0}};
	mcp_item item;
	zval given;
	zval found;

	ZVAL_STR(&given, input);
	CHECK(key.format->pack(&item, &given, &key, &(mcp_packing){.flags = method}) == MCP_OK);
	CHECK(unpack(&found, item, key.format) == MCP_OK && zend_is_identical(&found, &given));
	zval_ptr_dtor(&found);
}

/* The first byte gives the flags. */
void fuzz_one(zend_string *input)
{
	zval value;

	MCP_G(settings).max_value_size = LARGEST;
	if (!ZSTR_LEN(input)) {
		return;
	}
	mcp_item item = {ZSTR_VAL(input) + 1, ZSTR_LEN(input) - 1, .flags = (uint8_t) ZSTR_VAL(input)[0]};
	if (unpack(&value, item, item.length % 2 ? &mcp_format_memcached : &mcp_format_memcached_arrays) == MCP_OK) {
		zval_ptr_dtor(&value);
	}
	check_as_value(input, item.length % 2 ? MCP_PACKED_ZLIB : MCP_PACKED_ZSTD);
}
