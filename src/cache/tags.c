#include "src/cache/tags.h"
#include "src/store/catch_up.h"
#include "src/core/task.h"

/* Each increment of the epoch leaves a record: an item with a hash of each tag that was invalidated. */
#define RECORD_TTL 600
#define MOST_RECORDS_READ 2000

static void free_marker(zval *entry)
{
	mcp_marker_release(Z_PTR_P(entry));
	efree(Z_PTR_P(entry));
}

mcp_marker *mcp_tags_add_label(mcp_tags *tags, mcp_text label)
{
	if (!tags->markers) {
		ALLOC_HASHTABLE(tags->markers);
		zend_hash_init(tags->markers, 0, NULL, free_marker, false);
	}
	mcp_marker *marker = zend_hash_str_find_ptr(tags->markers, label.data, label.length);
	if (marker) {
		return marker;
	}
	marker = ecalloc(1, sizeof(*marker));
	marker->key = mcp_tags_route(tags, mcp_space_tag_key(tags->space, label));
	return zend_hash_str_add_new_ptr(tags->markers, label.data, label.length, marker);
}

void mcp_tags_add_all(mcp_tags *tags, HashTable *given)
{
	zval *tag;

	if (!given) {
		return;
	}
	ZEND_HASH_FOREACH_VAL(given, tag) {
		zend_string *text = zval_get_string(tag);
		zend_string *label = mcp_space_tag_label(text);

		mcp_tags_add_label(tags, (mcp_text){ZSTR_VAL(label), ZSTR_LEN(label)});
		zend_string_release(label);
		zend_string_release(text);
	}
	ZEND_HASH_FOREACH_END();
}

bool mcp_tags_check(HashTable *given, uint32_t position)
{
	zval *tag;

	if (!given) {
		return true;
	}
	if (zend_hash_num_elements(given) > MCP_MOST_TAGS) {
		zend_argument_value_error(position, "must not have more than " ZEND_TOSTR(MCP_MOST_TAGS) " tags");
		return false;
	}
	ZEND_HASH_FOREACH_VAL(given, tag) {
		ZVAL_DEREF(tag);
		if (Z_TYPE_P(tag) != IS_STRING && Z_TYPE_P(tag) != IS_LONG) {
			zend_argument_type_error(
				position, "must contain only strings and integers, %s found", zend_zval_type_name(tag));
			return false;
		}
		if (Z_TYPE_P(tag) == IS_STRING && !Z_STRLEN_P(tag)) {
			zend_argument_value_error(position, "must not contain an empty tag");
			return false;
		}
	}
	ZEND_HASH_FOREACH_END();
	return true;
}

mcp_marker **mcp_tags_list(const mcp_tags *tags, size_t room)
{
	mcp_marker **list = safe_emalloc(mcp_tags_count(tags) + room, sizeof(mcp_marker *), 0);

	for (uint32_t i = 0; i < mcp_tags_count(tags); i++) {
		list[i] = mcp_tags_nth(tags, i);
	}
	return list;
}

bool mcp_tags_establish(const mcp_tags *tags)
{
	if (!mcp_tags_count(tags)) {
		return true;
	}
	mcp_marker **list = mcp_tags_list(tags, 0);
	bool established = mcp_markers_establish(list, mcp_tags_count(tags));

	efree(list);
	return established;
}

void mcp_tags_write(smart_str *out, const mcp_tags *tags)
{
	for (uint32_t i = 0; i < mcp_tags_count(tags); i++) {
		mcp_compact_add_tag(out, mcp_tags_nth_label(tags, i), mcp_tags_nth(tags, i)->state.generation);
	}
}

static mcp_key record_key(const mcp_key *epoch, uint64_t number)
{
	return mcp_key_aside(epoch, 'e', number);
}

static uint32_t hash_of_tag(const mcp_tags *tags, uint32_t n)
{
	mcp_text label = mcp_tags_nth_label(tags, n);

	return mcp_crc32(label.data, label.length);
}

