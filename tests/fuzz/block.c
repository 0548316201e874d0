/* The host store's block. An input is a list of calls, with damage to any part of the block between them. */

#include "tests/fuzz/fuzz.h"
#include "src/host/host.h"
#include "src/host/missed.h"
#include "src/host/process.h"
#include "src/host/ring.h"
#include "src/host/block.h"
#include "src/net/news.h"

#define NAMES 16
#define SCOPES 2
#define KEYS (NAMES * SCOPES)
#define SERVERS 12
#define MOST_STEPS 256
#define PARTS 7

typedef struct {
	char *bytes;
	size_t size;
} part;

typedef struct {
	const unsigned char *next, *end;
	mcp_block block;
	part parts[PARTS];
	bool is_damaged;

	/* Of the whole input, and under every checksum. The fuzzer would otherwise learn to forge one, bit by bit. */
	uint64_t salt;

	uint32_t step;
	struct {
		int key; /* -1 if that step wrote no record */
		size_t length;
	} written[MOST_STEPS];
	int latest[KEYS]; /* the step, or -1 */
	bool was_listed[KEYS], is_listed[KEYS];
	mcp_server servers[SERVERS];
	mcp_server *publisher[MOST_STEPS];
} run;

static zend_string *names[NAMES];

static size_t take(run *run, int bytes)
{
	size_t number = 0;

	while (bytes-- && run->next < run->end) {
		number = number << 8 | *run->next++;
	}
	return number;
}

/* The first two have the same hash. */
static void make_names(void)
{
	char name[251];

	for (int i = 0; i < NAMES; i++) {
		memset(name, 'a' + i, sizeof(name));
		name[0] = '\xe9';
		names[i] = i < 2 ? zend_string_init(i ? "Ez" : "FY", 2, true) : zend_string_init(name, 250 / (i - 1), true);
	}
}

static uint64_t scope_of(int key)
{
	return mcp_mix(1, 2 + key / NAMES);
}

static mcp_ring_key ring_key_of(const run *run, int key)
{
	return mcp_ring_key_named(&run->block, MCP_RECORD_ITEM, scope_of(key), names[key % NAMES]);
}

static void *allocate(part *part, size_t size)
{
	part->size = size;
	return part->bytes = calloc(1, size);
}

/* Each part gets an allocation of its own, so that ASan sees a step from one into the next. */
static void lay_out(run *run)
{
	static uint64_t whole[MCP_SMALLEST_BLOCK / sizeof(uint64_t) + 32];
	mcp_block *block = &run->block;
	part *part = run->parts;

	mcp_block_lay_out(block, whole, MCP_SMALLEST_BLOCK + take(run, 1));
	CHECK(block->ring + block->ring_size == (char *) whole + block->size && block->ring_size > block->size / 2);
	block->head = allocate(part++, sizeof(*block->head));
	block->rows = allocate(part++, block->row_count * sizeof(mcp_row));
	block->missed = allocate(part++, block->missed_count * sizeof(mcp_missed_write));
	block->overflow = allocate(part++, (block->overflow_mask + 1) * sizeof(mcp_word));
	block->writes = allocate(part++, (block->writes_mask + 1) * sizeof(mcp_word));
	block->slots = allocate(part++, (block->slot_mask + 1) * sizeof(mcp_word));
	block->ring = allocate(part, block->ring_size);
	block->head->tickets = run->salt;
}

/* At least a word before the end of its part. */
static part some_place(run *run)
{
	part whole = run->parts[take(run, 1) % PARTS];
	size_t offset = take(run, 2) % (whole.size - sizeof(mcp_word) + 1);

	return (part){whole.bytes + offset, whole.size - offset};
}

static void damage(run *run, int key)
{
	size_t kind = take(run, 1) % 5;
	part place = some_place(run);
	uint64_t word = take(run, 8);
	size_t length = MIN(word % 512, place.size);

	run->is_damaged = true;
	if (kind == 0) {
		*place.bytes = (char) word;
	} else if (kind == 1) {
		memcpy(place.bytes, &word, sizeof(word));
	} else if (kind == 2) {
		memset(place.bytes, (int) (word >> 16), length);
	} else if (kind == 3) {
		part source = some_place(run);
		memmove(place.bytes, source.bytes, MIN(length, source.size));
	} else {
		*ring_key_of(run, key).slot = word;
	}
}

static char byte_of(uint32_t step, size_t offset)
{
	return (char) (step + offset * 7);
}

/* The step that wrote the key's record, or -1 for a miss. */
static int get(const run *run, int key)
{
	mcp_ring_key ring_key = ring_key_of(run, key);
	mcp_record record;
	zend_string *bytes = mcp_ring_get(&ring_key, mcp_ring_token(&ring_key), &record);

	if (!bytes) {
		return -1;
	}
	CHECK(record.flags <= run->step && run->written[record.flags].key == key);
	CHECK(record.length == run->written[record.flags].length && record.mark == run->salt && record.time == key);
	for (size_t i = 0; i < record.length; i++) {
		CHECK(record.data[i] == byte_of(record.flags, i));
	}
	CHECK(run->is_damaged || (int) record.flags == run->latest[key]);
	zend_string_release(bytes);
	return (int) record.flags;
}

