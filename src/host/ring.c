#include "src/host/ring.h"
#include "src/base/platform.h"

#include "ext/standard/crc32.h"

#define ALIGNMENT 8

/* A damaged head could send every reservation over the end of the ring. */
#define MOST_RESERVATIONS 4

/* The name and the data follow. */
typedef struct {
	uint64_t position;
	uint64_t scope;
	uint64_t hash;
	double time;
	uint64_t mark;
	uint32_t flags;
	uint32_t length;
	uint32_t name_length; /* these two are not summed */
	uint32_t checksum;
} record_head;

static uint32_t checksum_of(const record_head *head, const char *data)
{
	uint32_t sum = php_crc32_bulk_update(UINT32_MAX, (const char *) head, offsetof(record_head, name_length));

	return php_crc32_bulk_update(sum, data, head->length);
}

/* NULL unless all size bytes lie in the ring. */
static char *place_of(const mcp_block *block, uint64_t position, size_t size)
{
	size_t offset = position % block->ring_size;

	return size <= block->ring_size - offset ? block->ring + offset : NULL;
}

zend_string *mcp_ring_get(const mcp_ring_key *key, uint64_t token, mcp_record *record)
{
	size_t data_offset = sizeof(record_head) + key->name_length;
	const char *place = token ? place_of(key->block, token, data_offset) : NULL;
	record_head head;

	if (!place) {
		return NULL;
	}
	memcpy(&head, place, sizeof(head));
	if (head.position != token || head.scope != key->scope || head.hash != key->hash
		|| head.name_length != key->name_length || memcmp(place + sizeof(head), key->name, key->name_length) != 0
		|| !mcp_ring_fits(key->block, head.length)
		|| head.length > (size_t) (key->block->ring + key->block->ring_size - place) - data_offset
		|| !mcp_has_room(head.length)) {
		return NULL;
	}
	zend_string *data = zend_string_init(place + data_offset, head.length, false);
	if (checksum_of(&head, ZSTR_VAL(data)) != head.checksum) {
		zend_string_efree(data);
		return NULL;
	}
	*record = (mcp_record){head.time, head.mark, head.flags, ZSTR_VAL(data), head.length};
	return data;
}

bool mcp_ring_peek(const mcp_ring_key *key, mcp_record *record)
{
	*record = (mcp_record){0};
	zend_string *data = mcp_ring_get(key, mcp_ring_token(key), record);

	if (data) {
		zend_string_release(data);
	}
	record->data = "";
	record->length = 0;
	return data != NULL;
}

/* Gives a position that is aligned, and never 0, which marks an unused slot. Both hold even if the head is damaged. */
static uint64_t reserve(const mcp_block *block, size_t size)
{
	uint64_t head = mcp_word_add(&block->head->ring_head, ZEND_MM_ALIGNED_SIZE_EX(size, ALIGNMENT));

	return MAX(head - head % ALIGNMENT + ALIGNMENT, ALIGNMENT);
}

static void fill(char *place, uint64_t position, const mcp_ring_key *key, const mcp_record *record)
{
	record_head head = {position, key->scope, key->hash, record->time, record->mark, record->flags,
		(uint32_t) record->length, (uint32_t) key->name_length, 0};

	ZEND_ASSERT(mcp_ring_fits(key->block, record->length));
	head.checksum = checksum_of(&head, record->data);
	memcpy(place, &head, sizeof(head));
	memcpy(place + sizeof(head), key->name, key->name_length);
	memcpy(place + sizeof(head) + key->name_length, record->data, record->length);
}

/* Gives a token that no slot has had. For a removal the token is odd, and so no record's position: a head that has been
 * set back, as in a file after a power cut, must not make the slot point at the removed record. */
static uint64_t append(const mcp_ring_key *key, const mcp_record *record)
{
	for (int i = 0; record && i < MOST_RESERVATIONS; i++) {
		size_t size = sizeof(record_head) + key->name_length + record->length;
		uint64_t position = reserve(key->block, size);
		char *place = place_of(key->block, position, size);

		if (place) {
			fill(place, position, key, record);
			return position;
		}
	}
	return reserve(key->block, 1) + 1;
}

void mcp_ring_set(const mcp_ring_key *key, const mcp_record *record)
{
	mcp_word_set(key->slot, append(key, record));
}

uint64_t mcp_ring_cas(const mcp_ring_key *key, uint64_t token, const mcp_record *record)
{
	if (mcp_ring_token(key) != token) {
		return 0;
	}
	uint64_t position = append(key, record);
	return mcp_word_cas(key->slot, token, position) ? position : 0;
}
