#include "src/format/compact.h"
#include "src/base/platform.h"
#include "src/format/compress.h"
#include "src/format/decode.h"

/* The version, and a bit for each field of the stamp that follows. */
#define HEAD_SIZE 3
#define STAMP_FIELDS (offsetof(mcp_stamp, stepped) / sizeof(double))

/* The namespace's generation, the length of the tags, and after those the kind of the value. */
#define SPACE_SIZE 8
#define TAGS_LENGTH_SIZE 4
#define TAGS_OFFSET (SPACE_SIZE + TAGS_LENGTH_SIZE)
#define GENERATION_SIZE 16

#define LARGEST_FIELD 0x1p53

/* Smaller values are not compressed, since they travel in a packet or two anyway. */
#define COMPRESSED_FROM 4096

/* The end that is stored for a value that never expires. */
#define NEVER 1e11

#define UNSTORABLE "The value for \"%s\" cannot be stored: "

enum {
	KIND_SERIALIZED = 0,
	KIND_STRING = 1,
	KIND_ZSTD = 0x80, /* added to either of the other kinds */
};

/* The format has the stamp's fields in this order. */
typedef union {
	mcp_stamp stamp;
	uint64_t bits[STAMP_FIELDS];
	double numbers[STAMP_FIELDS];
} fields;

/* Numbers are little-endian. */
static zend_always_inline void put_number(char *place, uint64_t number, size_t size)
{
#ifdef WORDS_BIGENDIAN
	number = __builtin_bswap64(number);
#endif
	memcpy(place, &number, size);
}

static zend_always_inline uint64_t get_number(const char *place, size_t size)
{
	uint64_t number = 0;

	memcpy(&number, place, size);
#ifdef WORDS_BIGENDIAN
	number = __builtin_bswap64(number);
#endif
	return number;
}

static zend_always_inline void append_number(smart_str *out, uint64_t number, size_t size)
{
	put_number(smart_str_extend(out, size), number, size);
}

void mcp_compact_add_tag(smart_str *tags, mcp_text label, mcp_generation generation)
{
	ZEND_ASSERT(label.length > 0 && label.length <= UINT8_MAX);
	append_number(tags, label.length, 1);
	smart_str_appendl(tags, label.data, label.length);
	append_number(tags, generation.id, 8);
	append_number(tags, generation.expiries, 8);
}

bool mcp_compact_take_tag(mcp_text *tags, mcp_text *label, mcp_generation *generation)
{
	size_t length = tags->length ? get_number(tags->data, 1) : 0;
	size_t size = 1 + length + GENERATION_SIZE;

	if (!length || size > tags->length) {
		return false;
	}
	*label = (mcp_text){tags->data + 1, length};
	*generation = (mcp_generation){get_number(label->data + length, 8), get_number(label->data + length + 8, 8)};
	*tags = (mcp_text){tags->data + size, tags->length - size};
	return true;
}

/* Leaves room for the rest. */
static void begin(smart_str *out, const mcp_stamp *stamp, size_t rest)
{
	fields given = {*stamp};
	unsigned present = 0;

	given.stamp.lease_end = stamp->shadowed != 0 ? stamp->shadowed : stamp->lease_end;
	smart_str_alloc(out, HEAD_SIZE + sizeof(given) + rest, false);
	char *end = ZSTR_VAL(out->s) + HEAD_SIZE;
	for (size_t i = 0; i < STAMP_FIELDS; i++) {
		if (given.bits[i]) {
			put_number(end, given.bits[i], 8);
			present |= 1U << i;
			end += 8;
		}
	}
	put_number(ZSTR_VAL(out->s), MCP_COMPACT_VERSION | present << 8, HEAD_SIZE);
	ZSTR_LEN(out->s) = (size_t) (end - ZSTR_VAL(out->s));
}

static zend_string *finish(smart_str *out)
{
	smart_str_0(out);
	return out->s;
}

static zend_string *seal_bytes(const zend_string *bytes, int kind, const mcp_packing *dependencies)
{
	smart_str out = {0};

	begin(&out, dependencies->stamp, TAGS_OFFSET + dependencies->tags.length + 1 + ZSTR_LEN(bytes));
	append_number(&out, dependencies->space, SPACE_SIZE);
	append_number(&out, dependencies->tags.length, TAGS_LENGTH_SIZE);
	if (dependencies->tags.length) {
		smart_str_appendl(&out, dependencies->tags.data, dependencies->tags.length);
	}
	size_t kind_offset = ZSTR_LEN(out.s);

	append_number(&out, kind, 1);
	if (ZSTR_LEN(bytes) >= COMPRESSED_FROM
		&& mcp_zstd_append(&out, ZSTR_VAL(bytes), ZSTR_LEN(bytes), ZSTR_LEN(bytes) - ZSTR_LEN(bytes) / 10)) {
		put_number(ZSTR_VAL(out.s) + kind_offset, kind | KIND_ZSTD, 1);
	} else {
		smart_str_append(&out, bytes);
	}
	return finish(&out);
}

