#include "src/cache/space.h"
#include "src/base/platform.h"
#include "src/store/copies.h"

/* The format's version is in every name, so that releases with different formats never share an item. */
#define NAME_START "mcp" ZEND_TOSTR(MCP_COMPACT_VERSION) ":"

/* Longer namespaces and keys are replaced by their digests, so that every name fits memcached's limit. */
#define LONGEST_PLAIN_SPACE 64
#define LONGEST_PLAIN_KEY 170
#define LONGEST_PLAIN_LOCK 150

/* A set that has not heard of another host's clear() stores a value that is void at once. That is only a miss, and it
 * can happen for this long. */
#define TRUSTED_SECONDS 1.0

/* Bounds the table of known namespaces, for a script that goes through many and never ends its request. */
#define MOST_KNOWN 1024

/* One character tells a literal name from a digest, so that no two names are spelled alike. */
static zend_always_inline zend_string *spell(mcp_text head, const zend_string *bytes, bool is_plain)
{
	char digest[MCP_DIGEST_LENGTH];

	if (is_plain) {
		return zend_string_concat3(head.data, head.length, "=", 1, ZSTR_VAL(bytes), ZSTR_LEN(bytes));
	}
	mcp_digest(digest, bytes);
	return zend_string_concat3(head.data, head.length, "#", 1, digest, sizeof(digest));
}

static bool is_plain(const zend_string *bytes, size_t longest)
{
	return ZSTR_LEN(bytes) <= longest && mcp_is_key_name(ZSTR_VAL(bytes), ZSTR_LEN(bytes));
}

static zend_string *name_in(const mcp_space *space, const char *kind, mcp_text rest)
{
	return zend_string_concat3(
		ZSTR_VAL(space->prefix), ZSTR_LEN(space->prefix), kind, strlen(kind), rest.data, rest.length);
}

void mcp_space_init(mcp_space *space, const zend_string *name)
{
	bool plain =
		!ZSTR_LEN(name) || (is_plain(name, LONGEST_PLAIN_SPACE) && !memchr(ZSTR_VAL(name), ':', ZSTR_LEN(name)));
	zend_string *spelled = spell((mcp_text){ZEND_STRL(NAME_START)}, name, plain);

	space->prefix = zend_string_concat2(ZSTR_VAL(spelled), ZSTR_LEN(spelled), ":", 1);
	space->marker_name = name_in(space, "n", (mcp_text){"", 0});
	zend_string_release(spelled);
}

void mcp_space_destroy(mcp_space *space)
{
	zend_string_release(space->prefix);
	zend_string_release(space->marker_name);
}

/* Takes over the reference to name. */
static zend_always_inline mcp_key key_named(mcp_space *space, zend_string *name, const mcp_format *format)
{
	ZEND_ASSERT(ZSTR_LEN(name) <= MCP_MAX_KEY_LENGTH);
	return mcp_key_placed(&space->pool, name, format, &space->pool.error);
}

static uint32_t group_of(const mcp_space *space)
{
	return (uint32_t) zend_string_hash_val(space->prefix) | 1;
}

mcp_key mcp_space_key(mcp_space *space, const zend_string *given)
{
	mcp_text prefix = {ZSTR_VAL(space->prefix), ZSTR_LEN(space->prefix)};
	mcp_key key = key_named(space, spell(prefix, given, is_plain(given, LONGEST_PLAIN_KEY)), &mcp_format_compact);

	key.route.group = group_of(space);
	return key;
}

zend_string *mcp_space_tag_label(const zend_string *tag)
{
	return spell((mcp_text){"", 0}, tag, is_plain(tag, LONGEST_PLAIN_KEY));
}

/* A label that comes from an item may be anything. */
mcp_key mcp_space_tag_key(mcp_space *space, mcp_text label)
{
	bool is_sound = label.length <= 1 + LONGEST_PLAIN_KEY && mcp_is_key_name(label.data, label.length);

	return key_named(space, name_in(space, "t", is_sound ? label : (mcp_text){"", 0}), &mcp_format_marker);
}

mcp_key mcp_space_epoch_key(mcp_space *space)
{
	return key_named(space, name_in(space, "e", (mcp_text){"", 0}), &mcp_format_disposable);
}

mcp_key mcp_space_marker_key(mcp_space *space, const mcp_route *route)
{
	return (mcp_key){
		zend_string_copy(space->marker_name), mcp_route_beside(route, route->error), &mcp_format_marker, &space->pool};
}

/* What this request has seen of a namespace on a server. Entries that hash to the same slot replace each other. */
typedef struct mcp_known_space {
	const mcp_server *server;
	zend_string *name;
	uint64_t id;
	uint64_t clears; /* by this host, before then */
	double at;       /* steady clock */
} known_space;

