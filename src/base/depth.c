#include "src/base/depth.h"
#include "src/base/scan.h"

#define SHORTEST_LEVEL (sizeof("a:1:{i:0;}") - 1)
#define VISITS_PER_LEVEL 16

/* A search with a budget of values to visit, which grows only when the search gets deeper. */
typedef struct {
	zend_long limit, deepest, visits_left;
} probe;

static bool probe_value(probe *probe, zval *value, zend_long depth);

static bool probe_table(probe *probe, HashTable *table, zend_long depth) /* NOLINT(misc-no-recursion) */
{
	zval *element;

	ZEND_HASH_FOREACH_VAL(table, element) {
		if (probe->visits_left <= 0) {
			break;
		}
		if (probe_value(probe, element, depth)) {
			return true;
		}
	}
	ZEND_HASH_FOREACH_END();
	return false;
}

/* Declared properties appear in the table of dynamic ones only as IS_INDIRECT, so none is visited twice. */
static bool probe_object(probe *probe, zend_object *object, zend_long depth) /* NOLINT(misc-no-recursion) */
{
	const zend_class_entry *class = object->ce;

	if (object->handlers != &std_object_handlers || class->__serialize || class->serialize
		|| zend_hash_exists(&class->function_table, ZSTR_KNOWN(ZEND_STR_SLEEP))) {
		return false;
	}
	for (int i = 0; i < class->default_properties_count && probe->visits_left > 0; i++) {
		if (probe_value(probe, &object->properties_table[i], depth)) {
			return true;
		}
	}
	return object->properties && probe_table(probe, object->properties, depth);
}

/* A shared object or reference may be written as a back-reference, or be part of a cycle, so it is not followed. */
static bool probe_value(probe *probe, zval *value, zend_long depth) /* NOLINT(misc-no-recursion) */
{
	bool is_array = Z_TYPE_P(value) == IS_ARRAY && zend_hash_num_elements(Z_ARRVAL_P(value));

	probe->visits_left--;
	if (!is_array && (Z_TYPE_P(value) != IS_OBJECT || (depth && Z_REFCOUNT_P(value) > 1))) {
		return false;
	}
	if (++depth > probe->deepest) {
		probe->deepest = depth;
		probe->visits_left += VISITS_PER_LEVEL;
	}
	return depth > probe->limit
		|| (is_array ? probe_table(probe, Z_ARRVAL_P(value), depth) : probe_object(probe, Z_OBJ_P(value), depth));
}

bool mcp_depth_obviously_exceeds(zval *value, zend_long limit)
{
	return probe_value(&(probe){.limit = limit}, value, 0);
}

static bool has_more_braces(const char *cursor, const char *end, zend_long limit)
{
	for (; limit >= 0 && (cursor = memchr(cursor, '{', end - cursor)); cursor++) {
		limit--;
	}
	return limit < 0;
}

static bool nests_deeper(const char *data, const char *end, zend_long limit) /* NOLINT(misc-no-recursion) */
{
	zend_long depth = 0;

	for (mcp_scan scan = {.cursor = data, .end = end}; mcp_scan_next(&scan);) {
		if (scan.type == '}') {
			depth -= depth > 0;
			continue;
		}
		/* PHP does not count an empty array. */
		if (++depth > limit && (scan.size || scan.type != 'a')) {
			return true;
		}
		/* A Serializable's bytes may be anything. Most are serialized too, and add to the depth when they are read. */
		if (scan.type == 'C') {
			if (nests_deeper(scan.cursor, scan.cursor + scan.size, limit - depth)) {
				return true;
			}
			scan.cursor += scan.size;
		}
	}
	return false;
}

bool mcp_depth_exceeds(const char *data, size_t length, zend_long limit)
{
	return length / SHORTEST_LEVEL > (size_t) limit && has_more_braces(data, data + length, limit)
		&& nests_deeper(data, data + length, limit);
}
