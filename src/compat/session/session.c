#include "src/compat/session/session.h"

/* An unchanged session that is larger is touched, at the price of a round trip, and not sent again. */
#define LARGEST_REWRITTEN ((size_t) 32 << 10)

static bool is_locking(const mcp_session *session)
{
	return session->lock.key.name != NULL;
}

static mcp_status run_one(mcp_command *command)
{
	mcp_session_run(&command, 1);
	return command->result;
}

static void release_items(mcp_command *commands, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		mcp_item_release(&commands[i].item);
	}
}

/* What cannot be a session's data counts as none, and is written over. */
static mcp_status unpack(zend_string **data, mcp_command *read)
{
	zval value;
	mcp_status status = mcp_item_unpack(&value, &read->item, read->key);

	if (status == MCP_OK && Z_TYPE(value) == IS_STRING) {
		*data = Z_STR(value);
		return MCP_OK;
	}
	if (status == MCP_OK) {
		zval_ptr_dtor(&value);
	}
	return status == MCP_OK || status == MCP_DAMAGED ? MCP_MISS : status;
}

static void read_copies(const mcp_session *session, mcp_command *reads)
{
	mcp_command *list[MCP_MOST_SESSION_COPIES];

	for (uint32_t i = 0; i < session->count; i++) {
		mcp_command_check(list[i] = &reads[i], &session->copies[i]);
	}
	mcp_session_run(list, session->count);
}

static mcp_status read_under_lock(mcp_session *session, mcp_command *reads)
{
	if (!is_locking(session) || session->lock.token) {
		read_copies(session, reads);
		return MCP_OK;
	}
	for (uint32_t i = 0; i < session->count; i++) {
		reads[i].key = &session->copies[i];
	}
	mcp_status status = mcp_session_lock_take(&session->lock, reads, session->count);
	/* The other servers may have answered before the lock was had. */
	if (status == MCP_OK && reads[0].result == MCP_MISS && session->count > 1) {
		read_copies(session, reads);
	}
	return status;
}

mcp_status mcp_session_read(mcp_session *session, zend_string **data)
{
	mcp_command reads[MCP_MOST_SESSION_COPIES] = {0};
	mcp_status status = read_under_lock(session, reads);

	*data = ZSTR_EMPTY_ALLOC();
	session->exists = false;
	for (uint32_t i = 0; i < session->count && status == MCP_OK; i++) {
		session->seen[i] = (mcp_item){.cas = reads[i].item.cas, .status = reads[i].result};
		if (!session->exists && (i == 0 || reads[i].result == MCP_OK)) {
			mcp_status found = unpack(data, &reads[i]);

			session->exists = found == MCP_OK;
			status = mcp_failed(found) ? found : MCP_OK;
		}
	}
	release_items(reads, session->count);
	return status;
}

/* Without a lock the last write wins, but none brings a destroyed session back. */
static void plan_write(
	mcp_command *write, const mcp_session *session, uint32_t copy, const mcp_item *item, uint32_t ttl)
{
	const mcp_item *seen = &session->seen[copy];

	if (is_locking(session) && !mcp_failed(seen->status)) {
		mcp_command_cas(write, &session->copies[copy], seen, mcp_item_share(item), ttl);
	} else {
		mcp_command_write(
			write, &session->copies[copy], seen->status == MCP_MISS ? MCP_SET : MCP_REPLACE, mcp_item_share(item), ttl);
	}
}

static bool are_all_there(const mcp_session *session)
{
	for (uint32_t i = 0; i < session->count; i++) {
		if (session->seen[i].status != MCP_OK) {
			return false;
		}
	}
	return true;
}

/* A copy is made only after the first has been written, and while the lock is still held. The token of one that is
 * there may be from before the lock. */
static mcp_status write_all(mcp_session *session, mcp_command *writes)
{
	bool go_together = session->count == 1 || are_all_there(session);

	for (uint32_t i = 0; !go_together && i < session->count && (i == 0 || writes[0].result == MCP_OK); i++) {
		run_one(&writes[i]);
	}
	mcp_session_lock_release(&session->lock, writes, go_together ? session->count : 0);
	for (uint32_t i = 1; i < session->count && writes[0].result == MCP_OK; i++) {
		if (writes[i].result == MCP_CONFLICT && writes[i].verb == MCP_CAS) {
			writes[i].verb = MCP_REPLACE;
			run_one(&writes[i]);
		}
	}
	bool is_gone = writes[0].verb == MCP_REPLACE || writes[0].item.status == MCP_MISS;
	if (writes[0].result != MCP_CONFLICT || is_gone) {
		return writes[0].result == MCP_CONFLICT ? MCP_MISS : writes[0].result;
	}
	/* Under a lock that has stood, a write seems lost if the next holder's came before it was read back. One that
	 * really was lost met a node that takes no lock, and is as if that node had written second. */
	return session->lock.has_lapsed ? MCP_CONFLICT : MCP_OK;
}

mcp_status mcp_session_write(mcp_session *session, zend_string *data, uint32_t ttl, bool is_unchanged)
{
	const mcp_key *key = &session->copies[0];
	bool touches =
		is_unchanged && are_all_there(session) && (!is_locking(session) || ZSTR_LEN(data) > LARGEST_REWRITTEN);
	mcp_status status = is_locking(session) ? mcp_session_lock_confirm(&session->lock) : MCP_OK;
	mcp_command writes[MCP_MOST_SESSION_COPIES] = {0};
	mcp_item item = {0};
	zval value;

	ZVAL_STR(&value, data);
	if (status == MCP_OK && !touches) {
		status = key->format->pack(&item, &value, key, &(mcp_packing){0});
	}
	for (uint32_t i = 0; i < session->count && status == MCP_OK; i++) {
		plan_write(&writes[i], session, i, &item, ttl);
		if (touches) {
			mcp_command_write(&writes[i], &session->copies[i], MCP_TOUCH, (mcp_item){0}, ttl);
		} else if (is_unchanged && writes[i].verb == MCP_SET) {
			writes[i].verb = MCP_ADD;
		}
	}
	status = status == MCP_OK ? write_all(session, writes) : status;
	release_items(writes, session->count);
	mcp_item_release(&item);
	return status == MCP_CONFLICT && is_unchanged ? MCP_OK : status;
}

/* The first copy goes last, or a request in between would find another and take that for the session. */
mcp_status mcp_session_destroy(mcp_session *session)
{
	mcp_command delete = {0};

	if (session->refuge.name) {
		mcp_command_delete(&delete, &session->refuge);
		run_one(&delete);
	}
	for (uint32_t i = session->count; i-- > 0;) {
		mcp_command_delete(&delete, &session->copies[i]);
		run_one(&delete);
	}
	mcp_session_lock_release(&session->lock, NULL, 0);
	return mcp_failed(delete.result) ? delete.result : MCP_OK;
}

void mcp_session_close(mcp_session *session)
{
	if (is_locking(session)) {
		session->lock.key.route.error = NULL;
		mcp_session_lock_release(&session->lock, NULL, 0);
		mcp_key_release(&session->lock.key);
	}
	if (session->refuge.name) {
		mcp_key_release(&session->refuge);
	}
	for (uint32_t i = 0; i < session->count; i++) {
		mcp_key_release(&session->copies[i]);
	}
	*session = (mcp_session){0};
}
