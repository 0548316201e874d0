#include "src/compat/session/session.h"

#include "src/format/session.h"
#include "src/store/catch_up.h"

/* A lock cannot lapse this soon, so a quicker request spends no round trip on asking. */
#define TRUSTED_SECONDS 0.25

/* A server that refuses a larger item has removed the old one, which must be back before the next request reads. */
#define LARGEST_SAFE_ITEM ((size_t) 512 << 10)

/* What cannot be a session's data counts as none, and is written over. */
static mcp_status unpack(zend_string **data, mcp_place *place)
{
	zval value;
	mcp_status status = place->has_item ? mcp_item_unpack(&value, &place->item.item, &place->key) : MCP_MISS;

	*data = ZSTR_EMPTY_ALLOC();
	if (status == MCP_OK && Z_TYPE(value) == IS_STRING) {
		*data = Z_STR(value);
		return MCP_OK;
	}
	if (status == MCP_OK) {
		zval_ptr_dtor(&value);
	}
	return status == MCP_OK || status == MCP_DAMAGED ? MCP_MISS : status;
}

static mcp_status pack(mcp_item *item, const mcp_session *session, zend_string *data)
{
	const mcp_key *key = &session->places.list[0].key;
	zval value;

	ZVAL_STR(&value, data);
	return key->format->pack(item, &value, key, &(mcp_packing){.flags = mcp_session_flags(session->state)});
}

static mcp_command *write_item(mcp_place *place, mcp_verb verb, const mcp_item *item, uint32_t ttl)
{
	mcp_command_write(&place->item, &place->key, verb, item ? mcp_item_share(item) : (mcp_item){0}, ttl);
	return &place->item;
}

/* Marks the places whose command has failed, and gives MCP_OK if any that is in use is left. */
static mcp_status take_failures(mcp_places *places)
{
	mcp_status status = MCP_DOWN;

	MCP_FOREACH_PLACE(place, places) {
		if (mcp_place_is_in_use(place) && status != MCP_OK) {
			status = mcp_failed(place->item.result) ? place->item.result : MCP_OK;
		}
		place->is_out |= mcp_failed(place->item.result);
	}
	return status;
}

static mcp_session_commands list_first_commands(mcp_session *session, uint32_t ttl, bool is_new)
{
	const mcp_item empty = {.data = "", .flags = mcp_session_flags(session->state)};
	mcp_session_commands adds = {0};

	if (!is_new) {
		return mcp_places_list_reads(&session->places);
	}
	MCP_FOREACH_PLACE(place, &session->places) {
		if (mcp_place_is_in_use(place)) {
			mcp_session_add(&adds, write_item(place, MCP_ADD, &empty, ttl));
		}
	}
	return adds;
}

/* Whether the lock may be taken elsewhere, now that its server has failed. */
static bool leave_lock_server(mcp_places *places, const mcp_key *lock_key)
{
	uint32_t copies = 0;

	MCP_FOREACH_PLACE(place, places) {
		place->is_out |= place->key.route.server == lock_key->route.server;
		copies += !place->is_spare;
	}
	mcp_places_fail_over(places);
	return copies > 1 || mcp_key_is_gone(lock_key);
}

static mcp_status run_under_lock(mcp_session *session, uint32_t ttl, bool is_new)
{
	for (uint32_t i = 0;; i++) {
		mcp_session_commands commands = list_first_commands(session, ttl, is_new);

		if (!commands.count) {
			return MCP_DOWN;
		}
		if (!session->lock_key_count || session->lock.id) {
			mcp_session_run(commands);
			return MCP_OK;
		}
		mcp_status status = mcp_session_lock_take(&session->lock, &session->lock_keys[i], commands);
		if (status != MCP_DOWN || i + 1 == session->lock_key_count
			|| !leave_lock_server(&session->places, &session->lock_keys[i])) {
			return status;
		}
	}
}

