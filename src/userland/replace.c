#include "src/userland/replace.h"
#include "src/userland/edits.h"

static zend_ast_process_t previous_hook;

/* Dropping a class that the site has changed would silently lose the change, so compilation stops instead. */
static bool is_to_be_dropped(const zend_ast_decl *class)
{
	if (!mcp_userland_is_class(class)) {
		return false;
	}
	zend_string *edit = MCP_G(settings).replace_userland == MCP_REPLACE_AUTO ? mcp_userland_find_edit(class) : NULL;
	if (edit) {
		CG(zend_lineno) = (int) class->start_lineno;
		zend_error_noreturn(E_COMPILE_ERROR,
			"mcproxy cannot replace class %s, which has been edited: \"%.100s\" is not in the original. "
			"Remove the file, or move the change to a subclass, or set mcproxy.replace_userland=always to drop it",
			ZSTR_VAL(class->name), ZSTR_VAL(edit));
	}
	return true;
}

/* Only unconditional declarations in the global namespace can clash with ours. */
static void drop_classes(zend_ast *statements) /* NOLINT(misc-no-recursion) */
{
	if (!statements || statements->kind != ZEND_AST_STMT_LIST) {
		return;
	}
	zend_ast_list *list = zend_ast_get_list(statements);

	for (uint32_t i = 0; i < list->children; i++) {
		zend_ast *statement = list->child[i];
		zend_ast_kind kind = statement ? statement->kind : ZEND_AST_ZVAL;

		if (kind == ZEND_AST_NAMESPACE && statement->child[0] && !statement->child[1]) {
			return;
		}
		if (kind == ZEND_AST_NAMESPACE && !statement->child[0]) {
			drop_classes(statement->child[1]);
		} else if (kind == ZEND_AST_STMT_LIST) {
			drop_classes(statement);
		} else if (kind == ZEND_AST_CLASS && is_to_be_dropped((const zend_ast_decl *) statement)) {
			list->child[i] = NULL;
			zend_ast_destroy(statement);
		}
	}
}

static void on_file_parsed(zend_ast *file)
{
	if (MCP_G(settings).replace_userland != MCP_REPLACE_NEVER) {
		drop_classes(file);
	}
	if (previous_hook) {
		previous_hook(file);
	}
}

void mcp_userland_hook_install(void)
{
	previous_hook = zend_ast_process;
	zend_ast_process = on_file_parsed;
}

void mcp_userland_hook_remove(void)
{
	if (zend_ast_process == on_file_parsed) {
		zend_ast_process = previous_hook;
	}
}
