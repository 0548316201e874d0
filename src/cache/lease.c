#include "src/cache/lease.h"
#include "src/base/platform.h"
#include "src/base/stats.h"
#include "src/store/compress.h"

typedef struct {
	mcp_key key;               /* without its pool and error, which may go first */
	const mcp_reader *builder; /* only ever compared; NULL if a plain get made the claim */
	double token;
	double lease_end;    /* tells our lease from that of a takeover, which has the same token */
	double served_until; /* from then on, callers like ours have no value and wait for us */
	bool inherited;      /* an earlier builder may still be counting on the token */
} hold;

static void free_hold(zval *entry)
{
	hold *hold = Z_PTR_P(entry);

	mcp_key_release(&hold->key);
	efree(hold);
}

static void free_table(HashTable *table)
{
	zend_hash_destroy(table);
	FREE_HASHTABLE(table);
}

/* NULL until the first claim. A forked child starts again. */
static HashTable *holds(void)
{
	if (MCP_G(holds) && MCP_G(holds_generation) != mcp_fork_generation) {
		free_table(MCP_G(holds));
		MCP_G(holds) = NULL;
	}
	return MCP_G(holds);
}

typedef struct {
	char bytes[sizeof(void *) + MCP_MAX_KEY_LENGTH];
	size_t length;
} hold_id;

static hold_id id_of(const mcp_key *key)
{
	const void *server = key->route.server;
	hold_id id;

	memcpy(id.bytes, &server, sizeof(server));
	memcpy(id.bytes + sizeof(server), ZSTR_VAL(key->name), ZSTR_LEN(key->name));
	id.length = sizeof(server) + ZSTR_LEN(key->name);
	return id;
}

static hold *find(const mcp_key *key)
{
	if (!holds() || !zend_hash_num_elements(MCP_G(holds))) {
		return NULL;
	}
	hold_id id = id_of(key);
	return zend_hash_str_find_ptr(MCP_G(holds), id.bytes, id.length);
}

/* A builder's claim stands until it returns. Nothing says when the caller of get is done, so that one ends with
 * its lease. */
static bool stands(const hold *hold, double now)
{
	return hold->builder || now < hold->lease_end;
}

static bool carries(const mcp_stamp *stamp, const hold *hold)
{
	return stamp->lease == hold->token && stamp->lease_end == hold->lease_end;
}

static int drop_if_over(zval *entry)
{
	return stands(Z_PTR_P(entry), mcp_now()) ? ZEND_HASH_APPLY_KEEP : ZEND_HASH_APPLY_REMOVE;
}

static void record(hold *hold)
{
	if (!holds()) {
		ALLOC_HASHTABLE(MCP_G(holds));
		zend_hash_init(MCP_G(holds), 0, NULL, free_hold, false);
		MCP_G(holds_generation) = mcp_fork_generation;
	}
	/* Before the table grows, or a long-running script that probes keys would keep them all. */
	if (MCP_G(holds)->nNumUsed == MCP_G(holds)->nTableSize) {
		zend_hash_apply(MCP_G(holds), drop_if_over);
	}

	hold->key.pool = NULL;
	hold->key.route.error = NULL;
	zend_string_addref(hold->key.name);

	hold_id id = id_of(&hold->key);
	zend_hash_str_update_mem(MCP_G(holds), id.bytes, id.length, hold, sizeof(*hold));
}

mcp_action mcp_lease_decide(const mcp_stamp *stamp, const mcp_key *key, const mcp_reader *reader, double now)
{
	mcp_action action = mcp_decide(stamp, reader, false, now);
	const hold *hold = action == MCP_DO_SERVE ? NULL : find(key);

	if (!hold || (!hold->builder && !(stands(hold, now) && carries(stamp, hold)))) {
		return action;
	}
	/* A caller that get told to rebuild may do so with remember, which then claims the key anew. */
	if (!hold->builder && reader->builds) {
		mcp_stamp released = mcp_stamp_released(stamp, 0);
		return mcp_decide(&released, reader, false, now);
	}
	return mcp_decide(stamp, reader, true, now);
}

