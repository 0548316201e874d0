#include "src/store/local.h"

/* Roughly what the allocator and the table add to each copy. */
#define OVERHEAD 128

typedef struct copy {
	struct copy *newer, *older; /* by last use */
	struct copy *namesake;      /* the same name on another server */
	const mcp_server *server;
	zend_string *name; /* persistent; also the table's key while this copy heads its namesakes */
	double read_at;
	size_t length;
	char data[];
} copy;

struct mcp_local {
	HashTable by_name;
	copy *newest, *oldest;
	size_t size;
	uint64_t writes;
};

static size_t size_of(size_t name_length, size_t length)
{
	return sizeof(copy) + name_length + length + OVERHEAD;
}

static void unlink_copy(struct mcp_local *local, const copy *copy)
{
	*(copy->newer ? &copy->newer->older : &local->newest) = copy->older;
	*(copy->older ? &copy->older->newer : &local->oldest) = copy->newer;
}

static void link_as_newest(struct mcp_local *local, copy *copy)
{
	copy->newer = NULL;
	copy->older = local->newest;
	*(local->newest ? &local->newest->newer : &local->oldest) = copy;
	local->newest = copy;
}

static copy *find(const struct mcp_local *local, const mcp_key *key)
{
	copy *copy = zend_hash_find_ptr(&local->by_name, key->name);

	while (copy && copy->server != key->route.server) {
		copy = copy->namesake;
	}
	return copy;
}

static void drop(struct mcp_local *local, copy *victim)
{
	zval *head = zend_hash_find(&local->by_name, victim->name);
	copy *before = Z_PTR_P(head);

	if (before != victim) {
		while (before->namesake != victim) {
			before = before->namesake;
		}
		before->namesake = victim->namesake;
	} else if (victim->namesake) {
		Z_PTR_P(head) = victim->namesake;
	} else {
		zend_hash_del(&local->by_name, victim->name);
	}

	unlink_copy(local, victim);
	local->size -= size_of(ZSTR_LEN(victim->name), victim->length);
	zend_string_release(victim->name);
	pefree(victim, true);
}

static void shrink(struct mcp_local *local, size_t size)
{
	while (local->oldest && local->size > size) {
		drop(local, local->oldest);
	}
}

mcp_local_mark mcp_local_mark_now(double now)
{
	if (!MCP_G(local)) {
		MCP_G(local) = pecalloc(1, sizeof(struct mcp_local), true);
		zend_hash_init(&MCP_G(local)->by_name, 0, NULL, NULL, true);
	}
	return (mcp_local_mark){now, MCP_G(local)->writes};
}

bool mcp_local_get(const mcp_key *key, double now, mcp_item *item)
{
	struct mcp_local *local = MCP_G(local);
	if (!local) {
		return false;
	}
	shrink(local, MCP_G(settings).local_size);

	copy *copy = find(local, key);
	if (!copy || now < copy->read_at || now - copy->read_at >= MCP_G(settings).local_ttl) {
		return false;
	}
	unlink_copy(local, copy);
	link_as_newest(local, copy);
	*item = (mcp_item){.data = copy->data, .length = copy->length, .flags = MCP_FLAG_SERIALIZED};
	return true;
}

void mcp_local_put(const mcp_key *key, const mcp_item *item, mcp_local_mark mark)
{
	struct mcp_local *local = MCP_G(local);
	size_t size = size_of(ZSTR_LEN(key->name), item->length);

	copy *outdated = find(local, key);
	if (outdated && outdated->read_at > mark.time) {
		return;
	}
	if (outdated) {
		drop(local, outdated);
	}
	if (mark.writes != local->writes || size > MCP_G(settings).local_size) {
		return;
	}
	shrink(local, MCP_G(settings).local_size - size);

	copy *copy = pemalloc(sizeof(*copy) + item->length + 1, true);
	copy->namesake = zend_hash_find_ptr(&local->by_name, key->name);
	copy->server = key->route.server;
	copy->name = zend_string_init(ZSTR_VAL(key->name), ZSTR_LEN(key->name), true);
	GC_MAKE_PERSISTENT_LOCAL(copy->name);
	copy->read_at = mark.time;
	copy->length = item->length;
	memcpy(copy->data, item->data, item->length + 1);

	zend_hash_update_ptr(&local->by_name, copy->name, copy);
	link_as_newest(local, copy);
	local->size += size;
}

void mcp_local_note(const mcp_command *command)
{
	struct mcp_local *local = MCP_G(local);
	const mcp_key *key = command->key;
	copy *copy;

	local->writes += !command->feeds_copy;
	while ((copy = mcp_command_reads(command) ? find(local, key) : zend_hash_find_ptr(&local->by_name, key->name))) {
		drop(local, copy);
	}
}

void mcp_local_clear(struct mcp_local *local)
{
	if (local) {
		local->writes++;
		shrink(local, 0);
	}
}

void mcp_local_free(struct mcp_local *local)
{
	if (local) {
		mcp_local_clear(local);
		zend_hash_destroy(&local->by_name);
		pefree(local, true);
	}
}
