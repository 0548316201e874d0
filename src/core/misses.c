#include "src/core/misses.h"
#include "src/core/claim.h"
#include "src/store/store.h"

#include "src/host/host.h"
#include "src/host/process.h"
#include "src/host/ring.h"
#include "src/host/shape.h"

#define MOST_MISSES 1024
#define SWEEP_SECONDS 0.1
/* In a script that never ends its request, a later write has nothing to do with the miss. */
#define LONGEST_FILL 30
/* A key that is missed this often is being polled. */
#define POLLS 3

typedef enum {
	OPEN,
	FILLED, /* by this request */
	FOUND,  /* by waiting */
	POLLED,
	CLOSED,
} state;

struct mcp_missed {
	zend_string *name;
	const mcp_server *server;
	double missed_at;    /* on the clock of work() */
	double announced_at; /* Unix time, or 0 */
	state state;
	unsigned times;
	bool has_lease;
};

struct mcp_misses {
	HashTable all;
	double sweep_at;
};

/* A clock that stands still while this worker waits for others, or every shape would learn to be slow. */
static double work(void)
{
	return mcp_steady() - (double) mcp_worker_count(MCP_STAT_WAIT_MICROSECONDS) / 1e6;
}

static zend_ulong place_of(const mcp_key *key)
{
	return zend_string_hash_val(key->name) ^ key->route.server->hash;
}

static mcp_missed *find(const mcp_key *key)
{
	mcp_missed *missed =
		MCP_G(misses) && key->route.server ? zend_hash_index_find_ptr(&MCP_G(misses)->all, place_of(key)) : NULL;

	return missed && zend_string_equals(missed->name, key->name) ? missed : NULL;
}

static mcp_ring_key notice_of(const mcp_server *server, zend_string *name)
{
	return mcp_ring_key_named(mcp_host(), MCP_RECORD_MISS, server->scope, name);
}

double mcp_misses_at_work(const mcp_key *key)
{
	mcp_ring_key notice = notice_of(key->route.server, key->name);
	mcp_record record;
	double age = mcp_ring_peek(&notice, &record) ? mcp_now() - record.time : -1;

	return age >= 0 && age < LONGEST_FILL && !mcp_builder_is_dead(record.time, 0) ? age : -1;
}

void mcp_missed_announce(mcp_missed *missed)
{
	mcp_ring_key notice = notice_of(missed->server, missed->name);

	missed->announced_at = mcp_now();
	mcp_builder_announce(missed->announced_at, 0);
	mcp_ring_set(&notice, &(mcp_record){missed->announced_at, .data = ""});
}

static void withdraw(mcp_missed *missed)
{
	mcp_ring_key notice = notice_of(missed->server, missed->name);
	mcp_record record;

	if (missed->announced_at != 0 && mcp_ring_peek(&notice, &record) && record.time == missed->announced_at) {
		mcp_ring_set(&notice, NULL);
	}
	missed->announced_at = 0;
}

static void count_against(mcp_missed *missed, state next)
{
	mcp_shape_note_unfilled(missed->name);
	withdraw(missed);
	missed->state = next;
}

/* A request that has run out of memory must not do so again while it is cleaned up. */
static void free_missed(zval *entry)
{
	mcp_missed *missed = Z_PTR_P(entry);

	if (missed->state == OPEN && mcp_has_room(ZEND_MM_CHUNK_SIZE / 2)) {
		count_against(missed, CLOSED);
	}
	zend_string_release(missed->name);
	efree(missed);
}

static bool is_current(const mcp_missed *missed)
{
	return (missed->state == OPEN || missed->state == POLLED) && work() - missed->missed_at < LONGEST_FILL;
}

static int sweep_one(zval *entry)
{
	return is_current(Z_PTR_P(entry)) ? ZEND_HASH_APPLY_KEEP : ZEND_HASH_APPLY_REMOVE;
}

static bool make_room(void)
{
	struct mcp_misses *misses = MCP_G(misses);

	if (!misses) {
		misses = ecalloc(1, sizeof(*misses));
		zend_hash_init(&misses->all, 0, NULL, free_missed, false);
		MCP_G(misses) = misses;
	}
	if (zend_hash_num_elements(&misses->all) >= MOST_MISSES && mcp_steady() >= misses->sweep_at) {
		zend_hash_apply(&misses->all, sweep_one);
		misses->sweep_at = zend_hash_num_elements(&misses->all) < MOST_MISSES / 2 ? 0 : mcp_steady() + SWEEP_SECONDS;
	}
	return zend_hash_num_elements(&misses->all) < MOST_MISSES;
}

