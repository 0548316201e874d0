#include "src/compat/memcachedb/index.h"
#include "src/base/platform.h"
#include "src/compat/memcachedb/lock.h"

#define MAX_FILINGS 4

static zend_string *counter_name(const mcp_index *index, zend_long second)
{
	char buffer[MAX_LENGTH_OF_LONG + 1];
	char *end = buffer + sizeof(buffer) - 1;
	const char *digits = zend_print_long_to_buf(end, second);

	return zend_string_concat2(ZSTR_VAL(index->prefix), ZSTR_LEN(index->prefix), digits, end - digits);
}

/* Takes over the reference to name. */
static mcp_status make_key(mcp_key *key, const mcp_index *index, zend_string *name)
{
	if (!name) {
		return MCP_THROWN;
	}
	*key = mcp_key_make(index->pool, name, &mcp_class_memcachedb);
	zend_string_release(name);
	return MCP_OK;
}

mcp_key mcp_index_counter(const mcp_index *index, zend_long second)
{
	zend_string *name = counter_name(index, second);
	mcp_key counter = mcp_key_make(index->pool, name, &mcp_class_memcachedb);

	zend_string_release(name);
	return counter;
}

mcp_status mcp_index_entry(mcp_key *entry, const mcp_index *index, zend_long second, zend_long position)
{
	zend_string *counter = counter_name(index, second);
	mcp_status status = make_key(entry, index, index->entry_name(index->object, counter, position));

	zend_string_release(counter);
	return status;
}

mcp_status mcp_index_checkpoint(mcp_key *checkpoint, const mcp_index *index)
{
	return make_key(checkpoint, index, index->checkpoint_name(index->object));
}

/* A sweep that finds no checkpoint goes back only look_back seconds, and would miss older entries. So writers add a
 * checkpoint. */
static mcp_status plant_checkpoint(const mcp_index *index)
{
	mcp_key checkpoint;

	mcp_status status = mcp_index_checkpoint(&checkpoint, index);
	if (status == MCP_OK) {
		status = mcp_store_put_long(&checkpoint, MCP_ADD, MAX((zend_long) mcp_now() - index->look_back, 1), 0);
		mcp_key_release(&checkpoint);
	}
	return mcp_failed(status) ? status : MCP_OK;
}

/* MCP_CONFLICT if the counter was swept away in the middle. */
static mcp_status take_position(const mcp_index *index, zend_long second, zend_long *position)
{
	mcp_key counter = mcp_index_counter(index, second);

	mcp_status status = mcp_store_count(&counter, 1, position);
	if (status == MCP_MISS) {
		*position = 1;
		status = mcp_store_put_long(&counter, MCP_ADD, *position, 0);
		if (status == MCP_OK) {
			status = plant_checkpoint(index);
		} else if (status == MCP_CONFLICT) {
			status = mcp_store_count(&counter, 1, position);
			status = status == MCP_MISS ? mcp_confirm_conflict(&counter, index->prefix) : status;
		}
	}
	mcp_key_release(&counter);
	return status;
}

/* MCP_MISS if the second began meanwhile, so that a sweep may have gone by without seeing the entry. */
static mcp_status file_at(mcp_key *entry, const mcp_index *index, const zend_string *given, zend_long second)
{
	const mcp_item item = {.data = ZSTR_VAL(given), .length = ZSTR_LEN(given)};
	zend_long position;

	mcp_status status = take_position(index, second, &position);
	if (status != MCP_OK || (status = mcp_index_entry(entry, index, second, position)) != MCP_OK) {
		return status;
	}
	status = mcp_unless_unwritable(entry, MCP_SET, mcp_store_put(entry, MCP_SET, &item, 0));
	if (status == MCP_OK && mcp_now() >= (double) second) {
		status = mcp_store_delete(entry);
		status = mcp_failed(status) ? status : MCP_MISS;
	}
	if (status != MCP_OK) {
		mcp_key_release(entry);
	}
	return status;
}

mcp_status mcp_index_file(mcp_key *entry, const mcp_index *index, zend_string *given, zend_long *second)
{
	for (int filing = 1; filing <= MAX_FILINGS; filing++) {
		*second = MAX(*second, (zend_long) mcp_now() + filing);

		mcp_status status = file_at(entry, index, given, *second);
		if (status == MCP_OK || mcp_failed(status)) {
			return status;
		}
	}
	return mcp_fail(&index->pool->error, MCP_REFUSED, "The expiry index could not be written in time");
}
