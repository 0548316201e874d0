#include "src/format/memcached.h"

#include "src/base/serializer.h"
#include "src/base/serializer_scope.h"
#include "src/format/compress.h"
#include "src/format/fastlz.h"
#include "src/format/key.h"
#include "src/format/raw.h"

#include "ext/json/php_json.h"

/* A compressed item starts with the length of its contents, in the byte order of whoever wrote it. */
#define LENGTH_SIZE sizeof(uint32_t)

#define AES_256_KEY_SIZE 32

/* Other extensions' serializers are called as PHP functions, so that building needs none of them. */
typedef struct {
	const char *extension, *pack, *unpack;
	size_t null_length; /* of the one item for which unpack's null is no failure */
} foreign_serializer;

static const foreign_serializer *foreign_for(uint32_t type)
{
	static const foreign_serializer igbinary = {"igbinary", "igbinary_serialize", "igbinary_unserialize", 5};
	static const foreign_serializer msgpack = {"msgpack", "msgpack_serialize", "msgpack_unserialize", 1};

	if (type == MCP_TYPE_IGBINARY) {
		return &igbinary;
	}
	return type == MCP_TYPE_MSGPACK ? &msgpack : NULL;
}

bool mcp_type_is_available(mcp_type type)
{
	const foreign_serializer *foreign = foreign_for(type);

	return !foreign || zend_hash_str_exists(&module_registry, foreign->extension, strlen(foreign->extension));
}

/* False if there is no such function. */
static bool call_foreign(zval *result, const char *name, zval *argument)
{
	zend_function *function = zend_hash_str_find_ptr(EG(function_table), name, strlen(name));

	ZVAL_UNDEF(result);
	if (!function || function->type != ZEND_INTERNAL_FUNCTION) {
		return false;
	}
	mcp_stream stream = mcp_stream_enter(true);
	zend_call_known_function(function, NULL, NULL, result, 1, argument, NULL);
	mcp_stream_leave(&stream);
	return true;
}

static bool serialize_foreign(smart_str *out, zval *value, uint32_t type)
{
	zval bytes;
	bool is_done = call_foreign(&bytes, foreign_for(type)->pack, value) && Z_TYPE(bytes) == IS_STRING;

	if (is_done) {
		smart_str_append(out, Z_STR(bytes));
	}
	zval_ptr_dtor(&bytes);
	return is_done;
}

static mcp_status serialize(smart_str *out, zval *value, const mcp_key *key, uint32_t type)
{
	if (type == MCP_TYPE_SERIALIZED) {
		return mcp_serialize_readable(out, value, MCP_WHOLE_STREAM) == MCP_OK ? MCP_OK : mcp_value_unserializable(key);
	}
	bool is_done = type == MCP_TYPE_JSON ? php_json_encode_ex(out, value, 0, PHP_JSON_PARSER_DEFAULT_DEPTH) == SUCCESS
										 : serialize_foreign(out, value, type);
	if (EG(exception)) {
		return MCP_THROWN;
	}
	return is_done ? MCP_OK
				   : mcp_fail(key->route.error, MCP_DAMAGED, "The value for \"%s\" cannot be serialized by %s",
					   ZSTR_VAL(key->name), type == MCP_TYPE_JSON ? "JSON" : foreign_for(type)->extension);
}

static void append_double(smart_str *out, double number)
{
	if (zend_finite(number)) {
		smart_str_append_double(out, number, -1, false);
	} else if (zend_isnan(number)) {
		smart_str_appends(out, "NaN");
	} else {
		smart_str_appends(out, number > 0 ? "Infinity" : "-Infinity");
	}
}

static mcp_status encode(mcp_item *item, zval *value, const mcp_key *key, uint32_t type)
{
	smart_str out = {0};
	mcp_status status = MCP_OK;

	switch (Z_TYPE_P(value)) {
		case IS_STRING:
			*item = mcp_item_of(zend_string_copy(Z_STR_P(value)), MCP_TYPE_STRING);
			return MCP_OK;
		case IS_FALSE:
		case IS_TRUE:
			*item = mcp_item_of(Z_TYPE_P(value) == IS_TRUE ? ZSTR_CHAR('1') : ZSTR_EMPTY_ALLOC(), MCP_TYPE_BOOL);
			return MCP_OK;
		case IS_LONG:
			*item = mcp_item_of(zend_long_to_str(Z_LVAL_P(value)), MCP_TYPE_LONG);
			return MCP_OK;
		case IS_DOUBLE:
			append_double(&out, Z_DVAL_P(value));
			type = MCP_TYPE_DOUBLE;
			break;
		default:
			status = serialize(&out, value, key, type);
	}
	if (status == MCP_OK) {
		*item = mcp_item_of(smart_str_extract(&out), type);
	}
	smart_str_free(&out);
	return status;
}

