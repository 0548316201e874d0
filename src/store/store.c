#include "src/store/store.h"
#include "src/store/local.h"

mcp_status mcp_store_get(const mcp_key *key, bool with_cas, mcp_item *item)
{
	mcp_wire *wire;

	if (MCP_G(local)) {
		mcp_local_supersede(key);
	}
	do {
		wire = mcp_server_begin(&key->route);
		if (!wire) {
			*item = (mcp_item){.status = MCP_DOWN};
			break;
		}
	} while (mcp_server_finish(&key->route, mcp_wire_get(wire, key->name, with_cas, item), true));
	return item->status;
}

mcp_status mcp_store_put(const mcp_key *key, mcp_verb verb, const mcp_item *item, uint32_t ttl)
{
	/* The others may have been applied although no reply came, and would then give another answer, or be done twice. */
	bool repeatable = verb == MCP_SET || verb == MCP_REPLACE;
	mcp_status status = repeatable ? MCP_OK : mcp_server_revive(&key->route);
	mcp_wire *wire;

	mcp_local_forget(key);
	if (status != MCP_OK) {
		return status;
	}
	do {
		wire = mcp_server_begin(&key->route);
		status = wire ? mcp_wire_put(wire, verb, key->name, item, ttl) : MCP_DOWN;
	} while (wire && mcp_server_finish(&key->route, status, repeatable));
	return status;
}

mcp_status mcp_store_put_long(const mcp_key *key, mcp_verb verb, zend_long number, uint32_t ttl)
{
	mcp_item item = mcp_item_of(zend_long_to_str(number), MCP_FLAG_LONG);
	mcp_status status = mcp_store_put(key, verb, &item, ttl);

	mcp_item_release(&item);
	return status;
}

mcp_status mcp_store_swap(const mcp_key *key, const mcp_item *seen, const mcp_item *item, uint32_t ttl)
{
	mcp_item next = *item;
	mcp_verb verb = seen->cas ? MCP_CAS : MCP_SET;

	next.cas = seen->cas;
	mcp_status status = mcp_store_put(key, seen->status == MCP_MISS ? MCP_ADD : verb, &next, ttl);
	return status == MCP_MISS ? MCP_CONFLICT : status;
}

/* The protocol's delete takes no token, but an item can be replaced by one that has expired. */
mcp_status mcp_store_retire(const mcp_key *key, const mcp_item *seen)
{
	const mcp_item nothing = {.data = ""};

	return mcp_store_swap(key, seen, &nothing, MCP_TTL_EXPIRED);
}

mcp_status mcp_store_delete(const mcp_key *key)
{
	mcp_status status;
	mcp_wire *wire;

	mcp_local_forget(key);
	do {
		wire = mcp_server_begin(&key->route);
		status = wire ? mcp_wire_delete(wire, key->name) : MCP_DOWN;
	} while (wire && mcp_server_finish(&key->route, status, true));
	return status;
}

static mcp_status count_once(const mcp_key *key, zend_long step, uint64_t *count)
{
	mcp_wire *wire = mcp_server_begin(&key->route);
	if (!wire) {
		return MCP_DOWN;
	}
	mcp_status status = mcp_wire_count(wire, key->name, step, count);
	mcp_server_finish(&key->route, status, false);
	return status;
}

mcp_status mcp_store_count(const mcp_key *key, zend_long step, zend_long *count)
{
	mcp_status status = mcp_server_revive(&key->route);
	uint64_t result;

	mcp_local_forget(key);
	if (status != MCP_OK || (status = count_once(key, step, &result)) != MCP_OK) {
		return status;
	}
	if (result > ZEND_LONG_MAX) {
		if (step > 0) {
			count_once(key, -step, &result);
		}
		return mcp_fail(
			key->route.error, MCP_REFUSED, "The count of \"%s\" would pass PHP_INT_MAX", ZSTR_VAL(key->name));
	}
	*count = (zend_long) result;
	return MCP_OK;
}

mcp_status mcp_store_flush(const mcp_route *route, uint32_t delay)
{
	mcp_status status;
	mcp_wire *wire;

	mcp_local_clear(MCP_G(local));
	do {
		wire = mcp_server_begin(route);
		status = wire ? mcp_wire_flush(wire, delay) : MCP_DOWN;
	} while (wire && mcp_server_finish(route, status, true));
	return status;
}

uint32_t mcp_store_ttl(zend_long expiry)
{
	return expiry < 0 ? MCP_TTL_EXPIRED : (uint32_t) MIN(expiry, INT32_MAX);
}
