#include "src/cache/view.h"
#include "src/net/discovery.h"
#include "src/cache/shadow.h"
#include "src/cache/tag_hints.h"

/* Reading back a claim on a larger value, for its CAS token, costs more than the round trip that it would save. */
#define MOST_BYTES_FOR_TOKENS ((size_t) 512 << 10)

void mcp_view_init(mcp_view *view, mcp_space *space, size_t key_count)
{
	/* User code that names a key may make calls of its own, in which nodes are discovered. */
	size_t servers = MIN(key_count, mcp_pool_size(&space->pool) + (size_t) space->pool.source_count * MCP_MOST_NODES);

	view->tags = (mcp_tags){.space = space};
	view->head = (mcp_view_head){.run = mcp_view_run};
	view->space_count = 0;
	view->spaces = servers > 1 ? safe_emalloc(servers, sizeof(mcp_marker), 0) : &view->only_space;
	view->epoch = NULL;
	view->named = 0;
}

void mcp_view_init_to_build(mcp_view *view, mcp_space *space, HashTable *named, size_t key_count)
{
	mcp_view_init(view, space, key_count);
	view->tags.can_build = true;
	mcp_tags_add_all(&view->tags, named);
	view->named = mcp_tags_count(&view->tags);
}

void mcp_view_release(mcp_view *view)
{
	mcp_tags_release(&view->tags);
	for (uint32_t i = 0; i < view->space_count; i++) {
		mcp_marker_release(&view->spaces[i]);
	}
	if (view->spaces != &view->only_space) {
		efree(view->spaces);
	}
	if (view->epoch) {
		mcp_marker_release(view->epoch);
		efree(view->epoch);
	}
}

mcp_marker *mcp_view_space(mcp_view *view, const mcp_route *route)
{
	mcp_marker *marker = view->spaces;

	for (; marker < view->spaces + view->space_count; marker++) {
		if (marker->key.route.server == route->server) {
			return marker;
		}
	}
	*marker = (mcp_marker){.key = mcp_space_marker_key(view->tags.space, route)};
	view->space_count++;
	return marker;
}

/* A failure to read the epoch is not the call's failure, unless the builder goes on to name a tag. */
static mcp_marker *epoch_of(mcp_view *view)
{
	if (!view->epoch) {
		view->epoch = ecalloc(1, sizeof(mcp_marker));
		view->epoch->key = mcp_tags_route(&view->tags, mcp_space_epoch_key(view->tags.space));
		view->epoch->key.route.error = NULL;
	}
	return view->epoch;
}

void mcp_view_copy(mcp_view *copy, const mcp_view *view)
{
	mcp_view_init_to_build(copy, view->tags.space, NULL, view->space_count);
	for (uint32_t i = 0; i < mcp_tags_count(&view->tags); i++) {
		mcp_tags_add_label(&copy->tags, mcp_tags_nth_label(&view->tags, i))->state =
			mcp_tags_nth(&view->tags, i)->state;
	}
	for (uint32_t i = 0; i < view->space_count; i++) {
		mcp_view_space(copy, &view->spaces[i].key.route)->state = view->spaces[i].state;
	}
	if (view->epoch) {
		epoch_of(copy)->state = view->epoch->state;
	}
	copy->named = view->named;
}

/* Lists the markers that a build needs and that have no id yet, but for those that have just failed. */
static size_t list_unknown(mcp_view *view, mcp_marker ***list)
{
	mcp_marker **all = *list = mcp_tags_list(&view->tags, view->space_count + 1);
	size_t count = mcp_tags_count(&view->tags);
	size_t unknown = 0;

	for (uint32_t i = 0; i < view->space_count; i++) {
		all[count++] = &view->spaces[i];
	}
	all[count++] = epoch_of(view);
	for (size_t i = 0; i < count; i++) {
		if (!all[i]->state.generation.id && all[i]->command.result != MCP_DOWN) {
			all[unknown++] = all[i];
		}
	}
	return unknown;
}

void mcp_view_complete(mcp_view *view)
{
	mcp_marker **list;
	size_t count = list_unknown(view, &list);

	if (count) {
		mcp_markers_establish(list, count);
	}
	efree(list);
}

/* An invalidation increments the epoch before it reaches the tag's marker, and a builder that begins in between can
 * still read a value with that tag. If the builder then names the tag, it must use the generation that it read. */
