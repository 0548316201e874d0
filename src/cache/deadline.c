#include "src/cache/deadline.h"
#include "src/base/platform.h"
#include "src/store/value.h"

#define TAG "due_"

/* Ties a record to its value. All counts have the same one, so that incr needs neither the lock nor a new record. */
static uint32_t fingerprint(const mcp_item *item)
{
	mcp_item read = {.data = item->data, .length = item->length};
	zend_long count;

	return mcp_value_long(&read, &count) ? 0 : mcp_crc32(item->data, item->length);
}

/* The record is "<due> <filed> <fingerprint>". */
static mcp_deadline parse(const mcp_item *record, const mcp_item *item)
{
	mcp_deadline deadline = {0};
	char *cursor;

	if (record->status == MCP_OK) {
		deadline.recorded = true;
		deadline.due = ZEND_STRTOL(record->data, &cursor, 10);
		deadline.filed = ZEND_STRTOL(cursor, &cursor, 10);
		deadline.current = item->status == MCP_OK && ZEND_STRTOUL(cursor, NULL, 10) == fingerprint(item);
	}
	return deadline;
}

void mcp_dated_read(const mcp_key *const *keys, size_t count, const zend_string *prefix, mcp_dated *dated)
{
	mcp_key *records = safe_emalloc(count, sizeof(*records), 0);
	const mcp_key **pairs = safe_emalloc(count, 2 * sizeof(mcp_key *), 0);
	mcp_item *items = safe_emalloc(count, 2 * sizeof(*items), 0);

	for (size_t i = 0; i < count; i++) {
		records[i] = mcp_key_beside(keys[i], prefix, TAG);
		pairs[2 * i] = keys[i];
		pairs[2 * i + 1] = &records[i];
	}
	mcp_store_get_many(pairs, 2 * count, false, items);

	for (size_t i = 0; i < count; i++) {
		mcp_item *record = &items[2 * i + 1];

		dated[i] = (mcp_dated){items[2 * i], parse(record, &items[2 * i])};
		if (mcp_failed(record->status)) {
			dated[i].item.status = record->status;
		}
		mcp_item_release(record);
		mcp_key_release(&records[i]);
	}
	efree(items);
	efree(pairs);
	efree(records);
}

bool mcp_dated_is_expired(const mcp_dated *dated)
{
	return dated->deadline.current && dated->deadline.due && (double) dated->deadline.due <= mcp_now();
}

mcp_status mcp_deadline_write(const mcp_key *key, const zend_string *prefix, const mcp_dated *dated)
{
	mcp_key record = mcp_key_beside(key, prefix, TAG);
	mcp_item item = mcp_item_of(zend_strpprintf(0, ZEND_LONG_FMT " " ZEND_LONG_FMT " %u", dated->deadline.due,
									dated->deadline.filed, fingerprint(&dated->item)),
		0);

	mcp_status status = mcp_store_put(&record, MCP_SET, &item, 0);
	mcp_item_release(&item);
	mcp_key_release(&record);
	return status;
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