mcp_missed *mcp_misses_add(const mcp_key *key)
{
	mcp_missed *missed = find(key);

	if (missed && is_current(missed)) {
		if (++missed->times == POLLS) {
			count_against(missed, POLLED);
		}
		return NULL;
	}
	if (!make_room()) {
		return NULL;
	}
	mcp_missed added = {zend_string_copy(key->name), key->route.server, work(), .times = 1};
	return zend_hash_index_update_mem(&MCP_G(misses)->all, place_of(key), &added, sizeof(added));
}

void mcp_missed_note_lease(mcp_missed *missed)
{
	missed->has_lease = true;
}

void mcp_misses_note_found(const mcp_key *key)
{
	mcp_missed *missed = find(key);

	if (missed) {
		withdraw(missed);
		missed->state = FOUND;
		missed->has_lease = false;
	}
}

static bool stores_value(const mcp_command *write)
{
	return write->verb <= MCP_CAS && write->ttl != MCP_TTL_EXPIRED;
}

/* A key that is stepped, updated or deleted once it has been filled is a counter or a lock. And one that is written
 * after it has been waited for was not worth the wait. */
static bool note_write(const mcp_command *write)
{
	mcp_missed *missed = find(write->key);

	if (!missed || write->verb == MCP_TOUCH) {
		return false;
	}
	double took = work() - missed->missed_at;
	bool had_lease = missed->has_lease;

	missed->has_lease = false;
	if (missed->state == OPEN && stores_value(write) && !mcp_failed(write->result) && took < LONGEST_FILL) {
		mcp_shape_note_filled(missed->name, took);
		withdraw(missed);
		missed->state = FILLED;
	} else if (missed->state == OPEN
		|| (took < LONGEST_FILL
			&& (missed->state == FOUND
				|| (missed->state == FILLED && (write->verb > MCP_ADD || !stores_value(write)))))) {
		count_against(missed, CLOSED);
	}
	return had_lease;
}

void mcp_misses_end_request(void)
{
	struct mcp_misses *misses = MCP_G(misses);

	if (misses) {
		MCP_G(misses) = NULL;
		zend_hash_destroy(&misses->all);
		efree(misses);
	}
}

/* Its failures are none of the caller's. */
mcp_key mcp_guard_lease(const mcp_key *key)
{
	zend_string *name = zend_string_concat2(ZEND_STRL("mcp1:g:"), ZSTR_VAL(key->name), ZSTR_LEN(key->name));

	return (mcp_key){mcp_key_normalize(name), mcp_route_beside(&key->route, NULL), &mcp_format_lease, key->pool};
}

/* Ends this process's claim on the key's lease, if it has one, and gives the lease where it lies. */
static mcp_key lease_to_remove(const mcp_key *key)
{
	mcp_key lease = mcp_guard_lease(key);
	mcp_claim *claim = mcp_claim_find(&lease);

	lease.route.on_host = claim ? claim->key.route.on_host : key->route.on_host;
	if (claim) {
		mcp_claim_free(claim);
	}
	return lease;
}

static void remove_leases(mcp_key *leases, size_t count)
{
	mcp_command *deletes = ecalloc(count, sizeof(mcp_command) + sizeof(mcp_command *));
	mcp_command **list = (mcp_command **) (deletes + count);

	for (size_t i = 0; i < count; i++) {
		mcp_command_delete(list[i] = &deletes[i], &leases[i]);
	}
	mcp_store_run(list, count);
	for (size_t i = 0; i < count; i++) {
		mcp_key_release(&leases[i]);
	}
	efree(deletes);
}

void mcp_guard_remove_lease(const mcp_key *key)
{
	mcp_key lease = lease_to_remove(key);

	remove_leases(&lease, 1);
}

void mcp_misses_heed_writes(mcp_command *const *commands, size_t count)
{
	mcp_key *leases = NULL;
	size_t ended = 0;

	for (size_t i = 0; i < count; i++) {
		if (!mcp_command_reads(commands[i]) && note_write(commands[i])) {
			leases = leases ? leases : safe_emalloc(count - i, sizeof(*leases), 0);
			leases[ended++] = lease_to_remove(commands[i]->key);
		}
	}
	if (leases) {
		remove_leases(leases, ended);
		efree(leases);
	}
}
