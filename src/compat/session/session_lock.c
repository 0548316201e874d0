#include "src/compat/session/session_lock.h"

#include "src/base/platform.h"
#include "src/format/raw.h"
#include "src/format/session.h"
#include "src/net/admin.h"
#include "src/host/process.h"
#include "src/store/catch_up.h"
#include "src/store/fence.h"

/* Polls are at most 5 ms apart. */
#define LONGEST_PAUSE_ROUND 4
/* A request that others keep overtaking waits for this many times its patience. */
#define MOST_HOLDERS 10

/* One request's attempts at a lock. */
typedef struct {
	mcp_session_lock *lock;
	uint32_t id;
	mcp_command look;
	unsigned unanswered; /* writes of the id that may yet land */
} attempt;

void mcp_session_run(mcp_session_commands commands)
{
	bool has_moved = false;

	for (size_t i = 0; i < commands.count; i++) {
		mcp_command_fail(commands.list[i], MCP_UNSENT);
		has_moved |= commands.list[i]->key->route.moved_at != 0;
	}
	size_t count = mcp_catch_up(commands.list, commands.count);
	if (count) {
		(has_moved ? mcp_fence_run : mcp_network_run)(commands.list, count);
	}
	if (count == 1 && mcp_command_reads(commands.list[0])) {
		mcp_item_own(&commands.list[0]->item);
	}
}

static mcp_status run_one(mcp_command *command)
{
	mcp_session_run((mcp_session_commands){{command}, 1});
	return command->result;
}

/* For a lock that may lie on the server with nobody to free it. This host's next request takes it over, and the repair
 * of missed writes frees it for other hosts. */
static void abandon(const mcp_key *key, uint32_t id)
{
	mcp_key listed = *key;

	listed.format = &mcp_format_session_lock;
	if (key->route.server) {
		mcp_builder_abandon(id, mcp_session_lock_name(key));
		mcp_note_missed_write(&listed, NULL);
	}
}

/* Writes the id and looks at the lock, in the same round trip as the commands. */
static bool write_id(attempt *attempt, mcp_verb verb, mcp_session_commands commands)
{
	mcp_session_lock *lock = attempt->lock;
	mcp_command *look = &attempt->look;
	mcp_command write = {0};
	mcp_session_commands all = {{&write, look}, 2};

	mcp_command_write(&write, lock->key, verb, mcp_item_of(ZSTR_CHAR('1'), attempt->id), lock->ttl);
	mcp_command_read(look, lock->key, MCP_GET);
	for (size_t i = 0; i < commands.count; i++) {
		mcp_session_add(&all, commands.list[i]);
	}
	mcp_session_run(all);
	if (write.result == MCP_OK || (look->result == MCP_OK && look->item.flags == attempt->id)) {
		lock->id = attempt->id;
	} else if (mcp_is_refusal(write.result) || (write.result == MCP_DOWN && attempt->unanswered++)) {
		/* One lost connection is worth another try. A full server is not. */
		look->result = write.result;
	}
	return lock->id != 0;
}

/* The holder that was seen may have freed the lock before it ended. */
static bool is_still_there(attempt *attempt)
{
	uint32_t holder = attempt->look.item.flags;

	mcp_command_read(&attempt->look, attempt->lock->key, MCP_GET);
	return run_one(&attempt->look) == MCP_OK && attempt->look.item.flags == holder;
}

/* Tries for the lock again, in the way that the last read of it calls for. */
static bool try_again(attempt *attempt)
{
	const mcp_key *key = attempt->lock->key;
	const mcp_item *seen = &attempt->look.item;
	mcp_command command = {0};
	zend_long count;

	if (mcp_value_long(seen, &count) && count == 0) {
		mcp_command_increment(&command, key, 1);
		return run_one(&command) == MCP_OK && command.number == 1
			&& write_id(attempt, MCP_SET, (mcp_session_commands){0});
	}
	if (seen->status == MCP_OK && seen->flags != attempt->id) {
		if (!mcp_session_lock_take_over(key, seen) || !is_still_there(attempt)) {
			return false;
		}
		mcp_command_delete(&command, key);
		run_one(&command);
	}
	return write_id(attempt, MCP_ADD, (mcp_session_commands){0});
}

/* A peer's holders cannot be told apart, since their locks have no id. */
static mcp_status wait_for(attempt *attempt)
{
	mcp_command *look = &attempt->look;
	double patience = attempt->lock->patience;
	double began = mcp_steady();
	double deadline = began + patience;
	uint32_t holder = look->item.flags;

	for (unsigned round = 0; !mcp_failed(look->result) && !attempt->lock->is_cancelled; round++) {
		if (try_again(attempt)) {
			return MCP_OK;
		}
		if (look->item.flags != holder) {
			holder = look->item.flags;
			deadline = MIN(mcp_steady(), began + (MOST_HOLDERS - 1) * patience) + patience;
		}
		if (mcp_failed(look->result) || mcp_steady() >= deadline || EG(exception)) {
			break;
		}
		mcp_back_off(MIN(round, LONGEST_PAUSE_ROUND), deadline);
		mcp_run_interrupts();
		mcp_command_read(look, attempt->lock->key, MCP_GET);
		run_one(look);
	}
	return mcp_failed(look->result) ? look->result : MCP_CONFLICT;
}

/* Whether the first command and the lock's are run in the order that they are sent. A proxy may pass them to different
 * servers. */
static bool keeps_order(const mcp_key *lock, mcp_session_commands commands)
{
	return commands.list[0]->key->route.server == lock->route.server && mcp_is_plain_memcached(lock->route.server);
}

mcp_status mcp_session_lock_take(mcp_session_lock *lock, const mcp_key *key, mcp_session_commands commands)
{
	attempt attempt = {lock, .id = mcp_session_lock_owner()};
	mcp_status status = mcp_admin_identify(&key->route);
	bool is_beside = keeps_order(key, commands);

	if (status != MCP_OK) {
		return status;
	}
	lock->key = key;
	lock->generation = mcp_fork_generation;
	mcp_builder_announce(attempt.id, mcp_session_lock_name(key));
	bool is_taken = write_id(&attempt, MCP_ADD, is_beside ? commands : (mcp_session_commands){0});

	status = is_taken ? MCP_OK : wait_for(&attempt);
	mcp_item_release(&attempt.look.item);
	if (status != MCP_OK && attempt.unanswered) {
		abandon(key, attempt.id);
	} else if (status == MCP_OK && !(is_taken && is_beside)) {
		mcp_session_run(commands);
	}
	return status;
}

bool mcp_session_lock_is_inherited(const mcp_session_lock *lock)
{
	return lock->key && lock->generation != mcp_fork_generation;
}

void mcp_session_lock_check(mcp_session_lock *lock, mcp_session_commands commands)
{
	mcp_command look = {lock->key, .verb = MCP_GET};

	if (lock->id) {
		mcp_session_add(&commands, &look);
	}
	mcp_session_run(commands);
	if (!mcp_failed(look.result) && look.item.flags != lock->id) {
		lock->id = 0;
	}
	mcp_item_release(&look.item);
}

void mcp_session_lock_release(mcp_session_lock *lock, mcp_session_commands commands)
{
	uint32_t id = lock->id;
	mcp_command release = {lock->key, .verb = MCP_DELETE};
	bool goes_along = id && (!commands.count || keeps_order(lock->key, commands));

	lock->id = 0;
	if (goes_along) {
		mcp_session_add(&commands, &release);
	}
	mcp_session_run(commands);
	if (id && (goes_along ? release.result : run_one(&release)) == MCP_DOWN) {
		abandon(lock->key, id);
	}
}
