#include "src/host/block.h"

#define HEAD_SIZE 128

/* The parts, as so many bytes of the block for each element. The ring gets the rest, about four fifths. */
#define BYTES_PER_ROW ((size_t) 32 << 10)
#define BYTES_PER_MISSED_WRITE 4096
#define BYTES_PER_WRITE_COUNT 256
#define BYTES_PER_SLOT 128

#define FEWEST_ROWS 8
#define MOST_ROWS 1024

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
		.missed_count = size / BYTES_PER_MISSED_WRITE,
		.writes_mask = mask_within(size / BYTES_PER_WRITE_COUNT),
		.slot_mask = mask_within(size / BYTES_PER_SLOT),
	};
	block->rows = (mcp_row *) ((char *) memory + HEAD_SIZE);
	block->missed = (mcp_missed_write *) (block->rows + block->row_count);
	block->writes = (mcp_word *) (block->missed + block->missed_count);
	block->slots = block->writes + block->writes_mask + 1;
	block->ring = (char *) (block->slots + block->slot_mask + 1);
	block->ring_size = (size_t) ((char *) memory + size - block->ring);
}
