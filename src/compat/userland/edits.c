/* Recognising a site's own changes to a userland class. */
#include "src/compat/userland/edits.h"
#include "src/base/text.h"

#include "zend_smart_str.h"

typedef enum {
	LITERAL,
	NAME,
	IGNORED, /* variable names, types and doc comments */
	WHOLE_CLASS,
} role;

static role role_of_child(const zend_ast *parent, uint32_t position)
{
	switch (parent->kind) {
		case ZEND_AST_VAR:
			return parent->child[0]->kind == ZEND_AST_ZVAL ? IGNORED : NAME;
		case ZEND_AST_PARAM:
			return position == 2 ? LITERAL : IGNORED;
		case ZEND_AST_PROP_GROUP:
			return position == 1 ? LITERAL : IGNORED;
		case ZEND_AST_PROP_ELEM:
			if (position > 0) {
				return position == 2 ? IGNORED : LITERAL;
			}
			return NAME;
		case ZEND_AST_CLASS:
		case ZEND_AST_CONST:
		case ZEND_AST_CLASS_CONST:
		case ZEND_AST_CALL:
		case ZEND_AST_NEW:
		case ZEND_AST_INSTANCEOF:
		case ZEND_AST_PROP:
		case ZEND_AST_METHOD_CALL:
		case ZEND_AST_STATIC_CALL:
		case ZEND_AST_STATIC_PROP:
			return NAME;
		default:
			return LITERAL;
	}
}

static zend_string *unknown_name(zend_string *name, const mcp_original *original)
{
	mcp_text text = {ZSTR_VAL(name), ZSTR_LEN(name)};
	bool is_known = mcp_text_find(text, original->names) >= 0 || mcp_text_find(text, mcp_neutral_names) >= 0;

	return is_known ? NULL : zend_string_copy(name);
}

static zend_string *unknown_literal(zval *value, const mcp_original *original)
{
	zend_string *text = zval_get_string(value);

	for (const char *const *known = original->literals; *known; known++) {
		if (zend_binary_strcmp(ZSTR_VAL(text), ZSTR_LEN(text), *known, strlen(*known)) == 0) {
			zend_string_release(text);
			return NULL;
		}
	}
	return text;
}

/* The first name or literal at or below the node that the original does not have, or NULL. */
static zend_string *unknown_word(zend_ast *ast, role role, const mcp_original *original) /* NOLINT(misc-no-recursion) */
{
	zval value;

	if (!ast || role == IGNORED) {
		return NULL;
	}
	if (ast->kind != ZEND_AST_CONST && mcp_tree_constant(ast, &value)) {
		return role == NAME && Z_TYPE(value) == IS_STRING ? unknown_name(Z_STR(value), original)
														  : unknown_literal(&value, original);
	}
	switch (ast->kind) {
		/* "global $x" and __DIR__ bring in outside values with no name or literal to check, so each is an edit. */
		case ZEND_AST_GLOBAL:
			return zend_strpprintf(0, "global");
		case ZEND_AST_MAGIC_CONST:
			return zend_ast_export("", ast, "");
		default:
			break;
	}
	if (role != WHOLE_CLASS && ast->kind != ZEND_AST_METHOD && mcp_tree_is_declaration(ast)) {
		return zend_strpprintf(0, "%s", ast->kind == ZEND_AST_CLASS ? "class" : "function");
	}
	mcp_children children = mcp_tree_children(ast);
	zend_string *word = NULL;

	for (uint32_t i = 0; !word && i < children.count; i++) {
		word = unknown_word(children.nodes[i], role_of_child(ast, i), original);
	}
	return word;
}

typedef struct {
	const mcp_original_method *original;
	mcp_children parameters;
	zend_ast *body;
} method;

typedef struct {
	const zend_string *name;
	uint32_t position;
} parameter;

static parameter parameter_at(const method *method, uint32_t position)
{
	return (parameter){zend_ast_get_str(method->parameters.nodes[position]->child[1]), position};
}

static bool is_parameter(zend_ast *ast, const void *context)
{
	const parameter *wanted = context;
	const zend_string *name = mcp_tree_variable(ast);

	return name && zend_string_equals((zend_string *) name, (zend_string *) wanted->name);
}

