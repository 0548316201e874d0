/* An item, read as an envelope. */

#ifndef MCP_ENTRY_H
#define MCP_ENTRY_H

#include "envelope.h"
#include "src/cache/rules.h"
#include "src/store/store.h"

/* How often a conditional write looks again when the item keeps changing under it. */
#define MCP_MAX_ATTEMPTS 100

typedef struct {
	mcp_item item;         /* inflated; may be borrowed */
	mcp_envelope envelope; /* all zeros unless the status is MCP_OK */
	mcp_status status;     /* the item's, or else what kept it from opening */
} mcp_entry;

/* Opens entry->item. Runs user code for an envelope in an unusual layout. */
mcp_status mcp_entry_open(mcp_entry *entry, const mcp_key *key);

/* Reads the item with its CAS token, and opens it. The entry must be released whatever the status. */
mcp_status mcp_entry_read(mcp_entry *entry, const mcp_key *key);

/* The same without user code, and so possible after a fatal error. False if it gave no envelope. */
bool mcp_entry_peek(mcp_entry *entry, const mcp_key *key);

/* Runs user code. */
mcp_status mcp_entry_value(zval *value, mcp_entry *entry, const mcp_key *key);

/* Makes a finished item. Runs user code. */
mcp_status mcp_entry_seal(mcp_item *item, const mcp_key *key, zval *value, const mcp_stamp *stamp, uint32_t flags);

/* Stores the entry again under another stamp, unless the key has changed since it was read. */
mcp_status mcp_entry_restamp(mcp_entry *entry, const mcp_key *key, const mcp_stamp *stamp);

static inline void mcp_entry_release(mcp_entry *entry)
{
	mcp_item_release(&entry->item);
}

/* The failure of a conditional write that has used up its attempts. */
mcp_status mcp_entry_contended(const mcp_key *key);

#endif
