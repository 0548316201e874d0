#include "envelope.h"
#include "src/base/serializer.h"

#define VALUE_NAME "_dc_cache"
#define VALUE_KEY "s:9:\"" VALUE_NAME "\";"
#define HEADER_LENGTH (sizeof("a:3:{") - 1)

/* Later than any date that a clock means, and earlier than the extremes of an integer. */
#define LATEST_TIME 1e11
#define LARGEST_TOKEN 0x1p53

/* More than all the fields together can take. */
#define LONGEST_STAMP 400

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
	FIELD(lease, 9, LARGEST_TOKEN),
	FIELD(lease_end, 13, LATEST_TIME),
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
	smart_str_alloc(out, payload_length + LONGEST_STAMP, false);
	smart_str_appends(out, "a:0:{");
	if (mcp_stamp_has_value(stamp)) {
		smart_str_appends(out, VALUE_KEY);
	}
}

static zend_string *finish(smart_str *out, const mcp_stamp *stamp)
{
	int count = mcp_stamp_has_value(stamp);

	for (const field *field = fields; field < fields_end; field++) {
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
	smart_str_appendc(out, '}');
	smart_str_0(out);

	ZSTR_VAL(out->s)[2] = (char) ('0' + count);
	return out->s;
}

zend_string *mcp_envelope_seal(zval *value, const mcp_stamp *stamp)
{
	smart_str out = {0};

	begin(&out, stamp, Z_TYPE_P(value) == IS_STRING ? Z_STRLEN_P(value) : 0);
	if (mcp_serialize(&out, value, MCP_FIRST_ELEMENT) != MCP_OK) {
		smart_str_free(&out);
		return NULL;
	}
	return finish(&out, stamp);
}

zend_string *mcp_envelope_restamp(const mcp_envelope *envelope, const char *data, const mcp_stamp *stamp)
{
	size_t length = mcp_stamp_has_value(stamp) ? envelope->payload_length : 0;
	smart_str out = {0};

	begin(&out, stamp, length);
	if (length) {
		smart_str_appendl(&out, data + envelope->payload_offset, length);
	}
	return finish(&out, stamp);
}

static bool starts_with(const char *cursor, const char *end, const char *prefix, size_t length)
{
	return (size_t) (end - cursor) >= length && memcmp(cursor, prefix, length) == 0;
}

/* Reads "i:5;" or "d:0.5;", and returns what follows it or NULL. */
static const char *parse_number(const char *cursor, double *number)
{
	const char *end;

	if ((cursor[0] != 'i' && cursor[0] != 'd') || cursor[1] != ':' || !isdigit((unsigned char) cursor[2])) {
		return NULL;
	}
	*number = zend_strtod(cursor + 2, &end);
	return *end == ';' ? end + 1 : NULL;
}

/* Whether the bytes from cursor to end are count fields in their order, and the closing brace. */
static bool parse_stamp(mcp_stamp *stamp, const char *cursor, const char *end, int count)
{
	*stamp = (mcp_stamp){0};

	for (const field *field = fields; count > 0 && field < fields_end; field++) {
		double number;
		if (!starts_with(cursor, end, field->key, field->key_length)) {
			continue;
		}
		cursor = parse_number(cursor + field->key_length, &number);
		if (!cursor || !set_field(stamp, field, number)) {
			return false;
		}
		count--;
	}
	return count == 0 && end - cursor == 1 && *cursor == '}';
}

/* The stamp is found from the end, since the value before it may hold any bytes. It has two quotes a field. */
static const char *find_stamp(const char *payload, const char *end, int count)
{
	const char *quote = end;

	for (int i = 0; quote && i < 2 * count; i++) {
		quote = zend_memrchr(payload, '"', quote - payload);
	}
	size_t lead = sizeof("s:12:") - 1;
	return quote && (size_t) (quote - payload) > lead ? quote - lead : NULL;
}

bool mcp_envelope_parse(mcp_envelope *envelope, const char *data, size_t length)
{
	const char *end = data + length;
	mcp_stamp *stamp = &envelope->stamp;

	if (length < HEADER_LENGTH || data[0] != 'a' || data[1] != ':' || data[2] < '1' || data[2] > '9' || data[3] != ':'
		|| data[4] != '{') {
		return false;
	}
	int count = data[2] - '0';
	const char *body = data + HEADER_LENGTH;

	if (!starts_with(body, end, ZEND_STRL(VALUE_KEY))) {
		envelope->payload_offset = envelope->payload_length = 0;
		return parse_stamp(stamp, body, end, count) && stamp->lease != 0 && !mcp_stamp_has_value(stamp);
	}

	const char *payload = body + strlen(VALUE_KEY);
	const char *payload_end = find_stamp(payload, end, count - 1);
	if (!payload_end || !parse_stamp(stamp, payload_end, end, count - 1)) {
		return false;
	}
	envelope->payload_offset = payload - data;
	envelope->payload_length = payload_end - payload;
	return mcp_stamp_has_value(stamp) && stamp->cache_time != 0;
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

static mcp_status seal_array(zend_string **normal, HashTable *array, mcp_error *error)
{
	mcp_stamp stamp = {0};

	for (const field *field = fields; field < fields_end; field++) {
		const zval *value = zend_hash_str_find_deref(array, field->name, strlen(field->name));
		if (value && !set_field(&stamp, field, number_of(value))) {
			return mcp_fail(error, MCP_DAMAGED, "its %s is not a plausible time", field->name);
		}
	}
	if (mcp_stamp_has_value(&stamp) ? stamp.cache_time == 0 : stamp.lease == 0) {
		return not_an_envelope(error);
	}

	if (!mcp_stamp_has_value(&stamp)) {
		*normal = mcp_envelope_restamp(NULL, NULL, &stamp);
		return MCP_OK;
	}
	zval *value = zend_hash_str_find_deref(array, ZEND_STRL(VALUE_NAME));
	*normal = mcp_envelope_seal(value ? value : &EG(uninitialized_zval), &stamp);
	return *normal ? MCP_OK : MCP_THROWN;
}

mcp_status mcp_envelope_normalize(zend_string **normal, const char *data, size_t length, mcp_error *error)
{
	zval array;

	/* Other programs' objects are not woken only to be turned away. */
	if (data[0] != 'a' || !zend_memnstr(data, ZEND_STRL("\"_dc_"), data + length)) {
		return not_an_envelope(error);
	}
	mcp_status status = mcp_unserialize(&array, data, length, MCP_WHOLE_STREAM, error);
	if (status == MCP_OK) {
		status = seal_array(normal, Z_ARRVAL(array), error);
		zval_ptr_dtor(&array);
	}
	return status;
}

bool mcp_envelope_string(zval *value, const mcp_envelope *envelope, const char *data)
{
	const char *payload = data + envelope->payload_offset;
	const char *end = payload + envelope->payload_length;
	char *cursor;

	if (payload[0] != 's' || payload[1] != ':' || !isdigit((unsigned char) payload[2])) {
		return false;
	}
	size_t length = ZEND_STRTOUL(payload + 2, &cursor, 10);
	if (end - cursor < 4 || length != (size_t) (end - cursor - 4) || memcmp(cursor, ":\"", 2) != 0
		|| memcmp(end - 2, "\";", 2) != 0) {
		return false;
	}
	ZVAL_STRINGL_FAST(value, cursor + 2, length);
	return true;
}

mcp_status mcp_envelope_value(zval *value, const mcp_envelope *envelope, const char *data, mcp_error *error)
{
	return mcp_unserialize(value, data + envelope->payload_offset, envelope->payload_length, MCP_FIRST_ELEMENT, error);
}
