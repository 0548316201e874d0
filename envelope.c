#include "envelope.h"
#include "src/format/decode.h"

#define VALUE_NAME "_dc_cache"
#define VALUE_KEY "s:9:\"" VALUE_NAME "\";"
#define HEADER_LENGTH (sizeof("a:3:{") - 1)
#define COUNT_OFFSET (sizeof("a:") - 1)

/* Later than any date that a clock means, and earlier than the extremes of an integer. */
#define LATEST_TIME 1e11
#define LARGEST_ID 0x1p53

/* Enough digits for a claim's id, and too few to overflow. */
#define MOST_DIGITS 18

/* The fields before this position are in every envelope that has a value. */
#define FIRST_OPTIONAL 2

/* What a plain envelope adds to a string, at most. */
#define USUAL_OVERHEAD 104

typedef struct {
	const char *name;
	const char *key; /* the name, serialized */
	size_t key_length;
	size_t offset; /* in mcp_stamp */
	double limit;
} field;

#define FIELD(member, length, limit) \
	{ \
		"_dc_" #member, ZEND_STRL("s:" #length ":\"_dc_" #member "\";"), offsetof(mcp_stamp, member), limit \
	}

/* In the order they are stored. */
static const field fields[] = {
	FIELD(life_end, 12, LATEST_TIME),
	FIELD(cache_time, 14, LATEST_TIME),
	FIELD(fresh_end, 13, LATEST_TIME),
	FIELD(stale_end, 13, LATEST_TIME),
	FIELD(cost, 8, LATEST_TIME),
	FIELD(lease, 9, LARGEST_ID),
	FIELD(lease_end, 13, LATEST_TIME),
	FIELD(lease_time, 14, LATEST_TIME),
	FIELD(outdated, 12, LARGEST_ID),
	FIELD(failures, 12, LATEST_TIME),
	FIELD(stepped, 11, LATEST_TIME),
};
static const field *const fields_end = fields + sizeof(fields) / sizeof(*fields);

static double get_field(const mcp_stamp *stamp, const field *field)
{
	return *(const double *) ((const char *) stamp + field->offset);
}

static bool set_field(mcp_stamp *stamp, const field *field, double number)
{
	*(double *) ((char *) stamp + field->offset) = number;
	return number >= 0 && number <= field->limit;
}

/* Leaves room for the whole, so that a large payload is not moved when the stamp follows. */
static void begin(smart_str *out, const mcp_stamp *stamp, size_t payload_length)
{
	smart_str_alloc(out, payload_length + USUAL_OVERHEAD, false);
	smart_str_appends(out, "a:0:{");
	if (mcp_stamp_has_value(stamp)) {
		smart_str_appends(out, VALUE_KEY);
	}
}

/* begin() left one digit for the number of fields, which is enough for all but rare envelopes. */
static zend_string *write_count(zend_string *bytes, uint32_t count)
{
	if (EXPECTED(count <= 9)) {
		ZSTR_VAL(bytes)[COUNT_OFFSET] = (char) ('0' + count);
		return bytes;
	}
	char head[MAX_LENGTH_OF_LONG];
	zend_string *longer = zend_string_concat2(head, slprintf(head, sizeof(head), "a:%u", count),
		ZSTR_VAL(bytes) + COUNT_OFFSET + 1, ZSTR_LEN(bytes) - COUNT_OFFSET - 1);

	zend_string_release(bytes);
	return longer;
}

/* Returns how many fields the envelope then has, the value's included. */
static uint32_t append_stamp(smart_str *out, const mcp_stamp *stamp)
{
	uint32_t count = mcp_stamp_has_value(stamp);
	/* A plain set has none of the optional fields, none of which is ever negative. */
	double optional = stamp->fresh_end + stamp->stale_end + stamp->cost + stamp->lease + stamp->lease_end
		+ stamp->lease_time + stamp->outdated + stamp->failures + stamp->stepped;
	const field *end = optional == 0 ? fields + FIRST_OPTIONAL : fields_end;

	for (const field *field = fields; field < end; field++) {
		double number = get_field(stamp, field);
		if (number == 0) {
			continue;
		}
		smart_str_appendl(out, field->key, field->key_length);
		if (ZEND_DOUBLE_FITS_LONG(number) && (double) (zend_long) number == number) {
			smart_str_appends(out, "i:");
			smart_str_append_long(out, (zend_long) number);
		} else {
			smart_str_appends(out, "d:");
			smart_str_append_double(out, number, -1, false);
		}
		smart_str_appendc(out, ';');
		count++;
	}
	return count;
}

static zend_string *finish(smart_str *out, uint32_t count)
{
	smart_str_appendc(out, '}');
	smart_str_0(out);
	return write_count(out->s, count);
}

