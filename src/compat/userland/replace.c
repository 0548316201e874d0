/* A site's own declaration of a legacy class: dropping it as its file is compiled, or else naming the way out. */
#include "src/compat/userland/replace.h"
#include "src/base/text.h"
#include "src/compat/userland/edits.h"
#include "src/compat/userland/tree.h"
#include "src/compat/userland/yield.h"

#include "zend_system_id.h"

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

/* Where a declaration stands. Only those at the top are sure to clash with ours. */
typedef enum {
	AT_TOP,
	UNDER_CONDITION, /* in an if, a function or the like */
	IN_NAMESPACE,
} place;

static zend_ast_process_t previous_hook;

static bool is_checking(void)
{
	return MCP_G(settings).replace_userland == MCP_REPLACE_CHECK;
}

/* A compile warning, since that runs no error handler in the middle of the compiler. */
static void report(const zend_ast_decl *class, const char *verdict)
{
	if (is_checking()) {
		zend_error_at(E_COMPILE_WARNING, CG(compiled_filename), class->start_lineno, "mcproxy: class %s %s",
			ZSTR_VAL(class->name), verdict);
	}
}

/* Dropping a class that the site has changed would silently lose the change, so compilation stops instead. */
static void refuse_edits(const zend_ast_decl *class, const mcp_original *original)
{
	zend_string *edit = mcp_userland_find_edit(class, original);

	if (edit) {
		CG(zend_lineno) = (int) class->start_lineno;
		zend_error_noreturn(E_COMPILE_ERROR,
			"mcproxy cannot replace class %s, which has been edited: %s. "
			"To keep your class, leave %s out of mcproxy.legacy_classes in php.ini. Otherwise remove the file, "
			"or move the change to a subclass, or set mcproxy.replace_userland=always to drop it",
			ZSTR_VAL(class->name), ZSTR_VAL(edit), original->name);
	}
}

static bool is_to_be_dropped(const zend_ast_decl *class, place place)
{
	bool is_named_class = class->name && !(class->flags & (ZEND_ACC_INTERFACE | ZEND_ACC_TRAIT | ZEND_ACC_ENUM));
	const mcp_original *original = is_named_class ? mcp_original_named(class->name) : NULL;

	if (!original) {
		return false;
	}
	if (place == IN_NAMESPACE || !mcp_legacy_declares(original->class)) {
		report(class,
			place == IN_NAMESPACE ? "is kept, since it is in a namespace"
								  : "is kept, since it is not in mcproxy.legacy_classes");
		return false;
	}
	if (MCP_G(settings).replace_userland != MCP_REPLACE_ALWAYS) {
		refuse_edits(class, original);
	}
	report(
		class, place == AT_TOP ? "is replaced" : "is unedited, but conditional: it is a fatal error if it is reached");
	return place == AT_TOP;
}

static void drop_classes(zend_ast *ast, place here) /* NOLINT(misc-no-recursion) */
{
	mcp_children children = mcp_tree_children(ast);

	for (uint32_t i = 0; i < children.count; i++) {
		zend_ast *child = children.nodes[i];

		if (!child) {
			continue;
		}
		if (child->kind == ZEND_AST_NAMESPACE) {
			/* Without braces it lasts until the next one. With them, nothing but another can follow. */
			here = child->child[0] ? IN_NAMESPACE : AT_TOP;
			drop_classes(child->child[1], here);
		} else if (child->kind == ZEND_AST_STMT_LIST) {
			drop_classes(child, here);
		} else if (child->kind == ZEND_AST_CLASS && is_to_be_dropped((const zend_ast_decl *) child, here)) {
			children.nodes[i] = NULL;
			zend_ast_destroy(child);
		} else if (is_checking()) {
			drop_classes(child, here == AT_TOP ? UNDER_CONDITION : here);
		}
	}
}

static void on_file_parsed(zend_ast *file)
{
	if (MCP_G(settings).replace_userland != MCP_REPLACE_NEVER) {
		drop_classes(file, AT_TOP);
	}
	mcp_yield_to_declarations(file);
	if (previous_hook) {
		previous_hook(file);
	}
}

void mcp_userland_hook_install(void)
{
	/* A script in opcache's file cache lacks the classes that were dropped, so another list must not find it. */
	zend_add_system_entropy("mcproxy", "legacy_classes", &MCP_G(settings).legacy_classes, sizeof(unsigned));

	previous_hook = zend_ast_process;
	zend_ast_process = on_file_parsed;
}

void mcp_userland_hook_remove(void)
{
	if (zend_ast_process == on_file_parsed) {
		zend_ast_process = previous_hook;
	}
}
