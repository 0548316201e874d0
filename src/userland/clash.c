/* Whether a declaration clashes is known only when it is reached, as one behind class_exists() never is. So PHP finds
 * the clash, and its message is all there is to go by. */

#include "src/userland/clash.h"
#include "src/base/text.h"

static void (*previous_error_cb)(int type, zend_string *file, const uint32_t line, zend_string *message);

/* The name in "Cannot declare class MC, because ...", "Cannot redeclare class MC (previously ...)" or
 * "Cannot redeclare name()". Empty for any other message. */
static mcp_text clashing_name(const zend_string *message)
{
	mcp_text text = {ZSTR_VAL(message), ZSTR_LEN(message)};

	if (!mcp_text_skip(&text, "Cannot declare ") && !mcp_text_skip(&text, "Cannot redeclare ")) {
		return (mcp_text){"", 0};
	}
	size_t length = mcp_text_trim(text.data, strcspn(text.data, ",(")).length;
	const char *space = zend_memrchr(text.data, ' ', length);
	return space ? (mcp_text){space + 1, text.data + length - space - 1} : (mcp_text){text.data, length};
}

static const zend_module_entry *owner_of(mcp_text name)
{
	if (name.data[name.length] == '(') {
		const zend_function *function = zend_hash_str_find_ptr_lc(CG(function_table), name.data, name.length);
		return function && function->type == ZEND_INTERNAL_FUNCTION ? function->internal_function.module : NULL;
	}
	const zend_class_entry *class = zend_hash_str_find_ptr_lc(CG(class_table), name.data, name.length);
	return class && class->type == ZEND_INTERNAL_CLASS ? class->info.internal.module : NULL;
}

static bool is_legacy_name(mcp_text name)
{
	const zend_module_entry *owner = name.length && !memchr(name.data, '\\', name.length) ? owner_of(name) : NULL;

	return owner && strcmp(owner->name, "mcproxy") == 0;
}

static zend_string *add_way_out(const zend_string *message, mcp_text name)
{
	if (name.data[name.length] == '(') {
		return zend_strpprintf(0,
			"%s. mcproxy has declared it: remove your own, or add %.*s to disable_functions in php.ini",
			ZSTR_VAL(message), (int) name.length, name.data);
	}
	/* Either subclass brings its parents with it. */
	if (mcp_text_find(name, (const char *const[]){"Memcache", "MemcachePool", NULL}) >= 0) {
		name = (mcp_text){ZEND_STRL("Memcache, Memcache_Proxy and memcachedb")};
	}
	return zend_strpprintf(0,
		"%s. mcproxy has declared it: to keep your own, leave %.*s out of mcproxy.legacy_classes in php.ini",
		ZSTR_VAL(message), (int) name.length, name.data);
}

static void explain_clash(int type, zend_string *file, const uint32_t line, zend_string *message)
{
	mcp_text name = clashing_name(message);

	if (!is_legacy_name(name)) {
		previous_error_cb(type, file, line, message);
		return;
	}
	zend_string *longer = add_way_out(message, name);

	previous_error_cb(type, file, line, longer);
	zend_string_release(longer);
}

void mcp_clash_hook_install(void)
{
	previous_error_cb = zend_error_cb;
	zend_error_cb = explain_clash;
}

void mcp_clash_hook_remove(void)
{
	if (zend_error_cb == explain_clash) {
		zend_error_cb = previous_error_cb;
	}
}