static uint64_t clears_on_host(const mcp_space *space)
{
	return mcp_copy_writes(zend_string_hash_val(space->marker_name));
}

static zend_ulong place_of(const mcp_space *space, const mcp_server *server)
{
	return zend_string_hash_val(space->marker_name) ^ server->hash;
}

static void free_known(zval *entry)
{
	zend_string_release(((known_space *) Z_PTR_P(entry))->name);
	efree(Z_PTR_P(entry));
}

static known_space *find_known(const mcp_space *space, const mcp_server *server)
{
	known_space *known = MCP_G(spaces) ? zend_hash_index_find_ptr(MCP_G(spaces), place_of(space, server)) : NULL;

	return known && known->server == server && zend_string_equals(known->name, space->marker_name) ? known : NULL;
}

void mcp_space_note(const mcp_space *space, const mcp_marker *marker)
{
	const mcp_server *server = marker->key.route.server;

	if (mcp_failed(marker->command.result)) {
		return;
	}
	known_space *known = find_known(space, server);
	if (!known) {
		if (!MCP_G(spaces)) {
			MCP_G(spaces) = zend_new_array(0);
			MCP_G(spaces)->pDestructor = free_known;
		} else if (zend_hash_num_elements(MCP_G(spaces)) >= MOST_KNOWN) {
			zend_hash_clean(MCP_G(spaces));
		}
		known = zend_hash_index_update_mem(MCP_G(spaces), place_of(space, server),
			&(known_space){server, .name = zend_string_copy(space->marker_name)}, sizeof(*known));
	}
	known->id = marker->state.generation.id;
	known->clears = clears_on_host(space);
	known->at = server->connection->answered_at;
}

void mcp_spaces_forget(void)
{
	if (MCP_G(spaces)) {
		zend_hash_destroy(MCP_G(spaces));
		FREE_HASHTABLE(MCP_G(spaces));
		MCP_G(spaces) = NULL;
	}
}

static mcp_marker_state ask_marker(mcp_space *space, const mcp_route *route)
{
	mcp_marker marker = {.key = mcp_space_marker_key(space, route)};

	mcp_markers_establish(&(mcp_marker *){&marker}, 1);
	mcp_space_note(space, &marker);
	mcp_marker_release(&marker);
	return marker.state;
}

uint64_t mcp_space_generation(mcp_space *space, const mcp_route *route)
{
	const known_space *known = route->server ? find_known(space, route->server) : NULL;

	if (known && known->id && mcp_steady() - known->at < TRUSTED_SECONDS && known->clears == clears_on_host(space)) {
		return known->id;
	}
	return ask_marker(space, route).generation.id;
}

/* A lock is placed by its name without the generation, which is then read from the lock's server. A generation that
 * this request saw earlier will not do: after another host's clear(), two processes would hold the lock. */
bool mcp_space_lock_key(mcp_key *key, mcp_space *space, const zend_string *given)
{
	zend_string *label = spell((mcp_text){"", 0}, given, is_plain(given, LONGEST_PLAIN_LOCK));

	*key = key_named(space, name_in(space, "l", mcp_text_of(label)), &mcp_format_disposable);
	mcp_marker_state marker = ask_marker(space, &key->route);
	/* Repairing a missed clear() increments the id, and must not free a lock that has been taken since. */
	uint64_t generation = marker.spared_id ? marker.spared_id : marker.generation.id;

	zend_string_release(key->name);
	key->name = generation
		? zend_strpprintf(0, "%sl%016" PRIx64 "%s", ZSTR_VAL(space->prefix), generation, ZSTR_VAL(label))
		: NULL;
	zend_string_release(label);
	return generation != 0;
}

void mcp_space_outdate_host(const mcp_space *space)
{
	mcp_copy_outdate(group_of(space));
}

bool mcp_space_clear(mcp_space *space)
{
	mcp_pool *pool = &space->pool;
	uint32_t count = MAX(mcp_pool_size(pool), 1);
	mcp_marker *markers = ecalloc(count, sizeof(*markers));
	mcp_marker **list = safe_emalloc(count, sizeof(mcp_marker *), 0);

	for (uint32_t i = 0; i < count; i++) {
		mcp_route route = mcp_pool_route(pool, i, &pool->error);
		markers[i].key = mcp_space_marker_key(space, &route);
		list[i] = &markers[i];
	}
	bool cleared = mcp_markers_delete(list, count);
	/* A value may have been built on a server that was cleared already, from a value on a server that was not yet. */
	if (cleared && count > 1) {
		cleared = mcp_markers_delete(list, count);
	}

	mcp_spaces_forget();
	mcp_copy_outdate(zend_string_hash_val(space->marker_name));
	mcp_space_outdate_host(space);
	for (uint32_t i = 0; i < count; i++) {
		mcp_marker_release(&markers[i]);
	}
	efree(list);
	efree(markers);
	return cleared;
}