/* However the block is damaged, a write or a removal shows at once. */
static void put(run *run, int key)
{
	static char data[MCP_SMALLEST_BLOCK];
	mcp_ring_key ring_key = ring_key_of(run, key);
	size_t how = take(run, 1);
	mcp_record record = {key, run->salt, run->step, data, take(run, 2) % (run->block.ring_size / 8 + 1)};
	const mcp_record *written = how & 1 ? NULL : &record;

	for (size_t i = 0; i < record.length; i++) {
		data[i] = byte_of(run->step, i);
	}
	if (how & 2) {
		uint64_t token = mcp_ring_token(&ring_key);
		CHECK(!mcp_ring_cas(&ring_key, token + 1, written));
		CHECK(mcp_ring_cas(&ring_key, token, written));
		CHECK(run->is_damaged || !mcp_ring_cas(&ring_key, token, NULL));
	} else {
		mcp_ring_set(&ring_key, written);
	}
	run->written[run->step].key = written ? key : -1;
	run->written[run->step].length = record.length;
	run->latest[key] = written ? (int) run->step : -1;
	CHECK(get(run, key) == run->latest[key]);
}

static void miss_write(run *run, int key)
{
	mcp_listing before, after;
	bool found = mcp_missed_find(&run->block, scope_of(key), names[key % NAMES], &before);

	CHECK(run->is_damaged ? !found || run->was_listed[key] : found == run->is_listed[key]);
	if (mcp_missed_add(&run->block, scope_of(key), names[key % NAMES], key, key)) {
		run->was_listed[key] = run->is_listed[key] = true;
		CHECK(mcp_missed_find(&run->block, scope_of(key), names[key % NAMES], &after));
		CHECK(run->is_damaged || (after.kind == (unsigned) key && after.digest == (uint64_t) key));
		CHECK(!found || !mcp_missed_remove(&before));
	} else {
		CHECK(mcp_missed_has_overflowed(&run->block, scope_of(key), names[key % NAMES]));
	}
}

static void catch_up(run *run, int first_key)
{
	size_t position = 0;
	mcp_listing listing;
	zend_string *name;

	while ((name = mcp_missed_next(&run->block, scope_of(first_key), &position, &listing))) {
		int i = 0;
		while (i < NAMES && !zend_string_equals(name, names[i])) {
			i++;
		}
		CHECK(i < NAMES && run->was_listed[first_key + i] && mcp_missed_remove(&listing));
		run->is_listed[first_key + i] = false;
		zend_string_release(name);
	}
	for (int i = 0; i < NAMES; i++) {
		CHECK(run->is_damaged || !run->is_listed[first_key + i]);
	}
}

static void read_rows(run *run)
{
	for (mcp_row *row = run->block.rows; row < run->block.rows + run->block.row_count; row++) {
		zend_string *label = mcp_row_label(row);
		mcp_health health = mcp_news_of(row);

		CHECK(ZSTR_LEN(label) <= sizeof(row->label) && !strpbrk(ZSTR_VAL(label), "\r\n"));
		CHECK(!health.down || (health.outages < run->step && run->publisher[health.outages]->scope == row->scope));
		zend_string_release(label);
	}
}

/* server.c repeats a read and a publish until that succeeds, so with no other worker about it must do so at once. */
static void use_server(run *run, int number)
{
	mcp_server *server = &run->servers[number];
	uint64_t counts[MCP_SERVER_COUNTS] = {1};

	server->target = server->label = "192.0.2.1";
	server->port = 1;
	server->hash = number;
	mcp_news_subscribe(server, mcp_user_scope());
	mcp_row_add(server->row, counts, MCP_SERVER_COUNTS);
	mcp_take_turn(&server->row->next_catch_up, 60);

	/* As another worker, which has heard nothing yet. */
	server->health = (mcp_health){0};
	server->news_token = 0;
	mcp_news_read(server, true);
	CHECK(!server->health.down
		|| (server->health.outages < run->step && run->publisher[server->health.outages] == server
			&& server->health.probe_key == (uint32_t) run->salt));

	server->health = (mcp_health){.outages = run->step, .probe_key = (uint32_t) run->salt, .down = true};
	run->publisher[run->step] = server;
	CHECK(mcp_news_publish(server));
}

static void step(run *run)
{
	size_t call = take(run, 1) % 8;
	int key = (int) (take(run, 1) % (size_t) KEYS);

	run->written[run->step].key = -1;
	switch (call) {
		case 0:
			get(run, key);
			break;
		case 1:
		case 2:
			put(run, key);
			break;
		case 3:
			miss_write(run, key);
			break;
		case 4:
			catch_up(run, key - key % NAMES);
			break;
		case 5:
			use_server(run, key % SERVERS);
			break;
		case 6:
			read_rows(run);
			break;
		default:
			damage(run, key);
	}
}

void fuzz_one(zend_string *input)
{
	const unsigned char *bytes = (const unsigned char *) ZSTR_VAL(input);
	run run = {bytes, bytes + ZSTR_LEN(input), .salt = mcp_mix(0, zend_string_hash_val(input))};

	if (!names[0]) {
		make_names();
	}
	lay_out(&run);
	MCP_G(host) = &run.block;
	MCP_G(has_attached) = true;

	for (; run.step < MOST_STEPS - 1 && run.next < run.end; run.step++) {
		step(&run);
	}
	run.written[run.step].key = -1;
	for (int key = 0; key < KEYS; key++) {
		get(&run, key);
	}
	catch_up(&run, 0);
	read_rows(&run);

	for (int i = 0; i < PARTS; i++) {
		free(run.parts[i].bytes);
	}
	MCP_G(host) = NULL;
}