static bool is_local_variable(zend_ast *ast, const void *context)
{
	const method *method = context;
	const zend_string *name = mcp_tree_variable(ast);

	for (uint32_t i = 0; i < method->parameters.count; i++) {
		parameter candidate = parameter_at(method, i);
		if (is_parameter(ast, &candidate)) {
			return false;
		}
	}
	return name && !zend_string_equals_literal(name, "this");
}

static bool has_parameter_in_place(zend_ast *ast, const void *context)
{
	const parameter *wanted = context;
	mcp_children arguments = mcp_tree_children(ast);

	return ast->kind == ZEND_AST_ARG_LIST && wanted->position < arguments.count
		&& is_parameter(arguments.nodes[wanted->position], wanted);
}

/* Whether a constant reads as the given text. */
static bool is_word(zend_ast *ast, const void *word)
{
	zval value;

	if (!mcp_tree_constant(ast, &value)) {
		return false;
	}
	zend_string *text = zval_get_string(&value);
	bool same = mcp_is_named(text, word);
	zend_string_release(text);
	return same;
}

static bool is_call_of(zend_ast *ast, const char *name)
{
	zval called;

	if ((ast->kind != ZEND_AST_METHOD_CALL && ast->kind != ZEND_AST_NULLSAFE_METHOD_CALL
			&& ast->kind != ZEND_AST_STATIC_CALL)
		|| !mcp_tree_constant(ast->child[1], &called) || Z_TYPE(called) != IS_STRING) {
		return false;
	}
	size_t skipped = Z_STRVAL(called)[0] == '_';
	return zend_binary_strcasecmp(Z_STRVAL(called) + skipped, Z_STRLEN(called) - skipped, name, strlen(name)) == 0;
}

/* A local variable may stand for a parameter, as the envelope does for the value. */
static bool passes_parameters_on(zend_ast *ast, const void *context)
{
	const method *method = context;

	if (!is_call_of(ast, method->original->calls)) {
		return false;
	}
	mcp_children arguments = mcp_tree_children(ast->child[2]);
	for (uint32_t i = 0; i < method->original->passes; i++) {
		parameter expected = parameter_at(method, i);
		zend_ast *argument = i < arguments.count ? arguments.nodes[i] : NULL;

		if (!mcp_tree_count(argument, is_parameter, &expected)
			&& !mcp_tree_count(argument, is_local_variable, method)) {
			return false;
		}
	}
	return true;
}

static bool returns_result(zend_ast *ast, const void *unused)
{
	zval value;

	return ast->kind == ZEND_AST_RETURN && ast->child[0] && !mcp_tree_constant(ast->child[0], &value);
}

/* As "return false; return $x;" and "if (0)" do. */
static bool switches_code_off(zend_ast *ast, const void *unused)
{
	mcp_children statements = mcp_tree_children(ast);
	bool returned = false;
	zval value;

	for (uint32_t i = 0; ast->kind == ZEND_AST_STMT_LIST && i < statements.count; i++) {
		if (returned && statements.nodes[i]) {
			return true;
		}
		returned |= statements.nodes[i] && statements.nodes[i]->kind == ZEND_AST_RETURN;
	}
	return ast->kind == ZEND_AST_IF_ELEM && mcp_tree_constant(ast->child[0], &value);
}

/* No node stands for null, as in a property without a default. */
static bool is_default(zend_ast *ast, const char *expected)
{
	zval value;

	ZVAL_NULL(&value);
	if (ast && !mcp_tree_constant(ast, &value)) {
		return false;
	}
	if (strcmp(expected, MCP_ONLY_NULL) == 0) {
		return Z_TYPE(value) == IS_NULL;
	}
	return strcmp(expected, MCP_ANY_EMPTY) == 0 ? !zend_is_true(&value) : is_word(ast, expected);
}

/* The clause for a variable's default, where place is what the original has instead. */
static zend_string *describe_default(const zend_string *name, zend_ast *value, const char *place)
{
	zend_string *text = value ? zend_ast_export(" = ", value, "") : ZSTR_EMPTY_ALLOC();
	zend_string *clause = zend_strpprintf(0, "\"$%.50s%.50s\" is not %s", ZSTR_VAL(name), ZSTR_VAL(text), place);

	zend_string_release(text);
	return clause;
}

