#include "src/compat/memcached/buffer.h"

#include "src/core/misses.h"
#include "src/core/plain.h"

#define MOST_WRITES 128

struct mcp_buffer {
	mcp_batch batch;
	unsigned generation; /* of the process whose writes these are */
	bool has_failed;
};

/* The guard also learns from when a key that was read is stored, and from where. */
static bool concerns_guard(const mcp_key *key)
{
	const mcp_first_read *read = MCP_G(misses) ? mcp_misses_find(key) : NULL;

	return read
		&& (read->state == MCP_READ_MISSED || read->state == MCP_READ_HIT || read->has_notice || read->has_lease);
}

bool mcp_buffer_is_urgent(const mcp_key *key)
{
	const mcp_server *server = key->route.server;

	return !server || server->health.down || !server->connection->wire || concerns_guard(key);
}

static void note_result(const mcp_change *change, void *context)
{
	((struct mcp_buffer *) context)->has_failed |= change->status == MCP_DOWN;
}

/* Takes the buffer out of the globals while writes may be sent, so that none is sent again after a fatal error. A
 * forked child leaves the writes to its parent. */
static struct mcp_buffer *take(void)
{
	struct mcp_buffer *buffer = MCP_G(buffer);

	MCP_G(buffer) = NULL;
	if (buffer && buffer->generation != mcp_fork_generation) {
		while (buffer->batch.count) {
			mcp_change_release(&buffer->batch.changes[--buffer->batch.count]);
		}
		buffer->generation = mcp_fork_generation;
	}
	return buffer;
}

void mcp_buffer_add(mcp_key key, mcp_verb verb, mcp_item item, zend_long expiry)
{
	struct mcp_buffer *buffer = take();

	if (!buffer) {
		buffer = emalloc(sizeof(*buffer));
		buffer->generation = mcp_fork_generation;
		buffer->has_failed = false;
		mcp_batch_begin(&buffer->batch, MOST_WRITES, note_result, buffer);
	}
	/* A failure is not that of the call which happens to flush. */
	key.route.error = NULL;
	mcp_change *change = mcp_batch_add(&buffer->batch, key);

	change->item = item;
	if (verb != MCP_DELETE) {
		mcp_item_own(&change->item);
	}
	mcp_plain_write(change, MCP_OK, verb, expiry);
	MCP_G(buffer) = buffer;
}

bool mcp_buffer_send(void)
{
	struct mcp_buffer *buffer = take();

	mcp_batch_end(&buffer->batch);
	bool has_failed = buffer->has_failed;

	efree(buffer);
	return !has_failed;
}
