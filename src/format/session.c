#include "src/format/session.h"

#include "src/host/process.h"

/* With these flags php-memcached still reads a string, and with one always set a token is never 0. */
#define TOKEN_BITS 0xffff7e00U
#define TOKEN_MARK 0x100U

uint32_t mcp_session_lock_owner(void)
{
	return ((uint32_t) (uint64_t) mcp_random_id() & TOKEN_BITS) | TOKEN_MARK;
}

double mcp_session_lock_name(const mcp_key *key)
{
	return (uint32_t) zend_string_hash_val(key->name);
}

bool mcp_session_lock_take_over(const mcp_key *key, const mcp_item *seen)
{
	return seen->status == MCP_OK && (seen->flags & TOKEN_MARK)
		&& mcp_builder_take_over(seen->flags, mcp_session_lock_name(key));
}

static bool repair_lock(const mcp_key *key, const mcp_item *item, double limit, mcp_item *next)
{
	return mcp_session_lock_take_over(key, item);
}

const mcp_format mcp_format_ended_session = {.repair = mcp_always_outdated, .id = 4, .avoids_cas = true};
const mcp_format mcp_format_session_lock = {.repair = repair_lock, .id = 5, .avoids_cas = true};
