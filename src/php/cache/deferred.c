#include "src/php/cache/deferred.h"
#include "src/base/platform.h"
#include "src/core/inputs.h"
#include "src/php/cache/objects.h"
#include "src/php/session/pause.h"

#include "zend_closures.h"
#include "zend_exceptions.h"

typedef struct mcp_deferred {
	struct mcp_deferred *next;
	zend_object *cache;
	mcp_tagged_builder builder; /* holds a reference to its callable */
	mcp_policy policy;
	size_t count;
	mcp_lookup lookups[];
} deferred;

/* NULL if this PHP lacks it, or has it disabled. */
static zend_function *function_named(const char *name)
{
	return zend_hash_str_find_ptr(EG(function_table), name, strlen(name));
}

static void call_if_there(const char *name, uint32_t count, zval *arguments)
{
	zend_function *function = function_named(name);

	if (function && !EG(exception)) {
		zend_call_known_function(function, NULL, NULL, NULL, count, arguments, NULL);
	}
}

static void register_at_shutdown(bool last)
{
	zend_function *method = zend_hash_str_find_ptr(&mcp_cache_class->function_table, ZEND_STRL("afterresponse"));
	zval arguments[2];

	zend_create_fake_closure(&arguments[0], method, mcp_cache_class, mcp_cache_class, NULL);
	ZVAL_BOOL(&arguments[1], last);
	call_if_there("register_shutdown_function", 2, arguments);
	zval_ptr_dtor(&arguments[0]);
}

bool mcp_deferred_is_possible(void)
{
	if ((EG(flags) & EG_FLAGS_IN_SHUTDOWN) || mcp_inputs_current()) {
		return false;
	}
	if (!MCP_G(awaits_shutdown) && function_named("register_shutdown_function")) {
		MCP_G(awaits_shutdown) = true;
		register_at_shutdown(false);
	}
	return MCP_G(awaits_shutdown);
}

static bool is_put_off(const mcp_lookup *lookup)
{
	return lookup->outcome == MCP_FOUND && lookup->claim && mcp_claim_state_of(lookup->claim) == MCP_CLAIM_HELD;
}

/* Keeps the generations as they are now, since the builder's closure may hold data that the request has already
 * read. */
static void take_builder(deferred *job, const mcp_tagged_builder *builder)
{
	job->builder.builder = builder->builder;
	job->builder.began_at = mcp_now();
	mcp_view_copy(&job->builder.view, &builder->view);
	Z_TRY_ADDREF(job->builder.builder.call.function_name);
	if (job->builder.builder.target.object) {
		GC_ADDREF(job->builder.builder.target.object);
	}
}

static void free_job(deferred *job)
{
	mcp_builder *builder = &job->builder.builder;

	for (size_t i = 0; i < job->count; i++) {
		mcp_lookup_release(&job->lookups[i]);
	}
	mcp_view_release(&job->builder.view);
	zval_ptr_dtor(&builder->call.function_name);
	if (builder->target.object) {
		OBJ_RELEASE(builder->target.object);
	}
	OBJ_RELEASE(job->cache);
	efree(job);
}

/* In a forked child, the claims are the parent's. exit() travels as an exception too, and is let through. */
static void run_job(deferred *job)
{
	if (mcp_claim_state_of(job->lookups->claim) == MCP_CLAIM_HELD) {
		mcp_build(&job->builder.builder, job->lookups, job->count);
	}
	if (EG(exception) && instanceof_function(EG(exception)->ce, zend_ce_throwable)) {
		zend_object *exception = EG(exception);

		GC_ADDREF(exception);
		zend_clear_exception();
		mcp_build_log_exception(exception, &job->lookups->key, "Kept");
		OBJ_RELEASE(exception);
	}
	free_job(job);
}

/* A bit for each of the job's keys. If two keys share a bit, the cost is at most a build that is not deferred. */
static uint64_t bits_of(const deferred *job)
{
	uint64_t bits = 0;

	for (size_t i = 0; i < job->count; i++) {
		bits |= UINT64_C(1) << zend_string_hash_val(job->lookups[i].key.name) % 64;
	}
	return bits;
}

