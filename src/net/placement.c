#include "src/net/placement.h"
#include "src/base/text.h"
#include "src/net/distribution.h"

#include "ext/standard/crc32.h"
#include "zend_smart_str.h"

#define POINTS_PER_WEIGHT 160
#define BUCKETS 1024
#define BUCKET_WIDTH (UINT32_MAX / BUCKETS)
#define MAX_KEPT_CONTINUUMS 64

uint32_t mcp_crc32(const char *data, size_t length)
{
	return ~php_crc32_bulk_update(UINT32_MAX, data, length);
}

/* Not quite FNV-1a, and so not PHP's: pecl/memcache sign-extends each byte. */
static uint32_t signed_fnv(const char *data, size_t length)
{
	uint32_t hash = 0x811c9dc5;

	for (size_t i = 0; i < length; i++) {
		hash = (hash ^ (uint32_t) (int32_t) (signed char) data[i]) * 0x01000193;
	}
	return hash;
}

static uint32_t hash_of(const mcp_placement *placement, const zend_string *text)
{
	return (placement->method.hash == MCP_HASH_FNV ? signed_fnv : mcp_crc32)(ZSTR_VAL(text), ZSTR_LEN(text));
}

void mcp_placement_invalidate(mcp_placement *placement)
{
	if (placement->distribution && placement->distribution != placement->method.model) {
		mcp_distribution_destroy((mcp_distribution *) placement->distribution);
		efree((mcp_distribution *) placement->distribution);
	}
	placement->distribution = NULL;
	placement->continuum = NULL;
}

void mcp_placement_add(mcp_placement *placement, zend_string *name, uint32_t weight)
{
	/* With no weight at all, build_continuum() would never end and find_standard() would divide by zero. */
	ZEND_ASSERT(weight > 0);

	placement->nodes = safe_erealloc(placement->nodes, placement->count + 1, sizeof(mcp_node), 0);
	placement->nodes[placement->count++] = (mcp_node){name, weight};
	mcp_placement_invalidate(placement);
}

void mcp_placement_clear(mcp_placement *placement)
{
	mcp_placement_invalidate(placement);
	for (uint32_t i = 0; i < placement->count; i++) {
		zend_string_release(placement->nodes[i].name);
	}
	if (placement->nodes) {
		efree(placement->nodes);
	}
	*placement = (mcp_placement){0};
}

typedef struct {
	bool taken;
	uint32_t position;
	uint32_t node;
} point;

/* Keeps, for each bucket, the lowest point between its start and the next bucket's. */
static void scatter_points(const mcp_placement *placement, uint32_t node, point *lowest)
{
	for (uint32_t i = 0; i < placement->nodes[node].weight * POINTS_PER_WEIGHT; i++) {
		zend_string *name = zend_strpprintf(0, "%s-%u", ZSTR_VAL(placement->nodes[node].name), i);
		uint32_t position = hash_of(placement, name);
		point *slot = &lowest[MIN(position / BUCKET_WIDTH, BUCKETS - 1)];

		if (!slot->taken || position < slot->position) {
			*slot = (point){true, position, node};
		}
		zend_string_release(name);
	}
}

/* A bucket belongs to the first point at or after its start, wrapping round. */
static uint32_t *build_continuum(const mcp_placement *placement)
{
	point *lowest = ecalloc(BUCKETS, sizeof(*lowest));
	for (uint32_t node = 0; node < placement->count; node++) {
		scatter_points(placement, node, lowest);
	}

	uint32_t *continuum = pemalloc(BUCKETS * sizeof(*continuum), true);
	for (uint32_t bucket = 0; bucket < BUCKETS; bucket++) {
		uint32_t next = bucket;
		while (!lowest[next].taken) {
			next = (next + 1) % BUCKETS;
		}
		continuum[bucket] = lowest[next].node;
	}
	efree(lowest);
	return continuum;
}

/* A continuum costs more to build than several round trips, so the worker keeps it for later requests. */
static const uint32_t *find_continuum(const mcp_placement *placement)
{
	smart_str signature = {0};

	smart_str_append_long(&signature, placement->method.hash);
	for (uint32_t i = 0; i < placement->count; i++) {
		smart_str_appendc(&signature, '\0');
		smart_str_append(&signature, placement->nodes[i].name);
		smart_str_appendc(&signature, '*');
		smart_str_append_unsigned(&signature, placement->nodes[i].weight);
	}

	uint32_t *continuum = zend_hash_find_ptr(&MCP_G(continuums), signature.s);
	if (!continuum) {
		continuum = build_continuum(placement);
		zend_hash_str_add_new_ptr(&MCP_G(continuums), ZSTR_VAL(signature.s), ZSTR_LEN(signature.s), continuum);
	}
	smart_str_free(&signature);
	return continuum;
}

