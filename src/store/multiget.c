/* mcp_store_get_many(): one request to each server, and only then the replies. */

#include "src/store/local.h"
#include "src/store/store.h"

/* A server reads a whole request before it answers, and must manage that within one timeout. */
#define MAX_KEYS_AT_ONCE 10000

/* The library fails a dead connection anew for every key, and keeps 8 KB of messages each time. */
#define MAX_KEYS_UNPROBED 1000

/* One server's part of the keys. */
typedef struct {
	const mcp_route *route;
	HashTable items; /* name => the mcp_item of the first key that has it */
	mcp_wire *wire;  /* NULL if the server is not being tried */
	mcp_status status;
} share;

typedef struct {
	share *shares;
	size_t count;
} split;

static share *share_of(split *split, const mcp_route *route, size_t expected_keys)
{
	for (size_t i = 0; i < split->count; i++) {
		if (split->shares[i].route->server == route->server) {
			return &split->shares[i];
		}
	}
	split->shares = safe_erealloc(split->shares, split->count + 1, sizeof(share), 0);
	share *share = &split->shares[split->count++];
	share->route = route;
	zend_hash_init(&share->items, (uint32_t) (expected_keys / split->count), NULL, NULL, false);
	return share;
}

static void reset_items(share *share, mcp_status status)
{
	mcp_item *item;

	ZEND_HASH_FOREACH_PTR(&share->items, item) {
		mcp_item_release(item);
		*item = (mcp_item){.status = status};
	}
	ZEND_HASH_FOREACH_END();
}

static void ask(share *share, bool with_cas)
{
	bool reachable =
		zend_hash_num_elements(&share->items) <= MAX_KEYS_UNPROBED || mcp_server_ensure(share->route) == MCP_OK;

	share->wire = reachable ? mcp_server_begin(share->route) : NULL;
	share->status = share->wire ? mcp_wire_ask(share->wire, &share->items, with_cas) : MCP_DOWN;
}

/* Nothing is believed of a reply that went wrong, even the part before. */
static void collect(share *share, bool with_cas, bool overdue)
{
	while (share->wire) {
		if (share->status == MCP_OK) {
			share->status = mcp_wire_collect(share->wire, &share->items, overdue);
		}
		if (!mcp_server_finish(share->route, share->status, true)) {
			break;
		}
		reset_items(share, MCP_MISS);
		ask(share, with_cas);
		overdue = false;
	}
	if (share->status != MCP_OK) {
		reset_items(share, share->status);
	}
}

static void exchange(const split *split, bool with_cas)
{
	bool overdue = false;

	for (size_t i = 0; i < split->count; i++) {
		ask(&split->shares[i], with_cas);
	}
	for (size_t i = 0; i < split->count; i++) {
		share *share = &split->shares[i];
		bool asked = share->status == MCP_OK;

		collect(share, with_cas, overdue);
		overdue = overdue || (asked && share->status == MCP_DOWN && share->route->server->fault.timed_out);
	}
}

static void get_batch(const mcp_key *const *keys, size_t count, bool with_cas, mcp_item *items)
{
	split split = {0};
	bool repeats = false;

	for (size_t i = 0; i < count; i++) {
		items[i] = (mcp_item){.status = MCP_MISS};
		repeats |= !zend_hash_add_ptr(&share_of(&split, &keys[i]->route, count)->items, keys[i]->name, &items[i]);
	}
	exchange(&split, with_cas);

	for (size_t i = 0; repeats && i < count; i++) {
		const mcp_item *first = zend_hash_find_ptr(&share_of(&split, &keys[i]->route, count)->items, keys[i]->name);
		if (first != &items[i]) {
			items[i] = *first;
			items[i].owner = first->owner ? zend_string_copy(first->owner) : NULL;
		}
	}
	for (size_t i = 0; i < split.count; i++) {
		zend_hash_destroy(&split.shares[i].items);
	}
	efree(split.shares);
}

void mcp_store_get_many(const mcp_key *const *keys, size_t count, bool with_cas, mcp_item *items)
{
	for (size_t i = 0; MCP_G(local) && i < count; i++) {
		mcp_local_supersede(keys[i]);
	}
	for (size_t done = 0; done < count; done += MAX_KEYS_AT_ONCE) {
		get_batch(keys + done, MIN(count - done, MAX_KEYS_AT_ONCE), with_cas, items + done);
	}
}
