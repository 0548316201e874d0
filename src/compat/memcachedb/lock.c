#include "src/compat/memcachedb/lock.h"
#include "src/base/platform.h"
#include "src/format/raw.h"

/* Others may take a lock over after LIFETIME seconds, and its holder stops acting after SAFE_TIME. The difference
 * covers a command in flight, and the skew between the clocks of web nodes. */
#define LIFETIME 3
#define SAFE_TIME 2.0

/* A deadline further off than this was not written by a sane clock. */
#define FURTHEST_DEADLINE 60

#define MAX_NESTING 8

/* A lock that could not be added, and then is not there, was released in between. This many in a row are suspect. */
#define MAX_NEAR_MISSES 8

static mcp_status acquire_nested(mcp_lock *lock, double give_up, int nesting);

static bool is_safe(const mcp_lock *lock)
{
	return mcp_steady() < lock->safe_until;
}

static mcp_status write_deadline(mcp_lock *lock, mcp_verb verb)
{
	double start = mcp_steady();
	mcp_item item = mcp_item_of(zend_strpprintf(0, "%.3F", mcp_now() + LIFETIME), 0);

	mcp_status status = mcp_store_put(&lock->key, verb, &item, FURTHEST_DEADLINE);
	lock->safe_until = status == MCP_OK ? start + SAFE_TIME : 0;
	mcp_item_release(&item);
	return mcp_unless_unwritable(&lock->key, verb, status);
}

/* MCP_OK if the lock is there and has run out, MCP_CONFLICT if it is live, MCP_MISS if it is free. */
static mcp_status find_lapsed(const mcp_key *key)
{
	mcp_item item;

	if (mcp_store_get(key, &item) != MCP_OK) {
		return item.status;
	}
	double left = zend_strtod(item.data, NULL) - mcp_now();
	return left > 0 && left < FURTHEST_DEADLINE ? MCP_CONFLICT : MCP_OK;
}

static mcp_lock lock_of(const mcp_key *key, const zend_string *prefix)
{
	return (mcp_lock){.key = mcp_key_beside(key, prefix, "lock_"), .prefix = prefix};
}

/* Two processes that find a lock lapsed would both overwrite it. So each first takes a second lock, which protects the
 * first, and then checks that the first is still lapsed. */
static mcp_status take_over(mcp_lock *lock, double give_up, int nesting) /* NOLINT(misc-no-recursion) */
{
	mcp_lock outer = lock_of(&lock->key, lock->prefix);

	mcp_status status = acquire_nested(&outer, give_up, nesting + 1);
	if (status == MCP_OK && (status = find_lapsed(&lock->key)) == MCP_OK) {
		status = is_safe(&outer) ? write_deadline(lock, MCP_SET) : MCP_CONFLICT;
	}
	mcp_lock_release(&outer);
	return status;
}

static mcp_status acquire_nested(mcp_lock *lock, double give_up, int nesting) /* NOLINT(misc-no-recursion) */
{
	unsigned near_misses = 0;

	for (unsigned round = 0; nesting < MAX_NESTING; round++) {
		mcp_status status = write_deadline(lock, MCP_ADD);
		if (status == MCP_CONFLICT && (status = find_lapsed(&lock->key)) == MCP_OK) {
			status = take_over(lock, give_up, nesting);
		}
		near_misses = status == MCP_MISS ? near_misses + 1 : 0;
		if (near_misses >= MAX_NEAR_MISSES) {
			status = mcp_confirm_conflict(&lock->key, lock->prefix);
		}
		if (status == MCP_OK || mcp_failed(status)) {
			return status;
		}
		if (mcp_steady() >= give_up) {
			break;
		}
		/* Pauses stay short, or a process that has waited long would lose to every newcomer. */
		if (status == MCP_CONFLICT) {
			mcp_back_off(MIN(round, 4), give_up);
		}
	}
	return mcp_fail(
		lock->key.route.error, MCP_REFUSED, "Another process holds the lock \"%s\"", ZSTR_VAL(lock->key.name));
}

mcp_status mcp_lock_acquire(mcp_lock *lock, const mcp_key *key, const zend_string *prefix, double give_up)
{
	*lock = lock_of(key, prefix);

	mcp_status status = acquire_nested(lock, give_up, 0);
	if (status != MCP_OK) {
		mcp_key_release(&lock->key);
	}
	return status;
}

mcp_status mcp_lock_check(const mcp_lock *lock)
{
	return is_safe(lock) ? MCP_OK
						 : mcp_fail(lock->key.route.error, MCP_REFUSED,
							 "The lock \"%s\" ran out before the work was done", ZSTR_VAL(lock->key.name));
}

mcp_status mcp_lock_renew(mcp_lock *lock, double give_up)
{
	if (!is_safe(lock)) {
		mcp_status status = acquire_nested(lock, give_up, 0);
		return status == MCP_OK ? MCP_CONFLICT : status;
	}
	return lock->safe_until - mcp_steady() < SAFE_TIME / 2 ? write_deadline(lock, MCP_SET) : MCP_OK;
}

/* Past its safe time the lock may be another process's, so it is not deleted, but left to be taken over. */
void mcp_lock_release(mcp_lock *lock)
{
	if (is_safe(lock)) {
		lock->key.route.error = NULL;
		mcp_store_delete(&lock->key);
	}
	mcp_key_release(&lock->key);
}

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
