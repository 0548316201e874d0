#include "src/base/serializer.h"
#include "src/base/depth.h"
#include "src/base/platform.h"
#include "src/base/scan.h"
#include "src/base/serializer_scope.h"
#include "src/base/template.h"
#include "src/base/text.h"

#include "zend_exceptions.h"

#define SHORTEST_ELEMENT (sizeof("i:0;N;") - 1)
#define ELEMENT_MEMORY (sizeof(Bucket) + 2 * sizeof(uint32_t))

mcp_status mcp_serialize(smart_str *out, zval *value, mcp_position position)
{
	/* A string refers to nothing and runs no code, so it needs no table of back-references. */
	if (Z_TYPE_P(value) == IS_STRING) {
		php_var_serialize(out, value, &(php_serialize_data_t){NULL});
		return MCP_OK;
	}
	mcp_stream stream = mcp_stream_enter(false);
	php_serialize_data_t state = php_var_serialize_init();

	/* A null takes number 1 among the back-references, in the envelope's place, and its bytes are cut off again. */
	if (position == MCP_FIRST_ELEMENT) {
		size_t length = smart_str_get_len(out);
		php_var_serialize(out, &EG(uninitialized_zval), &state);
		ZSTR_LEN(out->s) = length;
	}
	php_var_serialize(out, value, &state);

	php_var_serialize_destroy(state);
	mcp_stream_leave(&stream);
	return EG(exception) ? MCP_THROWN : MCP_OK;
}

/* Not BG(unserialize_max_depth): that field's place depends on _REENTRANT, which a thread-safe PHP is compiled with and
 * its extensions may not be. The setting knows the true place. */
static zend_long max_depth(void)
{
	const zend_ini_entry *entry = zend_hash_str_find_ptr(EG(ini_directives), ZEND_STRL("unserialize_max_depth"));
	void *mh_arg1 = entry->mh_arg1;
	void *mh_arg2 = entry->mh_arg2;

	return *(zend_long *) ZEND_INI_GET_ADDR();
}

bool mcp_serializer_allows_depth(unsigned depth)
{
	zend_long limit = max_depth();

	return limit <= 0 || (zend_long) depth <= limit;
}

mcp_status mcp_serialize_readable(smart_str *out, zval *value, mcp_position position)
{
	zend_long limit = Z_TYPE_P(value) > IS_STRING ? max_depth() : 0;

	if (limit <= 0) {
		return mcp_serialize(out, value, position);
	}
	/* A userland node unserializes the envelope too, which takes one level. */
	limit -= position == MCP_FIRST_ELEMENT;
	size_t start = smart_str_get_len(out);

	if (mcp_depth_obviously_exceeds(value, limit)) {
		return MCP_TOO_LARGE;
	}
	if (mcp_serialize(out, value, position) != MCP_OK) {
		return MCP_THROWN;
	}
	smart_str_0(out);
	return mcp_depth_exceeds(ZSTR_VAL(out->s) + start, ZSTR_LEN(out->s) - start, limit) ? MCP_TOO_LARGE : MCP_OK;
}

/* The set of lower-case names, or NULL if every class is allowed. */
static HashTable *parse_classes(const char *setting)
{
	static const char *const all[] = {"all", "*", "1", "true", "on", "yes", NULL};
	mcp_text list = mcp_text_trim(setting, strlen(setting));
	mcp_text name;

	if (mcp_text_find(list, all) >= 0) {
		return NULL;
	}
	HashTable *classes = zend_new_array(0);
	while (mcp_text_next(&list, &name)) {
		mcp_text_skip(&name, "\\");
		char *lower = zend_str_tolower_dup(name.data, name.length);
		zend_hash_str_add_empty_element(classes, lower, name.length);
		efree(lower);
	}
	return classes;
}

/* A new reference to the set of allowed classes, or NULL if every class is allowed. */
static HashTable *allowed_classes(const mcp_settings *settings)
{
	if (settings->allowed_classes) {
		return parse_classes(ZSTR_VAL(settings->allowed_classes));
	}
	if (MCP_G(allowed_classes) || (MCP_G(allowed_classes) = parse_classes(MCP_INI_STRING("mcproxy.allowed_classes")))) {
		GC_ADDREF(MCP_G(allowed_classes));
	}
	return MCP_G(allowed_classes);
}

static void release_classes(HashTable *classes)
{
	if (classes) {
		zend_array_release(classes);
	}
}

bool mcp_serializer_allows_all(const mcp_settings *settings)
{
	HashTable *classes = allowed_classes(settings);

	release_classes(classes);
	return !classes;
}

void mcp_serializer_reset(void)
{
	release_classes(MCP_G(allowed_classes));
	MCP_G(allowed_classes) = NULL;
}

/* The sum of every number that stands before ":{". It is never too low, so it can accept a value but not refuse one: it
 * also counts text inside strings. Without it, count_elements() adds 15% to the instructions of a 50-row hit. */