zend_string *mcp_envelope_seal(zval *value, const mcp_stamp *stamp)
{
	smart_str out = {0};

	ZEND_ASSERT(mcp_stamp_has_value(stamp));
	begin(&out, stamp, Z_TYPE_P(value) == IS_STRING ? Z_STRLEN_P(value) : 0);
	if (mcp_serialize_readable(&out, value, MCP_FIRST_ELEMENT) != MCP_OK) {
		smart_str_free(&out);
		return NULL;
	}
	return finish(&out, append_stamp(&out, stamp));
}

zend_string *mcp_envelope_restamp(const mcp_envelope *envelope, const mcp_stamp *stamp, const zend_long *count)
{
	const char *data = envelope->item.data;
	size_t length = mcp_stamp_has_value(stamp) ? envelope->payload_length : 0;
	smart_str out = {0};

	begin(&out, stamp, length + envelope->unknown_length);
	if (count) {
		smart_str_appends(&out, "i:");
		smart_str_append_long(&out, *count);
		smart_str_appendc(&out, ';');
	} else if (length) {
		smart_str_appendl(&out, data + envelope->payload_offset, length);
	}
	uint32_t field_count = append_stamp(&out, stamp);
	if (envelope->unknown_count && length == envelope->payload_length) {
		smart_str_appendl(&out, data + envelope->unknown_offset, envelope->unknown_length);
		field_count += envelope->unknown_count;
	}
	return finish(&out, field_count);
}

/* The unread part of the bytes. The stamp is read from the end, since the value before it may hold anything. */
typedef struct {
	const char *start, *end;
} span;

static zend_always_inline bool take_first(span *bytes, const char *text, size_t length)
{
	if ((size_t) (bytes->end - bytes->start) < length || memcmp(bytes->start, text, length) != 0) {
		return false;
	}
	bytes->start += length;
	return true;
}

static zend_always_inline bool take_last(span *bytes, const char *text, size_t length)
{
	if ((size_t) (bytes->end - bytes->start) < length || memcmp(bytes->end - length, text, length) != 0) {
		return false;
	}
	bytes->end -= length;
	return true;
}

/* Sums the digits on the way to their start, which no library call can do, and which makes a hit a tenth cheaper.
 * The loop cannot leave the span, since punctuation comes before it. */
static zend_always_inline bool take_last_digits(span *bytes, uint64_t *number)
{
	uint64_t unit = 1;
	int count = 0;

	*number = 0;
#pragma GCC unroll 19
	for (; count <= MOST_DIGITS; count++, unit *= 10) {
		uint64_t digit = (uint64_t) (unsigned char) bytes->end[-1 - count] - '0';
		if (digit > 9) {
			break;
		}
		*number += unit * digit;
	}
	bytes->end -= count;
	return count > 0 && count <= MOST_DIGITS;
}

/* Takes "i:5" or "d:0.5" off the end. */
static zend_always_inline bool take_last_number(span *bytes, double *number)
{
	const char *end = bytes->end;
	const char *parsed_to;
	uint64_t whole;

	if (take_last_digits(bytes, &whole) && take_last(bytes, ZEND_STRL("i:"))) {
		*number = (double) (int64_t) whole;
		return true;
	}
	while (bytes->end > bytes->start && bytes->end[-1] != ':') {
		bytes->end--;
	}
	*number = zend_strtod(bytes->end, &parsed_to);
	return parsed_to == end && bytes->end < end && take_last(bytes, ZEND_STRL("d:"));
}

/* Takes count fields off the end, which must be among the given ones, in their order. */
static zend_always_inline bool take_fields(span *bytes, mcp_stamp *stamp, int count, int first, int last)
{
	for (int next = last; count > 0; count--, next--) {
		double number;
		if (!take_last(bytes, ZEND_STRL(";")) || !take_last_number(bytes, &number)) {
			return false;
		}
		while (next >= first && !take_last(bytes, fields[next].key, fields[next].key_length)) {
			next--;
		}
		if (next < first || !set_field(stamp, &fields[next], number)) {
			return false;
		}
	}
	return true;
}

#define PLAIN_HEAD "a:3:{" VALUE_KEY

