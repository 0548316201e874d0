#include "src/format/format.h"
#include "src/format/session.h"

mcp_status mcp_open_bare(mcp_envelope *envelope, const mcp_key *key, bool may_run_code)
{
	envelope->stamp = (mcp_stamp){0};
	return MCP_OK;
}

bool mcp_always_outdated(const mcp_key *key, const mcp_item *item, double limit, mcp_item *next)
{
	return item->status == MCP_OK;
}

const mcp_format mcp_format_disposable = {.open = mcp_open_bare, .repair = mcp_always_outdated};

const mcp_format *mcp_format_numbered(unsigned id)
{
	static const mcp_format *const formats[] = {&mcp_format_userland, &mcp_format_compact, &mcp_format_marker,
		&mcp_format_ended_session, &mcp_format_session_lock};

	for (size_t i = 0; i < sizeof(formats) / sizeof(const mcp_format *); i++) {
		if (formats[i]->id == id) {
			return formats[i];
		}
	}
	return &mcp_format_disposable;
}

mcp_status mcp_blame(const mcp_key *key, mcp_status status)
{
	mcp_error *error = key->route.error;

	if (mcp_is_unreadable(status) && error && error->message) {
		mcp_fail(error, status, "Item \"%s\" is damaged or foreign: %s", ZSTR_VAL(key->name), ZSTR_VAL(error->message));
	}
	return status;
}

/* The server may keep an item for longer than its life, since it counts in seconds and to 30 days at most. */
void mcp_envelope_heed(mcp_envelope *envelope, const mcp_command *read, double now)
{
	mcp_stamp *stamp = &envelope->stamp;

	if (read->is_void || (stamp->stale_end == 0 && now >= stamp->life_end)) {
		mcp_stamp_drop_value(stamp);
	} else if (read->stale_since != 0) {
		mcp_stamp_end_freshness(stamp, fmin(read->stale_since, now));
	}
}

mcp_status mcp_item_unpack(zval *value, mcp_item *item, const mcp_key *key)
{
	mcp_envelope bare;

	bare.item = mcp_item_move(item);
	mcp_status status = item->status == MCP_OK ? mcp_envelope_unpack(value, &bare, key) : item->status;
	mcp_envelope_release(&bare);
	return status;
}

mcp_status mcp_envelope_rewrite(mcp_command *command, const mcp_key *key, const mcp_envelope *envelope,
	const mcp_stamp *stamp, const zend_long *count, double now)
{
	mcp_item item;

	/* The new bytes and their compressed form are both made beside the old. */
	if (mcp_stamp_has_value(stamp) && !mcp_has_room(envelope->item.length + envelope->item.length / 4)) {
		return mcp_fail(key->route.error, MCP_NO_ROOM, "Rewriting \"%s\" takes more than memory_limit leaves room for",
			ZSTR_VAL(key->name));
	}
	mcp_status status = key->format->restamp(&item, envelope, key, stamp, count);
	if (status == MCP_OK) {
		mcp_command_cas(command, key, &envelope->item, item, key->format->ttl(stamp, now));
	}
	return status;
}
