/* Rewrites a site's declarations of our names as its file is compiled. Opcache keeps a compiled file for later requests
 * and other workers, so what becomes of a declaration has to be in the file's code. */
#include "src/compat/userland/replace.h"
#include "src/compat/userland/edits.h"
#include "src/compat/userland/tree.h"
#include "src/compat/userland/yield.h"

#include "zend_system_id.h"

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

static zend_ast *call_of(const char *function, zend_ast *arguments)
{
	zend_ast *name = zend_ast_create_zval_from_str(zend_string_init(function, strlen(function), false));

	name->attr = ZEND_NAME_FQ;
	return zend_ast_create(ZEND_AST_CALL, name, arguments);
}

static zend_ast *call_of_replace(const zend_ast_decl *class, zend_string *refusal, bool needs_proxy)
{
	zend_ast *arguments =
		zend_ast_create_list(1, ZEND_AST_ARG_LIST, zend_ast_create_zval_from_str(zend_string_copy(class->name)));
	zval value;

	ZVAL_NULL(&value);
	arguments =
		zend_ast_list_add(arguments, refusal ? zend_ast_create_zval_from_str(refusal) : zend_ast_create_zval(&value));
	ZVAL_BOOL(&value, needs_proxy);
	return call_of(MCP_REPLACE_FUNCTION, zend_ast_list_add(arguments, zend_ast_create_zval(&value)));
}

static void replace_class(zend_ast **statements, uint32_t position, place place)
{
	zend_ast *declaration = statements[position];
	const zend_ast_decl *class = (const zend_ast_decl *) declaration;
	const mcp_original *original = original_of(declaration);
	const char *reason = reason_to_keep(class, original, place);

	if (MCP_G(settings).replace_userland == MCP_REPLACE_NEVER) {
		/* Our class takes the name, so that PHP refuses to declare it again. */
		mcp_yield_reveal(original);
		return;
	}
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

static bool declares_pool(const zend_ast *ast)
{
	const zend_string *name = ast->kind == ZEND_AST_CLASS ? ((const zend_ast_decl *) ast)->name : NULL;

	return name && mcp_is_named(name, MCP_POOL_CLASS) && mcp_yield_has_pool();
}

/* if (\McProxy\give_way()) { class MemcachePool ... } */
static void give_way_to_pool(zend_ast **statements, uint32_t position, place place)
{
	zend_ast *declaration = statements[position];
	const zend_ast_decl *class = (const zend_ast_decl *) declaration;
	zend_ast *call = call_of("McProxy\\give_way", zend_ast_create_list(0, ZEND_AST_ARG_LIST));
	zend_ast *body = zend_ast_create_list(1, ZEND_AST_STMT_LIST, declaration);

	statements[position] = zend_ast_create_list(1, ZEND_AST_IF, zend_ast_create(ZEND_AST_IF_ELEM, call, body));

	/* A class at the top that depends on no other can be used above its declaration. */
	if (place == AT_TOP && !class->child[MCP_PARENT] && !class->child[MCP_INTERFACES]) {
		mcp_tree_hoist(statements, position);
	}
}

static bool declares_our_function(const zend_ast *ast)
{
	const zend_string *name = ast->kind == ZEND_AST_FUNC_DECL ? ((const zend_ast_decl *) ast)->name : NULL;
	const zend_function *function = name && strncasecmp(ZSTR_VAL(name), "memcache_", strlen("memcache_")) == 0
		? zend_hash_str_find_ptr_lc(CG(function_table), ZSTR_VAL(name), ZSTR_LEN(name))
		: NULL;

	return function && function->type == ZEND_INTERNAL_FUNCTION && function->internal_function.module
		&& strcmp(function->internal_function.module->name, "mcproxy") == 0;
}

static void rename_function(zend_ast_decl *function)
{
	zend_string *name = function->name;

	function->name = zend_string_concat2(ZEND_STRL(MCP_OWN_PREFIX), ZSTR_VAL(name), ZSTR_LEN(name));
	zend_string_release(name);
}

static void rewrite_declarations(zend_ast *ast, place here) /* NOLINT(misc-no-recursion) */
{
	mcp_children children = mcp_tree_children(ast);

	for (uint32_t i = 0; i < children.count; i++) {
		zend_ast *child = children.nodes[i];

		if (!child) {
			continue;
		}
		if (child->kind == ZEND_AST_NAMESPACE) {
			/* A namespace without braces lasts until the next. After a namespace with braces, only another can
			 * follow. */
			here = child->child[0] ? IN_NAMESPACE : AT_TOP;
			rewrite_declarations(child->child[1], here);
		} else if (original_of(child)) {
			replace_class(children.nodes, i, here);
		} else if (here != IN_NAMESPACE && declares_pool(child)) {
			give_way_to_pool(children.nodes, i, here);
		} else {
			if (here != IN_NAMESPACE && declares_our_function(child)) {
				rename_function((zend_ast_decl *) child);
			}
			rewrite_declarations(child, here == AT_TOP && child->kind != ZEND_AST_STMT_LIST ? UNDER_CONDITION : here);
		}
	}
}

static bool extends_original(zend_ast *ast, const void *unused)
{
	zend_ast *parent = ast->kind == ZEND_AST_CLASS ? ((zend_ast_decl *) ast)->child[MCP_PARENT] : NULL;

	return parent && mcp_original_named(zend_ast_get_str(parent));
}

static void on_file_parsed(zend_ast *file)
{
	/* Opcache would bind the subclass to our class for good, and no later request would load the site's. It restores
	 * the options after each file. */
	if ((CG(compiler_options) & ZEND_COMPILE_DELAYED_BINDING) && mcp_tree_count(file, extends_original, NULL)
		&& !mcp_tree_count(file, declares_class, NULL)) {
		CG(compiler_options) |= ZEND_COMPILE_IGNORE_INTERNAL_CLASSES;
	}
	rewrite_declarations(file, AT_TOP);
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
