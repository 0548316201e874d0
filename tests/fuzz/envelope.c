/* The envelope: we read what unserialize() reads and nothing else, and what we write is read back the same. */

#include "envelope.h"
#include "src/base/serializer.h"
#include "tests/fuzz/fuzz.h"

#include "ext/standard/php_var.h"
#include "zend_exceptions.h"

/* Values may be cyclic, so a comparison ends after this many elements. */
#define COMPARED_ELEMENTS 500

typedef struct {
	zval value;
	mcp_stamp stamp;
} contents;

static bool contains(const zend_string *bytes, const char *text)
{
	return zend_memnstr(ZSTR_VAL(bytes), text, strlen(text), ZSTR_VAL(bytes) + ZSTR_LEN(bytes)) != NULL;
}

static bool same_value(zval *a, zval *b, int *budget);

static bool same_table(HashTable *a, HashTable *b, int *budget) /* NOLINT(misc-no-recursion) */
{
	zend_ulong index;
	zend_string *name;
	zval *element;

	ZEND_HASH_FOREACH_KEY_VAL(a, index, name, element) {
		zval *other = name ? zend_hash_find(b, name) : zend_hash_index_find(b, index);
		if (!other || !same_value(element, other, budget)) {
			return false;
		}
	}
	ZEND_HASH_FOREACH_END();
	return zend_hash_num_elements(a) == zend_hash_num_elements(b);
}

static bool same_value(zval *a, zval *b, int *budget) /* NOLINT(misc-no-recursion) */
{
	ZVAL_DEREF(a);
	ZVAL_DEREF(b);
	if (Z_TYPE_P(a) != Z_TYPE_P(b) || --*budget < 0) {
		return Z_TYPE_P(a) == Z_TYPE_P(b);
	}
	switch (Z_TYPE_P(a)) {
		case IS_ARRAY:
			return same_table(Z_ARRVAL_P(a), Z_ARRVAL_P(b), budget);
		case IS_OBJECT:
			return Z_OBJCE_P(a) == Z_OBJCE_P(b) && same_table(Z_OBJPROP_P(a), Z_OBJPROP_P(b), budget);
		case IS_DOUBLE:
			return Z_DVAL_P(a) == Z_DVAL_P(b) || (isnan(Z_DVAL_P(a)) && isnan(Z_DVAL_P(b)));
		default:
			return zend_is_identical(a, b);
	}
}

static void check_same(contents *a, contents *b)
{
	const mcp_stamp *x = &a->stamp;
	const mcp_stamp *y = &b->stamp;

	CHECK(x->life_end == y->life_end && x->cache_time == y->cache_time && x->fresh_end == y->fresh_end);
	CHECK(x->stale_end == y->stale_end && x->cost == y->cost && x->lease == y->lease && x->lease_end == y->lease_end);
	CHECK(x->lease_time == y->lease_time && x->outdated == y->outdated && x->failures == y->failures);
	CHECK(same_value(&a->value, &b->value, &(int){COMPARED_ELEMENTS}));
}

static bool read_field(double *number, HashTable *array, const char *name, double limit)
{
	zval *field = zend_hash_str_find_deref(array, name, strlen(name));

	if (!field) {
		return true;
	}
	bool numeric = Z_TYPE_P(field) == IS_STRING
		? is_numeric_string(Z_STRVAL_P(field), Z_STRLEN_P(field), NULL, NULL, false)
		: Z_TYPE_P(field) == IS_LONG || Z_TYPE_P(field) == IS_DOUBLE;
	*number = numeric ? zval_get_double(field) : -1;
	return *number >= 0 && *number <= limit;
}

static bool read_array(contents *out, HashTable *array)
{
	mcp_stamp *stamp = &out->stamp;
	zval *value = zend_hash_str_find_deref(array, ZEND_STRL("_dc_cache"));

	bool plausible = read_field(&stamp->life_end, array, "_dc_life_end", 1e11)
		&& read_field(&stamp->cache_time, array, "_dc_cache_time", 1e11)
		&& read_field(&stamp->fresh_end, array, "_dc_fresh_end", 1e11)
		&& read_field(&stamp->stale_end, array, "_dc_stale_end", 1e11)
		&& read_field(&stamp->cost, array, "_dc_cost", 1e11) && read_field(&stamp->lease, array, "_dc_lease", 0x1p53)
		&& read_field(&stamp->lease_end, array, "_dc_lease_end", 1e11)
		&& read_field(&stamp->lease_time, array, "_dc_lease_time", 1e11)
		&& read_field(&stamp->outdated, array, "_dc_outdated", 0x1p53)
		&& read_field(&stamp->failures, array, "_dc_failures", 1e11);

	if (stamp->life_end == 0) {
		stamp->cache_time = 0;
	} else if (value) {
		ZVAL_COPY(&out->value, value);
	}
	return plausible && (stamp->life_end != 0 ? stamp->cache_time : stamp->lease) != 0;
}

