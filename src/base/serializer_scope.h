/* Keeps our use of PHP's serializer apart from the site's. Its state is global, and user code that it runs can call it
 * again, raise warnings, or suspend the Fiber. */

#ifndef MCP_SERIALIZER_SCOPE_H
#define MCP_SERIALIZER_SCOPE_H

#include "src/base/globals.h"

#include "ext/standard/php_var.h"

/* The globals by which PHP's serializer knows that one call is nested in another. */
typedef struct {
	unsigned lock, serialize_level, unserialize_level;
	php_serialize_data_t serialize;
	php_unserialize_data_t unserialize;
	const zend_execute_data *quiet_call;
} mcp_nesting;

typedef struct {
	mcp_nesting outer;
	bool first_in_fiber;
} mcp_stream;

/* PHP shares one table of back-references between nested calls. A cache call made by an autoloader or by
 * Serializable::serialize() is a stream of its own, so the enclosing one is put aside between these two.
 * Raising BG(serialize_lock) is not enough: it also parts our stream from the serialize() and unserialize() calls of a
 * Serializable inside the value, whose back-references would then differ from those that userland nodes write.
 *
 * In a quiet stream, the warnings and notices that PHP itself raises about damaged bytes are dropped. Those of user
 * code that it runs reach the error handler as ever. */
mcp_stream mcp_stream_enter(bool quiet);
void mcp_stream_leave(const mcp_stream *stream);

void mcp_serializer_scope_startup(void);
void mcp_serializer_scope_shutdown(void);
void mcp_serializer_scope_end_request(void);

#endif