/* Most envelopes have no optional field, and two whole numbers. */
static zend_always_inline bool parse_plain(mcp_envelope *envelope, span bytes)
{
	uint64_t life_end;
	uint64_t cache_time;

	if (!take_first(&bytes, ZEND_STRL(PLAIN_HEAD)) || !take_last(&bytes, ZEND_STRL(";}"))
		|| !take_last_digits(&bytes, &cache_time) || !take_last(&bytes, ZEND_STRL(";s:14:\"_dc_cache_time\";i:"))
		|| !take_last_digits(&bytes, &life_end) || !take_last(&bytes, ZEND_STRL("s:12:\"_dc_life_end\";i:"))
		|| life_end - 1 >= (uint64_t) LATEST_TIME || cache_time - 1 >= (uint64_t) LATEST_TIME
		|| bytes.start == bytes.end) {
		return false;
	}
	envelope->stamp = (mcp_stamp){(double) (int64_t) life_end, .cache_time = (double) (int64_t) cache_time};
	envelope->payload_offset = sizeof(PLAIN_HEAD) - 1;
	envelope->payload_length = bytes.end - bytes.start;
	envelope->unknown_length = envelope->unknown_count = 0;
	return true;
}

static zend_never_inline bool parse_any(mcp_envelope *envelope)
{
	const char *data = envelope->item.data;
	size_t length = envelope->item.length;
	span bytes = {data, data + length};
	mcp_stamp *stamp = &envelope->stamp;

	if (length < HEADER_LENGTH || !take_first(&bytes, ZEND_STRL("a:"))) {
		return false;
	}
	int count = *bytes.start++ - '0';
	if (UNEXPECTED(count == 1 && isdigit((unsigned char) *bytes.start))) {
		count = 10 + *bytes.start++ - '0';
	}
	if (!take_first(&bytes, ZEND_STRL(":{")) || !take_last(&bytes, ZEND_STRL("}"))) {
		return false;
	}
	bool has_value = take_first(&bytes, ZEND_STRL(VALUE_KEY));
	int optional = has_value ? count - 1 - FIRST_OPTIONAL : count;

	*stamp = (mcp_stamp){0};
	envelope->unknown_length = envelope->unknown_count = 0;
	if (optional < 0 || !take_fields(&bytes, stamp, optional, FIRST_OPTIONAL, (int) (fields_end - fields) - 1)) {
		return false;
	}
	if (has_value && !(take_fields(&bytes, stamp, 1, 1, 1) && take_fields(&bytes, stamp, 1, 0, 0))) {
		return false;
	}
	envelope->payload_offset = bytes.start - data;
	envelope->payload_length = bytes.end - bytes.start;
	return has_value ? bytes.start < bytes.end && stamp->life_end != 0 && stamp->cache_time != 0
					 : bytes.start == bytes.end && stamp->lease != 0;
}

bool mcp_envelope_parse(mcp_envelope *envelope)
{
	return parse_plain(envelope, (span){envelope->item.data, envelope->item.data + envelope->item.length})
		|| parse_any(envelope);
}

static double number_of(const zval *value)
{
	bool numeric = Z_TYPE_P(value) == IS_LONG || Z_TYPE_P(value) == IS_DOUBLE
		|| (Z_TYPE_P(value) == IS_STRING && is_numeric_string(Z_STRVAL_P(value), Z_STRLEN_P(value), NULL, NULL, false));

	return numeric ? zval_get_double((zval *) value) : NAN;
}

static mcp_status not_an_envelope(mcp_error *error)
{
	return mcp_fail(error, MCP_DAMAGED, "it is not an envelope");
}

static bool is_known(const zend_string *name)
{
	for (const field *field = fields; field < fields_end; field++) {
		if (zend_binary_strcmp(ZSTR_VAL(name), ZSTR_LEN(name), field->name, strlen(field->name)) == 0) {
			return true;
		}
	}
	return zend_string_equals_literal(name, VALUE_NAME);
}

/* Back-references count from the start of the envelope, so a field that may hold a back-reference cannot be moved, and
 * is left out. */
static bool append_unknown(smart_str *out, zend_string *name, zval *value)
{
	size_t start = smart_str_get_len(out);
	zval key;

	ZVAL_STR(&key, name);
	ZVAL_DEREF(value);
	mcp_serialize(out, &key, MCP_WHOLE_STREAM);
	bool kept = mcp_serialize(out, value, MCP_WHOLE_STREAM) == MCP_OK;

	if (kept && Z_TYPE_P(value) > IS_STRING) {
		const char *end = ZSTR_VAL(out->s) + ZSTR_LEN(out->s);
		kept = !zend_memnstr(ZSTR_VAL(out->s) + start, ZEND_STRL(";r:"), end)
			&& !zend_memnstr(ZSTR_VAL(out->s) + start, ZEND_STRL(";R:"), end);
	}
	ZSTR_LEN(out->s) = kept ? ZSTR_LEN(out->s) : start;
	return kept;
}