/* Sets odd for what no client writes, and we are free to decline: bytes after the array, or a reference to it. */
static bool read_by_php(contents *out, zend_string *bytes, bool *odd)
{
	const unsigned char *cursor = (const unsigned char *) ZSTR_VAL(bytes);
	const unsigned char *end = cursor + ZSTR_LEN(bytes);
	HashTable *classes = zend_new_array(0);
	zval whole = {0};
	zval *array = &whole;

	zend_hash_str_add_empty_element(classes, ZEND_STRL("stdclass"));
	php_unserialize_data_t state = php_var_unserialize_init();
	php_var_unserialize_set_allowed_classes(state, classes);
	bool parsed = php_var_unserialize(&whole, &cursor, end, &state);
	php_var_unserialize_destroy(state);
	zend_array_release(classes);
	zend_clear_exception();

	*odd = cursor != end || Z_ISREF(whole) || !contains(bytes, "\"_dc_");
	*out = (contents){.value = EG(uninitialized_zval)};
	ZVAL_DEREF(array);
	parsed = parsed && Z_TYPE_P(array) == IS_ARRAY && read_array(out, Z_ARRVAL_P(array));
	zval_ptr_dtor(&whole);
	return parsed;
}

/* The steps of a cache read. */
static bool read_by_us(contents *out, zend_string *bytes)
{
	mcp_error error = {0};
	mcp_envelope envelope = {.item = mcp_item_of(zend_string_copy(bytes), 0)};
	mcp_status status = mcp_envelope_parse(&envelope) ? MCP_OK : mcp_envelope_normalize(&envelope, &error);

	*out = (contents){EG(uninitialized_zval), envelope.stamp};
	if (status == MCP_OK && mcp_stamp_has_value(&out->stamp)) {
		mcp_key key = {ZSTR_CHAR('k'), {.error = &error, .settings = &MCP_G(settings)}};

		status = mcp_envelope_value(&out->value, &envelope, &key);
	}
	CHECK(error.message ? mcp_is_unreadable(status) : status == MCP_OK);
	mcp_error_clear(&error);
	mcp_envelope_release(&envelope);
	return status == MCP_OK;
}

/* Takes the bytes over. */
static void check_both_read(zend_string *bytes, contents *expected)
{
	contents ours;
	contents phps;
	bool odd;

	CHECK(read_by_us(&ours, bytes));
	CHECK(read_by_php(&phps, bytes, &odd) && !odd);
	check_same(&ours, expected);
	check_same(&phps, expected);
	zval_ptr_dtor(&ours.value);
	zval_ptr_dtor(&phps.value);
	zend_string_release(bytes);
}

static void check_round_trips(contents *original)
{
	zend_string *sealed = mcp_envelope_seal(&original->value, &original->stamp);
	contents claimed = *original;
	mcp_envelope envelope = {.item = mcp_item_of(sealed, 0)};

	claimed.stamp.lease = 0x1p53;
	claimed.stamp.lease_end = original->stamp.life_end / 3;
	CHECK(mcp_envelope_parse(&envelope));
	check_both_read(mcp_envelope_restamp(&envelope, &claimed.stamp, NULL), &claimed);
	check_both_read(sealed, original);
}

/* Text that looks like an envelope, or like serialized data, is a value like any other. */
static void check_as_value(zend_string *input)
{
	contents text = {.stamp = {.life_end = 1800000000, .cache_time = 120}};
	contents list = text;

	ZVAL_STR(&text.value, input);
	check_round_trips(&text);
	array_init(&list.value);
	add_next_index_str(&list.value, zend_string_copy(input));
	check_round_trips(&list);
	zval_ptr_dtor(&list.value);
}

void fuzz_one(zend_string *input)
{
	contents ours;
	contents phps;
	bool odd;

	check_as_value(input);
	/* Such a property renames its object each time that is serialized. */
	if (contains(input, "__PHP_Incomplete")) {
		return;
	}
	bool we_read = read_by_us(&ours, input);
	bool php_reads = read_by_php(&phps, input, &odd);

	CHECK(we_read == php_reads || (php_reads && odd));
	if (we_read) {
		check_same(&ours, &phps);
	}
	/* serialize() itself cuts short an array that holds the only reference to itself. */
	if (we_read && mcp_stamp_has_value(&ours.stamp) && !contains(input, "R:")) {
		check_round_trips(&ours);
	}
	zval_ptr_dtor(&ours.value);
	zval_ptr_dtor(&phps.value);
}
