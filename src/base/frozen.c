#include "src/base/frozen.h"
#include "src/base/platform.h"

typedef struct {
	/* Each distinct string, with its frozen form once there is one. NULL while measuring an ordinary value. */
	HashTable *strings;
	size_t size, limit;
	unsigned depth;
	char *next; /* the first free byte of the frozen value's memory */
} freezer;

static bool has_buckets(const HashTable *array)
{
	return !(HT_FLAGS(array) & (HASH_FLAG_UNINITIALIZED | HASH_FLAG_PACKED));
}

/* The bytes of an array's hash and of this many elements. */
static size_t data_size(const HashTable *array, uint32_t elements)
{
	size_t element_size = PHP_VERSION_ID >= 80200 && !has_buckets(array) ? sizeof(zval) : sizeof(Bucket);

	return HT_FLAGS(array) & HASH_FLAG_UNINITIALIZED ? 0 : HT_HASH_SIZE(array->nTableMask) + elements * element_size;
}

static size_t string_size(const zend_string *string)
{
	return ZEND_MM_ALIGNED_SIZE(_ZSTR_STRUCT_SIZE(ZSTR_LEN(string)));
}

/* Even a string that opcache has interned is frozen, since opcache can be reset. */
static void measure_string(freezer *freezer, zend_string *string)
{
	if (freezer->strings ? zend_hash_add_empty_element(freezer->strings, string) != NULL : !ZSTR_IS_INTERNED(string)) {
		freezer->size += string_size(string);
	}
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool measure(freezer *freezer, const zval *value, unsigned depth)
{
	if (Z_TYPE_P(value) == IS_STRING) {
		measure_string(freezer, Z_STR_P(value));
	}
	if (Z_TYPE_P(value) != IS_ARRAY) {
		return Z_TYPE_P(value) <= IS_STRING && freezer->size <= freezer->limit;
	}
	HashTable *array = Z_ARRVAL_P(value);
	zend_string *key;
	const zval *element;

	freezer->depth = MAX(freezer->depth, depth + 1);
	freezer->size += ZEND_MM_ALIGNED_SIZE(sizeof(HashTable))
		+ ZEND_MM_ALIGNED_SIZE(data_size(array, freezer->strings ? array->nNumUsed : array->nTableSize));
	ZEND_HASH_FOREACH_STR_KEY_VAL(array, key, element)
	{
		if (key) {
			measure_string(freezer, key);
		}
		if (depth == MCP_MOST_KEPT_DEPTH || !measure(freezer, element, depth + 1)) {
			return false;
		}
	}
	ZEND_HASH_FOREACH_END();
	return freezer->size <= freezer->limit;
}

static void *place(freezer *freezer, const void *bytes, size_t size)
{
	void *placed = memcpy(freezer->next, bytes, size);

	freezer->next += ZEND_MM_ALIGNED_SIZE(size);
	return placed;
}

/* Not IS_STR_PERMANENT: PCRE's cache would keep such a pattern after the request. Looking the string up has computed
 * its hash, which PHP would otherwise write into it. */
static zend_string *freeze_string(freezer *freezer, zend_string *string)
{
	zval *known = zend_hash_find(freezer->strings, string);

	if (Z_TYPE_P(known) != IS_PTR) {
		zend_string *frozen = place(freezer, string, _ZSTR_STRUCT_SIZE(ZSTR_LEN(string)));

		GC_SET_REFCOUNT(frozen, 2);
		GC_TYPE_INFO(frozen) = GC_STRING | (IS_STR_INTERNED << GC_FLAGS_SHIFT);
		ZVAL_PTR(known, frozen);
	}
	return Z_PTR_P(known);
}

/* Points the value at its frozen form. NOLINTNEXTLINE(misc-no-recursion) */
static void freeze(freezer *freezer, zval *value)
{
	if (Z_TYPE_P(value) == IS_STRING) {
		ZVAL_INTERNED_STR(value, freeze_string(freezer, Z_STR_P(value)));
	}
	if (Z_TYPE_P(value) != IS_ARRAY || Z_ARRVAL_P(value) == &zend_empty_array) {
		return;
	}
	HashTable *array = place(freezer, Z_ARRVAL_P(value), sizeof(HashTable));
	size_t size = data_size(array, array->nNumUsed);
	zval *element;

	if (size) {
		void *data = place(freezer, HT_GET_DATA_ADDR(array), size);

		HT_SET_DATA_ADDR(array, data);
	}
	for (uint32_t i = 0; has_buckets(array) && i < array->nNumUsed; i++) {
		Bucket *bucket = &array->arData[i];

		bucket->key = bucket->key && !Z_ISUNDEF(bucket->val) ? freeze_string(freezer, bucket->key) : NULL;
	}
	ZEND_HASH_FOREACH_VAL(array, element) {
		freeze(freezer, element);
	}
	ZEND_HASH_FOREACH_END();

	/* A count above 1 makes PHP copy the array before it changes it. */
	GC_SET_REFCOUNT(array, 2);
	GC_TYPE_INFO(array) = GC_ARRAY | ((IS_ARRAY_IMMUTABLE | GC_NOT_COLLECTABLE) << GC_FLAGS_SHIFT);
	HT_FLAGS(array) |= HASH_FLAG_STATIC_KEYS;
	Z_ARR_P(value) = array;
	Z_TYPE_INFO_P(value) = IS_ARRAY;
}

static bool keep_frozen(mcp_kept *kept, freezer *freezer)
{
	if (!measure(freezer, &kept->value, 0)) {
		return false;
	}
	freezer->next = kept->memory = kept->is_read_only ? mcp_pages_take(freezer->size) : malloc(freezer->size);
	if (!kept->memory) {
		return false;
	}
	freeze(freezer, &kept->value);
	ZEND_ASSERT(freezer->next <= (char *) kept->memory + freezer->size);
	if (kept->is_read_only) {
		mcp_pages_seal(kept->memory, freezer->size);
	}
	return true;
}

bool mcp_keep(mcp_kept *kept, zval *value, size_t limit)
{
	freezer freezer = {.size = sizeof(zval), .limit = limit};
	bool is_kept;

	*kept = (mcp_kept){*value, .is_read_only = MCP_G(settings).protect_decoded};
	if (mcp_is_long_running() && !kept->is_read_only) {
		if ((is_kept = measure(&freezer, value, 0))) {
			Z_TRY_ADDREF_P(value);
		}
	} else {
		freezer.strings = zend_new_array(0);
		is_kept = keep_frozen(kept, &freezer);
		zend_array_destroy(freezer.strings);
	}
	kept->size = freezer.size;
	kept->depth = freezer.depth;
	return is_kept;
}

void mcp_kept_free(mcp_kept *kept)
{
	if (!kept->memory) {
		/* The cycle collector could run destructors, and plain data is in no cycle. */
		bool was_protected = gc_protect(true);

		zval_ptr_dtor_nogc(&kept->value);
		gc_protect(was_protected);
	} else if (kept->is_read_only) {
		mcp_pages_free(kept->memory, kept->size);
	} else {
		free(kept->memory);
	}
}
