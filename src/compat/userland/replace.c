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

/* Where a declaration stands. Only those at the top are sure to be reached. */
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

/* Dropping a class that the site has changed would silently lose the change, so the request stops with this message.
 * NULL if the class may be dropped. */
static zend_string *refusal_of(const zend_ast_decl *class, const mcp_original *original)
{
	zend_string *edit =
		MCP_G(settings).replace_userland == MCP_REPLACE_ALWAYS ? NULL : mcp_userland_find_edit(class, original);

	if (!edit) {
		return NULL;
	}
	zend_string *message = zend_strpprintf(0,
		"mcproxy cannot replace class %s, which has been edited: %s. "
		"To keep your class, leave %s out of mcproxy.legacy_classes in php.ini. Otherwise remove the file, "
		"or move the change to a subclass, or set mcproxy.replace_userland=always to drop it",
		ZSTR_VAL(class->name), ZSTR_VAL(edit), original->name);
	zend_string_release(edit);
	return message;
}

static const mcp_original *original_of(const zend_ast *ast)
{
	const zend_ast_decl *class = (const zend_ast_decl *) ast;

	return ast->kind == ZEND_AST_CLASS && class->name
			&& !(class->flags & (ZEND_ACC_INTERFACE | ZEND_ACC_TRAIT | ZEND_ACC_ENUM))
		? mcp_original_named(class->name)
		: NULL;
}

/* NULL stands for any of the originals. */
static bool declares_class(zend_ast *ast, const void *original)
{
	return original_of(ast) && (!original || original_of(ast) == original);
}

static const char *reason_to_keep(const zend_ast_decl *class, const mcp_original *original, place place)
{
	if (place == IN_NAMESPACE) {
		return "is kept, since it is in a namespace";
	}
	if (!mcp_legacy_declares(original->class)) {
		return "is kept, since it is not in mcproxy.legacy_classes";
	}
	return mcp_userland_is_unrelated(class, original) ? "is kept, since it does not use Memcache_Proxy" : NULL;
}

/* Opcache keeps a compiled file for later requests, so what becomes of the class has to be in the file's code. */
static zend_ast *call_of_replace(const zend_ast_decl *class, zend_string *refusal, bool needs_proxy)
{
	zend_ast *name = zend_ast_create_zval_from_str(zend_string_init(ZEND_STRL(MCP_REPLACE_FUNCTION), false));
	zend_ast *arguments =
		zend_ast_create_list(1, ZEND_AST_ARG_LIST, zend_ast_create_zval_from_str(zend_string_copy(class->name)));
	zval value;

	name->attr = ZEND_NAME_FQ;
	ZVAL_NULL(&value);
	arguments =
		zend_ast_list_add(arguments, refusal ? zend_ast_create_zval_from_str(refusal) : zend_ast_create_zval(&value));
	ZVAL_BOOL(&value, needs_proxy);
	return zend_ast_create(ZEND_AST_CALL, name, zend_ast_list_add(arguments, zend_ast_create_zval(&value)));
}

static void replace_class(zend_ast **statements, uint32_t position, place place)
{
	zend_ast *declaration = statements[position];
	const zend_ast_decl *class = (const zend_ast_decl *) declaration;
	const mcp_original *original = original_of(declaration);
	const char *reason = reason_to_keep(class, original, place);

	if (reason) {
		report(class, reason);
		return;
	}
	uint32_t last_line = CG(zend_lineno);
	zend_string *refusal = refusal_of(class, original);

	CG(zend_lineno) = (int) class->start_lineno;
	if (refusal && (place == AT_TOP || is_checking())) {
		zend_error_noreturn(E_COMPILE_ERROR, "%s", ZSTR_VAL(refusal));
	}
	report(class, "is replaced");
	bool needs_proxy = original->class == MCP_LEGACY_MC
		&& !mcp_tree_count(CG(ast), declares_class, &mcp_originals[MCP_ORIGINAL_PROXY]);
	statements[position] = call_of_replace(class, refusal, needs_proxy);
	CG(zend_lineno) = (int) last_line;
	zend_ast_destroy(declaration);

	/* A class at the top can be used and extended above its declaration. */
	if (place == AT_TOP) {
		mcp_yield_reveal(original);
		mcp_tree_hoist(statements, position);
	}
}

static void replace_classes(zend_ast *ast, place here) /* NOLINT(misc-no-recursion) */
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
			replace_classes(child->child[1], here);
		} else if (original_of(child)) {
			replace_class(children.nodes, i, here);
		} else {
			replace_classes(child, here == AT_TOP && child->kind != ZEND_AST_STMT_LIST ? UNDER_CONDITION : here);
		}
	}
}

static bool extends_original(zend_ast *ast, const void *unused)
{
	zend_ast *parent = ast->kind == ZEND_AST_CLASS ? ((zend_ast_decl *) ast)->child[MCP_PARENT] : NULL;

	return parent && mcp_original_named(zend_ast_get_str(parent));
}

/* So that PHP refuses to declare them again. */
static void reveal_declared(zend_ast *file)
{
	for (const mcp_original *original = mcp_originals; original->name; original++) {
		if (mcp_legacy_declares(original->class) && mcp_tree_count(file, declares_class, original)) {
			mcp_yield_reveal(original);
		}
	}
}

static void on_file_parsed(zend_ast *file)
{
	/* Opcache would bind the subclass to our class for good, and no later request would load the site's. It restores
	 * the options after each file. */
	if ((CG(compiler_options) & ZEND_COMPILE_DELAYED_BINDING) && mcp_tree_count(file, extends_original, NULL)
		&& !mcp_tree_count(file, declares_class, NULL)) {
		CG(compiler_options) |= ZEND_COMPILE_IGNORE_INTERNAL_CLASSES;
	}
	if (MCP_G(settings).replace_userland != MCP_REPLACE_NEVER) {
		replace_classes(file, AT_TOP);
	} else {
		reveal_declared(file);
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