mcp_status mcp_lease_claim(mcp_entry *entry, const mcp_key *key, const mcp_reader *reader, double now)
{
	const mcp_stamp *stamp = &entry->envelope.stamp;
	mcp_stamp claimed = mcp_stamp_claimed(stamp, reader, mcp_random_token(), now);

	mcp_status status = mcp_entry_restamp(entry, key, &claimed);
	if (status != MCP_OK) {
		return status;
	}
	hold hold = {
		.key = *key,
		.builder = reader->builds ? reader : NULL,
		.token = claimed.lease,
		.lease_end = claimed.lease_end,
		.served_until = mcp_served_until(&claimed, reader),
		.inherited = stamp->lease != 0,
	};
	record(&hold);
	mcp_count(MCP_STAT_LEASES_WON);
	mcp_count_by(MCP_STAT_LEASES_TAKEN_OVER, hold.inherited);
	return MCP_OK;
}

double mcp_lease_token(const mcp_key *key)
{
	const hold *hold = find(key);

	return hold && hold->builder ? hold->token : 0;
}

/* Holders of placeholders wait for nobody, and those who refresh a value wait only for holders of placeholders. */
bool mcp_lease_may_wait(const mcp_reader *reader, bool for_refresh)
{
	double now = mcp_now();
	const hold *hold;

	if (!holds()) {
		return true;
	}
	ZEND_HASH_FOREACH_PTR(MCP_G(holds), hold) {
		if (hold->builder != reader && stands(hold, now) && (for_refresh || now >= hold->served_until)) {
			return false;
		}
	}
	ZEND_HASH_FOREACH_END();
	return true;
}

/* A request that ends in order without setting the key that get gave it may only have been probing. */
static bool was_probe(const hold *hold)
{
	return !hold->builder && !(PG(last_error_message) && (PG(last_error_type) & E_FATAL_ERRORS));
}

/* Runs no user code, and for a builder's own placeholder allocates nothing, so it can follow any fatal error. */
static void release(const hold *hold)
{
	const mcp_key *key = &hold->key;
	mcp_entry entry = {0};
	const mcp_stamp *stamp = &entry.envelope.stamp;

	bool ours = hold->served_until < hold->lease_end && mcp_store_get(key, true, &entry.item) == MCP_OK
		&& mcp_item_inflate(&entry.item, NULL) == MCP_OK
		&& mcp_envelope_parse(&entry.envelope, entry.item.data, entry.item.length) && carries(stamp, hold);

	if (ours && (mcp_stamp_has_value(stamp) || hold->inherited || was_probe(hold))) {
		mcp_stamp released = mcp_stamp_released(stamp, hold->served_until);
		mcp_entry_restamp(&entry, key, &released);
	} else if (ours) {
		mcp_store_retire(key, &entry.item);
	}
	mcp_entry_release(&entry);
}

static void finish(const mcp_key *key, bool by_get, bool settled)
{
	const hold *hold = find(key);

	if (!hold || (hold->builder == NULL) != by_get) {
		return;
	}
	if (!settled) {
		release(hold);
	}
	hold_id id = id_of(key);
	zend_hash_str_del(MCP_G(holds), id.bytes, id.length);
}

void mcp_lease_finish(const mcp_key *key, bool settled)
{
	finish(key, false, settled);
}

void mcp_lease_finish_get(const mcp_key *key, bool settled)
{
	finish(key, true, settled);
}

void mcp_lease_release_all(void)
{
	HashTable *table = holds();
	const hold *hold;

	if (!table) {
		return;
	}
	/* Detached first: if this runs out of memory too, nothing of it must reach the next request. */
	MCP_G(holds) = NULL;
	ZEND_HASH_FOREACH_PTR(table, hold) {
		release(hold);
	}
	ZEND_HASH_FOREACH_END();
	free_table(table);
}
