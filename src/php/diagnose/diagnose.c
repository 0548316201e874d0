/* The checks of who serves the calls, of the host store and of the guard. */

#include "src/php/diagnose/diagnose.h"

#include "src/base/text.h"
#include "src/compat/userland/originals.h"
#include "src/host/host.h"
#include "src/host/process.h"
#include "src/net/statistics.h"
#include "src/php/provides.h"

/* For how long it is held against the host store that its list of missed writes had no room. */
#define OVERFLOW_SECONDS 3600

static void blame_extension(zval *checks, const char *name, const char *extension)
{
	mcp_check(checks, name, false,
		"Served by the %s extension, so mcproxy does nothing for these calls. Unload that extension (on Debian: "
		"phpdismod %s), name %s in mcproxy.provides in php.ini, and restart PHP.",
		extension, extension, extension);
}

static void check_class(zval *checks, const char *name, const char *extension)
{
	const zend_class_entry *class = zend_hash_str_find_ptr(CG(class_table), extension, strlen(extension));

	if (mcp_provider_of(extension) == MCP_PROVIDER_PEER) {
		blame_extension(checks, name, extension);
	} else if (!class) {
		mcp_check(checks, name, true, "Not declared. If the site needs it, name %s in mcproxy.%s in php.ini.",
			strcmp(extension, "memcached") == 0 ? extension : name,
			strcmp(extension, "memcached") == 0 ? "provides" : "legacy_classes");
	} else {
		mcp_check(checks, name, true, "Served by %s.",
			class->type == ZEND_INTERNAL_CLASS ? "mcproxy" : "a class of the site's own");
	}
}

static void check_mc(zval *checks)
{
	const zend_class_entry *class = zend_hash_str_find_ptr(CG(class_table), ZEND_STRL("mc"));

	if (!mcp_legacy_declares(MCP_LEGACY_MC)) {
		mcp_check(checks, "MC", true, "Left to the site by mcproxy.legacy_classes.");
	} else if (class && class->type == ZEND_USER_CLASS) {
		mcp_check(checks, "MC", false,
			"Served by the site's own class in %s. Stop including that file to have mcproxy serve it, or leave MC out "
			"of mcproxy.legacy_classes to keep it.",
			ZSTR_VAL(class->info.user.filename));
	} else {
		mcp_check(checks, "MC", true, "Served by mcproxy.");
	}
}

static void check_sessions(zval *checks)
{
	const zend_string *handler = mcp_setting_named("session.save_handler");
	int position = mcp_text_find(mcp_text_of(handler), mcp_provided_names);

	if (position < 0) {
		mcp_check(
			checks, "sessions", true, "Not served by mcproxy: session.save_handler is \"%s\".", ZSTR_VAL(handler));
		return;
	}
	const char *extension = mcp_provided_names[position];
	mcp_provider provider = mcp_provider_of(extension);

	if (provider == MCP_PROVIDER_PEER) {
		blame_extension(checks, "sessions", extension);
	} else if (provider == MCP_PROVIDER_NONE) {
		mcp_check(checks, "sessions", false,
			"session.save_handler is %s, and there is no such handler. Name %s in mcproxy.provides in php.ini, and "
			"restart PHP.",
			extension, extension);
	} else {
		mcp_check(checks, "sessions", true, "Served by mcproxy.");
	}
}

static bool has_overflowed(const mcp_block *block)
{
	uint64_t user = mcp_user_scope();

	for (const mcp_row *row = block->rows; row < block->rows + block->row_count; row++) {
		if (mcp_word_get(&row->user) == user
			&& mcp_distance(mcp_word_get(&row->overflowed_at) / 1000, (uint64_t) time(NULL)) < OVERFLOW_SECONDS) {
			return true;
		}
	}
	return false;
}