static void write_record(const mcp_tags *tags, const mcp_key *epoch, uint64_t number)
{
	mcp_key key = record_key(epoch, number);
	smart_str hashes = {0};

	for (uint32_t i = 0; i < mcp_tags_count(tags); i++) {
		smart_str_append_printf(&hashes, "%08x ", hash_of_tag(tags, i));
	}
	mcp_item item = mcp_item_of(smart_str_extract(&hashes), 0);
	mcp_store_put(&key, MCP_SET, &item, RECORD_TTL);
	mcp_item_release(&item);
	mcp_key_release(&key);
}

/* A builder that names a tag only while it runs goes by the epoch to tell whether the tag was invalidated meanwhile, so
 * the epoch is incremented first. If that fails, the epoch is deleted, at the latest when its server is back. */
static bool increment_epoch(const mcp_tags *tags)
{
	mcp_key epoch = mcp_space_epoch_key(tags->space);
	mcp_command increment = {&epoch, .verb = MCP_INCREMENT, .number = 1, .is_internal = true};

	mcp_store_run(&(mcp_command *){&increment}, 1);
	if (increment.result == MCP_OK) {
		write_record(tags, &epoch, (uint64_t) increment.number);
	}
	bool incremented = !mcp_failed(increment.result) || !mcp_failed(mcp_store_delete(&epoch));
	mcp_key_release(&epoch);
	return incremented;
}

/* Collects the tags' hashes from the records of these epochs. False if a record is missing, as after an eviction. */
static bool gather_records(HashTable *hashes, const mcp_tags *tags, uint64_t first, size_t count)
{
	mcp_key epoch = mcp_tags_route(tags, mcp_space_epoch_key(tags->space));
	mcp_key *keys = safe_emalloc(count, sizeof(mcp_key) + sizeof(mcp_item), 0);
	mcp_item *items = (mcp_item *) (keys + count);
	bool all_found = true;

	for (size_t i = 0; i < count; i++) {
		keys[i] = record_key(&epoch, first + i);
	}
	mcp_store_get_all(keys, count, items);
	for (size_t i = 0; i < count; i++) {
		all_found &= items[i].status == MCP_OK;
		for (size_t at = 0; at < items[i].length; at += sizeof("ffffffff")) {
			zend_hash_index_add_empty_element(hashes, strtoul(items[i].data + at, NULL, 16));
		}
		mcp_item_release(&items[i]);
		mcp_key_release(&keys[i]);
	}
	efree(keys);
	mcp_key_release(&epoch);
	return all_found;
}

void mcp_tags_heed_epochs(const mcp_tags *tags, uint64_t before, uint64_t after)
{
	HashTable hashes;

	zend_hash_init(&hashes, 0, NULL, NULL, false);
	bool are_known = before && after - before <= MOST_RECORDS_READ
		&& (after == before || gather_records(&hashes, tags, before + 1, after - before));
	for (uint32_t i = 0; i < mcp_tags_count(tags); i++) {
		if (!are_known || zend_hash_index_exists(&hashes, hash_of_tag(tags, i))) {
			mcp_tags_nth(tags, i)->state.generation.id = 0;
		}
	}
	zend_hash_destroy(&hashes);
}

bool mcp_tags_invalidate(const mcp_tags *tags, bool soft)
{
	if (!mcp_tags_count(tags)) {
		return true;
	}
	mcp_marker **list = mcp_tags_list(tags, 0);
	bool incremented = increment_epoch(tags);
	bool done = (soft ? mcp_markers_expire : mcp_markers_delete)(list, mcp_tags_count(tags)) && incremented;

	/* With the epoch unchanged, a builder that names a tag late may create its marker anew. So the writes to the
	 * markers count as missed. */
	for (uint32_t i = 0; !incremented && i < mcp_tags_count(tags); i++) {
		if (list[i]->key.route.server) {
			mcp_note_missed_write(&list[i]->key, NULL);
		}
	}
	mcp_space_outdate_host(tags->space);
	/* A command that failed may have been made good by a delete, and is then no error. */
	if (done) {
		mcp_error_clear(&tags->space->pool.error);
	}
	efree(list);
	return done;
}

void mcp_tags_release(mcp_tags *tags)
{
	if (tags->markers) {
		zend_hash_destroy(tags->markers);
		FREE_HASHTABLE(tags->markers);
		tags->markers = NULL;
	}
}