static void note_as_input(const mcp_marker *tag)
{
	zval noted;

	for (mcp_inputs *inputs = MCP_G(builders); inputs; inputs = inputs->next) {
		inputs->markers = inputs->markers ? inputs->markers : zend_new_array(0);
		if (!zend_hash_exists(inputs->markers, tag->key.name)) {
			ZVAL_STRINGL(&noted, (const char *) &tag->state.generation, sizeof(mcp_generation));
			zend_hash_add_new(inputs->markers, tag->key.name, &noted);
		}
	}
}

const mcp_generation *mcp_inputs_generation(const mcp_inputs *inputs, const mcp_marker *tag)
{
	const zval *noted = inputs->markers ? zend_hash_find(inputs->markers, tag->key.name) : NULL;

	return noted ? (const mcp_generation *) Z_STRVAL_P(noted) : NULL;
}

static zend_always_inline bool is_for_server(const mcp_command *command)
{
	return command->view && command->key->route.server && !command->key->route.on_host;
}

/* The command that reads a marker. It may use a prefetched reply only if the read of the value may. */
static mcp_command *ask_like(mcp_marker *marker, const mcp_command *value)
{
	mcp_command *read = mcp_marker_ask(marker);

	read->may_be_ahead = value->may_be_ahead;
	return read;
}

/* Markers are read after the values, so that no marker is older than the value that it judges. Returns the list's
 * length. */
static size_t list_markers(
	mcp_view *view, mcp_command **list, mcp_command *const *commands, size_t count, bool *claims, bool *pins)
{
	const mcp_server *listed_for = NULL;
	size_t listed = count;

	for (uint32_t i = 0; i < view->space_count; i++) {
		view->spaces[i].command.key = NULL;
	}
	for (size_t i = 0; i < count; i++) {
		const mcp_command *command = list[i] = commands[i];
		*pins |= command->judging == MCP_JUDGE_AND_PIN;
		if (!mcp_command_reads(command)) {
			*claims |= is_for_server(command);
		} else if (command->key->route.server != listed_for && is_for_server(command)) {
			mcp_marker *space = mcp_view_space(view, &command->key->route);
			listed_for = command->key->route.server;
			if (!space->command.key) {
				list[listed++] = ask_like(space, command);
			}
		}
	}
	for (uint32_t i = 0; listed_for && i < mcp_tags_count(&view->tags); i++) {
		mcp_marker *tag = mcp_tags_nth(&view->tags, i);
		tag->command.key = NULL;
		if (i < view->named || (*pins && tag->state.generation.id)) {
			list[listed++] = ask_like(tag, commands[0]);
		}
	}
	return listed;
}

/* If a tag's server is out, the values that depend on the tag fail too. Behind a proxy, the address that failed still
 * answers for other keys, so the host store does not stand in for it. */
static bool fails_with(mcp_view *view, mcp_command *value, const mcp_marker *marker)
{
	mcp_status status = marker->command.result;

	if (EXPECTED(!mcp_failed(status))) {
		return false;
	}
	if (status == MCP_DOWN && marker->key.route.server != value->key->route.server) {
		view->head.lost = marker->key.route.server;
	} else if (status != MCP_UNSENT) {
		status = MCP_REFUSED;
	}
	mcp_command_fail(value, status);
	return true;
}

static zend_always_inline bool admits(const mcp_marker *marker, mcp_generation stored, const mcp_command *value)
{
	if (EXPECTED(value->judging != MCP_JUDGE_BY_PIN)) {
		return mcp_marker_admits(&marker->state, stored.id, &value->item);
	}
	return stored.id
		&& (memcmp(&stored, &marker->pinned, sizeof(stored)) == 0
			|| memcmp(&stored, &marker->state.generation, sizeof(stored)) == 0);
}

static zend_always_inline bool has_dependencies(const mcp_command *command, mcp_packing *dependencies)
{
	return command->result == MCP_OK && mcp_command_reads(command) && is_for_server(command)
		&& mcp_compact_dependencies(&command->item, dependencies);
}

/* Voids a value from another generation of the namespace. For any other value, asks for its tags, and returns whether
 * it has some. Even a void value's tags are noted, since its next build is likely to name them again. */