static size_t estimate_elements(const char *data, const char *end)
{
	size_t sum = 0;

	for (const char *brace = data; (brace = memchr(brace, '{', end - brace)); brace++) {
		if (brace - data < 3 || brace[-1] != ':') {
			continue;
		}
		const char *digits = brace - 1;
		while (digits > data && isdigit((unsigned char) digits[-1])) {
			digits--;
		}
		zend_ulong count = ZEND_STRTOUL(digits, NULL, 10);
		sum += MIN(count, (size_t) (end - data));
		if (sum >= (size_t) (end - data)) {
			break;
		}
	}
	return sum;
}

/* The sum of the sizes that arrays and objects declare. Text inside strings does not count. */
static size_t count_elements(const char *data, const char *end)
{
	size_t sum = 0;

	for (mcp_scan scan = {.cursor = data, .end = end}; sum < ZEND_LONG_MAX && mcp_scan_next(&scan);) {
		sum += scan.type == 'a' || scan.type == 'O' ? scan.size : 0;
	}
	return sum;
}

/* PHP allocates each array at its declared size, and checks that against the bytes left one array at a time. A few
 * nested false sizes, or a true one that was compressed well, would exhaust the memory limit. docs/failures.md
 * ("False array sizes") promises a miss instead. */
static mcp_status check_sizes(const char *data, size_t length, mcp_error *error)
{
	size_t possible = length / SHORTEST_ELEMENT;
	size_t affordable = possible * ELEMENT_MEMORY <= MCP_LEAST_ROOM ? possible : mcp_memory_room() / ELEMENT_MEMORY;

	if (estimate_elements(data, data + length) <= MIN(possible, affordable)) {
		return MCP_OK;
	}
	size_t declared = count_elements(data, data + length);
	if (declared > possible) {
		return mcp_fail(error, MCP_DAMAGED, "it declares more elements than its %zu bytes can hold", length);
	}
	return declared <= affordable
		? MCP_OK
		: mcp_fail(error, MCP_NO_ROOM, "its %zu elements need more than memory_limit leaves room for", declared);
}

/* As PHP does for an object that it unserializes: by the autoloaders, and then by unserialize_callback_func. */
static bool load_class(zend_string *name)
{
	const char *callback = MCP_INI_STRING("unserialize_callback_func");
	zval function, argument, result;

	if (zend_lookup_class(name)) {
		return true;
	}
	if (EG(exception) || !callback || !*callback || !ZSTR_LEN(name) || !zend_is_valid_class_name(name)) {
		return false;
	}
	ZVAL_STRING(&function, callback);
	ZVAL_STR(&argument, name);
	call_user_function(NULL, NULL, &function, &result, 1, &argument);
	zval_ptr_dtor(&result);
	zval_ptr_dtor(&function);
	return !EG(exception) && zend_lookup_class(name);
}

/* Whether PHP would leave an object incomplete although its class is allowed. It runs user code. */
static bool is_gone(mcp_text name, const HashTable *classes)
{
	zend_string *class_name = zend_string_init(name.data, name.length, false);
	zend_string *lowered = zend_string_tolower(class_name);
	bool is_missing = (!classes || zend_hash_exists(classes, lowered)) && !load_class(class_name);

	zend_string_release(lowered);
	zend_string_release(class_name);
	return is_missing;
}

static mcp_status check_classes(const char *data, const char *end, const HashTable *classes, mcp_error *error)
{
	for (mcp_scan scan = {.cursor = data, .end = end}; mcp_scan_next(&scan);) {
		mcp_text name = scan.class_name;

		if ((scan.type == 'O' || scan.type == 'C') && is_gone(name, classes)) {
			return mcp_fail(
				error, MCP_DAMAGED, "its class %.*s does not exist", (int) MIN(name.length, 100), name.data);
		}
		scan.cursor += scan.type == 'C' ? scan.size : 0;
	}
	return MCP_OK;
}

static zval *exception_property(zend_known_string_id name, zval *scratch)
{
	return zend_read_property_ex(zend_get_exception_base(EG(exception)), EG(exception), ZSTR_KNOWN(name), 1, scratch);
}

/* PHP throws when the bytes do not fit their class, as after a deploy that changed a property's type, or for a damaged
 * DateTime. Such an exception bears the place of our caller, where one from user code bears its own. */
static bool thrown_by_php(void)
{
	zval scratch;

	ZEND_ASSERT(EG(exception));
	zval *file = exception_property(ZEND_STR_FILE, &scratch);
	return Z_TYPE_P(file) == IS_STRING && strcmp(Z_STRVAL_P(file), zend_get_executed_filename()) == 0
		&& zval_get_long(exception_property(ZEND_STR_LINE, &scratch)) == (zend_long) zend_get_executed_lineno();
}

