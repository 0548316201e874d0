#include "src/compat/memcachedb/deadline.h"
#include "src/base/platform.h"
#include "src/compat/memcachedb/lock.h"
#include "src/format/raw.h"

#define TAG "due_"

/* Ties a record to its value. Every integer has fingerprint 0, so that incr needs neither the lock nor a new record. */
static uint32_t fingerprint(const mcp_item *item)
{
	mcp_item read = {.data = item->data, .length = item->length};
	zend_long count;

	return mcp_value_long(&read, &count) ? 0 : mcp_crc32(item->data, item->length);
}

/* A line is "<due> <filed> <fingerprint>". */
static mcp_deadline parse_line(const char *line, const mcp_item *item)
{
	mcp_deadline deadline = {.recorded = true};
	char *cursor;

	deadline.due = ZEND_STRTOL(line, &cursor, 10);
	deadline.filed = ZEND_STRTOL(cursor, &cursor, 10);
	deadline.current = item->status == MCP_OK && ZEND_STRTOUL(cursor, NULL, 10) == fingerprint(item);
	return deadline;
}

/* The first line is from the last write that finished. If its fingerprint is not the value's, the value may be from an
 * unfinished write, which a later line announces. */
static mcp_deadline parse_record(const mcp_item *record, const mcp_item *item)
{
	if (record->status != MCP_OK) {
		return (mcp_deadline){0};
	}
	mcp_deadline finished = parse_line(record->data, item);
	const char *line = record->data + record->length;

	while (!finished.current && (line = zend_memrchr(record->data, '\n', line - record->data))) {
		mcp_deadline announced = parse_line(line, item);
		if (announced.current) {
			return announced;
		}
	}
	return finished;
}

void mcp_dated_read(const mcp_key *const *keys, size_t count, const zend_string *prefix, mcp_dated *dated)
{
	mcp_key *pairs = safe_emalloc(count, 2 * sizeof(*pairs), 0);
	mcp_item *items = safe_emalloc(count, 2 * sizeof(*items), 0);

	/* The record is read first and written last, so a reader that holds no lock never pairs an expired value with
	 * the record of the next, or with none. */
	for (size_t i = 0; i < count; i++) {
		pairs[2 * i] = mcp_key_beside(keys[i], prefix, TAG);
		pairs[2 * i + 1] = *keys[i];
	}
	mcp_store_get_all(pairs, 2 * count, items);

	for (size_t i = 0; i < count; i++) {
		mcp_item *record = &items[2 * i];
		const mcp_item *value = &items[2 * i + 1];

		dated[i] = (mcp_dated){*value, parse_record(record, value)};
		if (mcp_failed(record->status)) {
			dated[i].item.status = record->status;
		}
		mcp_item_release(record);
		mcp_key_release(&pairs[2 * i]);
	}
	efree(items);
	efree(pairs);
}

bool mcp_dated_is_expired(const mcp_dated *dated)
{
	return dated->deadline.current && dated->deadline.due && (double) dated->deadline.due <= mcp_now();
}

static mcp_status write_line(const mcp_key *key, const zend_string *prefix, const mcp_dated *dated, mcp_verb verb)
{
	mcp_key record = mcp_key_beside(key, prefix, TAG);
	zend_string *line = zend_strpprintf(0, "%s" ZEND_LONG_FMT " " ZEND_LONG_FMT " %u", verb == MCP_APPEND ? "\n" : "",
		dated->deadline.due, dated->deadline.filed, fingerprint(&dated->item));
	mcp_item item = mcp_item_of(line, 0);

	mcp_status status = mcp_unless_unwritable(&record, verb, mcp_store_put(&record, verb, &item, 0));
	mcp_item_release(&item);
	mcp_key_release(&record);
	return status;
}

/* The append fails if the key has no record. That is fine: there is then no deadline for the write to inherit or lose.
 */
mcp_status mcp_deadline_announce(const mcp_key *key, const zend_string *prefix, const mcp_dated *dated)
{
	mcp_status status = write_line(key, prefix, dated, MCP_APPEND);

	return mcp_failed(status) ? status : MCP_OK;
}

mcp_status mcp_deadline_write(const mcp_key *key, const zend_string *prefix, const mcp_dated *dated)
{
	return write_line(key, prefix, dated, MCP_SET);
}

mcp_status mcp_dated_delete(const mcp_key *key, const zend_string *prefix)
{
	mcp_status status = mcp_store_delete(key);
	if (mcp_failed(status)) {
		return status;
	}

	mcp_key record = mcp_key_beside(key, prefix, TAG);
	mcp_status record_status = mcp_store_delete(&record);
	mcp_key_release(&record);
	return mcp_failed(record_status) ? record_status : status;
}