/* As if the nodes stood in a list, each as many times as it weighs. */
static uint32_t find_standard(const mcp_placement *placement, uint32_t hash)
{
	uint64_t total = 0;
	for (uint32_t i = 0; i < placement->count; i++) {
		total += placement->nodes[i].weight;
	}

	uint64_t rest = MAX((hash >> 16) & 0x7fff, 1) % total;
	uint32_t node = 0;
	while (rest >= placement->nodes[node].weight) {
		rest -= placement->nodes[node++].weight;
	}
	return node;
}

static zend_never_inline mcp_distribution *derive(const mcp_placement *placement)
{
	mcp_distribution *derived = ecalloc(1, sizeof(*derived));
	mcp_listed *servers = safe_emalloc(placement->count, sizeof(*servers), 0);

	for (uint32_t i = 0; i < placement->count; i++) {
		const char *name = ZSTR_VAL(placement->nodes[i].name);
		const char *colon = strrchr(name, ':');

		servers[i] =
			(mcp_listed){estrndup(name, colon - name), (in_port_t) ZEND_ATOL(colon + 1), placement->nodes[i].weight};
	}
	mcp_distribution_derive(derived, placement->method.model, servers, placement->count);
	if (placement->method.forces_ketama) {
		mcp_distribution_set(derived, MEMCACHED_BEHAVIOR_DISTRIBUTION, MEMCACHED_DISTRIBUTION_CONSISTENT);
	}
	for (uint32_t i = 0; i < placement->count; i++) {
		efree((char *) servers[i].host);
	}
	efree(servers);
	return derived;
}

const mcp_distribution *mcp_placement_distribution(mcp_placement *placement)
{
	if (UNEXPECTED(!placement->distribution)) {
		placement->distribution = derive(placement);
	}
	return placement->distribution;
}

uint32_t mcp_placement_find(mcp_placement *placement, const zend_string *key)
{
	if (placement->count <= 1) {
		return 0;
	}
	if (placement->method.model) {
		return mcp_distribution_find(mcp_placement_distribution(placement), key);
	}
	uint32_t hash = hash_of(placement, key);
	if (placement->method.strategy == MCP_STRATEGY_STANDARD) {
		return find_standard(placement, hash);
	}
	if (!placement->continuum) {
		placement->continuum = find_continuum(placement);
	}
	return placement->continuum[hash % BUCKETS];
}

static void free_continuum(zval *element)
{
	pefree(Z_PTR_P(element), true);
}

void mcp_continuums_init(HashTable *continuums)
{
	zend_hash_init(continuums, 0, NULL, free_continuum, true);
}

void mcp_continuums_end_request(void)
{
	if (zend_hash_num_elements(&MCP_G(continuums)) > MAX_KEPT_CONTINUUMS) {
		zend_hash_clean(&MCP_G(continuums));
	}
}

const char *const mcp_strategy_names[] = {"consistent", "standard", NULL};
const char *const mcp_hash_names[] = {"crc32", "fnv", NULL};

static int read_choice(const char *name, const char *const *words)
{
	int position = mcp_text_find(mcp_text_of(mcp_setting_named(name)), words);

	return MAX(position, 0);
}

mcp_strategy mcp_pecl_strategy(void)
{
	return read_choice("memcache.hash_strategy", mcp_strategy_names);
}

mcp_hash mcp_pecl_hash(void)
{
	return read_choice("memcache.hash_function", mcp_hash_names);
}

zend_long mcp_pecl_default_port(void)
{
	return ZEND_STRTOL(ZSTR_VAL(mcp_setting_named("memcache.default_port")), NULL, 10);
}

size_t mcp_pecl_compress_threshold(void)
{
	zend_long bytes;

	mcp_read_quantity(mcp_text_of(mcp_setting_named("memcache.compress_threshold")), &bytes);
	return (size_t) bytes;
}

zend_long mcp_pecl_failover_attempts(void)
{
	return zend_ini_parse_bool(mcp_setting_named("memcache.allow_failover"))
		? ZEND_STRTOL(ZSTR_VAL(mcp_setting_named("memcache.max_failover_attempts")), NULL, 10)
		: 0;
}