static mcp_status pack(mcp_item *item, zval *value, const mcp_key *key, const mcp_packing *packing)
{
	bool is_string = Z_TYPE_P(value) == IS_STRING;
	smart_str serialized = {0};
	mcp_status status = is_string ? MCP_OK : mcp_serialize_readable(&serialized, value, MCP_WHOLE_STREAM);
	const zend_string *plain = is_string ? Z_STR_P(value) : serialized.s;
	size_t limit = key->route.settings->max_value_size;

	if (status == MCP_TOO_LARGE) {
		mcp_fail(key->route.error, status, UNSTORABLE "it is nested more deeply than unserialize_max_depth allows",
			ZSTR_VAL(key->name));
	} else if (status == MCP_OK && ZSTR_LEN(plain) > limit) {
		status = mcp_fail(key->route.error, MCP_TOO_LARGE,
			UNSTORABLE "it is too large: %zu bytes, where mcproxy.max_value_size is %zu", ZSTR_VAL(key->name),
			ZSTR_LEN(plain), limit);
	} else if (status == MCP_OK) {
		*item = mcp_item_of(seal_bytes(plain, is_string ? KIND_STRING : KIND_SERIALIZED, packing), 0);
	}
	smart_str_free(&serialized);
	return status;
}

static size_t kind_offset_of(const mcp_envelope *envelope)
{
	return TAGS_OFFSET + get_number(envelope->item.data + envelope->payload_offset + SPACE_SIZE, TAGS_LENGTH_SIZE);
}

static mcp_status restamp(
	mcp_item *item, const mcp_envelope *envelope, const mcp_key *key, const mcp_stamp *stamp, const zend_long *count)
{
	size_t kept = mcp_stamp_has_value(stamp) ? envelope->payload_length : 0;
	smart_str out = {0};

	ZEND_ASSERT(kept || !count);
	kept = count ? kind_offset_of(envelope) : kept;
	begin(&out, stamp, kept);
	if (kept) {
		smart_str_appendl(&out, envelope->item.data + envelope->payload_offset, kept);
	}
	if (count) {
		append_number(&out, KIND_SERIALIZED, 1);
		smart_str_append_printf(&out, "i:" ZEND_LONG_FMT ";", *count);
	}
	*item = mcp_item_of(finish(&out), 0);
	return MCP_OK;
}

static bool is_whole_list(mcp_text tags)
{
	mcp_generation generation;
	mcp_text label;

	while (mcp_compact_take_tag(&tags, &label, &generation)) {
	}
	return tags.length == 0;
}

/* This version of the format has no room for a field that says that a count has a shadow. So that is stored as a
 * lease_end with no lease. */
static zend_always_inline bool is_shadowed(uint64_t present)
{
	return (present >> offsetof(mcp_stamp, lease) / sizeof(double) & 3) == 2;
}

/* Checks all but the value, without allocating. Doubles above 0 are in the order of their bits. */
static zend_always_inline bool parse(mcp_envelope *envelope)
{
	const char *next = envelope->item.data + HEAD_SIZE;
	const char *end = envelope->item.data + envelope->item.length;
	uint64_t head = envelope->item.length >= HEAD_SIZE ? get_number(envelope->item.data, HEAD_SIZE) : 0;
	const fields largest = {.numbers = {LARGEST_FIELD}};
	char *field = (char *) &envelope->stamp;

	if ((head & 0xff) != MCP_COMPACT_VERSION || head >> (8 + STAMP_FIELDS)) {
		return false;
	}
	envelope->stamp = (mcp_stamp){0};
	for (uint64_t present = head >> 8; present; present >>= 1, field += 8) {
		uint64_t bits = end - next >= 8 ? get_number(next, 8) : 0;
		if (!(present & 1)) {
			continue;
		}
		if (bits - 1 >= largest.bits[0]) {
			return false;
		}
		memcpy(field, &bits, 8);
		next += 8;
	}
	if (UNEXPECTED(is_shadowed(head >> 8)) && envelope->stamp.lease_end >= MCP_LEAST_SHADOWED) {
		envelope->stamp.shadowed = envelope->stamp.lease_end;
		envelope->stamp.lease_end = 0;
	}
	envelope->payload_offset = (size_t) (next - envelope->item.data);
	envelope->payload_length = (size_t) (end - next);
	envelope->unknown_length = envelope->unknown_count = 0;

	if (!mcp_stamp_has_value(&envelope->stamp)) {
		return next == end && envelope->stamp.lease != 0;
	}
	return envelope->stamp.fresh_end != 0 && envelope->payload_length > TAGS_OFFSET
		&& get_number(next + SPACE_SIZE, TAGS_LENGTH_SIZE) < envelope->payload_length - TAGS_OFFSET
		&& is_whole_list((mcp_text){next + TAGS_OFFSET, kind_offset_of(envelope) - TAGS_OFFSET});
}

