/* A format is a way to keep values in items. Each has one table, and a key points to its own. No I/O.
 * docs/format.md describes the bytes. */
#ifndef MCP_FORMAT_H
#define MCP_FORMAT_H

#include "src/base/stamp.h"
#include "src/net/pool.h"

/* An item, and what has been found in it. Places are offsets, so that the bytes may move. */
typedef struct {
	mcp_item item;     /* inflated; may be borrowed */
	mcp_status status; /* the item's, or else what kept it from opening */
	mcp_stamp stamp;   /* this and the rest are zeros unless the status is MCP_OK */
	size_t payload_offset;
	size_t payload_length; /* 0 in a placeholder */

	/* Fields that this release does not know, as keys and values. */
	size_t unknown_offset;
	uint32_t unknown_length;
	uint32_t unknown_count;
} mcp_envelope;

/* What goes into an item beside its value. A format takes the parts that it has room for. */
typedef struct {
	const mcp_stamp *stamp;
	double now;
	uint32_t flags;   /* compression, and the caller's bits */
	bool is_piece;    /* it is to be joined to another value, which compression would spoil */
	uint64_t space;   /* the id of its namespace's generation on its server */
	mcp_text tags;    /* as mcp_compact_add_tag() writes them */
	bool is_shadowed; /* as found in an item: its count goes on in a shadow */
} mcp_packing;

typedef struct mcp_format {
	/* These two run user code. A failure leaves its cause in the key's error, and pack then leaves no item. */
	mcp_status (*pack)(mcp_item *item, zval *value, const mcp_key *key, const mcp_packing *packing);
	mcp_status (*unpack)(zval *value, mcp_envelope *envelope, const mcp_key *key);

	/* The next four are NULL unless its items have stamps. open finds the stamp and the payload, and leaves a cause
	 * only if it may run code. restamp gives a placeholder for a stamp with no value, and puts a count that is not NULL
	 * in the value's place. */
	mcp_status (*open)(mcp_envelope *envelope, const mcp_key *key, bool may_run_code);
	mcp_status (*restamp)(mcp_item *item, const mcp_envelope *envelope, const mcp_key *key, const mcp_stamp *stamp,
		const zend_long *count);
	/* For a new value. stale is negative where the caller gave none. */
	mcp_stamp (*stamp)(double ttl, double stale, double cost, double now);
	uint32_t (*ttl)(const mcp_stamp *stamp, double now);

	/* NULL, or the bytes of an item that its reader will not keep, if they are many. */
	size_t (*overhead)(const mcp_item *item);

	/* NULL if the format's items may not be removed after a missed write. Otherwise says whether the item, which may be
	 * a miss, is from before the limit. If so it is replaced by next or, if next is left empty, removed. */
	bool (*repair)(const mcp_key *key, const mcp_item *item, double limit, mcp_item *next);
	uint16_t id;       /* by which the list of missed writes names the format */
	bool avoids_cas;   /* repaired without cas, so that a replicating proxy passes the repair to every copy */
	bool replays_sets; /* programs keep logins in it, so a missed set is made later where that is safe */
} mcp_format;

/* mcp_format_pecl and mcp_format_memcache are both pecl/memcache's format. Only items of the second may be removed
 * after a missed write. */
extern const mcp_format mcp_format_pecl, mcp_format_memcache, mcp_format_userland, mcp_format_compact, mcp_format_lease,
	mcp_format_marker, mcp_format_disposable;

/* For a table whose items have no stamps, and are opened all the same. */
mcp_status mcp_open_bare(mcp_envelope *envelope, const mcp_key *key, bool may_run_code);

/* The repair of a format whose items do not tell their age. */
bool mcp_always_outdated(const mcp_key *key, const mcp_item *item, double limit, mcp_item *next);

static inline bool mcp_format_is_raw(const mcp_format *format)
{
	return !format->open;
}

/* The format with this id. An unknown id gives a format whose items may be removed. */
const mcp_format *mcp_format_numbered(unsigned id);

/* Puts the key's name before the cause of an unreadable item. Returns status. */
mcp_status mcp_blame(const mcp_key *key, mcp_status status);

void mcp_envelope_heed(mcp_envelope *envelope, const mcp_command *read, double now);

static zend_always_inline mcp_status mcp_envelope_open_with(
	mcp_envelope *envelope, mcp_item item, const mcp_key *key, bool may_run_code)
{
	envelope->item = item;
	mcp_status status = item.status == MCP_OK ? key->format->open(envelope, key, may_run_code) : item.status;
	if (status != MCP_OK) {
		*envelope = (mcp_envelope){.item = envelope->item};
	}
	return envelope->status = status;
}

/* Takes the item over, and opens it. The envelope must be released whatever the status. May run user code. */
static zend_always_inline mcp_status mcp_envelope_open(mcp_envelope *envelope, mcp_item item, const mcp_key *key)
{
	mcp_status status = mcp_envelope_open_with(envelope, item, key, true);

	return UNEXPECTED(mcp_failed(status)) ? mcp_blame(key, status) : status;
}

/* As mcp_envelope_open(), for what a command has read. The stamp also says what the markers have found. */
static zend_always_inline mcp_status mcp_envelope_take(mcp_envelope *envelope, mcp_command *read, double now)
{
	mcp_status status = mcp_envelope_open(envelope, mcp_item_move(&read->item), read->key);

	if (read->view && UNEXPECTED(read->is_void || read->stale_since != 0 || now >= envelope->stamp.life_end)) {
		mcp_envelope_heed(envelope, read, now);
	}
	return status;
}

/* Opens an item with no user code and no message, and so works after a fatal error. False if there is no envelope. */
static inline bool mcp_envelope_peek(mcp_envelope *envelope, mcp_item item, const mcp_key *key)
{
	return mcp_envelope_open_with(envelope, item, key, false) == MCP_OK;
}

/* Takes the value out, after which the item's bytes may be gone. Runs user code. */
static zend_always_inline mcp_status mcp_envelope_unpack(zval *value, mcp_envelope *envelope, const mcp_key *key)
{
	mcp_status status = key->format->unpack(value, envelope, key);

	return EXPECTED(status == MCP_OK) ? MCP_OK : mcp_blame(key, status);
}

/* As mcp_envelope_unpack(), for an item that has no stamp. Takes the item over. */
mcp_status mcp_item_unpack(zval *value, mcp_item *item, const mcp_key *key);

/* Fills in the command that stores the envelope under another stamp, unless the key has changed since it was read. */
mcp_status mcp_envelope_rewrite(mcp_command *command, const mcp_key *key, const mcp_envelope *envelope,
	const mcp_stamp *stamp, const zend_long *count, double now);

static inline void mcp_envelope_release(mcp_envelope *envelope)
{
	mcp_item_release(&envelope->item);
}

#endif
