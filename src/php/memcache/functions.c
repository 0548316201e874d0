#include "src/php/memcache/functions.h"
#include "src/compat/userland/yield.h"
#include "src/php/client.h"
#include "src/php/secrets.h"

#include "src/php/memcache/functions_arginfo.h"

/* What each of ext_functions does when its first argument is no object of ours. */
static zif_handler fallbacks[sizeof(ext_functions) / sizeof(*ext_functions)];

PHP_FUNCTION(memcache_debug)
{
	zval *ignored;

	if (zend_parse_parameters(ZEND_NUM_ARGS(), "z", &ignored) == FAILURE) {
		RETURN_THROWS();
	}
	php_error_docref(NULL, E_WARNING, "There is no debug output; see lastError() and the error log");
	RETURN_FALSE;
}

PHP_FUNCTION(McProxy_give_way)
{
	ZEND_PARSE_PARAMETERS_NONE();
	mcp_yield_class();
	RETURN_TRUE;
}

static ZEND_NAMED_FUNCTION(refuse_object)
{
	if (ZEND_NUM_ARGS() == 0) {
		zend_wrong_parameters_count_error(EX(func)->common.required_num_args, EX(func)->common.num_args);
		RETURN_THROWS();
	}
	zend_string *type = zend_type_to_string(EX(func)->internal_function.arg_info[0].type);
	const zval *given = ZEND_CALL_ARG(execute_data, 1);

	zend_argument_type_error(1, "must be of type %s, %s given", ZSTR_VAL(type),
		Z_TYPE_P(given) == IS_OBJECT ? ZSTR_VAL(Z_OBJCE_P(given)->name) : zend_zval_type_name(given));
	zend_string_release(type);
}

/* The handler of every function, whichever extension declared it. It looks at the object and not
 * at its class, since a Memcache is pecl/memcache's where that is loaded, and a plain object under disable_classes. */
static ZEND_NAMED_FUNCTION(dispatch)
{
	const zval *first = ZEND_CALL_ARG(execute_data, 1);
	bool is_ours = ZEND_NUM_ARGS() > 0 && Z_TYPE_P(first) == IS_OBJECT && mcp_is_client(Z_OBJ_P(first));
	size_t i = 0;

	if (mcp_yield_call(INTERNAL_FUNCTION_PARAM_PASSTHRU)) {
		return;
	}
	while (strcmp(ext_functions[i].fname, ZSTR_VAL(EX(func)->common.function_name)) != 0) {
		i++;
	}
	zif_handler handler = is_ours ? ext_functions[i].handler : fallbacks[i];
	handler(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

static zend_internal_function *find_function(const char *name)
{
	return zend_hash_str_find_ptr(CG(function_table), name, strlen(name));
}

void mcp_functions_startup(bool beside_pecl)
{
	zend_module_entry *module = EG(current_module);

	/* The module's entry cannot list them from the start: PHP would declare them whatever else is loaded. */
	if (!beside_pecl) {
		if (zend_register_functions(NULL, ext_functions, NULL, module->type) == FAILURE) {
			return;
		}
		module->functions = ext_functions;
	}
	for (size_t i = 0; ext_functions[i].fname; i++) {
		zend_internal_function *function = find_function(ext_functions[i].fname);
		zif_handler ours = ext_functions[i].handler;

		if (function && !beside_pecl) {
			mcp_hide_secrets_of((zend_function *) function);
		}
		bool takes_object = ours != ZEND_FN(memcache_connect) && ours != ZEND_FN(memcache_debug);
		if (function && (takes_object || !beside_pecl)) {
			zif_handler otherwise = takes_object ? refuse_object : ours;
			fallbacks[i] = beside_pecl ? function->handler : otherwise;
			function->handler = dispatch;
		}
	}
}

void mcp_functions_shutdown(void)
{
	for (size_t i = 0; ext_functions[i].fname; i++) {
		zend_internal_function *function = find_function(ext_functions[i].fname);

		if (function && function->handler == dispatch) {
			function->handler = fallbacks[i];
		}
	}
}
