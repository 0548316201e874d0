#include "src/tags/tags.h"
#include "src/store/store.h"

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
	marker->key = mcp_space_tag_key(tags->space, label);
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

/* A builder that names a tag only once it has built goes by the epoch to tell whether it was overtaken, so that is
 * stepped first. If it cannot be, it is deleted, at the latest when its server is back. */
static bool step_epoch(mcp_space *space)
{
	mcp_key epoch = mcp_space_epoch_key(space);
	zend_long count;
	bool stepped = !mcp_failed(mcp_store_count(&epoch, 1, &count)) || !mcp_failed(mcp_store_delete(&epoch));

	mcp_key_release(&epoch);
	return stepped;
}

bool mcp_tags_invalidate(const mcp_tags *tags, bool soft)
{
	if (!mcp_tags_count(tags)) {
		return true;
	}
	mcp_marker **list = mcp_tags_list(tags, 0);
	bool done = step_epoch(tags->space);

	done &= (soft ? mcp_markers_expire : mcp_markers_delete)(list, mcp_tags_count(tags));
	mcp_space_outdate_host(tags->space);
	/* A step that failed may have been made good another way. */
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
