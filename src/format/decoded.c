#include "src/format/decoded.h"
#include "src/base/platform.h"

#define CANDIDATES 8192
#define SAMPLES 8
/* Making a copy costs about as much as this many uses of it save. */
#define WORTHWHILE_USES 3
#define MOST_SETBACKS 5
/* Bytes that lasted for this many reads would have repaid a copy, and undo one setback. */
#define STEADY_READS 64
/* Values that are not frozen count towards memory_limit, and take at most this part of it. */
#define MEMORY_LIMIT_SHARE 16

/* A key whose bytes have no copy yet. */
typedef struct {
	uint32_t tag; /* of its place */
	uint32_t fingerprint;
	uint32_t read_at;
	uint16_t equal_reads;
	uint8_t setbacks; /* copies in a row that were wasted or could not be made */
	bool is_spared;   /* from the next key that wants this slot, so that two such keys do not keep each other out */
} candidate;

typedef struct copy {
	mcp_decoded decoded;
	mcp_stored_bytes source; /* its bytes follow the structure */
	struct copy *older, *newer;
	uint64_t request; /* the last one that has had its value */
	uint32_t read_at;
	uint32_t uses;
} copy;

/* Times are counts of reads, which may wrap round. */
struct mcp_decoded_copies {
	HashTable by_place;
	copy ring;     /* the ends of the list of those copies: older is the newest, and newer the oldest */
	copy *retired; /* replaced, but perhaps still in use; linked by older */
	size_t size;   /* of all, the retired included */
	uint64_t request;
	uint32_t now;
	candidate candidates[CANDIDATES];
};

static struct mcp_decoded_copies *copies(void)
{
	if (UNEXPECTED(!MCP_G(decoded))) {
		struct mcp_decoded_copies *all = MCP_G(decoded) = pecalloc(1, sizeof(*all), true);

		zend_hash_init(&all->by_place, 0, NULL, NULL, true);
		all->ring.older = all->ring.newer = &all->ring;
		all->request = 1;
	}
	return MCP_G(decoded);
}

static size_t size_of(const copy *copy)
{
	return sizeof(*copy) + sizeof(Bucket) + copy->source.bytes.length + copy->decoded.kept.size;
}

static bool is_in_use(const struct mcp_decoded_copies *all, const copy *copy)
{
	return copy->decoded.kept.memory && copy->request == all->request;
}

static void unlink_copy(copy *copy)
{
	copy->older->newer = copy->newer;
	copy->newer->older = copy->older;
}

static void link_as_newest(struct mcp_decoded_copies *all, copy *copy)
{
	copy->older = all->ring.older;
	copy->newer = &all->ring;
	copy->older->newer = all->ring.older = copy;
	copy->read_at = all->now;
}

static void destroy(struct mcp_decoded_copies *all, copy *copy)
{
	all->size -= size_of(copy);
	mcp_kept_free(&copy->decoded.kept);
	pefree(copy, true);
}

/* Not done at the end of the request that retired them: PHP still reads some of its strings after the last hook. */
static void free_retired(struct mcp_decoded_copies *all)
{
	while (all->retired && !is_in_use(all, all->retired)) {
		copy *copy = all->retired;

		all->retired = copy->older;
		destroy(all, copy);
	}
}

static candidate *candidate_at(struct mcp_decoded_copies *all, zend_ulong place)
{
	return &all->candidates[place % CANDIDATES];
}

static uint32_t tag_of(zend_ulong place)
{
	return (uint32_t) (place / CANDIDATES);
}

static void start_over(struct mcp_decoded_copies *all, zend_ulong place, bool is_setback)
{
	candidate *slot = candidate_at(all, place);
	unsigned setbacks = slot->tag == tag_of(place) ? slot->setbacks : 0;

	*slot = (candidate){tag_of(place), .setbacks = is_setback ? MIN(setbacks + 1, MOST_SETBACKS) : 0};
}

static void drop(struct mcp_decoded_copies *all, copy *copy, bool is_setback)
{
	start_over(all, copy->source.place, is_setback);
	zend_hash_index_del(&all->by_place, copy->source.place);
	unlink_copy(copy);
	free_retired(all);
	if (is_in_use(all, copy)) {
		copy->older = all->retired;
		all->retired = copy;
	} else {
		destroy(all, copy);
	}
}

static bool is_same(const mcp_stored_bytes *one, const mcp_stored_bytes *other)
{
	return one->codec == other->codec && one->flags == other->flags && one->bytes.length == other->bytes.length
		&& memcmp(one->bytes.data, other->bytes.data, one->bytes.length) == 0;
}

const mcp_decoded *mcp_decoded_find(const mcp_stored_bytes *source)
{
	struct mcp_decoded_copies *all = copies();
	copy *copy = zend_hash_index_find_ptr(&all->by_place, source->place);

	all->now++;
	if (!copy) {
		return NULL;
	}
	if (!is_same(&copy->source, source)) {
		drop(all, copy, copy->uses < WORTHWHILE_USES);
		return NULL;
	}
	unlink_copy(copy);
	link_as_newest(all, copy);
	copy->request = all->request;
	copy->uses += copy->uses < WORTHWHILE_USES;
	return &copy->decoded;
}

