#include "src/host/missed.h"
#include "src/base/platform.h"
#include "src/base/text.h"

#include "ext/standard/crc32.h"

#define LONGEST_NAME 250

/* How many consecutive places a name may be in, starting at the place that its hash gives. */
#define REACH 32

/* A ticket is a minute, a serial number, and how often the name has been added again. The checksum covers the first
 * two, so that a listing does not count until it has been written whole. */
#define MINUTE_SHIFT 38
#define SERIAL_SHIFT 20
#define SERIAL_MASK ((UINT64_C(1) << (MINUTE_SHIFT - SERIAL_SHIFT)) - 1)
#define RENEWALS_MASK ((UINT64_C(1) << SERIAL_SHIFT) - 1)

/* When no place is free, a place is taken from a writer that was killed, or from a server that has not come back. In
 * the second case the evicted name goes into the overflow filter. */
#define UNFINISHED_MINUTES 2
#define OLD_MINUTES 1440

static uint32_t checksum_of(const mcp_missed_write *write)
{
	const uint64_t head[] = {write->ticket & ~RENEWALS_MASK, write->scope};
	uint32_t sum = php_crc32_bulk_update(UINT32_MAX, (const char *) head, sizeof(head));

	return php_crc32_bulk_update(sum, write->name, write->length);
}

/* Copies a place out. False unless it holds a whole listing. */
static bool copy_out(mcp_missed_write *copy, const mcp_missed_write *place)
{
	copy->ticket = mcp_word_get(&place->ticket);
	if (!copy->ticket) {
		return false;
	}
	memcpy(&copy->scope, &place->scope, sizeof(*copy) - offsetof(mcp_missed_write, scope));
	return copy->length > 0 && copy->length <= LONGEST_NAME && checksum_of(copy) == copy->checksum;
}

static mcp_missed_write *nth_place(const mcp_block *block, uint64_t scope, zend_string *name, size_t n)
{
	return &block->missed[(mcp_mix(scope, zend_string_hash_val(name)) + n) % block->missed_count];
}

bool mcp_missed_find(const mcp_block *block, uint64_t scope, zend_string *name, mcp_listing *listing)
{
	mcp_missed_write copy;

	for (size_t n = 0; n < REACH; n++) {
		mcp_missed_write *place = nth_place(block, scope, name, n);

		if (place->length == ZSTR_LEN(name) && memcmp(place->name, ZSTR_VAL(name), ZSTR_LEN(name)) == 0
			&& copy_out(&copy, place) && copy.scope == scope && copy.length == ZSTR_LEN(name)
			&& memcmp(copy.name, ZSTR_VAL(name), copy.length) == 0) {
			*listing = (mcp_listing){place, copy.ticket, copy.kind, copy.missed_at, copy.digest};
			return true;
		}
	}
	return false;
}

static uint64_t this_minute(void)
{
	return (uint64_t) time(NULL) / 60;
}

/* In the Bloom filter, a name has three bits of one word. */
static mcp_word *overflow_bits(const mcp_block *block, uint64_t scope, zend_ulong hash, uint64_t *bits)
{
	uint64_t mixed = mcp_mix(scope, hash);

	*bits = UINT64_C(1) << (mixed >> 58) | UINT64_C(1) << (mixed >> 52 & 63) | UINT64_C(1) << (mixed >> 46 & 63);
	return &block->overflow[mixed & block->overflow_mask];
}

bool mcp_missed_has_overflowed(const mcp_block *block, uint64_t scope, zend_string *name)
{
	uint64_t bits;
	const mcp_word *word = overflow_bits(block, scope, zend_string_hash_val(name), &bits);

	return (mcp_word_get(word) & bits) == bits;
}

static void overflow(const mcp_block *block, uint64_t scope, zend_ulong hash)
{
	uint64_t bits;
	uint64_t before;
	mcp_word *word = overflow_bits(block, scope, hash, &bits);

	do {
		before = mcp_word_get(word);
	} while (!mcp_word_cas(word, before, before | bits));
	for (mcp_row *row = block->rows; row < block->rows + block->row_count; row++) {
		if (mcp_word_get(&row->scope) == scope) {
			mcp_word_set(&row->overflowed_at, (uint64_t) (mcp_now() * 1000));
		}
	}
}

static bool gives_way(const mcp_block *block, const mcp_missed_write *place, uint64_t ticket)
{
	mcp_missed_write copy;
	uint64_t age = mcp_distance(ticket >> MINUTE_SHIFT, this_minute());

	if (age <= UNFINISHED_MINUTES || !copy_out(&copy, place)) {
		return age > UNFINISHED_MINUTES;
	}
	if (age > OLD_MINUTES) {
		overflow(block, copy.scope, zend_hash_func(copy.name, copy.length));
	}
	return age > OLD_MINUTES;
}

static bool add_new(
	const mcp_block *block, uint64_t scope, zend_string *name, unsigned kind, uint64_t digest, bool takes_over)
{
	uint64_t serial = mcp_word_add(&block->head->tickets, 1) & SERIAL_MASK;
	mcp_missed_write write = {this_minute() << MINUTE_SHIFT | serial << SERIAL_SHIFT, scope,
		.length = (uint32_t) ZSTR_LEN(name), .kind = (uint16_t) kind, .missed_at = (uint32_t) time(NULL),
		.digest = digest};

	memcpy(write.name, ZSTR_VAL(name), ZSTR_LEN(name));
	write.checksum = checksum_of(&write);

	for (size_t n = 0; n < REACH; n++) {
		mcp_missed_write *place = nth_place(block, scope, name, n);
		uint64_t ticket = mcp_word_get(&place->ticket);

		if ((!ticket || (takes_over && gives_way(block, place, ticket)))
			&& mcp_word_cas(&place->ticket, ticket, write.ticket)) {
			memcpy(&place->scope, &write.scope, sizeof(write) - offsetof(mcp_missed_write, scope));
			return true;
		}
	}
	return false;
}

/* A name that is listed already gets a new ticket, so that a repair which is under way does not remove the listing. */
bool mcp_missed_add(const mcp_block *block, uint64_t scope, zend_string *name, unsigned kind, uint64_t digest)
{
	mcp_listing listed;

	ZEND_ASSERT(ZSTR_LEN(name) <= LONGEST_NAME);
	for (int attempt = 0; attempt < REACH && mcp_missed_find(block, scope, name, &listed); attempt++) {
		uint64_t renewed = (listed.ticket & ~RENEWALS_MASK) | ((listed.ticket + 1) & RENEWALS_MASK);
		listed.place->missed_at = (uint32_t) time(NULL);
		listed.place->digest = digest;
		if (mcp_word_cas(&listed.place->ticket, listed.ticket, renewed)) {
			return true;
		}
	}
	if (add_new(block, scope, name, kind, digest, false) || add_new(block, scope, name, kind, digest, true)) {
		return true;
	}
	overflow(block, scope, zend_string_hash_val(name));
	return false;
}

zend_string *mcp_missed_next(const mcp_block *block, uint64_t scope, size_t *position, mcp_listing *listing)
{
	mcp_missed_write copy;

	while (*position < block->missed_count) {
		mcp_missed_write *place = &block->missed[(*position)++];

		if (copy_out(&copy, place) && copy.scope == scope) {
			*listing = (mcp_listing){place, copy.ticket, copy.kind, copy.missed_at, copy.digest};
			return zend_string_init(copy.name, copy.length, false);
		}
	}
	return NULL;
}

bool mcp_missed_remove(const mcp_listing *listing)
{
	return mcp_word_cas(&listing->place->ticket, listing->ticket, 0);
}