/* Gives the method that it used, or 0. FastLZ gains the least, so zlib takes over where that is too little to fit. */
static uint32_t append_compressed(smart_str *out, const mcp_item *item, uint32_t method, size_t room)
{
	if (method == MCP_PACKED_ZSTD) {
		return mcp_zstd_append(out, item->data, item->length, room) ? method : 0;
	}
	if (method == MCP_PACKED_FASTLZ) {
		if (mcp_fastlz_append(out, item->data, item->length, MIN(room, MCP_SURE_FIT))) {
			return method;
		}
		if (item->length <= MCP_SURE_FIT) {
			return 0;
		}
	}
	return mcp_zlib_append(out, item->data, item->length, room) ? MCP_PACKED_ZLIB : 0;
}

static void compress_item(mcp_item *item, uint32_t method, double min_saving)
{
	uint32_t length = (uint32_t) item->length;
	size_t room = (size_t) ((double) length * (1 - min_saving));
	smart_str out = {0};

	smart_str_appendl(&out, (const char *) &length, LENGTH_SIZE);
	method = append_compressed(&out, item, method, room);
	if (method) {
		smart_str_0(&out);
		mcp_item_adopt(item, out.s);
		item->flags |= MCP_PACKED | method;
	} else {
		smart_str_free(&out);
	}
}

/* Numbers are never compressed, so that the server can increment them. */
static mcp_status pack(mcp_item *item, zval *value, const mcp_key *key, const mcp_packing *packing)
{
	uint32_t method = packing->flags & (MCP_PACKED_ZLIB | MCP_PACKED_FASTLZ | MCP_PACKED_ZSTD);
	mcp_status status = encode(item, value, key, packing->flags & MCP_TYPE_MASK);

	if (status != MCP_OK) {
		return status;
	}
	if (item->length > MCP_G(settings).max_value_size) {
		return mcp_value_refuse(item, key);
	}
	if (method && item->length && item->length >= key->pool->compress_threshold
		&& (item->flags == MCP_TYPE_STRING || item->flags >= MCP_TYPE_SERIALIZED)) {
		compress_item(item, method, key->pool->min_saving);
	}
	item->flags |= packing->flags & MCP_FLAGS_USER;
	return MCP_OK;
}

static mcp_status check_size(size_t size, mcp_error *error)
{
	size_t limit = MCP_G(settings).max_value_size;

	if (size > limit) {
		return mcp_fail(error, MCP_NO_ROOM, "it is larger than mcproxy.max_value_size (%zu bytes)", limit);
	}
	return mcp_has_room(size)
		? MCP_OK
		: mcp_fail(error, MCP_NO_ROOM, "its %zu bytes are more than memory_limit leaves room for", size);
}

static zend_never_inline mcp_status decompress_item(mcp_item *item, mcp_error *error)
{
	uint32_t size = 0;
	zend_string *out = NULL;

	if (item->length <= LENGTH_SIZE) {
		return mcp_fail(error, MCP_DAMAGED, "it is too short to be compressed");
	}
	const char *block = item->data + LENGTH_SIZE;
	size_t length = item->length - LENGTH_SIZE;
	memcpy(&size, item->data, LENGTH_SIZE);

	mcp_status status = check_size(size, error);
	if (status == MCP_OK && (item->flags & MCP_PACKED_ZSTD)) {
		status = mcp_zstd_unpack(&out, block, length, MCP_G(settings).max_value_size, error);
	} else if (status == MCP_OK) {
		out = zend_string_alloc(size, false);
		ZSTR_VAL(out)[size] = '\0';
		bool is_whole = item->flags & MCP_PACKED_FASTLZ
			? mcp_fastlz_unpack(ZSTR_VAL(out), size, block, length)
			: (item->flags & MCP_PACKED_ZLIB) && mcp_zlib_unpack(out, block, length);
		status = is_whole ? MCP_OK : mcp_fail(error, MCP_DAMAGED, "it cannot be decompressed (flags %u)", item->flags);
	}
	if (out) {
		mcp_item_adopt(item, out);
	}
	return status;
}

static mcp_status expand(mcp_item *item, const mcp_key *key)
{
	mcp_error *error = key->route.error;

	return item->flags & MCP_PACKED ? decompress_item(item, error) : check_size(item->length, error);
}

static mcp_status parse_foreign(zval *value, const mcp_item *item, const mcp_key *key)
{
	const foreign_serializer *foreign = foreign_for(item->flags & MCP_TYPE_MASK);
	mcp_error *error = key->route.error;
	zval bytes;
	zval result;

	if (!mcp_serializer_allows_all(key->route.settings)) {
		return mcp_fail(error, MCP_DAMAGED, "%s cannot keep to mcproxy.allowed_classes", foreign->extension);
	}
	ZVAL_STR(&bytes, item->owner);
	if (!call_foreign(&result, foreign->unpack, &bytes)) {
		return mcp_fail(error, MCP_DAMAGED, "it needs the extension %s, which is not loaded", foreign->extension);
	}
	if (EG(exception) || (Z_TYPE(result) <= IS_FALSE && item->length != foreign->null_length)) {
		zval_ptr_dtor(&result);
		return EG(exception) ? MCP_THROWN
							 : mcp_fail(error, MCP_DAMAGED, "%s cannot unserialize it", foreign->extension);
	}
	ZVAL_COPY_DEREF(value, &result);
	zval_ptr_dtor(&result);
	return MCP_OK;
}