/* Of a few words only. A change that it misses costs a wasted copy, and then the key is tried less often. */
static uint32_t fingerprint_of(mcp_text bytes)
{
	uint64_t mixed = bytes.length;
	uint64_t word;

	for (size_t i = 0; i < SAMPLES; i++) {
		memcpy(&word, bytes.data + (bytes.length - sizeof(word)) / (SAMPLES - 1) * i, sizeof(word));
		mixed = mcp_mix(mixed, word);
	}
	return (uint32_t) mixed;
}

/* Whether the oldest copy has gone unused for longer than a key that was last read at that time. If it has not, keys
 * that take turns would only evict each other. */
static bool may_evict(const struct mcp_decoded_copies *all, uint32_t read_at)
{
	const copy *oldest = all->ring.newer;

	return oldest != &all->ring && !is_in_use(all, oldest) && all->now - oldest->read_at > all->now - read_at;
}

bool mcp_decoded_is_due(const mcp_stored_bytes *source)
{
	struct mcp_decoded_copies *all = copies();
	candidate *slot = candidate_at(all, source->place);
	uint32_t fingerprint = fingerprint_of(source->bytes);

	if (slot->tag != tag_of(source->place)) {
		if (slot->is_spared) {
			slot->is_spared = false;
			return false;
		}
		start_over(all, source->place, false);
	}
	if (slot->fingerprint != fingerprint && slot->equal_reads >= STEADY_READS && slot->setbacks) {
		slot->setbacks--;
	}
	slot->equal_reads = slot->fingerprint == fingerprint ? slot->equal_reads + 1 : 1;
	slot->fingerprint = fingerprint;
	slot->is_spared = slot->equal_reads < 2U << 2 * slot->setbacks;
	slot->read_at = slot->is_spared ? all->now : slot->read_at;
	return !slot->is_spared;
}

static size_t budget(void)
{
	bool is_limited = mcp_is_long_running() && PG(memory_limit) >= 0;

	return MIN(MCP_G(settings).decoded_size, is_limited ? (size_t) PG(memory_limit) / MEMORY_LIMIT_SHARE : SIZE_MAX);
}

static bool make_room(struct mcp_decoded_copies *all, size_t size, uint32_t read_at)
{
	while (all->size + size > budget() && may_evict(all, read_at)) {
		drop(all, all->ring.newer, all->ring.newer->uses < WORTHWHILE_USES);
	}
	return all->size + size <= budget();
}

void mcp_decoded_add(const mcp_stored_bytes *source, zval *value, size_t expanded_length, bool is_template)
{
	struct mcp_decoded_copies *all = copies();
	copy made = {{.expanded_length = expanded_length, .is_template = is_template}, .source = *source};

	free_retired(all);
	/* User code that ran while the bytes were decoded may have read them too. */
	if (zend_hash_index_exists(&all->by_place, source->place) || !mcp_keep(&made.decoded.kept, value, budget())) {
		start_over(all, source->place, true);
		return;
	}
	if (!make_room(all, size_of(&made), candidate_at(all, source->place)->read_at)) {
		mcp_kept_free(&made.decoded.kept);
		start_over(all, source->place, true);
		return;
	}
	copy *added = pemalloc(sizeof(*added) + source->bytes.length, true);

	*added = made;
	added->source.bytes.data = memcpy(added + 1, source->bytes.data, source->bytes.length);
	zend_hash_index_add_new_ptr(&all->by_place, source->place, added);
	link_as_newest(all, added);
	all->size += size_of(added);
}

void mcp_decoded_refuse(const mcp_stored_bytes *source)
{
	struct mcp_decoded_copies *all = copies();
	copy *copy = zend_hash_index_find_ptr(&all->by_place, source->place);

	if (copy) {
		drop(all, copy, true);
	} else {
		start_over(all, source->place, true);
	}
}

static void drop_all(struct mcp_decoded_copies *all)
{
	while (all->ring.newer != &all->ring) {
		drop(all, all->ring.newer, false);
	}
}

/* Values that are not frozen lie in the request's memory. */
void mcp_decoded_end_request(void)
{
	if (MCP_G(decoded)) {
		if (mcp_is_long_running()) {
			drop_all(MCP_G(decoded));
		}
		MCP_G(decoded)->request++;
	}
}

void mcp_decoded_shutdown(zend_mcproxy_globals *globals)
{
	if (globals->decoded) {
		globals->decoded->request++;
		drop_all(globals->decoded);
		free_retired(globals->decoded);
		zend_hash_destroy(&globals->decoded->by_place);
		pefree(globals->decoded, true);
	}
}
