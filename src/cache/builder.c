#include "src/cache/builder.h"
#include "src/base/platform.h"

void mcp_tagged_begin(mcp_tagged_builder *builder, mcp_lookup *const *lookups, size_t count)
{
	builder->tags = (smart_str){0};
	builder->began_at = builder->began_at != 0 ? builder->began_at : mcp_now();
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

/* Gets the generations of the tags that the builder named while it ran, and then the epoch. One round trip keeps that
 * order only for tags on the epoch's own server. */
static uint64_t get_late_tags(const mcp_tags *late, mcp_marker *epoch)
{
	mcp_marker **list = mcp_tags_list(late, 0);
	mcp_command *read = mcp_marker_ask(epoch);
	bool is_read = are_beside(late, epoch);

	mcp_markers_propose(list, mcp_tags_count(late), &read, is_read);
	for (uint32_t i = 0; i < mcp_tags_count(late); i++) {
		is_read &= list[i]->state.generation.id != 0;
	}
	mcp_markers_establish(list, mcp_tags_count(late));
	efree(list);
	if (!is_read) {
		read = mcp_marker_ask(epoch);
		mcp_store_run(&read, 1);
	}
	return mcp_marker_parse(&read->item).generation.id;
}

/* The generations of tags that the builder named while it ran were not read before the build. If such a tag may have
 * been invalidated meanwhile, the value is stored void. It still lists the tags, so the next build reads them in
 * time. */
static void write_late_tags(mcp_tagged_builder *builder, const mcp_tags *late, const mcp_inputs *inputs)
{
	mcp_marker *epoch = builder->view.epoch;

	mcp_tags_heed_epochs(late, epoch->state.generation.id, get_late_tags(late, epoch));
	for (uint32_t i = 0; i < mcp_tags_count(late); i++) {
		mcp_marker *tag = mcp_tags_nth(late, i);

		/* An invalidation that was missed, and has been repaired since, may not have incremented the epoch. */
		if (tag->state.spared_from >= builder->began_at) {
			tag->state.generation.id = 0;
		}
		const mcp_generation *read_by = tag->state.generation.id ? mcp_inputs_generation(inputs, tag) : NULL;
		mcp_compact_add_tag(&builder->tags, mcp_tags_nth_label(late, i), read_by ? *read_by : tag->state.generation);
	}
}

static void write_known_tag(mcp_tagged_builder *builder, uint32_t position)
{
	const mcp_tags *known = &builder->view.tags;

	mcp_compact_add_tag(
		&builder->tags, mcp_tags_nth_label(known, position), mcp_tags_nth(known, position)->state.generation);
}

/* A tag whose marker could not be had gets an id of 0. The void value then tells its readers of that tag's outage. */
static void write_tags(mcp_tagged_builder *builder, const mcp_build_options *options, const mcp_inputs *inputs)
{
	const mcp_tags *known = &builder->view.tags;
	mcp_tags late = {known->space, .can_build = true};
	zend_string *tag;

	for (uint32_t i = 0; i < builder->view.named; i++) {
		write_known_tag(builder, i);
	}
	ZEND_HASH_FOREACH_STR_KEY((HashTable *) &options->tags, tag) {
		zend_string *label = mcp_space_tag_label(tag);
		const Bucket *found = known->markers ? (Bucket *) zend_hash_find(known->markers, label) : NULL;
		if (!found) {
			mcp_tags_add_label(&late, (mcp_text){ZSTR_VAL(label), ZSTR_LEN(label)});
		} else if (found >= known->markers->arData + builder->view.named) {
			write_known_tag(builder, (uint32_t) (found - known->markers->arData));
		}
		zend_string_release(label);
	}
	ZEND_HASH_FOREACH_END();
	if (late.markers) {
		write_late_tags(builder, &late, inputs);
	}
	mcp_tags_release(&late);
}

double mcp_tagged_built(mcp_tagged_builder *builder, const mcp_build_options *options, const mcp_inputs *inputs)
{
	if (options->skips || options->ttl <= 0) {
		return 0;
	}
	if (builder->stores_at_server) {
		write_tags(builder, options, inputs);
	}
	return options->ttl;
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
	return packing->space != 0;
}

/* The call's next build, if it takes another key over, starts from a later epoch. */
void mcp_tagged_end(mcp_builder *base)
{
	mcp_tagged_builder *builder = (mcp_tagged_builder *) base;

	zval_ptr_dtor(&builder->argument);
	smart_str_free(&builder->tags);
	builder->began_at = 0;
	if (builder->view.epoch) {
		builder->view.epoch->state.generation.id = 0;
	}
}
