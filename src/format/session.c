#include "src/format/session.h"

#include "src/host/process.h"

/* A lock's flags are its owner's id. With these bits php-memcached still reads a string, and OWNER_MARK keeps an id
 * from being 0. */
#define OWNER_BITS 0xffff7e00U
#define OWNER_MARK 0x100U

uint32_t mcp_session_lock_owner(void)
{
	return ((uint32_t) (uint64_t) mcp_random_id() & OWNER_BITS) | OWNER_MARK;
}

double mcp_session_lock_name(const mcp_key *key)
{
	return (uint32_t) zend_string_hash_val(key->name);
}

bool mcp_session_lock_take_over(const mcp_key *key, const mcp_item *seen)
{
	return seen->status == MCP_OK && (seen->flags & OWNER_MARK)
		&& mcp_builder_take_over(seen->flags, mcp_session_lock_name(key));
}

static bool repair_lock(const mcp_key *key, const mcp_item *item, double limit, mcp_item *next)
{
	return mcp_session_lock_take_over(key, item);
}

const mcp_format mcp_format_ended_session = {.repair = mcp_always_outdated, .id = 4, .avoids_cas = true};
const mcp_format mcp_format_session_lock = {.repair = repair_lock, .id = 5, .avoids_cas = true};