static mcp_status explain_failure(size_t offset, size_t length, const mcp_settings *settings, mcp_error *error)
{
	if (!EG(exception)) {
		return mcp_fail(
			error, MCP_DAMAGED, "it cannot be unserialized (malformed or too deep at byte %zu of %zu)", offset, length);
	}
	/* exit() is no Throwable. */
	if (!instanceof_function(EG(exception)->ce, zend_ce_throwable)
		|| !(settings->skip_broken_objects || thrown_by_php())) {
		return MCP_THROWN;
	}

	zval scratch;
	zend_string *message = zval_get_string(exception_property(ZEND_STR_MESSAGE, &scratch));
	zend_clear_exception();
	mcp_fail(error, MCP_DAMAGED, "it cannot be unserialized (%s)", ZSTR_VAL(message));
	zend_string_release(message);
	return MCP_DAMAGED;
}

mcp_status mcp_require_classes(const char *data, size_t length, const mcp_settings *settings, mcp_error *error)
{
	const char *end = data + length;

	if (!zend_memnstr(data, ZEND_STRL("O:"), end) && !zend_memnstr(data, ZEND_STRL("C:"), end)) {
		return MCP_OK;
	}
	HashTable *classes = allowed_classes(settings);
	mcp_status status = check_classes(data, end, classes, error);

	release_classes(classes);
	return EG(exception) ? explain_failure(0, length, settings, error) : status;
}

/* The value was serialized inside an envelope, which is number 1 for its back-references, but is parsed without it.
 * Unless something takes that number, every back-reference is off by one. A parse that fails takes it, and leaves
 * nothing that could be referred to. */
static void reserve_first_reference(php_unserialize_data_t *state)
{
	const unsigned char *nonsense = (const unsigned char *) "?";
	zval unused;

	php_var_unserialize(&unused, &nonsense, nonsense + 1, state);
}

/* Gives whether the bytes were whole, and sets offset to where the parser stopped. result must be destroyed either way.
 */
static bool parse(zval *result, mcp_text bytes, mcp_position position, HashTable *classes, size_t *offset)
{
	mcp_stream stream = mcp_stream_enter(true);
	php_unserialize_data_t state = php_var_unserialize_init();
	const unsigned char *cursor = (const unsigned char *) bytes.data;

	php_var_unserialize_set_allowed_classes(state, classes);
	if (position == MCP_FIRST_ELEMENT) {
		reserve_first_reference(&state);
	}
	ZVAL_UNDEF(result);
	bool parsed = php_var_unserialize(result, &cursor, cursor + bytes.length, &state);

	*offset = (const char *) cursor - bytes.data;
	php_var_unserialize_destroy(state);
	mcp_stream_leave(&stream);
	/* Like unserialize(), put up with padding after a whole stream. */
	return parsed && (*offset == bytes.length || position == MCP_WHOLE_STREAM) && !EG(exception);
}

mcp_status mcp_unserialize_among(
	zval *value, const char *data, size_t length, mcp_position position, const mcp_settings *settings, mcp_error *error)
{
	mcp_status status = check_sizes(data, length, error);
	if (status == MCP_OK && UNEXPECTED(settings->skip_broken_objects)) {
		status = mcp_require_classes(data, length, settings, error);
	}
	if (status != MCP_OK) {
		return status;
	}
	HashTable *classes = allowed_classes(settings);
	size_t offset;
	zval result;
	bool is_whole = parse(&result, (mcp_text){data, length}, position, classes, &offset);

	release_classes(classes);
	if (!is_whole) {
		zval_ptr_dtor(&result);
		return explain_failure(offset, length, settings, error);
	}
	if (Z_ISREF(result)) {
		zend_unwrap_reference(&result);
	}
	ZVAL_COPY_VALUE(value, &result);
	return MCP_OK;
}

/* How many objects the bytes hold, or 0 if one is a Serializable, which a classless parse leaves empty. */
static size_t count_simple_objects(const char *data, const char *end)
{
	size_t count = 0;

	for (mcp_scan scan = {.cursor = data, .end = end}; mcp_scan_next(&scan);) {
		if (scan.type == 'C') {
			return 0;
		}
		count += scan.type == 'O';
	}
	return count;
}

/* The position does not matter, since a value with a back-reference gets no template. The counts differ if a key comes
 * twice: its first object is then made and dropped, which a template would not do. */
bool mcp_template_of_bytes(zval *template, const char *data, size_t length)
{
	size_t objects = count_simple_objects(data, data + length);
	size_t found = 0;
	size_t offset;
	zval classless;

	if (!objects || check_sizes(data, length, NULL) != MCP_OK) {
		return false;
	}
	if (parse(&classless, (mcp_text){data, length}, MCP_WHOLE_STREAM, (HashTable *) &zend_empty_array, &offset)) {
		found = mcp_template_make(template, &classless, true);
	}
	zval_ptr_dtor(&classless);
	if (found && found != objects) {
		zval_ptr_dtor(template);
	}
	return found == objects;
}

mcp_status mcp_unserialize_template(zval *value, const zval *template, const mcp_settings *settings, mcp_error *error)
{
	if (!mcp_serializer_allows_all(settings)) {
		return MCP_MISS;
	}
	mcp_stream stream = mcp_stream_enter(true);
	mcp_status status = mcp_template_instantiate(value, template);

	mcp_stream_leave(&stream);
	return status == MCP_THROWN ? explain_failure(0, 0, settings, error) : status;
}
