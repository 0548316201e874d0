#include "src/host/block.h"

#define HEAD_SIZE 128

/* The sizes of the tables, as bytes of the block for each element. The ring gets the rest, about four fifths. */
#define BYTES_PER_ROW ((size_t) 32 << 10)
#define BYTES_PER_SITE ((size_t) 256 << 10)
#define BYTES_PER_MISSED_WRITE 4096
#define BYTES_PER_OVERFLOW_WORD 512
#define BYTES_PER_WRITE_COUNT 256
#define BYTES_PER_SLOT 128

#define FEWEST_ROWS 8
#define MOST_ROWS 1024
#define MOST_SITES 64

/* One less than the largest power of two that is no more than count. */
static size_t mask_within(size_t count)
{
	size_t power = 1;

	while (power <= count / 2) {
		power *= 2;
	}
	return power - 1;
}

void mcp_block_lay_out(mcp_block *block, void *memory, size_t size)
{
	ZEND_ASSERT(size >= MCP_SMALLEST_BLOCK && sizeof(mcp_block_head) <= HEAD_SIZE);
	*block = (mcp_block){
		.head = memory,
		.size = size,
		.row_count = MIN(MAX(size / BYTES_PER_ROW, FEWEST_ROWS), MOST_ROWS),
		.site_count = MIN(MAX(size / BYTES_PER_SITE, 1), MOST_SITES),
		.missed_count = size / BYTES_PER_MISSED_WRITE,
		.overflow_mask = mask_within(size / BYTES_PER_OVERFLOW_WORD),
		.writes_mask = mask_within(size / BYTES_PER_WRITE_COUNT),
		.slot_mask = mask_within(size / BYTES_PER_SLOT),
	};
	block->rows = (mcp_row *) ((char *) memory + HEAD_SIZE);
	block->sites = (mcp_site_row *) (block->rows + block->row_count);
	block->missed = (mcp_missed_write *) (block->sites + block->site_count);
	block->overflow = (mcp_word *) (block->missed + block->missed_count);
	block->writes = block->overflow + block->overflow_mask + 1;
	block->slots = block->writes + block->writes_mask + 1;
	block->ring = (char *) (block->slots + block->slot_mask + 1);
	block->ring_size = (size_t) ((char *) memory + size - block->ring);
}

/* Rows are never freed. If no row is free, a row that has been idle for this long and has no missed writes may be taken
 * over. */
#define IDLE_SECONDS 86400

static mcp_row *find(const mcp_block *block, uint64_t scope)
{
	mcp_row *idle = NULL;
	uint64_t idle_scope = 0;

	for (size_t i = 0; i < block->row_count; i++) {
		mcp_row *row = &block->rows[(scope + i) % block->row_count];

		mcp_word_cas(&row->scope, 0, scope);
		uint64_t holder = mcp_word_get(&row->scope);
		uint64_t used_at = mcp_word_get(&row->used_at);
		if (holder == scope) {
			return row;
		}
		if (!idle && used_at && mcp_distance(used_at, (uint64_t) time(NULL)) > IDLE_SECONDS
			&& mcp_word_get(&row->misses) == mcp_word_get(&row->misses_met)) {
			idle = row;
			idle_scope = holder;
		}
	}
	if (!idle || !mcp_word_cas(&idle->scope, idle_scope, scope)) {
		return NULL;
	}
	memset(&idle->user, 0, sizeof(*idle) - offsetof(mcp_row, user));
	return idle;
}

/* Every worker that finds the row writes the same fields, so it does not matter if the first worker is killed. */
mcp_row *mcp_row_find(const mcp_block *block, uint64_t scope, uint64_t user, const char *label)
{
	mcp_row *row = find(block, scope);

	ZEND_ASSERT(scope != 0);
	if (row) {
		mcp_word_set(&row->used_at, (uint64_t) time(NULL));
		strlcpy(row->label, label, sizeof(row->label));
		mcp_word_set(&row->user, user);
	}
	return row;
}

void mcp_row_add(mcp_row *row, uint64_t *counts, size_t count)
{
	ZEND_ASSERT(count <= MCP_ROW_COUNTS);
	for (size_t i = 0; i < count; i++) {
		if (counts[i]) {
			mcp_word_add(&row->counts[i], counts[i]);
			counts[i] = 0;
		}
	}
	mcp_word_set(&row->used_at, (uint64_t) time(NULL));
}

zend_string *mcp_row_label(const mcp_row *row)
{
	zend_string *label = zend_string_init(row->label, strnlen(row->label, sizeof(row->label)), false);

	for (size_t i = 0; i < ZSTR_LEN(label); i++) {
		if ((unsigned char) ZSTR_VAL(label)[i] < ' ') {
			zend_string_release(label);
			return ZSTR_EMPTY_ALLOC();
		}
	}
	return label;
}

/* A time that is further off than the interval comes from damage, or from a clock that has been set back. */
bool mcp_take_turn(mcp_word *next, unsigned interval)
{
	uint64_t now = (uint64_t) time(NULL);
	uint64_t due = mcp_word_get(next);

	return (due <= now || due > now + interval) && mcp_word_cas(next, due, now + interval);
}