static mcp_status open_places(mcp_session *session, uint32_t ttl, bool is_new)
{
	mcp_status status;

	do {
		status = run_under_lock(session, ttl, is_new);
	} while (status == MCP_OK && (status = take_failures(&session->places)) != MCP_OK
		&& mcp_places_fail_over(&session->places));
	return status;
}

static bool is_outdated(const mcp_session *session, const mcp_place *place)
{
	return place->state.version < session->state.version || (place->item.result == MCP_OK && !place->has_item);
}

/* Brings the servers that have missed a write or a logout up to date, and empties a spare that has had its turn. A void
 * item goes too, or it could outlast its tombstone. */
static void reconcile(mcp_session *session, mcp_place *latest, uint32_t ttl)
{
	mcp_session_commands writes = {0};
	mcp_item item = {0};

	MCP_FOREACH_PLACE(place, &session->places) {
		if (mcp_place_is_in_use(place) && is_outdated(session, place)
			&& (!session->exists || item.data || pack(&item, session, session->data) == MCP_OK)) {
			mcp_session_add(&writes,
				session->exists ? write_item(place, MCP_SET, &item, ttl) : write_item(place, MCP_DELETE, NULL, 0));
			mcp_session_add(&writes, mcp_place_set_tombstone(place, session->state, ttl));
		}
	}
	mcp_session_run(writes);
	mcp_item_release(&item);
	take_failures(&session->places);
	if (latest->is_spare && !mcp_places_are_degraded(&session->places)) {
		mcp_command_delete(&latest->tombstone, &latest->tombstone_key);
		mcp_session_run((mcp_session_commands){{&latest->tombstone, write_item(latest, MCP_DELETE, NULL, 0)}, 2});
	}
}

/* A server that has only paused may have the session that the others lack. */
static bool may_lie_elsewhere(mcp_session *session)
{
	MCP_FOREACH_PLACE(place, &session->places) {
		if (place->is_out && !place->is_spare && !mcp_key_is_gone(&place->key)) {
			return !session->exists && !session->state.version;
		}
	}
	return false;
}

mcp_status mcp_session_read(mcp_session *session, uint32_t ttl, mcp_id_origin origin)
{
	mcp_places *places = &session->places;
	bool is_new = origin == MCP_ID_STRICT;

	if (session->data) {
		zend_string_release(session->data);
	}
	session->data = ZSTR_EMPTY_ALLOC();
	session->state = (mcp_session_state){MCP_FIRST_GENERATION, 0};
	bool was_locked = session->lock.id != 0;
	mcp_status status = open_places(session, ttl, is_new);

	session->opened_at = was_locked ? session->opened_at : mcp_steady();
	if (status != MCP_OK || is_new) {
		return status;
	}
	mcp_place *latest = mcp_places_take_reads(places);
	/* The other servers may have answered before the lock was had. */
	if (latest != places->list && session->lock.id) {
		if ((status = open_places(session, ttl, false)) != MCP_OK) {
			return status;
		}
		latest = mcp_places_take_reads(places);
	}
	session->state = latest->state;
	if (mcp_failed(status = unpack(&session->data, latest))) {
		return status;
	}
	session->exists = status == MCP_OK;
	if (session->state.version) {
		reconcile(session, latest, ttl);
	}
	return origin == MCP_ID_GIVEN && may_lie_elsewhere(session) ? MCP_DOWN : MCP_OK;
}

static bool shows_logout(const mcp_session *session, mcp_session_state found)
{
	return found.version > session->state.version && found.generation != session->state.generation
		&& session->state.generation != MCP_UNKNOWN_GENERATION;
}

/* A forked child never holds its parent's lock. */
static bool may_have_lost_lock(mcp_session *session)
{
	if (mcp_session_lock_is_inherited(&session->lock)) {
		session->lock.id = 0;
		return true;
	}
	return mcp_steady() - session->opened_at >= TRUSTED_SECONDS;
}

