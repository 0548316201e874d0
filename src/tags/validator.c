#include "src/tags/validator.h"
#include "src/base/platform.h"
#include "src/store/store.h"

/* The namespace's markers on the servers that a list of commands reads from. */
typedef struct {
	mcp_marker *all;
	size_t count;
} space_markers;

static bool is_to_be_judged(const mcp_command *command)
{
	return mcp_command_reads(command) && command->key->route.server && !command->key->route.on_host;
}

static mcp_marker *marker_on(const space_markers *markers, const mcp_server *server)
{
	for (size_t i = 0; i < markers->count; i++) {
		if (markers->all[i].key.route.server == server) {
			return &markers->all[i];
		}
	}
	return NULL;
}

static void choose_markers(space_markers *markers, mcp_space *space, mcp_command *const *commands, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const mcp_route *route = &commands[i]->key->route;
		if (!is_to_be_judged(commands[i])) {
			continue;
		}
		if (!marker_on(markers, route->server)) {
			markers->all[markers->count++] = (mcp_marker){.key = mcp_space_marker_key(space, route)};
		}
	}
}

/* Adds the reads of the tags that are wanted to a list. They go as the first command of the call does. */
static size_t ask_tags(const mcp_validator *validator, mcp_command **list, const mcp_command *like)
{
	size_t count = 0;

	for (uint32_t i = 0; i < mcp_tags_count(&validator->tags); i++) {
		mcp_marker *tag = mcp_tags_nth(&validator->tags, i);
		if (tag->is_wanted && !tag->command.key) {
			list[count] = mcp_marker_ask(tag);
			list[count++]->may_be_ahead = like->may_be_ahead;
		}
	}
	return count;
}

static void take_tags(const mcp_validator *validator)
{
	for (uint32_t i = 0; i < mcp_tags_count(&validator->tags); i++) {
		mcp_marker *tag = mcp_tags_nth(&validator->tags, i);
		if (tag->command.key) {
			mcp_item_own(&tag->command.item);
			mcp_marker_take(tag);
		}
	}
}

/* Markers go after the values, so that none is older than the value that it judges. */
static void read_with_markers(
	mcp_validator *validator, const space_markers *markers, mcp_command *const *commands, size_t count)
{
	mcp_command **list = safe_emalloc(count + markers->count + validator->named, sizeof(mcp_command *), 0);
	size_t listed = count;

	memcpy(list, commands, count * sizeof(mcp_command *));
	for (mcp_marker *marker = markers->all; marker < markers->all + markers->count; marker++) {
		list[listed] = mcp_marker_ask(marker);
		list[listed++]->may_be_ahead = commands[0]->may_be_ahead;
	}
	for (uint32_t i = 0; i < mcp_tags_count(&validator->tags); i++) {
		mcp_tags_nth(&validator->tags, i)->is_wanted = i < validator->named;
		mcp_tags_nth(&validator->tags, i)->command.key = NULL;
	}
	listed += ask_tags(validator, list + listed, commands[0]);
	mcp_store_run_below(list, listed);
	efree(list);

	for (mcp_marker *marker = markers->all; marker < markers->all + markers->count; marker++) {
		mcp_marker_take(marker);
		mcp_space_note(validator->tags.space, marker);
	}
	take_tags(validator);
}

static bool parse_value(mcp_envelope *envelope, const mcp_command *command)
{
	envelope->item = command->item;
	return is_to_be_judged(command) && command->result == MCP_OK && !command->postponed && mcp_compact_parse(envelope)
		&& mcp_stamp_has_value(&envelope->stamp);
}

/* Voids a value of another generation, and marks the tags of any other as wanted. True if it has some. Even a void
 * value's tags are noted, since its next build is likely to name them again. */