static mcp_status decode_json(zval *value, const mcp_item *item, const mcp_key *key)
{
	bool as_arrays = key->format == &mcp_format_memcached_arrays;
	zval result;

	if (php_json_decode_ex(
			&result, item->data, item->length, as_arrays ? PHP_JSON_OBJECT_AS_ARRAY : 0, PHP_JSON_PARSER_DEFAULT_DEPTH)
		!= SUCCESS) {
		return mcp_fail(key->route.error, MCP_DAMAGED, "it is not JSON");
	}
	ZVAL_COPY_VALUE(value, &result);
	return MCP_OK;
}

static zend_never_inline mcp_status decode(zval *value, const mcp_item *item, const mcp_key *key)
{
	static const char *const words[] = {"Infinity", "-Infinity", "NaN", NULL};
	zend_long whole;
	double real;

	switch (item->flags & MCP_TYPE_MASK) {
		case MCP_TYPE_BOOL:
			ZVAL_BOOL(value, item->data[0] == '1');
			return MCP_OK;
		case MCP_TYPE_LONG:
			if (!mcp_decode_long(item, &whole)) {
				break;
			}
			ZVAL_LONG(value, whole);
			return MCP_OK;
		case MCP_TYPE_DOUBLE:
			if (!mcp_decode_double(item, words, &real)) {
				break;
			}
			ZVAL_DOUBLE(value, real);
			return MCP_OK;
		case MCP_TYPE_JSON:
			return decode_json(value, item, key);
		case MCP_TYPE_IGBINARY:
		case MCP_TYPE_MSGPACK:
			return parse_foreign(value, item, key);
		default:
			break;
	}
	return mcp_fail(key->route.error, MCP_DAMAGED, "its bytes do not match the type in its flags (%u)", item->flags);
}

/* NULL for a value that gets no decoded copy. What msgpack and JSON give depends on settings too. */
static const mcp_codec *codec_for(uint32_t flags, const mcp_key *key)
{
	static const mcp_codec string = {expand, mcp_parse_string};
	static const mcp_codec serialized = {expand, mcp_parse_serialized};
	static const mcp_codec igbinary = {expand, parse_foreign};

	switch (flags & MCP_TYPE_MASK) {
		case MCP_TYPE_STRING:
			return flags & MCP_PACKED ? &string : NULL;
		case MCP_TYPE_SERIALIZED:
			return &serialized;
		case MCP_TYPE_IGBINARY:
			return mcp_serializer_allows_all(key->route.settings) ? &igbinary : NULL;
		default:
			return NULL;
	}
}

static mcp_status unpack(zval *value, mcp_envelope *envelope, const mcp_key *key)
{
	mcp_item *item = &envelope->item;
	const mcp_codec *codec = codec_for(item->flags, key);

	if (codec) {
		return mcp_decode(value, item, 0, item->length, codec, key);
	}
	mcp_status status = expand(item, key);

	if (status != MCP_OK) {
		return status;
	}
	mcp_item_own(item);
	if ((item->flags & MCP_TYPE_MASK) != MCP_TYPE_STRING) {
		return decode(value, item, key);
	}
	ZVAL_STR(value, item->owner);
	item->owner = NULL;
	return MCP_OK;
}

const mcp_format mcp_format_memcached = {pack, unpack, .repair = mcp_always_outdated, .replays_sets = true};
const mcp_format mcp_format_memcached_arrays = {pack, unpack, .repair = mcp_always_outdated, .replays_sets = true};

zend_string *mcp_digest_name(const zend_string *name)
{
	char digest[MCP_DIGEST_LENGTH];

	mcp_digest(digest, name);
	return zend_string_concat2(ZEND_STRL("mcp1:b:"), digest, sizeof(digest));
}

/* A libhashkit that is built on OpenSSL reads a whole AES key from the secret, however short that is. */
hashkit_st *mcp_cipher_make(const zend_string *secret)
{
	char padded[AES_256_KEY_SIZE] = {0};
	hashkit_st *cipher = hashkit_create(NULL);
	size_t length = ZSTR_LEN(secret);

	memcpy(padded, ZSTR_VAL(secret), MIN(length, sizeof(padded)));
	if (cipher && !hashkit_key(cipher, length < sizeof(padded) ? padded : ZSTR_VAL(secret), length)) {
		hashkit_free(cipher);
		cipher = NULL;
	}
	ZEND_SECURE_ZERO(padded, sizeof(padded));
	return cipher;
}

static bool replace_bytes(mcp_item *item, hashkit_string_st *bytes)
{
	if (!bytes) {
		return false;
	}
	mcp_item_adopt(item, zend_string_init_fast(hashkit_string_c_str(bytes), hashkit_string_length(bytes)));
	hashkit_string_free(bytes);
	return true;
}

bool mcp_item_encrypt(mcp_item *item, hashkit_st *cipher)
{
	return replace_bytes(item, hashkit_encrypt(cipher, item->data, item->length));
}

bool mcp_item_decrypt(mcp_item *item, hashkit_st *cipher)
{
	return !item->length
		|| (mcp_has_room(item->length) && replace_bytes(item, hashkit_decrypt(cipher, item->data, item->length)));
}
