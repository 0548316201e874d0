#include "src/compat/session/session_lock.h"

#include "src/base/platform.h"
#include "src/format/raw.h"
#include "src/shm/process.h"

/* With these flags php-memcached still reads a string, and with one always set a token is never 0. */
#define TOKEN_BITS 0xffff7e00U
#define TOKEN_MARK 0x100U

/* Polls are at most 5 ms apart. */
#define LONGEST_PAUSE_ROUND 4
/* A request that others keep overtaking waits for this many times its patience. */
#define MOST_HOLDERS 10
/* A lock cannot lapse this soon, so a quicker request spends no round trip on asking. */
#define TRUSTED_SECONDS 0.25
#define MOST_ATTEMPTS 20

static double name_of(const mcp_session_lock *lock)
{
	return (uint32_t) zend_string_hash_val(lock->key.name);
}

static bool is_free(const mcp_session_lock *lock, const mcp_item *seen)
{
	zend_long count;

	return seen->status == MCP_MISS || (mcp_value_long(seen, &count) && count == 0)
		|| ((seen->flags & TOKEN_MARK) && mcp_builder_is_dead(seen->flags, name_of(lock)));
}

/* Runs the look by itself, and gives its result. */
static mcp_status look_at(const mcp_session_lock *lock, mcp_command *look)
{
	mcp_command_check(look, &lock->key);
	mcp_session_run(&look, 1);
	return look->result;
}

/* Writes the token over what the look has seen, looks again, and then runs the reads, all in one round trip. */
static bool try_for(mcp_session_lock *lock, uint32_t token, mcp_command *look, mcp_command *reads, size_t count)
{
	mcp_command write = {0};
	mcp_command *list[2 + MCP_MOST_SESSION_COPIES] = {&write, look};

	mcp_command_cas(&write, &lock->key, &look->item, mcp_item_of(ZSTR_CHAR('1'), token), lock->ttl);
	mcp_command_check(look, &lock->key);
	for (size_t i = 0; i < count; i++) {
		mcp_command_check(list[2 + i] = &reads[i], reads[i].key);
	}
	lock->taken_at = mcp_steady();
	mcp_session_run(list, 2 + count);
	lock->token = look->result == MCP_OK && look->item.flags == token ? token : 0;
	lock->cas = look->item.cas;
	/* A server that is full refuses the lock, which is no reason to try again. */
	look->result = !lock->token && mcp_failed(write.result) ? write.result : look->result;
	return lock->token != 0;
}

/* A peer's lock has no token, and is a new item for each holder. */
static uint64_t holder_of(const mcp_item *seen)
{
	bool was_stepped = seen->length != 1 || seen->data[0] != '1';

	return (seen->flags & TOKEN_MARK) || was_stepped ? seen->flags : seen->cas;
}

static mcp_status wait_for(mcp_session_lock *lock, uint32_t token, mcp_command *look)
{
	double began = mcp_steady();
	double deadline = began + lock->patience;
	uint64_t holder = look->result == MCP_OK ? holder_of(&look->item) : 0;

	for (unsigned round = 0; !mcp_failed(look->result); round++) {
		/* Behind a proxy with several connections, the look may have overtaken our own write. */
		if ((look->item.flags == token || is_free(lock, &look->item)) && try_for(lock, token, look, NULL, 0)) {
			return MCP_OK;
		}
		if (look->result == MCP_OK && holder_of(&look->item) != holder) {
			holder = holder_of(&look->item);
			deadline = MIN(mcp_steady(), began + (MOST_HOLDERS - 1) * lock->patience) + lock->patience;
		}
		if (mcp_failed(look->result) || mcp_steady() >= deadline || EG(exception)) {
			break;
		}
		mcp_back_off(MIN(round, LONGEST_PAUSE_ROUND), deadline);
		mcp_run_interrupts();
		look_at(lock, look);
	}
	return mcp_failed(look->result) ? look->result : MCP_CONFLICT;
}

mcp_status mcp_session_lock_take(mcp_session_lock *lock, mcp_command *reads, size_t count)
{
	uint32_t token = ((uint32_t) (uint64_t) mcp_random_token() & TOKEN_BITS) | TOKEN_MARK;
	bool is_beside = reads->key->route.server == lock->key.route.server;
	mcp_command look = {.item.status = MCP_MISS};
	mcp_command *list[MCP_MOST_SESSION_COPIES];

	lock->generation = mcp_fork_generation;
	mcp_builder_announce(token, name_of(lock));
	bool is_taken = try_for(lock, token, &look, reads, is_beside ? count : 0);
	mcp_status status = is_taken ? MCP_OK : wait_for(lock, token, &look);
	mcp_item_release(&look.item);

	if (status == MCP_OK && !(is_taken && is_beside)) {
		for (size_t i = 0; i < count; i++) {
			mcp_command_check(list[i] = &reads[i], reads[i].key);
		}
		mcp_session_run(list, count);
	}
	return status;
}

static bool is_inherited(const mcp_session_lock *lock)
{
	return lock->generation != mcp_fork_generation;
}

/* A lock that has lapsed is taken again if it is free, and one whose server is out is done without. Whether the session
 * has changed meanwhile shows at its cas. */
mcp_status mcp_session_lock_confirm(mcp_session_lock *lock)
{
	uint32_t token = lock->token;
	mcp_command look = {0};

	if (is_inherited(lock)) {
		return MCP_CONFLICT;
	}
	if (mcp_steady() - lock->taken_at < TRUSTED_SECONDS) {
		return MCP_OK;
	}
	lock->token = 0;
	if (!mcp_failed(look_at(lock, &look)) && (look.item.flags == token || is_free(lock, &look.item))) {
		lock->has_lapsed = look.item.flags != token;
		try_for(lock, token, &look, NULL, 0);
	}
	mcp_item_release(&look.item);
	lock->has_lapsed |= look.result == MCP_DOWN;
	return lock->token || look.result == MCP_DOWN ? MCP_OK : MAX(look.result, MCP_CONFLICT);
}

/* The waiters of pecl/memcache change the item under its holder. */
static void insist_on_release(mcp_session_lock *lock, mcp_command *release)
{
	for (int i = 0; i < MOST_ATTEMPTS && release->result == MCP_CONFLICT; i++) {
		if (look_at(lock, release) != MCP_OK || release->item.flags != lock->token) {
			return;
		}
		mcp_command_retire(release, &lock->key, &(mcp_item){.cas = release->item.cas});
		mcp_session_run(&release, 1);
	}
}

void mcp_session_lock_release(mcp_session_lock *lock, mcp_command *writes, size_t count)
{
	if (is_inherited(lock)) {
		lock->token = 0;
	}
	bool goes_along = lock->token && (!count || writes->key->route.server == lock->key.route.server);
	mcp_command *list[MCP_MOST_SESSION_COPIES + 1];
	mcp_command release = {0};

	for (size_t i = 0; i < count; i++) {
		list[i] = &writes[i];
	}
	mcp_command_retire(list[count] = &release, &lock->key, &(mcp_item){.cas = lock->cas});
	if (count + goes_along) {
		mcp_session_run(list, count + goes_along);
	}
	if (lock->token && !goes_along) {
		mcp_session_run(&list[count], 1);
	}
	insist_on_release(lock, &release);
	mcp_item_release(&release.item);
	lock->token = 0;
}