/* Forgets a lock that has lapsed, so that releasing it does not remove the next holder's lock. */
static void check_lock(mcp_session *session)
{
	if (session->lock.id && may_have_lost_lock(session)) {
		mcp_session_lock_check(&session->lock, (mcp_session_commands){0});
	}
}

/* Whether a request that may have lost its lock can still write. If the servers do not say, it does. */
static mcp_status confirm(mcp_session *session)
{
	zend_string *found;

	mcp_session_lock_check(&session->lock, mcp_places_list_reads(&session->places));
	mcp_place *latest = mcp_places_take_reads(&session->places);
	if (!latest || shows_logout(session, latest->state)) {
		return latest ? MCP_MISS : MCP_OK;
	}
	/* During a failover, two requests can each hold a lock on another server. */
	bool was_alone = session->lock.id && latest->state.version <= session->state.version;
	if (was_alone || !session->lock_key_count) {
		return MCP_OK;
	}
	bool has_changed = unpack(&found, latest) == MCP_OK && !zend_string_equals(found, session->data);
	zend_string_release(found);
	return has_changed ? MCP_CONFLICT : MCP_OK;
}

/* Sends a write to each place, and reads its tombstone afterwards. MCP_MISS if that shows a logout, in which case the
 * item is removed again for the sake of the peers' nodes. is_last: nothing more is to be written under the lock. */
static mcp_status write_all(mcp_session *session, mcp_verb verb, const mcp_item *item, uint32_t ttl, bool is_last)
{
	mcp_session_commands writes = {0};
	mcp_session_commands removals = {0};
	bool has_ended = false;

	MCP_FOREACH_PLACE(place, &session->places) {
		if (mcp_place_is_in_use(place)) {
			mcp_session_add(&writes, write_item(place, verb, item, ttl));
			mcp_command_read(mcp_session_add(&writes, &place->check), &place->tombstone_key, MCP_GET);
		}
	}
	if (is_last) {
		mcp_session_lock_release(&session->lock, writes);
	} else {
		mcp_session_run(writes);
	}
	MCP_FOREACH_PLACE(place, &session->places) {
		has_ended |= mcp_place_is_in_use(place) && shows_logout(session, mcp_tombstone_parse(&place->check.item));
	}
	MCP_FOREACH_PLACE(place, &session->places) {
		if (has_ended && verb != MCP_TOUCH && mcp_place_is_in_use(place)) {
			mcp_session_add(&removals, write_item(place, MCP_DELETE, NULL, 0));
		}
	}
	mcp_session_run(removals);
	return has_ended ? MCP_MISS : MCP_OK;
}

static bool any_result_is(mcp_session *session, mcp_status result)
{
	MCP_FOREACH_PLACE(place, &session->places) {
		if (mcp_place_is_in_use(place) && place->item.result == result) {
			return true;
		}
	}
	return false;
}

/* Puts the data that was read back wherever it is missing. */
static void restore(mcp_session *session, uint32_t ttl)
{
	mcp_item item = {0};

	if (pack(&item, session, session->data) == MCP_OK) {
		write_all(session, MCP_ADD, &item, ttl, false);
	}
	mcp_item_release(&item);
}

/* Lets the servers that have answered win over those that have not. */
static void write_version(mcp_session *session, mcp_session_state state, uint32_t ttl)
{
	mcp_session_commands writes = {0};

	MCP_FOREACH_PLACE(place, &session->places) {
		if (mcp_place_is_in_use(place)) {
			mcp_session_add(&writes, mcp_place_set_tombstone(place, state, ttl));
		}
	}
	mcp_session_run(writes);
}

