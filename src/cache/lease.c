#include "src/cache/lease.h"
#include "src/base/platform.h"
#include "src/base/stats.h"
#include "src/store/compress.h"

typedef struct {
	mcp_key key; /* without its pool and error, which may go first */
	double token;
	double lease_end; /* tells our lease from that of a takeover, which has the same token */
	bool awaited;
	bool by_get;
	bool inherited; /* an earlier builder may still be counting on the token */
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
static bool stands(const hold *hold)
{
	return !hold->by_get || mcp_now() < hold->lease_end;
}

static int drop_if_over(zval *entry)
{
	return stands(Z_PTR_P(entry)) ? ZEND_HASH_APPLY_KEEP : ZEND_HASH_APPLY_REMOVE;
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

mcp_status mcp_lease_claim(mcp_entry *entry, const mcp_key *key, const mcp_reader *reader, bool awaited, double now)
{
	const mcp_stamp *stamp = &entry->envelope.stamp;
	mcp_stamp claimed = mcp_stamp_claimed(stamp, reader, mcp_random_token(), now);

	mcp_status status = mcp_entry_restamp(entry, key, &claimed);
	if (status != MCP_OK) {
		return status;
	}
	bool inherited = stamp->lease != 0;
	mcp_count(MCP_STAT_LEASES_WON);
	mcp_count_by(MCP_STAT_LEASES_TAKEN_OVER, inherited);

	/* A get's lease on a stale value is ended by any set, or just lapses. */
	if (reader->builds || awaited) {
		record(&(hold){*key, claimed.lease, claimed.lease_end, awaited, !reader->builds, inherited});
	}
	return MCP_OK;
}

double mcp_lease_token(const mcp_key *key)
{
	const hold *hold = find(key);

	return hold && stands(hold) ? hold->token : 0;
}

bool mcp_lease_is_awaited(void)
{
	const hold *hold;

	if (!holds()) {
		return false;
	}
	ZEND_HASH_FOREACH_PTR(MCP_G(holds), hold) {
		if (hold->awaited && stands(hold)) {
			return true;
		}
	}
	ZEND_HASH_FOREACH_END();
	return false;
}

/* Runs no user code, and for a builder's own placeholder allocates nothing, so it can follow any fatal error. */
static void release(const hold *hold)
{
	const mcp_key *key = &hold->key;
	mcp_entry entry = {0};
	const mcp_stamp *stamp = &entry.envelope.stamp;

	bool ours = hold->awaited && mcp_store_get(key, true, &entry.item) == MCP_OK
		&& mcp_item_inflate(&entry.item, NULL) == MCP_OK
		&& mcp_envelope_parse(&entry.envelope, entry.item.data, entry.item.length) && stamp->lease == hold->token
		&& stamp->lease_end == hold->lease_end;

	if (ours && (hold->by_get || hold->inherited || mcp_stamp_has_value(stamp))) {
		mcp_stamp released = mcp_stamp_released(stamp);
		mcp_entry_restamp(&entry, key, &released);
	} else if (ours) {
		mcp_store_retire(key, &entry.item);
	}
	mcp_entry_release(&entry);
}

static void finish(const mcp_key *key, bool by_get, bool settled)
{
	const hold *hold = find(key);

	if (!hold || hold->by_get != by_get) {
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
