/* PHP looks a class up by its name in lower case. Filed under its name in upper case, ours is not found, so the site's
 * autoloaders and class_exists() checks run as they would without us, and the site can declare the name. */
#include "src/compat/userland/yield.h"
#include "src/base/text.h"

#include "zend_exceptions.h"

#define NOT_FATAL (E_WARNING | E_NOTICE | E_USER_WARNING | E_USER_NOTICE)

/* Our classes in the order of mcp_originals, and then MemcachePool. */
enum {
	POOL = MCP_ORIGINAL_COUNT,
	NATIVE_COUNT,
};

static struct {
	zend_class_entry *class; /* NULL if we have not declared it */
	zend_string *key, *hidden_key;
} natives[NATIVE_COUNT];

static zend_class_entry *(*previous_autoload)(zend_string *name, zend_string *key);
static zend_result (*previous_open)(zend_file_handle *handle);

bool mcp_yield_call(INTERNAL_FUNCTION_PARAMETERS)
{
	char name[64] = MCP_OWN_PREFIX;
	size_t length = strlcat(name, ZSTR_VAL(EX(func)->common.function_name), sizeof(name));
	zend_function *own = zend_hash_str_find_ptr(EG(function_table), name, length);

	if (own) {
		zend_call_known_function(own, NULL, NULL, return_value, ZEND_NUM_ARGS(), ZEND_CALL_ARG(execute_data, 1), NULL);
	}
	if (Z_ISREF_P(return_value)) {
		zend_unwrap_reference(return_value);
	}
	return own != NULL;
}

static void refile(const zend_class_entry *class, zend_string *from, zend_string *to)
{
	zval *entry = zend_hash_find(CG(class_table), from);

	if (entry && Z_PTR_P(entry) == class) {
		zend_hash_set_bucket_key(CG(class_table), (Bucket *) entry, to);
	}
}

static void hide(size_t i)
{
	refile(natives[i].class, natives[i].key, natives[i].hidden_key);
}

static void reveal(size_t i)
{
	refile(natives[i].class, natives[i].hidden_key, natives[i].key);
}

bool mcp_yield_has_pool(void)
{
	return natives[POOL].class != NULL;
}

void mcp_yield_class(void)
{
	const zend_class_entry *class = natives[POOL].class;

	hide(POOL);
	if (class && ZSTR_HAS_CE_CACHE(class->name)) {
		ZSTR_SET_CE_CACHE_EX(class->name, NULL, false);
	}
}

zend_class_entry *mcp_yield_reveal(const mcp_original *original)
{
	size_t i = original - mcp_originals;

	reveal(i);
	return zend_hash_find_ptr(CG(class_table), natives[i].key) == natives[i].class ? natives[i].class : NULL;
}

/* An autoloader may warn, throw, print or exit over a class file that has been deleted. None of that is let out, except
 * the error of a file that is there and does not compile. */
static zend_class_entry *ask_autoloaders(zend_string *name, zend_string *key)
{
	int reported = EG(error_reporting) & NOT_FATAL;
	int handled = EG(user_error_handler_error_reporting) & NOT_FATAL;
	int exit_status = EG(exit_status);
	bool is_buffered = !OG(running) && php_output_start_default() == SUCCESS;
	int level = php_output_get_level();

	EG(error_reporting) &= ~NOT_FATAL;
	EG(user_error_handler_error_reporting) &= ~NOT_FATAL;
	zend_class_entry *class = previous_autoload(name, key);
	EG(error_reporting) |= reported;
	EG(user_error_handler_error_reporting) |= handled;

	if (!class && EG(exception) && !instanceof_function(EG(exception)->ce, zend_ce_compile_error)) {
		zend_clear_exception();
		EG(exit_status) = exit_status;
	}
	if (is_buffered && php_output_get_level() == level) {
		class ? php_output_end() : php_output_discard();
	}
	return class;
}

/* The userland MC loads Memcache_Proxy and ours does not, so a file of its own would go unread. */
static void load_proxy(void)
{
	size_t i = MCP_ORIGINAL_PROXY;

	if (natives[i].class && !zend_hash_exists(CG(class_table), natives[i].key)) {
		ask_autoloaders(natives[i].class->name, natives[i].key);
	}
}

static bool is_named(const zend_function *function, const char *name)
{
	return function && function->common.function_name && mcp_is_named(function->common.function_name, name);
}