static bool judge_by_space(mcp_view *view, mcp_command *value, smart_str *unread)
{
	mcp_packing dependencies;
	mcp_generation generation;
	mcp_text label;

	if (!has_dependencies(value, &dependencies)) {
		return false;
	}
	const mcp_marker *space = mcp_view_space(view, &value->key->route);
	if (fails_with(view, value, space)) {
		return false;
	}
	value->is_void = !admits(space, (mcp_generation){dependencies.space, 0}, value);
	if (EXPECTED(!dependencies.tags.length && !dependencies.is_shadowed)) {
		return false;
	}
	while (mcp_compact_take_tag(&dependencies.tags, &label, &generation)) {
		mcp_marker *tag = mcp_tags_add_label(&view->tags, label);
		if (!tag->command.key && value->is_void) {
			tag->state = (mcp_marker_state){0};
		} else if (!tag->command.key) {
			mcp_command *read = ask_like(tag, value);
			smart_str_appendl(unread, (const char *) &read, sizeof(mcp_command *));
		}
	}
	return !value->is_void;
}

/* A marker tells only when it was last expired. After several expiries, the first may have come at any time since the
 * value was stored, which is what a hard stale bound then has to count from. */
static double stale_since(const mcp_marker *tag, mcp_generation stored, const mcp_command *value)
{
	mcp_envelope found;

	if (tag->state.generation.expiries == stored.expiries + 1) {
		return fmax(tag->state.expired_at, 1);
	}
	mcp_envelope_peek(&found, value->item, value->key);
	return fmax(mcp_stamp_written_at(&found.stamp), 1);
}

static void judge_by_tags(mcp_view *view, mcp_command *value)
{
	mcp_packing dependencies;
	mcp_generation stored;
	mcp_text label;

	if (value->is_void || !has_dependencies(value, &dependencies)) {
		return;
	}
	/* A tag that voids the value must not hide a later one whose server is out. */
	while (mcp_compact_take_tag(&dependencies.tags, &label, &stored)) {
		const mcp_marker *tag = mcp_tags_add_label(&view->tags, label);
		if (fails_with(view, value, tag)) {
			return;
		}
		value->is_void |= !admits(tag, stored, value);
		if (!value->is_void) {
			note_as_input(tag);
		}
		if (value->judging != MCP_JUDGE_BY_PIN && stored.expiries != tag->state.generation.expiries) {
			double since = stale_since(tag, stored, value);
			value->stale_since = value->stale_since == 0 ? since : fmin(value->stale_since, since);
		}
	}
}

/* A marker starts with its command. */
static void take_markers(mcp_command *const *reads, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		mcp_marker_take((mcp_marker *) reads[i]);
	}
}

/* Tags that were neither named nor hinted take a second round trip. */
static void judge(mcp_view *view, mcp_command *const *commands, size_t count)
{
	smart_str unread = {0};
	bool any_tagged = false;

	for (size_t i = 0; i < count; i++) {
		any_tagged |= judge_by_space(view, commands[i], &unread);
	}
	if (unread.s) {
		mcp_command *const *reads = (mcp_command *const *) ZSTR_VAL(unread.s);
		mcp_store_run(reads, ZSTR_LEN(unread.s) / sizeof(mcp_command *));
		take_markers(reads, ZSTR_LEN(unread.s) / sizeof(mcp_command *));
		smart_str_free(&unread);
	}
	for (size_t i = 0; any_tagged && i < count; i++) {
		judge_by_tags(view, commands[i]);
	}
	/* A key with no value would be built under the tags that the caller has named. */
	for (uint32_t n = 0; n < view->named; n++) {
		const mcp_marker *tag = mcp_tags_nth(&view->tags, n);
		for (size_t i = 0; tag->command.result == MCP_DOWN && i < count; i++) {
			if (mcp_command_reads(commands[i]) && is_for_server(commands[i]) && !mcp_failed(commands[i]->result)) {
				fails_with(view, commands[i], tag);
			}
		}
	}
	if (any_tagged) {
		mcp_shadows_apply(commands, count);
	}
}

static void note_breaks(mcp_view *view, mcp_command *const *reads, size_t count, bool pins)
{
	view->head = (mcp_view_head){.run = mcp_view_run};
	for (size_t i = 0; i < count; i++) {
		mcp_marker *marker = (mcp_marker *) reads[i];
		marker->missed_at = reads[i]->result == MCP_MISS ? mcp_now() : 0;
		double made_at = marker->missed_at != 0 ? marker->missed_at : mcp_marker_made_at(&marker->state);
		view->head.broken_at = MAX(view->head.broken_at, made_at);
		marker->pinned = pins ? marker->state.generation : marker->pinned;
	}
}

