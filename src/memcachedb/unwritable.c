#include "src/memcachedb/unwritable.h"

#define CAUSE "the server answers NOT_STORED to set, as MemcacheDB does when its disk is full"

static mcp_status unwritable(const mcp_key *key)
{
	const char *server = key->route.server->label;
	char trouble[512];

	snprintf(trouble, sizeof(trouble), "was not stored on %s: " CAUSE, server);
	mcp_log_trouble(key->name, trouble);
	return mcp_fail(key->route.error, MCP_REFUSED, "%s: " CAUSE, server);
}

mcp_status mcp_unless_unwritable(const mcp_key *key, mcp_verb verb, mcp_status status)
{
	return verb == MCP_SET && status == MCP_CONFLICT ? unwritable(key) : status;
}

mcp_status mcp_confirm_conflict(const mcp_key *key, const zend_string *prefix)
{
	mcp_key probe = mcp_key_beside(key, prefix, "probe_");

	mcp_status status = mcp_store_put_long(&probe, MCP_SET, 1, 0);
	if (status == MCP_OK) {
		status = mcp_store_delete(&probe);
	} else if (status == MCP_CONFLICT) {
		status = unwritable(key);
	}
	mcp_key_release(&probe);
	return mcp_failed(status) ? status : MCP_CONFLICT;
}