/* A page that always dies, or exits in a shutdown function, never gets to its deferred builds. So that it does not keep
 * its old values for ever, a build that this worker has had to drop is run at once the next time. */
static void schedule(deferred *job)
{
	if (MCP_G(dropped_builds) & bits_of(job)) {
		MCP_G(dropped_builds) &= ~bits_of(job);
		run_job(job);
	} else {
		job->next = MCP_G(deferred);
		MCP_G(deferred) = job;
	}
}

void mcp_defer(mcp_builder *base, const mcp_policy *policy, mcp_lookup *lookups, size_t count)
{
	mcp_tagged_builder *builder = (mcp_tagged_builder *) base;
	zend_object *cache = &((mcp_cache *) builder->view.tags.space)->std;
	size_t put_off = 0;

	for (size_t i = 0; i < count; i++) {
		put_off += is_put_off(&lookups[i]);
	}
	if (!put_off) {
		return;
	}
	deferred *job = safe_emalloc(put_off, sizeof(mcp_lookup), sizeof(*job));

	*job = (deferred){.cache = cache, .policy = *policy};
	job->policy.keeps_old = false;
	job->policy.view = NULL;
	GC_ADDREF(cache);
	mcp_view_complete(&builder->view);
	take_builder(job, builder);
	for (mcp_lookup *lookup = lookups; lookup < lookups + count; lookup++) {
		if (is_put_off(lookup)) {
			job->lookups[job->count++] = (mcp_lookup){
				.key = mcp_key_copy(&lookup->key),
				.policy = &job->policy,
				.given = lookup->given ? zend_string_copy(lookup->given) : NULL,
				.given_as_integer = lookup->given_as_integer,
				.claim = lookup->claim,
				.outcome = MCP_WON,
			};
			lookup->claim = NULL;
		}
	}
	schedule(job);
}

/* The oldest, so that they run in the order that they were put off. */
static deferred *take_next(void)
{
	deferred *reversed = NULL;

	while (!MCP_G(deferred_due) && MCP_G(deferred)) {
		deferred *job = MCP_G(deferred);

		MCP_G(deferred) = job->next;
		job->next = reversed;
		reversed = job;
	}
	deferred *job = MCP_G(deferred_due) ? MCP_G(deferred_due) : reversed;
	MCP_G(deferred_due) = job ? job->next : NULL;
	return job;
}

void mcp_deferred_run(void)
{
	deferred *job;

	while (!EG(exception) && (job = take_next())) {
		run_job(job);
	}
}

/* PHP also ends a page whose client has gone by bailing out, and that is no fault of the page's. */
static bool has_died(void)
{
	bool had_fatal_error = PG(last_error_message) && (PG(last_error_type) & E_FATAL_ERRORS);

	return CG(unclean_shutdown) && (had_fatal_error || !(PG(connection_status) & PHP_CONNECTION_ABORTED));
}

/* Changed as a setting, so that PHP restores it for the worker's next request. Forced, since a pool may lock it. */
static void ignore_user_abort(void)
{
	zend_string *name = zend_string_init(ZEND_STRL("ignore_user_abort"), false);

	zend_alter_ini_entry_ex(name, ZSTR_CHAR('1'), ZEND_INI_USER, ZEND_INI_STAGE_RUNTIME, true);
	zend_string_release(name);
}

/* From here on any output is for a client that has gone, and must not end the builder that prints it. */
static void end_response(void)
{
	ignore_user_abort();
	call_if_there("fastcgi_finish_request", 0, NULL);
	call_if_there("litespeed_finish_request", 0, NULL);
}

void mcp_deferred_at_shutdown(bool last)
{
	if (!last) {
		register_at_shutdown(true);
	} else if ((MCP_G(deferred) || MCP_G(deferred_due)) && !has_died()) {
		mcp_paused_session session = mcp_session_pause();
		end_response();
		mcp_deferred_run();
		mcp_session_resume(&session);
	}
}

void mcp_deferred_discard(void)
{
	deferred *job;

	while ((job = take_next())) {
		MCP_G(dropped_builds) |= bits_of(job);
		free_job(job);
	}
	MCP_G(awaits_shutdown) = false;
}
