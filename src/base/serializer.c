#include "src/base/serializer.h"
#include "src/base/text.h"

#include "ext/standard/php_var.h"
#include "zend_exceptions.h"

/* PHP shares one table of back-references between nested calls. A cache call made by an autoloader or by
 * Serializable::serialize() is a stream of its own, so the enclosing one is put aside meanwhile. */
typedef struct {
	unsigned lock, serialize_level, unserialize_level;
	php_serialize_data_t serialize;
	php_unserialize_data_t unserialize;
} nesting;

static nesting swap_nesting(nesting next)
{
	nesting previous = {
		BG(serialize_lock), BG(serialize).level, BG(unserialize).level, BG(serialize).data, BG(unserialize).data};

	BG(serialize_lock) = next.lock;
	BG(serialize).level = next.serialize_level;
	BG(serialize).data = next.serialize;
	BG(unserialize).level = next.unserialize_level;
	BG(unserialize).data = next.unserialize;
	return previous;
}

mcp_status mcp_serialize(smart_str *out, zval *value, mcp_position position)
{
	nesting outer = swap_nesting((nesting){0});
	php_serialize_data_t state = php_var_serialize_init();

	if (position == MCP_FIRST_ELEMENT) {
		size_t length = smart_str_get_len(out);
		php_var_serialize(out, &EG(uninitialized_zval), &state);
		ZSTR_LEN(out->s) = length;
	}
	php_var_serialize(out, value, &state);

	php_var_serialize_destroy(state);
	swap_nesting(outer);
	return EG(exception) ? MCP_THROWN : MCP_OK;
}

/* A new reference to the set of lower-case names, or NULL if every class is allowed. */
static HashTable *allowed_classes(void)
{
	static const char *const all[] = {"all", "*", "1", "true", "on", "yes", NULL};

	if (!MCP_G(allowed_classes)) {
		const char *setting = INI_STR("mcproxy.allowed_classes");
		mcp_text list = mcp_text_trim(setting, strlen(setting));
		mcp_text name;

		if (mcp_text_find(list, all) >= 0) {
			return NULL;
		}
		MCP_G(allowed_classes) = zend_new_array(0);
		while (mcp_text_next(&list, &name)) {
			mcp_text_skip(&name, "\\");
			char *lower = zend_str_tolower_dup(name.data, name.length);
			zend_hash_str_add_empty_element(MCP_G(allowed_classes), lower, name.length);
			efree(lower);
		}
	}
	GC_ADDREF(MCP_G(allowed_classes));
	return MCP_G(allowed_classes);
}

void mcp_serializer_reset(void)
{
	if (MCP_G(allowed_classes)) {
		zend_array_release(MCP_G(allowed_classes));
		MCP_G(allowed_classes) = NULL;
	}
}

/* PHP allocates each array at its declared size, and checks that against the bytes left one array at a time. A few
 * nested false sizes would so exhaust the memory limit. A real element takes six bytes at least. */
static bool declares_too_many_elements(const char *data, size_t length)
{
	const char *end = data + length;
	size_t declared = 0;

	for (const char *brace = data; (brace = memchr(brace, '{', end - brace)); brace++) {
		if (brace - data < 3 || brace[-1] != ':') {
			continue;
		}
		const char *digits = brace - 1;
		while (digits > data && isdigit((unsigned char) digits[-1])) {
			digits--;
		}
		/* A size that PHP would reject by itself costs nothing, and may be mere text inside a string. */
		zend_ulong count = ZEND_STRTOUL(digits, NULL, 10);
		declared += count <= (size_t) (end - brace) ? count : 0;
		if (declared > length) {
			return true;
		}
	}
	return false;
}

/* Keeps the parser's complaints about damaged bytes from the error handler. __wakeup() and __unserialize() run
 * later, and are not silenced. */
