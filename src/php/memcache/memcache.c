/* Memcache: the class. Its methods are in servers.c, values.c and admin.c. */

#include "src/php/classes.h"
#include "src/php/client.h"

#include "src/php/memcache/memcache_arginfo.h"

/* Also MC::lastError(). It does not call mcp_default_pool(), which would choose the servers before the script has had
 * the chance to define MEMCACHE_HOST. */
PHP_METHOD(Memcache, lastError)
{
	ZEND_PARSE_PARAMETERS_NONE();

	const mcp_pool *pool =
		Z_TYPE_P(ZEND_THIS) == IS_OBJECT ? &mcp_client_of(Z_OBJ_P(ZEND_THIS))->pool : MCP_G(default_pool);
	if (pool && pool->error.message) {
		RETURN_STR_COPY(pool->error.message);
	}
}

/* Our methods under the signatures of the pecl/memcache that is loaded, which differ between its releases. */
static zend_class_entry *register_as_child(zend_class_entry *pecl_class)
{
	static zend_function_entry methods[sizeof(class_Memcache_methods) / sizeof(*class_Memcache_methods)];
	zend_class_entry child;

	memcpy(methods, class_Memcache_methods, sizeof(methods));
	for (zend_function_entry *method = methods; method->fname; method++) {
		const zend_function *theirs =
			zend_hash_str_find_ptr_lc(&pecl_class->function_table, method->fname, strlen(method->fname));
		if (theirs && theirs->internal_function.arg_info) {
			method->arg_info = (const zend_internal_arg_info *) theirs->internal_function.arg_info - 1;
			method->num_args = theirs->common.num_args;
		}
	}
	INIT_NS_CLASS_ENTRY(child, "McProxy", "Memcache", methods);
	return zend_register_internal_class_ex(&child, pecl_class);
}

zend_class_entry *mcp_register_memcache(zend_class_entry *pecl_class, int module_number)
{
	zend_class_entry *class_entry = pecl_class ? register_as_child(pecl_class) : register_class_Memcache();

	if (!pecl_class) {
		register_memcache_symbols(module_number);
	}
	mcp_client_adopt_class(class_entry);
	return class_entry;
}
