#include "src/tags/builder.h"
#include "src/base/platform.h"
#include "src/lease/write.h"
#include "src/php/cache/objects.h"
#include "src/tags/values.h"

static bool stores_at_server(const mcp_lookup *lookup)
{
	return lookup->outcome == MCP_WON && !lookup->key.route.on_host;
}

/* Its failure is none of the call's, unless the builder goes on to name a tag. */
static mcp_marker epoch_marker(mcp_space *space)
{
	mcp_marker epoch = {.key = mcp_space_epoch_key(space)};

	epoch.key.route.error = NULL;
	return epoch;
}

/* The tags are those that the caller named and those that the old values had. */
static void take_down_tags(mcp_cache_builder *builder)
{
	const mcp_tags *tags = &builder->validator.tags;
	mcp_marker epoch = epoch_marker(tags->space);
	mcp_marker **list = mcp_tags_list(tags, 1);

	list[mcp_tags_count(tags)] = &epoch;
	mcp_markers_establish(list, mcp_tags_count(tags) + 1);
	builder->epoch = epoch.state.generation.id;
	mcp_marker_release(&epoch);
	efree(list);
}

void mcp_cache_builder_take_down(mcp_cache_builder *builder, mcp_lookup *const *lookups, size_t count)
{
	mcp_space *space = builder->validator.tags.space;
	const mcp_server *failing = NULL;

	builder->can_store = false;
	builder->spaces = ecalloc(count, sizeof(uint64_t));
	for (size_t i = 0; i < count; i++) {
		const mcp_route *route = &lookups[i]->key.route;

		if (stores_at_server(lookups[i]) && route->server != failing) {
			builder->spaces[i] = mcp_space_generation(space, route);
			builder->can_store |= builder->spaces[i] != 0;
			failing = builder->spaces[i] ? failing : route->server;
		}
	}
	if (builder->can_store) {
		take_down_tags(builder);
	}
}

static zval *begin(mcp_builder *base, mcp_lookup *const *lookups, size_t count)
{
	mcp_cache_builder *builder = (mcp_cache_builder *) base;

	if (!builder->spaces) {
		mcp_cache_builder_take_down(builder, lookups, count);
	}
	object_init_ex(&builder->build, mcp_build_class);
	mcp_build_of(Z_OBJ(builder->build))->ttl = builder->ttl;
	return &builder->build;
}

static bool epoch_has_moved(const mcp_cache_builder *builder)
{
	mcp_marker epoch = epoch_marker(builder->validator.tags.space);

	mcp_markers_read(&(mcp_marker *){&epoch}, 1);
	mcp_marker_release(&epoch);
	return !builder->epoch || epoch.state.generation.id != builder->epoch;
}

/* Nobody took down the generations of tags that the builder has only now named. If any tag at all has been invalidated
 * meanwhile, the value is stored void. It still lists them, so the next build takes them down in time. */
static bool write_late_tags(mcp_cache_builder *builder, const mcp_tags *late, const mcp_inputs *inputs)
{
	if (!mcp_tags_establish(late)) {
		return false;
	}
	bool may_be_overtaken = mcp_tags_count(late) && epoch_has_moved(builder);
	for (uint32_t i = 0; may_be_overtaken && i < mcp_tags_count(late); i++) {
		mcp_tags_nth(late, i)->state.generation.id = 0;
	}
	mcp_tags_backdate(late, inputs);
	mcp_tags_write(&builder->tags, late);
	return true;
}

static bool write_tags(mcp_cache_builder *builder, const mcp_inputs *inputs)
{
	const mcp_tags *known = &builder->validator.tags;
	mcp_tags late = {known->space, NULL};
	mcp_tags early = {known->space, NULL};
	bool all_had = true;
	zend_string *tag;

	for (uint32_t i = 0; i < builder->validator.named; i++) {
		mcp_tags_add_label(&early, mcp_tags_nth_label(known, i));
	}
	ZEND_HASH_FOREACH_STR_KEY(&mcp_build_of(Z_OBJ(builder->build))->tags, tag) {
		zend_string *label = mcp_space_tag_label(tag);
		bool is_known = known->markers && zend_hash_exists(known->markers, label);

		mcp_tags_add_label(is_known ? &early : &late, (mcp_text){ZSTR_VAL(label), ZSTR_LEN(label)});
		zend_string_release(label);
	}
	ZEND_HASH_FOREACH_END();

	for (uint32_t i = 0; i < mcp_tags_count(&early); i++) {
		mcp_text label = mcp_tags_nth_label(&early, i);
		const mcp_marker *marker = zend_hash_str_find_ptr(known->markers, label.data, label.length);

		all_had &= marker->state.generation.id != 0;
		mcp_compact_add_tag(&builder->tags, label, marker->state.generation);
	}
	all_had = all_had && write_late_tags(builder, &late, inputs);
	mcp_tags_release(&early);
	mcp_tags_release(&late);
	return all_had;
}

static void built(mcp_builder *base, const mcp_built *outcome)
{
	mcp_cache_builder *builder = (mcp_cache_builder *) base;
	mcp_build_object *build = mcp_build_of(Z_OBJ(builder->build));

	build->skips |= build->ttl <= 0;
	builder->can_store = builder->can_store && !build->skips && write_tags(builder, &outcome->inputs);
}

/* On the host, a value depends on nothing: any invalidation there drops all of the namespace's. */
static void store(mcp_builder *base, mcp_change *change, mcp_lookup *lookup, size_t position, const mcp_built *built)
{
	const mcp_cache_builder *builder = (mcp_cache_builder *) base;
	const mcp_build_object *build = mcp_build_of(Z_OBJ(builder->build));
	mcp_dependencies dependencies = {builder->spaces[position],
		{builder->tags.s ? ZSTR_VAL(builder->tags.s) : "", smart_str_get_len((smart_str *) &builder->tags)}};
	double ttl = mcp_lookup_ttl(lookup, build->ttl);
	double stale = lookup->policy->max_stale;

	if (build->skips || !(lookup->key.route.on_host || (builder->can_store && dependencies.space))) {
		return;
	}
	double now = mcp_now();
	mcp_stamp stamp = mcp_values_stamp(ttl, stale < 0 ? ttl : stale, built->cost, now);

	stamp.stale_end = stale < 0 ? 0 : stamp.life_end;
	stamp = mcp_stamp_limited(&stamp, built->inputs.fresh_until, change->terms.start, now);
	mcp_write_built_item(change, mcp_values_pack(change, &lookup->value, &stamp, &dependencies));
}

static void end(mcp_builder *base)
{
	mcp_cache_builder *builder = (mcp_cache_builder *) base;

	zval_ptr_dtor(&builder->build);
	smart_str_free(&builder->tags);
	efree(builder->spaces);
	builder->spaces = NULL;
}

void mcp_cache_builder_init(mcp_cache_builder *builder, bool takes_keys)
{
	static const mcp_builder_hooks hooks = {begin, built, store, end};

	builder->builder.takes_keys = takes_keys;
	builder->builder.hooks = &hooks;
	builder->tags = (smart_str){0};
	builder->spaces = NULL;
}