static mcp_status open_envelope(mcp_envelope *envelope, const mcp_key *key, bool may_run_code)
{
	mcp_error *error = may_run_code ? key->route.error : NULL;

	return parse(envelope) ? MCP_OK : mcp_fail(error, MCP_DAMAGED, "it is not a value of McProxy\\Cache");
}

bool mcp_compact_dependencies(const mcp_item *item, mcp_packing *dependencies)
{
	size_t offset = HEAD_SIZE;

	for (uint64_t present = item->length > HEAD_SIZE ? get_number(item->data + 1, 2) : 0; present;
		 present &= present - 1) {
		offset += 8;
	}
	if (item->length <= offset + TAGS_OFFSET) {
		return false;
	}
	const char *payload = item->data + offset;
	dependencies->is_shadowed = is_shadowed(get_number(item->data + 1, 2));
	dependencies->space = get_number(payload, SPACE_SIZE);
	dependencies->tags = (mcp_text){payload + TAGS_OFFSET, get_number(payload + SPACE_SIZE, TAGS_LENGTH_SIZE)};
	return dependencies->tags.length < item->length - offset - TAGS_OFFSET;
}

/* A small item that nothing else holds becomes its own value, which spares a copy. */
static zend_string *take_bytes(mcp_item *item, const char *data, size_t length)
{
	zend_string *bytes = item->owner;

	if (!bytes || GC_REFCOUNT(bytes) > 1 || item->length > MCP_TRIFLING_SIZE) {
		return zend_string_init(data, length, false);
	}
	item->owner = NULL;
	memmove(ZSTR_VAL(bytes), data, length + 1);
	ZSTR_LEN(bytes) = length;
	return bytes;
}

static mcp_status check_size(mcp_item *bytes, const mcp_key *key)
{
	size_t limit = key->route.settings->max_value_size;

	return bytes->length <= limit
		? MCP_OK
		: mcp_fail(key->route.error, MCP_NO_ROOM, "it is larger than mcproxy.max_value_size (%zu bytes)", limit);
}

static mcp_status decompress(mcp_item *bytes, const mcp_key *key)
{
	zend_string *plain;
	mcp_status status =
		mcp_zstd_unpack(&plain, bytes->data, bytes->length, key->route.settings->max_value_size, key->route.error);

	if (status == MCP_OK) {
		mcp_item_adopt(bytes, plain);
	}
	return status;
}

static mcp_status unpack(zval *value, mcp_envelope *envelope, const mcp_key *key)
{
	static const mcp_codec serialized = {check_size, mcp_parse_serialized};
	static const mcp_codec compressed_serialized = {decompress, mcp_parse_serialized};
	static const mcp_codec compressed_string = {decompress, mcp_parse_string};
	mcp_item *item = &envelope->item;
	size_t offset = envelope->payload_offset + kind_offset_of(envelope) + 1;
	size_t length = item->length - offset;

	switch (get_number(item->data + offset - 1, 1)) {
		case KIND_STRING:
			if (check_size(&(mcp_item){.length = length}, key) != MCP_OK) {
				return MCP_NO_ROOM;
			}
			ZVAL_STR(value, take_bytes(item, item->data + offset, length));
			return MCP_OK;
		case KIND_SERIALIZED:
			return mcp_decode(value, item, offset, length, &serialized, key);
		case KIND_SERIALIZED | KIND_ZSTD:
			return mcp_decode(value, item, offset, length, &compressed_serialized, key);
		case KIND_STRING | KIND_ZSTD:
			return mcp_decode(value, item, offset, length, &compressed_string, key);
		default:
			return mcp_fail(key->route.error, MCP_DAMAGED, "its value is of an unknown kind");
	}
}

/* Without a bound of the caller's, a value is kept for as long again as it is fresh. */
static mcp_stamp stamp_for(double ttl, double stale, double cost, double now)
{
	mcp_stamp stamp = {.fresh_end = MIN(now + ttl, NEVER), .cost = cost};

	stamp.life_end = MIN(stamp.fresh_end + (stale < 0 ? ttl : stale), NEVER);
	stamp.stale_end = stale < 0 ? 0 : stamp.life_end;
	stamp.cache_time = stamp.life_end - now;
	return stamp;
}