static mcp_status seal_array(mcp_envelope *envelope, HashTable *array, mcp_error *error)
{
	mcp_stamp stamp = {0};
	smart_str out = {0};
	zend_string *name;
	zval *value;

	for (const field *field = fields; field < fields_end; field++) {
		value = zend_hash_str_find_deref(array, field->name, strlen(field->name));
		if (value && !set_field(&stamp, field, number_of(value))) {
			return mcp_fail(error, MCP_DAMAGED, "its %s is not a plausible time", field->name);
		}
	}
	if (mcp_stamp_has_value(&stamp) ? stamp.cache_time == 0 : stamp.lease == 0) {
		return not_an_envelope(error);
	}

	begin(&out, &stamp, 0);
	size_t payload_start = ZSTR_LEN(out.s);
	if (mcp_stamp_has_value(&stamp)) {
		value = zend_hash_str_find_deref(array, ZEND_STRL(VALUE_NAME));
		mcp_serialize(&out, value ? value : &EG(uninitialized_zval), MCP_FIRST_ELEMENT);
	} else {
		stamp.cache_time = 0;
	}
	*envelope = (mcp_envelope){envelope->item, .stamp = stamp, .payload_offset = payload_start,
		.payload_length = ZSTR_LEN(out.s) - payload_start};

	uint32_t count = append_stamp(&out, &stamp);
	envelope->unknown_offset = ZSTR_LEN(out.s);
	ZEND_HASH_FOREACH_STR_KEY_VAL(array, name, value)
	{
		envelope->unknown_count += name && !EG(exception) && !is_known(name) && append_unknown(&out, name, value);
	}
	ZEND_HASH_FOREACH_END();
	if (EG(exception)) {
		smart_str_free(&out);
		return MCP_THROWN;
	}
	size_t length = ZSTR_LEN(out.s);
	envelope->unknown_length = (uint32_t) (length - envelope->unknown_offset);
	mcp_item_adopt(&envelope->item, finish(&out, count + envelope->unknown_count));

	size_t more_digits = envelope->item.length - 1 - length;
	envelope->payload_offset += more_digits;
	envelope->unknown_offset += more_digits;
	return MCP_OK;
}

mcp_status mcp_envelope_normalize(mcp_envelope *envelope, mcp_error *error)
{
	mcp_item_own(&envelope->item);

	const char *data = envelope->item.data;
	size_t length = envelope->item.length;
	zval array;

	/* Other programs' objects are not woken only to be turned away. */
	if (data[0] != 'a' || !zend_memnstr(data, ZEND_STRL("\"_dc_"), data + length)) {
		return not_an_envelope(error);
	}
	mcp_status status = mcp_unserialize(&array, data, length, MCP_WHOLE_STREAM, error);
	if (status == MCP_OK) {
		/* No client writes a value that refers to its envelope, and such a value's __wakeup() could have replaced the
		 * envelope. */
		bool unshared = Z_TYPE(array) == IS_ARRAY && Z_REFCOUNT(array) == 1;
		status = unshared ? seal_array(envelope, Z_ARRVAL(array), error) : not_an_envelope(error);
		zval_ptr_dtor(&array);
	}
	return status;
}

/* A string takes one copy, and no serializer. False for any other value. */
static zend_always_inline bool take_string(zval *value, const mcp_envelope *envelope)
{
	const char *payload = envelope->item.data + envelope->payload_offset;
	span bytes = {payload, payload + envelope->payload_length};
	uint64_t length = 0;

	if (!take_first(&bytes, ZEND_STRL("s:")) || !take_last(&bytes, ZEND_STRL("\";"))) {
		return false;
	}
	/* The quote that ends the string stops this loop. */
	for (unsigned digit; (digit = (unsigned char) *bytes.start - '0') <= 9; bytes.start++) {
		length = length * 10 + digit;
	}
	if ((size_t) (bytes.start - payload) - 3 >= MOST_DIGITS || !take_first(&bytes, ZEND_STRL(":\""))
		|| length != (uint64_t) (bytes.end - bytes.start)) {
		return false;
	}
	ZVAL_STRINGL_FAST(value, bytes.start, (size_t) length);
	return true;
}

/* The whole envelope has been inflated, and its size checked. */
static mcp_status leave_as_it_is(mcp_item *bytes, const mcp_key *key)
{
	return MCP_OK;
}

mcp_status mcp_envelope_value(zval *value, mcp_envelope *envelope, const mcp_key *key)
{
	static const mcp_codec element = {leave_as_it_is, mcp_parse_element};

	ZEND_ASSERT(envelope->payload_length > 0);
	return take_string(value, envelope)
		? MCP_OK
		: mcp_decode(value, &envelope->item, envelope->payload_offset, envelope->payload_length, &element, key);
}