static bool parse_quietly(zval *value, const unsigned char **cursor, const char *end, php_unserialize_data_t *state)
{
	const int reported = EG(error_reporting) & E_WARNING;
	const int handled = EG(user_error_handler_error_reporting) & E_WARNING;
	volatile bool parsed = false;
	volatile bool bailed_out = false;

	EG(error_reporting) &= ~E_WARNING;
	EG(user_error_handler_error_reporting) &= ~E_WARNING;
	zend_try
	{
		parsed = php_var_unserialize(value, cursor, (const unsigned char *) end, state);
	}
	zend_catch
	{
		bailed_out = true;
	}
	zend_end_try();
	EG(error_reporting) |= reported;
	EG(user_error_handler_error_reporting) |= handled;

	if (bailed_out) {
		zend_bailout();
	}
	return parsed;
}

static zval *exception_property(zend_known_string_id name, zval *scratch)
{
	return zend_read_property_ex(zend_get_exception_base(EG(exception)), EG(exception), ZSTR_KNOWN(name), 1, scratch);
}

/* The parser throws when the bytes do not fit their class, as after a deploy that changed a property's type. Such an
 * exception bears the place of our caller, where one from user code bears its own. */
static bool thrown_by_parser(void)
{
	zval scratch;

	if (!instanceof_function(EG(exception)->ce, zend_ce_throwable)) {
		return false;
	}
	zval *file = exception_property(ZEND_STR_FILE, &scratch);
	return Z_TYPE_P(file) == IS_STRING && strcmp(Z_STRVAL_P(file), zend_get_executed_filename()) == 0
		&& zval_get_long(exception_property(ZEND_STR_LINE, &scratch)) == zend_get_executed_lineno();
}

static mcp_status parse_failure(size_t offset, size_t length, mcp_error *error)
{
	if (!EG(exception)) {
		return mcp_fail(
			error, MCP_DAMAGED, "it cannot be unserialized (malformed or too deep at byte %zu of %zu)", offset, length);
	}
	if (!thrown_by_parser()) {
		return MCP_THROWN;
	}

	zval scratch;
	zend_string *message = zval_get_string(exception_property(ZEND_STR_MESSAGE, &scratch));
	zend_clear_exception();
	mcp_fail(error, MCP_DAMAGED, "it cannot be unserialized (%s)", ZSTR_VAL(message));
	zend_string_release(message);
	return MCP_DAMAGED;
}

static void stand_in_for_outer_array(php_unserialize_data_t *state)
{
	const unsigned char *null = (const unsigned char *) "N;";
	php_var_unserialize(var_tmp_var(state), &null, null + 2, state);
}

mcp_status mcp_unserialize(zval *value, const char *data, size_t length, mcp_position position, mcp_error *error)
{
	if (declares_too_many_elements(data, length)) {
		return mcp_fail(error, MCP_DAMAGED, "it declares more elements than its %zu bytes can hold", length);
	}

	HashTable *classes = allowed_classes();
	nesting outer = swap_nesting((nesting){0});
	php_unserialize_data_t state = php_var_unserialize_init();
	php_var_unserialize_set_allowed_classes(state, classes);
	if (position == MCP_FIRST_ELEMENT) {
		stand_in_for_outer_array(&state);
	}

	zval result;
	ZVAL_UNDEF(&result);
	const unsigned char *cursor = (const unsigned char *) data;
	bool parsed = parse_quietly(&result, &cursor, data + length, &state);
	size_t offset = (const char *) cursor - data;
	/* Like unserialize(), put up with padding after a whole stream. */
	bool complete = parsed && (offset == length || position == MCP_WHOLE_STREAM);
	mcp_status status = complete ? MCP_OK : parse_failure(offset, length, error);

	php_var_unserialize_destroy(state);
	swap_nesting(outer);
	if (classes) {
		zend_array_release(classes);
	}

	if (status != MCP_OK || EG(exception)) {
		zval_ptr_dtor(&result);
		return EG(exception) ? MCP_THROWN : status;
	}
	if (Z_ISREF(result)) {
		zend_unwrap_reference(&result);
	}
	ZVAL_COPY_VALUE(value, &result);
	return MCP_OK;
}
