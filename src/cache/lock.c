#include "src/cache/lock.h"

#include "src/base/platform.h"
#include "src/core/change.h"
#include "src/store/copies.h"

/* A lock's commands bypass the host's copies, yet what is read under the lock must be no older than the lock, so the
 * copies are told of each command. Prefetched replies are already dropped by the read of the namespace's marker. */

static mcp_status run(mcp_command *command)
{
	mcp_network_run(&command, 1);
	return command->result;
}

/* One more second, since the server's clock may be about to tick. */
static uint32_t expiry_of(double ttl)
{
	return ttl > 0 ? mcp_store_ttl_for(ttl + 1) : MCP_TTL_EXPIRED;
}

/* If the add's reply is lost, a read shows by the random flags whether this very add took the lock. */
bool mcp_user_lock_acquire(const mcp_user_lock *lock, double ttl)
{
	uint32_t flags = (uint32_t) (uint64_t) mcp_random_id() & ~MCP_FLAG_PADDING;
	mcp_command add = {0};
	mcp_command look = {0};
	mcp_key key;

	if (!mcp_space_lock_key(&key, lock->space, lock->name)) {
		return false;
	}
	mcp_command_write(&add, &key, MCP_ADD, mcp_item_of(zend_string_copy(lock->owner), flags), expiry_of(ttl));
	mcp_command_check(&look, &key);
	mcp_network_run((mcp_command *[]){&add, &look}, 2);

	bool is_taken = add.result == MCP_OK || (look.result == MCP_OK && look.item.flags == flags);
	if (is_taken) {
		mcp_copy_note_lock();
	}
	mcp_item_release(&add.item);
	mcp_item_release(&look.item);
	mcp_key_release(&key);
	return is_taken;
}

static mcp_status decide_refresh(mcp_change *change, mcp_envelope *seen, double now)
{
	zend_string *owner = change->context;
	const mcp_item *item = &seen->item;

	if (seen->status != MCP_OK || item->length != ZSTR_LEN(owner)
		|| memcmp(item->data, ZSTR_VAL(owner), item->length) != 0) {
		return MCP_CONFLICT;
	}
	mcp_command_cas(&change->command, &change->key, item, mcp_item_of(zend_string_copy(owner), 0), change->ttl);
	return MCP_OK;
}

bool mcp_user_lock_refresh(const mcp_user_lock *lock, double ttl)
{
	mcp_change change = {.context = lock->owner, .ttl = expiry_of(ttl)};

	if (!mcp_space_lock_key(&change.key, lock->space, lock->name)) {
		return false;
	}
	mcp_change_update(&change, decide_refresh);
	while (change.task.next) {
		mcp_step step = change.task.next;

		run(&change.command);
		change.task.next = NULL;
		step(&change, mcp_now());
	}
	mcp_change_release(&change);
	/* The lock's owner may hold it in a process that only refreshes it, and never acquired it. */
	if (change.status == MCP_OK && ttl > 0) {
		mcp_copy_note_lock();
	}
	return change.status == MCP_OK;
}

bool mcp_user_lock_break(const mcp_user_lock *lock)
{
	mcp_command command = {0};
	mcp_key key;

	if (!mcp_space_lock_key(&key, lock->space, lock->name)) {
		return false;
	}
	mcp_command_delete(&command, &key);
	run(&command);
	mcp_key_release(&key);
	return !mcp_failed(command.result);
}

zend_string *mcp_user_lock_holder(const mcp_user_lock *lock)
{
	mcp_command read = {0};
	mcp_key key;

	if (!mcp_space_lock_key(&key, lock->space, lock->name)) {
		return NULL;
	}
	mcp_command_read(&read, &key, MCP_GET);
	zend_string *holder = run(&read) == MCP_OK ? zend_string_init(read.item.data, read.item.length, false) : NULL;
	mcp_item_release(&read.item);
	mcp_key_release(&key);
	return holder;
}
