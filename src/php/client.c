#include "src/php/client.h"

static zend_object_handlers handlers;

zend_object *mcp_client_create(zend_class_entry *class_entry)
{
	mcp_client *client = zend_object_alloc(sizeof(*client), class_entry);

	mcp_pool_init(&client->pool, &mcp_class_memcache);
	zend_object_std_init(&client->std, class_entry);
	object_properties_init(&client->std, class_entry);
	client->std.handlers = &handlers;
	return &client->std;
}

bool mcp_is_client(const zend_object *object)
{
	return object->handlers == &handlers;
}

static void free_client(zend_object *object)
{
	mcp_client *client = mcp_client_of(object);

	mcp_pool_destroy(&client->pool);
	zval_ptr_dtor(&client->on_failure);
	zend_object_std_dtor(object);
}

static zend_object *clone_client(zend_object *object)
{
	const mcp_client *client = mcp_client_of(object);
	mcp_client *clone = mcp_client_of(object->ce->create_object(object->ce));

	mcp_pool_copy(&clone->pool, &client->pool);
	clone->had_servers = client->had_servers;
	ZVAL_COPY(&clone->on_failure, &client->on_failure);
	zend_objects_clone_members(&clone->std, object);
	return &clone->std;
}

static HashTable *get_client_gc(zend_object *object, zval **table, int *count)
{
	*table = &mcp_client_of(object)->on_failure;
	*count = 1;
	return zend_std_get_properties(object);
}

void mcp_client_adopt_class(zend_class_entry *class_entry)
{
	handlers = std_object_handlers;
	handlers.offset = offsetof(mcp_client, std);
	handlers.free_obj = free_client;
	handlers.clone_obj = clone_client;
	handlers.get_gc = get_client_gc;

	class_entry->create_object = mcp_client_create;
#if PHP_VERSION_ID >= 80200
	/* The userland classes allowed dynamic properties. */
	class_entry->ce_flags |= ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES;
#endif
}

/* pecl/memcache's arguments: host, TCP port, UDP port, message, error number. */
static void call_failure_callback(mcp_client *client, const zend_string *name, const char *cause)
{
	const char *colon = strrchr(ZSTR_VAL(name), ':');
	zval arguments[5];
	zval callback;
	zval result;

	ZEND_ASSERT(colon && "a node is named host:port");
	ZVAL_STRINGL(&arguments[0], ZSTR_VAL(name), colon - ZSTR_VAL(name));
	ZVAL_LONG(&arguments[1], ZEND_STRTOL(colon + 1, NULL, 10));
	ZVAL_LONG(&arguments[2], 0);
	ZVAL_STRING(&arguments[3], cause);
	ZVAL_LONG(&arguments[4], 0);

	/* The callback may replace itself, and make calls of its own, which must not hide this one's failure. */
	mcp_error error = client->pool.error;
	client->pool.error.message = NULL;
	ZVAL_COPY(&callback, &client->on_failure);
	call_user_function(NULL, NULL, &callback, &result, 5, arguments);
	mcp_error_clear(&client->pool.error);
	client->pool.error = error;

	zval_ptr_dtor(&result);
	zval_ptr_dtor(&callback);
	zval_ptr_dtor(&arguments[0]);
	zval_ptr_dtor(&arguments[3]);
}

void mcp_client_report_outages(mcp_client *client)
{
	mcp_pool *pool = &client->pool;

	for (uint32_t i = 0; i < mcp_pool_size(pool) && !Z_ISUNDEF(client->on_failure) && !EG(exception); i++) {
		mcp_member *member = &pool->members[i];
		if (mcp_server_is_down(member->server) && member->reported_outage != member->server->health.outages) {
			member->reported_outage = member->server->health.outages;
			call_failure_callback(client, pool->placement.nodes[i].name, member->server->fault.cause);
		}
	}
}