/* Records overwrite the oldest, so it is no fault that they have filled their space. */
static void check_fill(zval *checks, const char *kind, const mcp_block *block)
{
	uint64_t written = MIN(mcp_word_get(&block->head->ring_head), block->ring_size);
	bool was_full = has_overflowed(block);
	size_t listed = 0;

	for (size_t i = 0; i < block->missed_count; i++) {
		listed += mcp_word_get(&block->missed[i].ticket) != 0;
	}
	mcp_check(checks, "host store", !was_full, "%s: %zu KB, %d%% filled, with %zu of at most %zu missed writes.%s",
		kind, block->size >> 10, (int) (100 * written / block->ring_size), listed, block->missed_count,
		was_full ? " An outage within the last hour missed more writes than that. Raise mcproxy.local_size." : "");
}

static void check_host_store(zval *checks, const mcp_host_state *state)
{
	static const char *const kinds[] = {
		[MCP_HOST_SHARED_MEMORY] = "Shared memory of this Unix user",
		[MCP_HOST_FILE] = "The file that mcproxy.local_file names",
#ifdef PHP_WIN32
		[MCP_HOST_INHERITED] = "Memory of this process alone",
#else
		[MCP_HOST_INHERITED] = "Memory that only forked processes share",
#endif
	};
	const char *name = "host store";

	if (state->kind == MCP_HOST_NONE) {
		mcp_check(checks, name, false,
			"There is none, since %s, so nothing is guarded and missed writes are not repaired. Set "
			"mcproxy.local_size in php.ini to a size such as 16M, and restart PHP.",
			MCP_G(settings).host_size ? "its memory could not be mapped" : "mcproxy.local_size is 0");
	} else if (state->kind == MCP_HOST_PRIVATE) {
		mcp_check(checks, name, false,
			"This worker shares it with no other, since mcproxy.local_size was 0 when PHP started. Set that in "
			"php.ini, and restart PHP.");
	} else if (*state->problem) {
		mcp_check(checks, name, false,
			"%s is refused: %s. Only forked processes share a host store meanwhile. If this process runs as the "
			"site's user, correct that or set mcproxy.local_file to a path of that user's own, and restart PHP.",
			kinds[state->kind], state->problem);
	} else if (!mcp_host()) {
		mcp_check(checks, name, true, "%s, to be created when the cache is first used.", kinds[state->kind]);
	} else {
		check_fill(checks, kinds[state->kind], mcp_host());
	}
}

static void check_guard(zval *checks, bool has_host_store)
{
	const mcp_guarding *guarding = &MCP_G(settings).guard_misses;
	uint64_t user = mcp_user_scope();

	if (guarding->threshold == 0 || guarding->only_observes) {
		mcp_check(checks, "guard", false,
			"%s, so every request that misses a key builds its value. Remove mcproxy.guard_misses, or set it to 20ms.",
			guarding->threshold == 0 ? "Turned off" : "It only observes");
	} else if (!has_host_store) {
		mcp_check(checks, "guard", false,
			"Not at work, since there is no host store. Set mcproxy.local_size in php.ini, and restart PHP.");
	} else {
		const mcp_row *row = mcp_host() ? mcp_row_find(mcp_host(), user, user, "") : NULL;

		mcp_check(checks, "guard", true, "At work on the calls that mcproxy serves. Builds saved on this host: %llu.",
			(unsigned long long) (row ? mcp_word_get(&row->counts[MCP_STAT_BUILDS_SAVED]) : 0));
	}
}

static void check_locally(zval *checks, bool may_create)
{
	mcp_host_state state = mcp_host_inspect(may_create);

	if (mcp_host()) {
		mcp_statistics_publish();
	}
	array_init(checks);
	check_class(checks, "Memcached", "memcached");
	check_class(checks, "Memcache", "memcache");
	check_mc(checks);
	check_sessions(checks);
	mcp_check_settings(checks);
	check_host_store(checks, &state);
	check_guard(checks, state.kind != MCP_HOST_NONE);
}

void mcp_diagnose_locally(zval *checks)
{
	check_locally(checks, false);
}

void mcp_diagnose_all(zval *checks)
{
	check_locally(checks, true);
	mcp_check_servers(checks);
}