/* PHP 8 makes a class repeat the parameters of pecl/memcache's method. Such extra ones may only be passed on. */
static zend_string *parameter_edit(const method *method, uint32_t position, const char *expected)
{
	parameter parameter = parameter_at(method, position);
	zend_ast *value = method->parameters.nodes[position]->child[2];
	uint32_t uses = mcp_tree_count(method->body, is_parameter, &parameter);
	char place[80];

	snprintf(place, sizeof(place), "the original's parameter %u of %s()", position + 1, method->original->name);
	if ((value && !is_default(value, expected ? expected : MCP_ANY_EMPTY))
		|| (!expected && uses > mcp_tree_count(method->body, has_parameter_in_place, &parameter))) {
		return describe_default(parameter.name, value, place);
	}
	return expected && !uses
		? zend_strpprintf(0, "%s() does not use $%.50s", method->original->name, ZSTR_VAL(parameter.name))
		: NULL;
}

static zend_string *parameters_edit(const method *method)
{
	const char *const *expected = method->original->defaults;

	for (uint32_t i = 0; i < method->parameters.count; i++) {
		zend_string *edit = parameter_edit(method, i, *expected);
		if (edit) {
			return edit;
		}
		expected += *expected != NULL;
	}
	return *expected ? zend_strpprintf(0, "%s() has too few parameters", method->original->name) : NULL;
}

static zend_string *body_edit(const method *method)
{
	const mcp_original_method *original = method->original;

	for (const char *const *word = original->needs; *word; word++) {
		if (!mcp_tree_count(method->body, is_word, *word)) {
			return zend_strpprintf(0, "%s() does not use \"%s\"", original->name, *word);
		}
	}
	if (original->calls && !mcp_tree_count(method->body, passes_parameters_on, method)) {
		return zend_strpprintf(0, "%s() does not pass its parameters on in their order", original->name);
	}
	if (!original->is_void && !mcp_tree_count(method->body, returns_result, NULL)) {
		return zend_strpprintf(0, "%s() does not return its result", original->name);
	}
	return mcp_tree_count(method->body, switches_code_off, NULL)
		? zend_strpprintf(0, "a part of %s() is switched off", original->name)
		: NULL;
}

/* An operator that no original has goes by the name of its opcode. NULL for a node that is no operator. */
static const char *operator_of(const zend_ast *ast)
{
	static const char *const symbols[UINT8_MAX + 1] = {[ZEND_ADD] = "+",
		[ZEND_SUB] = "-",
		[ZEND_MUL] = "*",
		[ZEND_CONCAT] = ".",
		[ZEND_BOOL_NOT] = "!",
		[ZEND_IS_IDENTICAL] = "===",
		[ZEND_IS_NOT_IDENTICAL] = "!==",
		[ZEND_IS_EQUAL] = "==",
		[ZEND_IS_SMALLER] = "<",
		[ZEND_IS_SMALLER_OR_EQUAL] = "<="};

	switch (ast->kind) {
		case ZEND_AST_BINARY_OP:
		case ZEND_AST_UNARY_OP:
		case ZEND_AST_ASSIGN_OP:
			return symbols[ast->attr] ? symbols[ast->attr] : zend_get_opcode_name(ast->attr);
		case ZEND_AST_GREATER:
			return ">";
		case ZEND_AST_GREATER_EQUAL:
			return ">=";
		case ZEND_AST_AND:
			return "&&";
		case ZEND_AST_OR:
			return "||";
		case ZEND_AST_UNARY_MINUS:
			return "negation";
		case ZEND_AST_PRE_INC:
		case ZEND_AST_POST_INC:
			return "++";
		case ZEND_AST_PRE_DEC:
		case ZEND_AST_POST_DEC:
			return "--";
		default:
			return NULL;
	}
}

/* Appends the operators and numbers, each after a space. An operator comes after its first operand. */
static void list_operators(smart_str *list, zend_ast *ast) /* NOLINT(misc-no-recursion) */
{
	mcp_children children = mcp_tree_children(ast);
	zval value;

	if (mcp_tree_constant(ast, &value)) {
		if (Z_TYPE(value) == IS_LONG || Z_TYPE(value) == IS_DOUBLE) {
			smart_str_append_printf(list, " %.15g", zval_get_double(&value));
		}
		return;
	}
	for (uint32_t i = 0; i < children.count; i++) {
		list_operators(list, children.nodes[i]);
		if (i == 0 && operator_of(ast)) {
			smart_str_append_printf(list, " %s", operator_of(ast));
		}
	}
}

