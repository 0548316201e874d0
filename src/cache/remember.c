#include "src/cache/remember.h"
#include "src/base/platform.h"
#include "src/base/stats.h"
#include "src/cache/lease.h"
#include "src/cache/write.h"

#include "zend_exceptions.h"

#define BUILD_ARGUMENT 3

/* The lookups that one call of the builder is for. */
typedef struct {
	const mcp_recipe *recipe;
	mcp_lookup **lookups;
	size_t count;
} job;

static void add_given_key(zval *keys, const mcp_lookup *lookup)
{
	if (lookup->given_as_integer) {
		add_next_index_long(keys, ZEND_STRTOL(ZSTR_VAL(lookup->given), NULL, 10));
	} else {
		add_next_index_str(keys, zend_string_copy(lookup->given));
	}
}

static void call_builder(zval *result, const job *job)
{
	zval keys;

	ZVAL_UNDEF(&keys);
	if (job->recipe->batch) {
		array_init_size(&keys, (uint32_t) job->count);
		for (size_t i = 0; i < job->count; i++) {
			add_given_key(&keys, job->lookups[i]);
		}
	}

	/* The builder's own cache calls neither hide this call's failure nor pass for it. */
	mcp_error *error = job->lookups[0]->key.route.error;
	mcp_error ours = *error;
	error->message = NULL;

	MCP_G(builders)++;
	call_user_function(NULL, NULL, job->recipe->builder, result, job->recipe->batch, &keys);
	MCP_G(builders)--;

	mcp_error_clear(error);
	*error = ours;
	zval_ptr_dtor(&keys);
	if (Z_ISREF_P(result)) {
		zend_unwrap_reference(result);
	}
}

static void store(mcp_lookup *lookup, const mcp_recipe *recipe, double cost)
{
	mcp_fence fence;
	if (!mcp_lease_fence(&lookup->key, false, &fence)) {
		return;
	}

	mcp_stamp stamp = mcp_stamp_written((double) recipe->timeout, recipe->query.reader.max_stale, cost, mcp_now());
	mcp_status status = mcp_write_built(&lookup->key, &lookup->value, &stamp, &fence);

	mcp_count_by(MCP_STAT_FENCED_WRITES, status == MCP_CONFLICT);
	mcp_lease_finish(&lookup->key, mcp_ending_of(status));
}

static void keep_results(zval *result, const job *job, double cost)
{
	if (job->recipe->batch && Z_TYPE_P(result) != IS_ARRAY) {
		zend_argument_type_error(BUILD_ARGUMENT, "must return an array, %s returned", zend_zval_type_name(result));
		return;
	}
	for (size_t i = 0; i < job->count && !EG(exception); i++) {
		mcp_lookup *lookup = job->lookups[i];
		zval *value = job->recipe->batch ? zend_symtable_find(Z_ARRVAL_P(result), lookup->given) : result;
		if (!value) {
			continue;
		}
		ZVAL_COPY_DEREF(&lookup->value, value);
		if (lookup->outcome == MCP_WON) {
			store(lookup, job->recipe, cost);
		}
	}
}

static bool can_fall_back(const job *job)
{
	double now = mcp_now();

	for (size_t i = 0; i < job->count; i++) {
		const mcp_entry *old = job->lookups[i]->old;
		if (!old || now >= mcp_served_until(&old->envelope.stamp, &job->recipe->query.reader)) {
			return false;
		}
	}
	/* exit() travels as an exception too. */
	return instanceof_function(EG(exception)->ce, zend_ce_throwable);
}

static zend_string *describe(zend_object *exception, zend_known_string_id property)
{
	zval scratch;

	return zval_get_string(
		zend_read_property_ex(zend_get_exception_base(exception), exception, ZSTR_KNOWN(property), true, &scratch));
}

static void log_fallback(zend_object *exception, const mcp_key *key)
{
	zend_string *message = describe(exception, ZEND_STR_MESSAGE);
	zend_string *file = describe(exception, ZEND_STR_FILE);
	zend_string *line = describe(exception, ZEND_STR_LINE);

	mcp_fail(key->route.error, MCP_REFUSED, "Served the old value of \"%s\", since its builder threw %s in %s:%s: %s",
		ZSTR_VAL(key->name), ZSTR_VAL(exception->ce->name), ZSTR_VAL(file), ZSTR_VAL(line), ZSTR_VAL(message));
	mcp_log("%s", ZSTR_VAL(key->route.error->message));

	zend_string_release(message);
	zend_string_release(file);
	zend_string_release(line);
}

/* $staleIfError: swallows the builder's exception, if there is an old value for every key. */
static void fall_back(const job *job)
{
	zval exception;
	bool served = true;

	ZVAL_OBJ_COPY(&exception, EG(exception));
	zend_clear_exception();

	for (size_t i = 0; served && i < job->count; i++) {
		mcp_lookup *lookup = job->lookups[i];
		served = mcp_entry_value(&lookup->value, lookup->old, &lookup->key) == MCP_OK;
	}
	if (served) {
		mcp_count_by(MCP_STAT_STALE_HITS, job->count);
		log_fallback(Z_OBJ(exception), &job->lookups[0]->key);
		zval_ptr_dtor(&exception);
	} else {
		zend_throw_exception_object(&exception);
	}
}

static void run(const job *job)
{
	zval result;
	double start = mcp_steady();

	call_builder(&result, job);
	if (!EG(exception)) {
		keep_results(&result, job, mcp_steady() - start);
	} else if (can_fall_back(job)) {
		fall_back(job);
	}
	zval_ptr_dtor(&result);
}

/* After a fatal error the waiters are let in now, not once the shutdown functions have run. */
static void run_guarded(const job *job)
{
	zend_try
	{
		run(job);
	}
	zend_catch
	{
		MCP_G(builders) = 0;
		mcp_lease_release_all();
		zend_bailout();
	}
	zend_end_try();
}

static void build(const mcp_query *query, mcp_lookup *lookups, size_t count)
{
	job job = {.recipe = (const mcp_recipe *) query};

	for (size_t i = 0; i < count; i++) {
		if (lookups[i].outcome == MCP_WON || lookups[i].outcome == MCP_ALONE) {
			job.lookups = job.lookups ? job.lookups : safe_emalloc(count - i, sizeof(mcp_lookup *), 0);
			job.lookups[job.count++] = &lookups[i];
		}
	}
	if (!job.count) {
		return;
	}
	if (!EG(exception)) {
		run_guarded(&job);
	}

	for (size_t i = 0; i < job.count; i++) {
		mcp_lookup *lookup = job.lookups[i];
		if (lookup->outcome == MCP_WON) {
			mcp_lease_finish(&lookup->key, MCP_NOT_BUILT);
		}
		lookup->outcome = Z_ISUNDEF(lookup->value) ? MCP_ABSENT : MCP_FOUND;
	}
	efree(job.lookups);
}

mcp_recipe mcp_recipe_default(zval *builder, bool batch, zend_long timeout)
{
	mcp_recipe recipe = {
		mcp_query_default(), builder, batch, timeout ? MIN(timeout, MCP_MAX_TIMEOUT) : MCP_MAX_TIMEOUT};

	recipe.query.reader.waits = true;
	recipe.query.reader.builds = true;
	recipe.query.reader.may_run_on = false;
	recipe.query.build = build;
	return recipe;
}
