#include "src/prefetch/replies.h"
#include "src/base/platform.h"
#include "src/base/stats.h"

#define MOST_BYTES ((size_t) 1 << 20)

/* What a reply is counted as beside its item, so that misses are bounded too. */
#define OVERHEAD 512

typedef struct {
	mcp_item item;
	const mcp_server *server;
	double sent_at;
} reply;

struct mcp_replies {
	HashTable by_name;
	size_t bytes;
};

static void free_reply(zval *entry)
{
	reply *freed = Z_PTR_P(entry);

	MCP_G(replies)->bytes -= freed->item.length + OVERHEAD;
	mcp_item_release(&freed->item);
	efree(freed);
}

void mcp_replies_keep(mcp_command *guess, double sent_at)
{
	mcp_count(MCP_STAT_PREFETCHED);
	if (!MCP_G(replies)) {
		MCP_G(replies) = ecalloc(1, sizeof(struct mcp_replies));
		zend_hash_init(&MCP_G(replies)->by_name, 32, NULL, free_reply, false);
	}
	struct mcp_replies *replies = MCP_G(replies);
	size_t size = guess->item.length + OVERHEAD;

	if (!mcp_failed(guess->result) && replies->bytes + size <= MOST_BYTES) {
		reply kept = {mcp_item_move(&guess->item), guess->key->route.server, sent_at};
		replies->bytes += size;
		zend_hash_update_mem(&replies->by_name, guess->key->name, &kept, sizeof(kept));
	}
}

bool mcp_replies_take(mcp_command *read)
{
	reply *found = MCP_G(replies) ? zend_hash_find_ptr(&MCP_G(replies)->by_name, read->key->name) : NULL;

	if (!found) {
		return false;
	}
	if (mcp_steady() - found->sent_at >= mcp_key_settings(read->key)->prefetch) {
		mcp_replies_drop_all();
		return false;
	}
	bool answers = found->server == read->key->route.server;
	if (answers) {
		read->item = mcp_item_move(&found->item);
		read->result = read->item.status;
		mcp_count(MCP_STAT_PREFETCH_USED);
	}
	mcp_replies_forget(read->key->name);
	return answers;
}

bool mcp_replies_have(zend_string *name)
{
	return MCP_G(replies) && zend_hash_exists(&MCP_G(replies)->by_name, name);
}

bool mcp_replies_are_full(void)
{
	return MCP_G(replies) && MCP_G(replies)->bytes > MOST_BYTES / 2;
}

void mcp_replies_forget(zend_string *name)
{
	if (MCP_G(replies)) {
		zend_hash_del(&MCP_G(replies)->by_name, name);
	}
}

void mcp_replies_drop_all(void)
{
	zend_hash_destroy(&MCP_G(replies)->by_name);
	efree(MCP_G(replies));
	MCP_G(replies) = NULL;
}
