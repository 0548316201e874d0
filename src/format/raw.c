#include "src/format/raw.h"
#include "src/base/serializer.h"
#include "src/format/compress.h"

#define KNOWN_FLAGS (MCP_FLAG_SERIALIZED | MCP_FLAG_COMPRESSED | MCP_FLAGS_TYPE | MCP_FLAG_RESEED | MCP_FLAGS_USER)

mcp_status mcp_value_refuse(mcp_item *item, const mcp_key *key)
{
	mcp_item_release(item);
	return mcp_fail(key->route.error, MCP_TOO_LARGE,
		"The value for \"%s\" is too large: %zu bytes, where mcproxy.max_value_size is %zu", ZSTR_VAL(key->name),
		item->length, MCP_G(settings).max_value_size);
}

mcp_status mcp_value_unserializable(const mcp_key *key)
{
	if (EG(exception)) {
		return MCP_THROWN;
	}
	return mcp_fail(key->route.error, MCP_TOO_LARGE,
		"The value for \"%s\" is nested too deeply to be read back: unserialize_max_depth is " ZEND_LONG_FMT,
		ZSTR_VAL(key->name), MCP_INI_LONG("unserialize_max_depth"));
}

mcp_status mcp_value_finish(mcp_item *item, const mcp_key *key)
{
	size_t threshold = key->pool->compress_threshold;

	if (item->length > MCP_G(settings).max_value_size) {
		return mcp_value_refuse(item, key);
	}
	if (item->flags & MCP_FLAGS_TYPE) {
		item->flags &= ~MCP_FLAG_COMPRESSED;
	} else if ((item->flags & MCP_FLAG_COMPRESSED) || (threshold && item->length >= threshold)) {
		mcp_item_deflate(item, key->pool->min_saving);
	}
	return MCP_OK;
}

static mcp_status encode(mcp_item *item, const mcp_key *key, zval *value, uint32_t flags)
{
	smart_str out = {0};

	switch (Z_TYPE_P(value)) {
		case IS_STRING:
			*item = mcp_item_of(zend_string_copy(Z_STR_P(value)), flags);
			return MCP_OK;
		case IS_FALSE:
		case IS_TRUE:
			smart_str_appendc(&out, Z_TYPE_P(value) == IS_TRUE ? '1' : '0');
			flags |= MCP_FLAG_BOOL;
			break;
		case IS_LONG:
			smart_str_append_long(&out, Z_LVAL_P(value));
			flags |= MCP_FLAG_LONG;
			break;
		case IS_DOUBLE:
			smart_str_append_double(&out, Z_DVAL_P(value), -1, false);
			flags |= MCP_FLAG_DOUBLE;
			break;
		default:
			if (mcp_serialize_readable(&out, value, MCP_WHOLE_STREAM) != MCP_OK) {
				smart_str_free(&out);
				return mcp_value_unserializable(key);
			}
			flags |= MCP_FLAG_SERIALIZED;
	}
	*item = mcp_item_of(smart_str_extract(&out), flags);
	return MCP_OK;
}

static mcp_status pack(mcp_item *item, zval *value, const mcp_key *key, const mcp_packing *packing)
{
	mcp_status status = encode(item, key, value, packing->flags);

	return status == MCP_OK && !packing->is_piece ? mcp_value_finish(item, key) : status;
}

bool mcp_value_long(const mcp_item *item, zend_long *number)
{
	double unused;

	return item->status == MCP_OK && is_numeric_string(item->data, item->length, number, &unused, false) == IS_LONG;
}

bool mcp_decode_long(const mcp_item *item, zend_long *number)
{
	char *end;

	errno = 0;
	*number = ZEND_STRTOL(item->data, &end, 10);
	return end != item->data && errno != ERANGE;
}

bool mcp_decode_double(const mcp_item *item, const char *const *words, double *number)
{
	const double meanings[] = {ZEND_INFINITY, -ZEND_INFINITY, ZEND_NAN};
	const char *end;

	int word = mcp_text_find((mcp_text){item->data, item->length}, words);
	if (word >= 0) {
		*number = meanings[word];
		return true;
	}
	*number = zend_strtod(item->data, &end);
	return end != item->data;
}

static bool decode_scalar(zval *value, const mcp_item *item)
{
	static const char *const words[] = {"INF", "-INF", "NAN", NULL};
	zend_long whole;
	double real;

	switch (item->flags & MCP_FLAGS_TYPE) {
		case 0:
			ZEND_ASSERT(item->owner);
			ZVAL_STR(value, zend_string_copy(item->owner));
			return true;
		case MCP_FLAG_BOOL:
			if (!mcp_value_long(item, &whole)) {
				return false;
			}
			ZVAL_BOOL(value, whole == 1);
			return true;
		case MCP_FLAG_LONG:
			if (!mcp_decode_long(item, &whole)) {
				return false;
			}
			ZVAL_LONG(value, whole);
			return true;
		case MCP_FLAG_DOUBLE:
			if (!mcp_decode_double(item, words, &real)) {
				return false;
			}
			ZVAL_DOUBLE(value, real);
			return true;
		default:
			return false;
	}
}

mcp_status mcp_value_inflate(mcp_item *bytes, const mcp_key *key)
{
	return mcp_item_inflate(bytes, key->route.error);
}

const mcp_codec mcp_codec_deflated_string = {mcp_value_inflate, mcp_parse_string};

static mcp_status unpack(zval *value, mcp_envelope *envelope, const mcp_key *key)
{
	static const mcp_codec serialized = {mcp_value_inflate, mcp_parse_serialized};
	mcp_item *item = &envelope->item;
	mcp_error *error = key->route.error;

	if (item->flags & ~KNOWN_FLAGS) {
		return mcp_fail(error, MCP_DAMAGED, "its flags (%u) are another client's", item->flags);
	}
	if (item->flags & MCP_FLAG_SERIALIZED) {
		return mcp_decode(value, item, 0, item->length, &serialized, key);
	}
	if ((item->flags & (MCP_FLAG_COMPRESSED | MCP_FLAGS_TYPE)) == MCP_FLAG_COMPRESSED) {
		return mcp_decode(value, item, 0, item->length, &mcp_codec_deflated_string, key);
	}
	mcp_status status = mcp_item_inflate(item, error);
	if (status != MCP_OK) {
		return status;
	}
	mcp_item_own(item);
	return decode_scalar(value, item)
		? MCP_OK
		: mcp_fail(error, MCP_DAMAGED, "its bytes do not match the type in its flags (%u)", item->flags);
}

const mcp_format mcp_format_pecl = {pack, unpack, .repair = NULL};
const mcp_format mcp_format_memcache = {pack, unpack, .repair = mcp_always_outdated, .replays_sets = true};
