/* libFuzzer's entry points, round an embedded PHP with as much of the module as the parsers need. */

#include "tests/fuzz/fuzz.h"

#include "sapi/embed/php_embed.h"

#include <sanitizer/lsan_interface.h>

ZEND_DECLARE_MODULE_GLOBALS(mcproxy)

/* PHP's own classes have unserializers of their own, which are not under test. */
PHP_INI_BEGIN()
	PHP_INI_ENTRY("mcproxy.allowed_classes", "stdClass", PHP_INI_ALL, NULL)
PHP_INI_END()

void fuzz_fail(const char *property, int line)
{
	(void) fprintf(stderr, "Line %d does not hold: %s\n", line, property);
	abort();
}

static void on_error(int type, zend_string *file, const uint32_t line, zend_string *message)
{
	CHECK(!(type & E_FATAL_ERRORS));
}

static zend_string_init_existing_interned_func_t make_name;

/* PHP's unserializer leaks the class name of an object whose header is malformed. */
static zend_string *ZEND_FASTCALL make_unwatched_name(const char *name, size_t length, bool permanent)
{
	__lsan_disable();
	zend_string *string = make_name(name, length, permanent);
	__lsan_enable();
	return string;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) /* NOLINT(readability-non-const-parameter) */
{
	static zend_internal_function function = {.type = ZEND_INTERNAL_FUNCTION};
	static zend_execute_data frame = {.func = (zend_function *) &function};

	/* ASan sees only what comes from malloc(). */
	setenv("USE_ZEND_ALLOC", "0", true);
	php_embed_module.php_ini_ignore = true;
	/* PHP keeps some of what it starts with behind pointers that the leak check cannot follow. */
	__lsan_disable();
	CHECK(php_embed_init(0, NULL) == SUCCESS);
	__lsan_enable();
	CHECK(zend_register_ini_entries(ini_entries, 0) == SUCCESS);
	zend_error_cb = on_error;
	make_name = zend_string_init_existing_interned;
	zend_string_init_existing_interned = make_unwatched_name;
	/* Without a frame, an exception is a fatal error. */
	EG(current_execute_data) = &frame;
	return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	zend_string *input = zend_string_init((const char *) data, size, false);

	fuzz_one(input);
	CHECK(!EG(exception));
	zend_string_release(input);
	gc_collect_cycles();
	return 0;
}
