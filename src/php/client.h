/* The object behind Memcache and its children. */

#ifndef MCP_CLIENT_H
#define MCP_CLIENT_H

#include "src/compat/memcachedb/index.h"

typedef struct {
	mcp_pool pool;
	bool had_servers;
	zval on_failure; /* the failure callback, or undefined */

	/* Set in a memcachedb. Fills index, whose prefix must then be released, or returns false if none is kept. */
	bool (*describe_index)(mcp_index *index, zend_object *object);

	zend_object std;
} mcp_client;

static inline mcp_client *mcp_client_of(zend_object *object)
{
	return (mcp_client *) ((char *) object - offsetof(mcp_client, std));
}

/* A Memcache_Proxy tells of an outage by lastError() alone. */
static inline bool mcp_client_is_proxy(const mcp_client *client)
{
	return client->pool.class == &mcp_class_proxy;
}

/* The object of a method, or the first argument of a memcache_*() function. */
static inline mcp_client *mcp_client_called(zend_execute_data *execute_data)
{
	return mcp_client_of(Z_OBJ_P(Z_TYPE_P(ZEND_THIS) == IS_OBJECT ? ZEND_THIS : ZEND_CALL_ARG(execute_data, 1)));
}

/* Makes objects of the class, and of its children, clients. */
void mcp_client_adopt_class(zend_class_entry *class_entry);

zend_object *mcp_client_create(zend_class_entry *class_entry);

bool mcp_is_client(const zend_object *object);

/* Calls the failure callback for each outage that it has not heard of. */
void mcp_client_report_outages(mcp_client *client);

#endif
