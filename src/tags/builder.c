#include "src/tags/builder.h"

void mcp_tagged_begin(mcp_tagged_builder *builder, mcp_lookup *const *lookups, size_t count)
{
	builder->tags = (smart_str){0};
	builder->stores_at_server = false;
	for (size_t i = 0; i < count; i++) {
		builder->stores_at_server |= lookups[i]->outcome == MCP_WON && !lookups[i]->key.route.on_host;
	}
	if (builder->stores_at_server) {
		mcp_view_complete(&builder->view);
	}
}

static bool are_beside(const mcp_tags *tags, const mcp_marker *marker)
{
	for (uint32_t i = 0; i < mcp_tags_count(tags); i++) {
		if (mcp_tags_nth(tags, i)->key.route.server != marker->key.route.server) {
			return false;
		}
	}
	return true;
}

/* Gets the late tags' generations, and tells whether any tag at all has been invalidated since the claim. The epoch has
 * to be read after them, which in one round trip only its own server can see to. */
static bool get_late_tags(const mcp_tags *late, mcp_marker *epoch, bool *has_moved)
{
	mcp_marker **list = mcp_tags_list(late, 0);
	mcp_command *read = mcp_marker_ask(epoch);
	uint64_t before = epoch->state.generation.id;
	bool is_read = are_beside(late, epoch);

	mcp_markers_propose(mcp_stack, list, mcp_tags_count(late), &read, is_read);
	for (uint32_t i = 0; i < mcp_tags_count(late); i++) {
		is_read &= list[i]->state.generation.id != 0;
	}
	bool all_had = mcp_markers_establish(list, mcp_tags_count(late));
	efree(list);
	if (!all_had) {
		return false;
	}
	if (!is_read) {
		read = mcp_marker_ask(epoch);
		mcp_layer_run(mcp_stack, &read, 1);
	}
	*has_moved = !before || mcp_marker_parse(&read->item).generation.id != before;
	return true;
}

/* Nobody took down the generations of tags that the builder has only now named. If the epoch has moved, the value is
 * stored void. It still lists them, so the next build takes them down in time. */
static bool write_late_tags(mcp_tagged_builder *builder, const mcp_tags *late, const mcp_inputs *inputs)
{
	bool may_be_overtaken;

	if (!get_late_tags(late, builder->view.epoch, &may_be_overtaken)) {
		return false;
	}
	for (uint32_t i = 0; i < mcp_tags_count(late); i++) {
		const mcp_marker *tag = mcp_tags_nth(late, i);
		const mcp_generation *read_by = mcp_inputs_generation(inputs, tag);
		mcp_generation generation = read_by ? *read_by : tag->state.generation;
		generation.id = may_be_overtaken ? 0 : generation.id;
		mcp_compact_add_tag(&builder->tags, mcp_tags_nth_label(late, i), generation);
	}
	return true;
}

static bool write_known_tag(mcp_tagged_builder *builder, uint32_t position)
{
	const mcp_tags *known = &builder->view.tags;
	mcp_generation generation = mcp_tags_nth(known, position)->state.generation;

	mcp_compact_add_tag(&builder->tags, mcp_tags_nth_label(known, position), generation);
	return generation.id != 0;
}

static bool write_tags(mcp_tagged_builder *builder, const mcp_wishes *wishes, const mcp_inputs *inputs)
{
	const mcp_tags *known = &builder->view.tags;
	mcp_tags late = {known->space, NULL};
	bool all_had = true;
	zend_string *tag;

	for (uint32_t i = 0; i < builder->view.named; i++) {
		all_had &= write_known_tag(builder, i);
	}
	ZEND_HASH_FOREACH_STR_KEY((HashTable *) &wishes->tags, tag) {
		zend_string *label = mcp_space_tag_label(tag);
		const Bucket *found = known->markers ? (Bucket *) zend_hash_find(known->markers, label) : NULL;
		if (!found) {
			mcp_tags_add_label(&late, (mcp_text){ZSTR_VAL(label), ZSTR_LEN(label)});
		} else if (found >= known->markers->arData + builder->view.named) {
			all_had &= write_known_tag(builder, (uint32_t) (found - known->markers->arData));
		}
		zend_string_release(label);
	}
	ZEND_HASH_FOREACH_END();
	all_had = all_had && (!late.markers || write_late_tags(builder, &late, inputs));
	mcp_tags_release(&late);
	return all_had;
}

double mcp_tagged_built(mcp_tagged_builder *builder, const mcp_wishes *wishes, const mcp_inputs *inputs)
{
	if (wishes->skips || wishes->ttl <= 0) {
		return 0;
	}
	builder->has_tags = builder->stores_at_server && write_tags(builder, wishes, inputs);
	return wishes->ttl;
}

/* On the host, a value depends on nothing: any invalidation there drops all of the namespace's. */
bool mcp_tagged_describe(mcp_builder *base, const mcp_key *key, mcp_packing *packing)
{
	mcp_tagged_builder *builder = (mcp_tagged_builder *) base;

	if (key->route.on_host) {
		return true;
	}
	packing->space = mcp_view_space(&builder->view, &key->route)->state.generation.id;
	packing->tags = (mcp_text){builder->tags.s ? ZSTR_VAL(builder->tags.s) : "", smart_str_get_len(&builder->tags)};
	return builder->has_tags && packing->space;
}

/* The call's next build, if it takes another key over, starts from a later epoch. */
void mcp_tagged_end(mcp_builder *base)
{
	mcp_tagged_builder *builder = (mcp_tagged_builder *) base;

	zval_ptr_dtor(&builder->argument);
	smart_str_free(&builder->tags);
	if (builder->view.epoch) {
		builder->view.epoch->state.generation.id = 0;
	}
}
