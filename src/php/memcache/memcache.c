/* Memcache and MemcachePool: the classes. Their methods are in servers.c, values.c and admin.c. */

#include "src/php/classes.h"
#include "src/php/client.h"
#include "src/php/memcache/functions.h"
#include "src/php/secrets.h"

#include "src/php/memcache/memcache_arginfo.h"

zend_class_entry *mcp_memcache_class;

/* Also MC::lastError(). It does not call mcp_default_pool(), which would choose the servers before the script has had
 * the chance to define MEMCACHE_HOST. */
PHP_METHOD(MemcachePool, lastError)
{
	ZEND_PARSE_PARAMETERS_NONE();

	const mcp_pool *pool =
		Z_TYPE_P(ZEND_THIS) == IS_OBJECT ? &mcp_client_of(Z_OBJ_P(ZEND_THIS))->pool : MCP_G(default_pool);
	if (pool && pool->error.message) {
		RETURN_STR_COPY(pool->error.message);
	}
}

static const zend_function_entry *find_listed(const zend_function_entry *methods, const char *name)
{
	while (methods->fname && strcasecmp(methods->fname, name) != 0) {
		methods++;
	}
	return methods->fname ? methods : NULL;
}

/* A method as its extension declares it. PHP converts the parameters of the one that it registers. */
static const zend_function_entry *find_declared(const zend_class_entry *class_entry, const char *name)
{
	const zend_function *method = zend_hash_str_find_ptr_lc(&class_entry->function_table, name, strlen(name));

	return method ? find_listed(method->common.scope->info.internal.builtin_functions, name) : NULL;
}

/* Our methods under the signatures of the pecl/memcache that is loaded, which differ between its releases. */
static zend_class_entry *register_as_child(zend_class_entry *pecl_class)
{
	static zend_function_entry
		methods[(sizeof(class_Memcache_methods) + sizeof(class_MemcachePool_methods)) / sizeof(zend_function_entry)];
	size_t count = sizeof(class_Memcache_methods) / sizeof(zend_function_entry) - 1;
	zend_class_entry child;

	memcpy(methods, class_Memcache_methods, sizeof(class_Memcache_methods));
	for (const zend_function_entry *method = class_MemcachePool_methods; method->fname; method++) {
		if (!find_listed(class_Memcache_methods, method->fname)) {
			methods[count++] = *method;
		}
	}
	for (zend_function_entry *method = methods; method->fname; method++) {
		const zend_function_entry *theirs = find_declared(pecl_class, method->fname);
		if (theirs && theirs->arg_info) {
			method->arg_info = theirs->arg_info;
			method->num_args = theirs->num_args;
		}
	}
	INIT_NS_CLASS_ENTRY(child, "McProxy", "Memcache", methods);
	return zend_register_internal_class_ex(&child, pecl_class);
}

/* PHP demands that an override take as many arguments as its parent. MemcachePool::connect() has seven, and shows only
 * three while Memcache inherits, so that Memcache::connect() and the overrides of it need no more than they use. */
static zend_class_entry *register_with_pool(void)
{
	zend_class_entry *pool_class = register_class_MemcachePool();
	zend_function *pool_connect = zend_hash_str_find_ptr(&pool_class->function_table, ZEND_STRL("connect"));
	uint32_t argument_count = pool_connect->common.num_args;

	mcp_hide_secrets_in(pool_class);
	pool_connect->common.num_args = 3;
	zend_class_entry *class_entry = register_class_Memcache(pool_class);
	pool_connect->common.num_args = argument_count;

	mcp_client_adopt_class(pool_class);
	return class_entry;
}

zend_class_entry *mcp_register_memcache(zend_class_entry *pecl_class, int module_number)
{
	zend_class_entry *class_entry = pecl_class ? register_as_child(pecl_class) : register_with_pool();

	mcp_hide_secrets_in(class_entry);
	mcp_client_adopt_class(class_entry);
	mcp_memcache_class = class_entry;
	mcp_functions_startup(pecl_class != NULL);
	if (!pecl_class) {
		register_memcache_symbols(module_number);
	}
	return class_entry;
}