static uint32_t ttl_of(const mcp_stamp *stamp, double now)
{
	return stamp->life_end - now > 2 * MCP_MAX_TIMEOUT ? 0 : mcp_stamp_ttl(stamp, now);
}

/* In a batch, each value may have the tags of all. */
static size_t overhead_of(const mcp_item *item)
{
	mcp_packing found;

	return mcp_compact_dependencies(item, &found) && found.tags.length > MCP_TRIFLING_SIZE ? found.tags.length : 0;
}

static bool repair(const mcp_key *key, const mcp_item *item, double limit, mcp_item *next)
{
	mcp_envelope found = {.item = *item};

	return item->status == MCP_OK && (!parse(&found) || mcp_stamp_written_at(&found.stamp) - found.stamp.cost <= limit);
}

const mcp_format mcp_format_compact = {
	pack, unpack, open_envelope, restamp, stamp_for, ttl_of, overhead_of, repair, .id = 2};

/* A format for placeholders alone. A missed write cannot outdate those, so it has no repair. */
const mcp_format mcp_format_lease = {NULL, unpack, open_envelope, restamp, stamp_for, ttl_of, .repair = NULL};

/* How many random bits a marker's id has, below its time in milliseconds. */
#define RANDOM_BITS 21

mcp_marker_state mcp_marker_new(double now)
{
	uint64_t chance = (uint64_t) mcp_random_id() % (1U << RANDOM_BITS);

	return (mcp_marker_state){.generation = {(uint64_t) (now * 1000) << RANDOM_BITS | chance, 0}};
}

double mcp_marker_made_at(const mcp_marker_state *state)
{
	return (double) (state->generation.id >> RANDOM_BITS) / 1000;
}

/* Where it can be, a marker is a bare id, since the server's incr works only on a number. */
zend_string *mcp_marker_text(const mcp_marker_state *state)
{
	smart_str text = {0};

	smart_str_append_printf(&text, "%" PRIu64, state->generation.id);
	if (state->generation.expiries || state->spared_id) {
		smart_str_append_printf(&text, " %" PRIu64 " %.3F", state->generation.expiries, state->expired_at);
	}
	if (state->spared_id) {
		smart_str_append_printf(&text, " %" PRIu64 " %.0F", state->spared_id, state->spared_from);
	}
	return smart_str_extract(&text);
}

mcp_marker_state mcp_marker_parse(const mcp_item *item)
{
	mcp_marker_state state = {0};
	char *rest = "";
	zend_ulong id;

	if (item->status == MCP_OK && ZEND_HANDLE_NUMERIC_STR(item->data, item->length, id)) {
		state.generation.id = id;
	} else if (item->status == MCP_OK) {
		state.generation.id = strtoull(item->data, &rest, 10);
	}
	if (*rest) {
		state.generation.expiries = strtoull(rest, &rest, 10);
		state.expired_at = zend_strtod(rest + (*rest == ' '), (const char **) &rest);
		state.spared_id = strtoull(rest, &rest, 10);
		state.spared_from = (double) strtoull(rest, NULL, 10);
	}
	return state;
}

/* A built value is never spared: it may have been made from a value that the invalidation was meant for. */
bool mcp_marker_admits(const mcp_marker_state *state, uint64_t id, const mcp_item *value)
{
	if (EXPECTED(id == state->generation.id)) {
		return id != 0;
	}
	mcp_envelope found = {.item = *value};
	return state->spared_id && state->spared_id <= id && id < state->generation.id && parse(&found)
		&& found.stamp.cost == 0 && mcp_stamp_written_at(&found.stamp) > state->spared_from;
}

/* Even a missing marker is written, since its time is all that tells a running build of the invalidation. */
static bool repair_marker(const mcp_key *key, const mcp_item *item, double limit, mcp_item *next)
{
	mcp_marker_state state = mcp_marker_parse(item);
	double now = mcp_now();

	/* With nothing to spare, a new id frees locks as the delete would have. That must happen only once. */
	if (!state.generation.id || (now <= limit && state.spared_from < limit)) {
		state = mcp_marker_new(now);
	}
	state.spared_id = state.spared_id ? state.spared_id : state.generation.id;
	state.spared_from = fmax(state.spared_from, limit);
	state.generation.id++;
	*next = mcp_item_of(mcp_marker_text(&state), 0);
	return true;
}

const mcp_format mcp_format_marker = {.open = mcp_open_bare, .repair = repair_marker, .id = 3};