static const zend_execute_data *caller_of_class_exists(void)
{
	const zend_execute_data *frame = EG(current_execute_data);

	if (!frame || !frame->func) {
		return NULL;
	}
#if PHP_VERSION_ID >= 80400
	if (ZEND_USER_CODE(frame->func->type) && ZEND_OP_IS_FRAMELESS_ICALL(frame->opline->opcode)) {
		return is_named(ZEND_FLF_FUNC(frame->opline), "class_exists") ? frame : NULL;
	}
#endif
	const zend_execute_data *caller = is_named(frame->func, "class_exists") ? frame->prev_execute_data : NULL;
	return caller && caller->func && ZEND_USER_CODE(caller->func->type) ? caller : NULL;
}

static bool loads_class(const zend_op *op, const zend_op *end)
{
	for (; op < end; op++) {
		if (op->opcode == ZEND_INCLUDE_OR_EVAL || op->opcode == ZEND_DECLARE_CLASS
			|| (op->opcode == ZEND_INIT_FCALL
				&& mcp_is_named(Z_STR_P(RT_CONSTANT(op, op->op2)), MCP_REPLACE_FUNCTION))) {
			return true;
		}
	}
	return false;
}

static bool jumps_if_false(const zend_op *op)
{
	return op->opcode == ZEND_JMPZ || op->opcode == ZEND_JMPZ_EX;
}

static bool is_branch(const zend_op *op)
{
	return jumps_if_false(op) || op->opcode == ZEND_JMPNZ || op->opcode == ZEND_JMPNZ_EX;
}

/* Follows a result of false through negations and comparisons to the branch that depends on it, if there is one. */
static const zend_op *find_branch(const zend_op *op, bool *value)
{
	for (*value = false; !is_branch(op); op++) {
		if (op->opcode == ZEND_BOOL_NOT) {
			*value = !*value;
		} else if (op->opcode == ZEND_TYPE_CHECK) {
			*value = op->extended_value & (*value ? MAY_BE_TRUE : MAY_BE_FALSE);
		} else if (op->opcode == ZEND_JMP && OP_JMP_ADDR(op, op->op1) > op) {
			op = OP_JMP_ADDR(op, op->op1) - 1;
		} else if (op->opcode != ZEND_BOOL && op->opcode != ZEND_EXT_FCALL_END) {
			return NULL;
		}
	}
	return op;
}

/* Whether class_exists() is running, and its caller includes a file or declares a class only if the answer is false.
 * It reads the caller's opcodes, since the name of the class may be in a variable. */
static bool is_class_check_running(void)
{
	const zend_execute_data *caller = caller_of_class_exists();
	bool value;
	const zend_op *branch = caller ? find_branch(caller->opline + 1, &value) : NULL;

	if (!branch) {
		return false;
	}
	const zend_op *target = OP_JMP_ADDR(branch, branch->op2);
	if (value == jumps_if_false(branch)) {
		/* False falls through. In "a && b", the jump leads to the branch of the whole condition. */
		while (branch->result_type != IS_UNUSED && is_branch(target) && OP_JMP_ADDR(target, target->op2) > target) {
			branch = target;
			target = OP_JMP_ADDR(branch, branch->op2);
		}
		return loads_class(caller->opline, target);
	}
	/* False jumps, over a lone return or to an else. */
	const zend_op *before = target - 1;
	if (before->opcode == ZEND_RETURN && before == branch + 1) {
		return loads_class(target, caller->func->op_array.opcodes + caller->func->op_array.last);
	}
	return before->opcode == ZEND_JMP && loads_class(target, OP_JMP_ADDR(before, before->op1));
}

static zend_class_entry *autoload(zend_string *name, zend_string *key)
{
	const mcp_original *original = mcp_original_named(key);

	if (!original || !mcp_legacy_declares(original->class)) {
		return previous_autoload(name, key);
	}
	zend_class_entry *class = ask_autoloaders(name, key);
	if (class || EG(exception)) {
		return class;
	}
	if (is_class_check_running()) {
		MCP_G(probed_class) = original;
		return NULL;
	}
	class = mcp_yield_reveal(original);
	if (original->class == MCP_LEGACY_MC) {
		load_proxy();
	}
	return EG(exception) ? NULL : class;
}

/* Code that class_exists() has told that the class is missing goes on to include its file. If the site has deleted the
 * file, our class takes the name, and an empty script is run in the file's place. */