/* may_restore: an item that is missing cannot have been destroyed by a peer's node, which leaves no tombstone. */
static mcp_status renew(mcp_session *session, uint32_t ttl, bool may_restore)
{
	if (write_all(session, MCP_TOUCH, NULL, ttl, !mcp_places_are_degraded(&session->places)) == MCP_MISS) {
		return MCP_OK;
	}
	bool is_missing = any_result_is(session, MCP_MISS);
	mcp_status status = take_failures(&session->places);

	if (is_missing && may_restore) {
		restore(session, ttl);
	}
	if (session->state.version && mcp_places_are_degraded(&session->places)) {
		write_version(session, session->state, ttl);
	}
	return status;
}

static mcp_status change(mcp_session *session, zend_string *data, uint32_t ttl)
{
	mcp_places *places = &session->places;
	mcp_item item = {0};
	mcp_status status = pack(&item, session, data);

	if (status == MCP_OK) {
		status = write_all(
			session, MCP_SET, &item, ttl, item.length <= LARGEST_SAFE_ITEM && !mcp_places_are_degraded(places));
		mcp_item_release(&item);
	}
	if (status != MCP_OK) {
		return status;
	}
	if (any_result_is(session, MCP_TOO_LARGE) && !any_result_is(session, MCP_OK)) {
		restore(session, ttl);
		return MCP_TOO_LARGE;
	}
	if ((status = take_failures(places)) == MCP_OK && mcp_places_are_degraded(places)) {
		write_version(session, mcp_session_state_after(session->state, false), ttl);
	}
	return status;
}

mcp_status mcp_session_write(mcp_session *session, zend_string *data, uint32_t ttl, bool is_lazy)
{
	bool is_unchanged = is_lazy || zend_string_equals(data, session->data);
	mcp_status status = may_have_lost_lock(session) ? confirm(session) : MCP_OK;

	if (status != MCP_OK) {
		status = is_unchanged ? MCP_OK : status;
	} else if (is_unchanged) {
		status = renew(session, ttl, !is_lazy || !session->exists || session->lock.id);
	} else {
		status = change(session, data, ttl);
	}
	mcp_session_lock_release(&session->lock, (mcp_session_commands){0});
	return status;
}

/* A server that is out is sent the logout too, since it may only have paused. A spare needs a tombstone only if another
 * server has missed the logout. */
mcp_status mcp_session_destroy(mcp_session *session, uint32_t ttl, bool is_logout)
{
	mcp_session_state state = mcp_session_state_after(session->state, true);
	mcp_session_commands writes = {0};
	bool is_missed = false;
	bool is_done = false;

	check_lock(session);
	MCP_FOREACH_PLACE(place, &session->places) {
		if (!place->is_spare) {
			mcp_session_add(&writes, mcp_place_set_tombstone(place, state, ttl));
		}
		mcp_session_add(&writes, write_item(place, MCP_DELETE, NULL, 0));
	}
	mcp_session_lock_release(&session->lock, writes);
	MCP_FOREACH_PLACE(place, &session->places) {
		mcp_key listed = place->key;

		listed.format = &mcp_format_ended_session;
		if (is_logout && place->item.result == MCP_DOWN && listed.route.server) {
			mcp_note_missed_write(&listed, NULL);
		}
		if (!place->is_spare) {
			is_missed |= mcp_failed(place->item.result);
			is_done |= !mcp_failed(place->item.result);
		} else if (is_missed) {
			mcp_session_run((mcp_session_commands){{mcp_place_set_tombstone(place, state, ttl)}, 1});
			is_done |= place->tombstone.result == MCP_OK;
		}
	}
	return is_done ? MCP_OK : MCP_DOWN;
}

void mcp_session_close(mcp_session *session)
{
	for (uint32_t i = 0; i < session->lock_key_count; i++) {
		session->lock_keys[i].route.error = NULL;
	}
	check_lock(session);
	mcp_session_lock_release(&session->lock, (mcp_session_commands){0});
	for (uint32_t i = 0; i < session->lock_key_count; i++) {
		mcp_key_release(&session->lock_keys[i]);
	}
	mcp_places_release(&session->places);
	if (session->data) {
		zend_string_release(session->data);
	}
	*session = (mcp_session){0};
}