/* A read that follows a claim in its round trip, to get the CAS token for storing the built value. */
typedef struct {
	mcp_command read;
	mcp_key key;
	mcp_command *claim;
} token_read;

static size_t list_token_reads(token_read *reads, mcp_command **list, mcp_command *const *commands, size_t count)
{
	size_t listed = 0;
	size_t bytes = 0;

	for (size_t i = 0; i < count; i++) {
		mcp_command *claim = commands[i];

		if (!mcp_command_reads(claim) && is_for_server(claim)
			&& (bytes += claim->item.length) <= MOST_BYTES_FOR_TOKENS) {
			reads[listed] = (token_read){.key = *claim->key, .claim = claim};
			reads[listed].key.route.error = NULL;
			mcp_command_read(list[listed] = &reads[listed].read, &reads[listed].key, MCP_GETS);
			listed++;
		}
	}
	return listed;
}

/* Each claim has a random id among its bytes, so equal bytes mean that the item is still our claim. */
static void take_tokens(token_read *reads, size_t count)
{
	for (token_read *next = reads; next < reads + count; next++) {
		if (next->read.result == MCP_OK && mcp_item_equals(&next->read.item, &next->claim->item)) {
			next->claim->number = (int64_t) next->read.item.cas;
		}
		mcp_item_release(&next->read.item);
	}
}

/* A list that also reads markers leaves them to mcp_view_complete(), since a marker has only one command. The list has
 * room for another command for each of the first count. */
static zend_never_inline void run_with_claims(mcp_view *view, mcp_command **list, size_t listed, size_t count)
{
	token_read *reads = safe_emalloc(count, sizeof(*reads), 0);
	size_t read_count = list_token_reads(reads, list + listed, list, count);
	mcp_marker **unknown;
	size_t unknown_count = list_unknown(view, &unknown);

	if (unknown_count && listed == count) {
		mcp_markers_propose(unknown, unknown_count, list, listed + read_count);
	} else {
		mcp_store_run(list, listed + read_count);
	}
	take_tokens(reads, read_count);
	efree(unknown);
	efree(reads);
}

/* Asks for the markers of the tags that the value had last time. Only those on its own server: another might answer
 * before the value is read, or hold the call up for a tag that the value no longer has. */
static size_t list_hinted(mcp_view *view, mcp_command **list, const mcp_command *value)
{
	mcp_text tags = mcp_tag_hint(value->key);
	mcp_generation unused;
	mcp_text label;
	size_t listed = 0;

	while (mcp_compact_take_tag(&tags, &label, &unused)) {
		mcp_marker *tag = mcp_tags_add_label(&view->tags, label);
		if (!tag->command.key && tag->key.route.server == value->key->route.server) {
			list[listed++] = ask_like(tag, value);
		}
	}
	return listed;
}

void mcp_view_run(mcp_command *const *commands, size_t count)
{
	mcp_view *view = commands[0]->view;
	mcp_command **list =
		safe_emalloc(3 * count + mcp_tags_count(&view->tags) + MCP_MOST_HINTED_TAGS, sizeof(mcp_command *), 0);
	bool claims = false;
	bool pins = false;
	size_t listed = list_markers(view, list, commands, count, &claims, &pins);
	/* A build would take a hinted tag for one of its own. */
	bool takes_hints = count == 1 && listed > count && !view->tags.can_build;
	size_t hinted = takes_hints ? list_hinted(view, list + listed, commands[0]) : 0;

	if (claims) {
		run_with_claims(view, list, listed, count);
	} else {
		mcp_store_run(list, listed + hinted);
	}
	take_markers(list + count, listed + hinted - count);
	if (listed > count) {
		note_breaks(view, list + count, listed - count, pins);
	}
	for (uint32_t i = 0; i < view->space_count; i++) {
		if (view->spaces[i].command.key) {
			mcp_space_note(view->tags.space, &view->spaces[i]);
		}
	}
	efree(list);
	if (takes_hints) {
		mcp_packing found;
		mcp_tag_hint_note(commands[0]->key, has_dependencies(commands[0], &found) ? found.tags : (mcp_text){"", 0});
	}
	if (listed > count) {
		judge(view, commands, count);
	}
}