static zend_result open_script(zend_file_handle *handle)
{
	const mcp_original *original = MCP_G(probed_class);
	bool is_awaited = original && !zend_hash_exists(CG(class_table), natives[original - mcp_originals].key);
	zend_string *path = is_awaited ? zend_resolve_path(handle->filename) : NULL;

	MCP_G(probed_class) = NULL;
	if (path) {
		zend_string_release(path);
	} else if (is_awaited && (handle->handle.fp = tmpfile())) {
		handle->type = ZEND_HANDLE_FP;
		mcp_yield_reveal(original);
		return SUCCESS;
	}
	return previous_open(handle);
}

static ZEND_FUNCTION(replace_class)
{
	zend_string *name;
	zend_string *refusal;
	bool needs_proxy;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "SS!b", &name, &refusal, &needs_proxy) == FAILURE) {
		RETURN_THROWS();
	}
	const mcp_original *original = mcp_original_named(name);
	if (!original || !mcp_legacy_declares(original->class)) {
		zend_argument_value_error(1, "must be a class that mcproxy replaces");
		RETURN_THROWS();
	}
	if (refusal) {
		zend_error_noreturn(E_ERROR, "%s", ZSTR_VAL(refusal));
	}
	if (!mcp_yield_reveal(original)) {
		zend_error_noreturn(E_ERROR, "Cannot declare class %s, because the name is already in use", ZSTR_VAL(name));
	}
	if (needs_proxy) {
		load_proxy();
	}
}

/* clang-format off */
ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_replace_class, 0, 3, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, class, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, refusal, IS_STRING, 1)
	ZEND_ARG_TYPE_INFO(0, needsProxy, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {
	ZEND_NS_FE("McProxy", replace_class, arginfo_replace_class)
	ZEND_FE_END
};
/* clang-format on */

/* A preloaded subclass is there in every request, and instanceof, which loads nothing, has to find its parent. */
static bool has_preloaded_subclass(size_t i)
{
	ZEND_TLS struct {
		uint32_t classes_seen;
		bool found;
	} known[MCP_ORIGINAL_COUNT];
	const zend_class_entry *class;

	if (known[i].classes_seen != zend_hash_num_elements(CG(class_table))) {
		known[i].classes_seen = zend_hash_num_elements(CG(class_table));
		ZEND_HASH_FOREACH_PTR(CG(class_table), class) {
			known[i].found |= (class->ce_flags & ZEND_ACC_LINKED) && class->parent == natives[i].class;
		}
		ZEND_HASH_FOREACH_END();
	}
	return known[i].found;
}

void mcp_yield_begin_request(void)
{
	MCP_G(probed_class) = NULL;
	for (size_t i = 0; i < MCP_ORIGINAL_COUNT; i++) {
		if (natives[i].class && has_preloaded_subclass(i)) {
			reveal(i);
		} else {
			hide(i);
		}
	}
	/* Every Memcache is a MemcachePool, and neither instanceof nor a parameter's type would load that class. */
	reveal(POOL);
}

static zend_string *key_of(const char *name, int (*change_case)(int))
{
	char key[32];
	size_t length = strlcpy(key, name, sizeof(key));

	for (size_t i = 0; i < length; i++) {
		key[i] = (char) change_case(key[i]);
	}
	return zend_string_init_interned(key, length, true);
}

void mcp_yield_hook_install(void)
{
	for (size_t i = 0; i < NATIVE_COUNT; i++) {
		const char *name = i == POOL ? MCP_POOL_CLASS : mcp_originals[i].name;

		natives[i].key = key_of(name, tolower);
		natives[i].hidden_key = key_of(name, toupper);
		zend_class_entry *class = zend_hash_find_ptr(CG(class_table), natives[i].key);
		natives[i].class =
			class && class->type == ZEND_INTERNAL_CLASS && class->info.internal.module == EG(current_module) ? class
																											 : NULL;
		/* Preloaded classes, of which one may be the site's MC, enter the table before the first request. */
		if (i != POOL) {
			hide(i);
		}
	}
	zend_register_functions(NULL, functions, NULL, EG(current_module)->type);
	previous_autoload = zend_autoload;
	zend_autoload = autoload;
	previous_open = zend_stream_open_function;
	zend_stream_open_function = open_script;
}

void mcp_yield_hook_remove(void)
{
	zend_unregister_functions(functions, -1, NULL);
	if (zend_autoload == autoload) {
		zend_autoload = previous_autoload;
	}
	if (zend_stream_open_function == open_script) {
		zend_stream_open_function = previous_open;
	}
}
