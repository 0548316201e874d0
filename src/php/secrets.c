#include "src/php/secrets.h"

#include "src/base/text.h"

#include "zend_attributes.h"

void mcp_hide_secrets_of(zend_function *function)
{
#if PHP_VERSION_ID >= 80200
	static const char *const secrets[] = {"host", "servers", "options", "password", "context_config", NULL};

	for (uint32_t i = 0; i < function->common.num_args; i++) {
		const char *name = MCP_PARAMETER_NAME(function->internal_function.arg_info[i]);

		if (mcp_text_find((mcp_text){name, strlen(name)}, secrets) >= 0) {
			zend_add_parameter_attribute(function, i, ZSTR_KNOWN(ZEND_STR_SENSITIVEPARAMETER), 0);
		}
	}
#endif
}

void mcp_hide_secrets_in(zend_class_entry *class_entry)
{
	zend_function *method;

	ZEND_HASH_FOREACH_PTR(&class_entry->function_table, method) {
		if (method->common.scope == class_entry) {
			mcp_hide_secrets_of(method);
		}
	}
	ZEND_HASH_FOREACH_END();
}