static zend_string *operators_edit(const method *method)
{
	const char *expected = method->original->operators ? method->original->operators : "";
	smart_str list = {0};

	list_operators(&list, method->body);
	smart_str_0(&list);
	const char *found = list.s ? ZSTR_VAL(list.s) + 1 : "";
	zend_string *edit = strcmp(found, expected) == 0
		? NULL
		: zend_strpprintf(0, "%s() has the operators and numbers \"%.200s\", and the original \"%s\"",
			method->original->name, found, expected);

	smart_str_free(&list);
	return edit;
}

static const char *visibility_of(uint32_t flags)
{
	if (flags & ZEND_ACC_PUBLIC) {
		return "public";
	}
	return flags & ZEND_ACC_PRIVATE ? "private" : "protected";
}

static zend_string *method_edit(const zend_ast_decl *declaration, const mcp_original *class)
{
	method method = {
		class->methods, mcp_tree_children(declaration->child[MCP_PARAMETERS]), declaration->child[MCP_BODY]};

	while (method.original->name && !mcp_is_named(declaration->name, method.original->name)) {
		method.original++;
	}
	if (!method.original->name
		|| !(declaration->flags & (method.original->is_private ? ZEND_ACC_PRIVATE : ZEND_ACC_PUBLIC))) {
		return zend_strpprintf(0, "\"%s %.100s()\" is not in the original", visibility_of(declaration->flags),
			ZSTR_VAL(declaration->name));
	}
	zend_string *edit = parameters_edit(&method);
	edit = edit ? edit : body_edit(&method);
	return edit ? edit : operators_edit(&method);
}

static zend_string *properties_edit(zend_ast *list, const mcp_original *class)
{
	mcp_children properties = mcp_tree_children(list);

	for (uint32_t i = 0; i < properties.count; i++) {
		const zend_string *name = zend_ast_get_str(properties.nodes[i]->child[0]);
		zend_ast *value = properties.nodes[i]->child[1];
		const mcp_original_property *original = class->properties;

		while (original->name && !mcp_is_named(name, original->name)) {
			original++;
		}
		if (!original->name || !is_default(value, original->value)) {
			return describe_default(name, value, "in the original");
		}
	}
	return NULL;
}

static zend_string *members_edit(zend_ast *body, const mcp_original *class)
{
	mcp_children members = mcp_tree_children(body);
	zend_string *edit = NULL;

	for (uint32_t i = 0; !edit && i < members.count; i++) {
		if (members.nodes[i]->kind == ZEND_AST_METHOD) {
			edit = method_edit((const zend_ast_decl *) members.nodes[i], class);
		} else if (members.nodes[i]->kind == ZEND_AST_PROP_GROUP) {
			edit = properties_edit(members.nodes[i]->child[1], class);
		}
	}
	return edit;
}

static bool is_method_named(zend_ast *ast, const void *name)
{
	return ast->kind == ZEND_AST_METHOD && mcp_is_named(((const zend_ast_decl *) ast)->name, name);
}

static zend_string *outline_edit(const zend_ast_decl *class, const mcp_original *original)
{
	zend_ast *parent = class->child[MCP_PARENT];

	if (original->parent ? !is_word(parent, original->parent) : parent != NULL) {
		return zend_strpprintf(0, "the original extends %s", original->parent ? original->parent : "nothing");
	}
	for (const mcp_original_method *method = original->methods; method->name; method++) {
		if (method->is_essential && !mcp_tree_count(class->child[MCP_BODY], is_method_named, method->name)) {
			return zend_strpprintf(0, "%s() is missing", method->name);
		}
	}
	return NULL;
}

zend_string *mcp_userland_find_edit(const zend_ast_decl *class, const mcp_original *original)
{
	zend_string *word = unknown_word((zend_ast *) class, WHOLE_CLASS, original);

	if (word) {
		zend_string *clause = zend_strpprintf(0, "\"%.100s\" is not in the original", ZSTR_VAL(word));
		zend_string_release(word);
		return clause;
	}
	zend_string *edit = members_edit(class->child[MCP_BODY], original);
	return edit ? edit : outline_edit(class, original);
}

bool mcp_userland_is_unrelated(const zend_ast_decl *class, const mcp_original *original)
{
	zend_ast *body = class->child[MCP_BODY];

	return original->class == MCP_LEGACY_MC && !mcp_tree_count(body, is_word, "Memcache_Proxy")
		&& !mcp_tree_count(body, is_word, "_proxy");
}
