#include "src/format/decode.h"
#include "src/base/platform.h"
#include "src/base/template.h"
#include "src/format/decoded.h"
#include "src/net/server.h"

#include "ext/standard/php_incomplete_class.h"

/* Fewer bytes are decoded about as quickly as a copy is found. */
#define LEAST_COPIED 64
/* The room that making a copy must have under memory_limit, for each uncompressed byte. */
#define PLAIN_ROOM 4
#define TEMPLATE_ROOM 32

typedef struct {
	mcp_item *item;
	size_t offset, length;
	const mcp_codec *codec;
	const mcp_key *key;
} encoded;

mcp_status mcp_parse_string(zval *value, const mcp_item *bytes, const mcp_key *key)
{
	ZEND_ASSERT(bytes->length == ZSTR_LEN(bytes->owner));
	ZVAL_STR_COPY(value, bytes->owner);
	return MCP_OK;
}

/* To a caller that can build, an object whose class is gone is a miss. */
static mcp_status parse_php(zval *value, const mcp_item *bytes, const mcp_route *route, mcp_position position)
{
	mcp_status status =
		route->can_build ? mcp_require_classes(bytes->data, bytes->length, route->settings, route->error) : MCP_OK;

	return status == MCP_OK
		? mcp_unserialize_among(value, bytes->data, bytes->length, position, route->settings, route->error)
		: status;
}

mcp_status mcp_parse_serialized(zval *value, const mcp_item *bytes, const mcp_key *key)
{
	return parse_php(value, bytes, &key->route, MCP_WHOLE_STREAM);
}

mcp_status mcp_parse_element(zval *value, const mcp_item *bytes, const mcp_key *key)
{
	return parse_php(value, bytes, &key->route, MCP_FIRST_ELEMENT);
}

/* expanded must be released whatever the status. */
static mcp_status decode_afresh(zval *value, mcp_item *expanded, const encoded *from)
{
	mcp_item *item = from->item;

	*expanded = (mcp_item){item->data + from->offset, from->length, .flags = item->flags};
	mcp_status status = from->codec->expand(expanded, from->key);

	if (status != MCP_OK) {
		return status;
	}
	if (!expanded->owner) {
		mcp_item_own(item);
		expanded->data = item->data + from->offset;
		expanded->owner = zend_string_copy(item->owner);
	}
	return from->codec->parse(value, expanded, from->key);
}

static mcp_stored_bytes source_of(const encoded *from)
{
	const mcp_server *server = from->key->route.server;
	uint64_t scope = mcp_mix(server ? server->hash : 0, (uintptr_t) from->codec);

	return (mcp_stored_bytes){(zend_ulong) mcp_mix(scope, zend_string_hash_val(from->key->name)), from->codec,
		from->item->flags, {from->item->data + from->offset, from->length}};
}

/* Objects that PHP has unserialized may have been changed by their __wakeup(), so their template comes from the bytes.
 * That parse notes each class in the property MAGIC_MEMBER, which a stored property of that name would overwrite. */
static bool make_template(zval *template, zval *value, const mcp_item *bytes, const mcp_codec *codec)
{
	if (codec->parse != mcp_parse_serialized && codec->parse != mcp_parse_element) {
		return mcp_template_make(template, value, false) > 0;
	}
	return !zend_memnstr(bytes->data, ZEND_STRL(MAGIC_MEMBER), bytes->data + bytes->length)
		&& mcp_template_of_bytes(template, bytes->data, bytes->length);
}

static void keep(const mcp_stored_bytes *source, zval *value, const mcp_item *expanded, const encoded *from)
{
	bool is_plain = !mcp_needs_template(value);
	bool has_room = expanded->length <= mcp_memory_room() / (is_plain ? PLAIN_ROOM : TEMPLATE_ROOM);
	zval template;

	if (has_room && is_plain) {
		mcp_decoded_add(source, value, expanded->length, false);
	} else if (has_room && mcp_serializer_allows_all(from->key->route.settings)
		&& make_template(&template, value, expanded, from->codec)) {
		mcp_decoded_add(source, &template, expanded->length, true);
		zval_ptr_dtor(&template);
	} else {
		mcp_decoded_refuse(source);
	}
}

/* The item gets an owner first, since its bytes are needed after user code has run. */
static zend_never_inline mcp_status decode_and_keep(zval *value, const encoded *from)
{
	mcp_item expanded;

	mcp_item_own(from->item);
	mcp_status status = decode_afresh(value, &expanded, from);
	mcp_stored_bytes source = source_of(from);

	if (status == MCP_OK) {
		keep(&source, value, &expanded, from);
	} else {
		mcp_decoded_refuse(&source);
	}
	mcp_item_release(&expanded);
	return status;
}

static zend_never_inline mcp_status use_template(zval *value, const mcp_decoded *copy, const encoded *from)
{
	const mcp_route *route = &from->key->route;
	zval template;

	mcp_item_own(from->item);
	ZVAL_COPY(&template, &copy->kept.value);
	mcp_status status = mcp_unserialize_template(value, &template, route->settings, route->error);

	zval_ptr_dtor_nogc(&template);
	if (status == MCP_MISS) {
		mcp_stored_bytes source = source_of(from);

		mcp_decoded_refuse(&source);
	}
	return status;
}

/* MCP_MISS if the bytes have to be decoded after all. A limit may have been lowered since the copy was made. */
static mcp_status use_copy(zval *value, const mcp_decoded *copy, const encoded *from)
{
	if (copy->expanded_length > from->key->route.settings->max_value_size
		|| (copy->kept.depth > 1 && !mcp_serializer_allows_depth(copy->kept.depth))) {
		return MCP_MISS;
	}
	if (copy->is_template) {
		return use_template(value, copy, from);
	}
	ZVAL_COPY(value, &copy->kept.value);
	return MCP_OK;
}

mcp_status mcp_decode(
	zval *value, mcp_item *item, size_t offset, size_t length, const mcp_codec *codec, const mcp_key *key)
{
	encoded from = {item, offset, length, codec, key};
	mcp_status status = MCP_MISS;
	mcp_item expanded;

	if (length >= LEAST_COPIED && length < MCP_G(settings).decoded_size) {
		mcp_stored_bytes source = source_of(&from);
		const mcp_decoded *copy = mcp_decoded_find(&source);

		if (copy) {
			status = use_copy(value, copy, &from);
			mcp_count_by(MCP_STAT_DECODED_HITS, status == MCP_OK);
		} else if (mcp_decoded_is_due(&source)) {
			status = decode_and_keep(value, &from);
		}
	}
	if (status == MCP_MISS) {
		status = decode_afresh(value, &expanded, &from);
		mcp_item_release(&expanded);
	}
	return status;
}