static bool judge_by_space(mcp_validator *validator, const space_markers *markers, mcp_command *command)
{
	mcp_generation generation;
	mcp_envelope envelope;
	mcp_text label;

	if (!parse_value(&envelope, command)) {
		return false;
	}
	const mcp_marker *marker = marker_on(markers, command->key->route.server);
	mcp_dependencies dependencies = mcp_compact_dependencies(&envelope);
	bool has_tags = dependencies.tags.length > 0;

	ZEND_ASSERT(marker);
	if (mcp_failed(marker->command.result) || marker->command.postponed) {
		mcp_command_fail(command, MCP_REFUSED);
		return false;
	}
	command->is_void = !mcp_marker_admits(&marker->state, dependencies.space, &envelope.stamp);
	while (mcp_compact_take_tag(&dependencies.tags, &label, &generation)) {
		mcp_tags_add_label(&validator->tags, label)->is_wanted |= !command->is_void;
	}
	if (has_tags) {
		mcp_item_own(&command->item);
	}
	return has_tags && !command->is_void;
}

/* A marker tells only when it was last expired. After several expiries, the first may have come at any time since the
 * value was stored, which is what a hard stale bound then has to count from. */
static double stale_since(const mcp_marker *tag, mcp_generation stored, const mcp_stamp *stamp)
{
	double stored_at = mcp_stamp_written_at(stamp);

	return fmax(tag->state.generation.expiries == stored.expiries + 1 ? tag->state.expired_at : stored_at, 1);
}

static void judge_by_tags(mcp_validator *validator, mcp_command *command)
{
	mcp_generation stored;
	mcp_envelope envelope;
	mcp_text label;

	if (command->is_void || !parse_value(&envelope, command)) {
		return;
	}
	mcp_text tags = mcp_compact_dependencies(&envelope).tags;
	while (mcp_compact_take_tag(&tags, &label, &stored)) {
		const mcp_marker *tag = mcp_tags_add_label(&validator->tags, label);

		/* Not MCP_DOWN, since the value's own server is there, and the host store is not to stand in for it. */
		if (mcp_failed(tag->command.result) || tag->command.postponed) {
			mcp_command_fail(command, MCP_REFUSED);
			return;
		}
		if (!mcp_marker_admits(&tag->state, stored.id, &envelope.stamp)) {
			command->is_void = true;
			return;
		}
		mcp_tags_note_as_input(tag);
		if (stored.expiries != tag->state.generation.expiries) {
			double since = stale_since(tag, stored, &envelope.stamp);
			command->stale_since = command->stale_since == 0 ? since : fmin(command->stale_since, since);
		}
	}
}

/* Tags that the caller did not name take a second round trip. */
static void judge_tagged(mcp_validator *validator, mcp_command *const *commands, size_t count)
{
	mcp_command **list = safe_emalloc(mcp_tags_count(&validator->tags), sizeof(mcp_command *), 0);
	size_t listed = ask_tags(validator, list, commands[0]);

	if (listed) {
		mcp_store_run_below(list, listed);
		take_tags(validator);
	}
	efree(list);
	for (size_t i = 0; i < count; i++) {
		judge_by_tags(validator, commands[i]);
	}
}

static void validate(mcp_layer *layer, mcp_command *const *commands, size_t count)
{
	mcp_validator *validator = (mcp_validator *) layer;
	mcp_space *space = validator->tags.space;
	mcp_marker only;
	space_markers markers = {
		count > 1 ? safe_emalloc(MIN(count, mcp_pool_size(&space->pool)), sizeof(only), 0) : &only, 0};
	bool any_tagged = false;

	choose_markers(&markers, space, commands, count);
	if (markers.count) {
		read_with_markers(validator, &markers, commands, count);
	} else {
		mcp_store_run_below(commands, count);
	}
	for (size_t i = 0; markers.count && i < count; i++) {
		any_tagged |= judge_by_space(validator, &markers, commands[i]);
	}
	if (any_tagged) {
		judge_tagged(validator, commands, count);
	}

	for (size_t i = 0; i < markers.count; i++) {
		mcp_marker_release(&markers.all[i]);
	}
	if (markers.all != &only) {
		efree(markers.all);
	}
}

void mcp_validator_init(mcp_validator *validator, mcp_space *space, HashTable *named)
{
	*validator = (mcp_validator){{validate}, {space, NULL}, 0};
	if (named) {
		mcp_tags_add_all(&validator->tags, named);
		validator->named = mcp_tags_count(&validator->tags);
	}
}
