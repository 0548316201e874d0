#include "src/core/build.h"
#include "src/base/platform.h"
#include "src/base/status.h"
#include "src/core/build_time.h"
#include "src/core/release.h"
#include "src/core/write.h"

#include "zend_exceptions.h"

#define BUILD_ARGUMENT 3

/* One call of the builder, and the lookups that it is for. */
typedef struct {
	mcp_builder *builder;
	mcp_lookup **lookups;
	size_t count;
	mcp_inputs inputs;
} build;

static void add_given_key(zval *keys, const mcp_lookup *lookup)
{
	if (lookup->given_as_integer) {
		add_next_index_long(keys, ZEND_STRTOL(ZSTR_VAL(lookup->given), NULL, 10));
	} else {
		add_next_index_str(keys, zend_string_copy(lookup->given));
	}
}

static void call_builder(zval *result, build *build, zval *last_argument)
{
	zend_fcall_info call = build->builder->call;
	zend_fcall_info_cache target = build->builder->target;
	zval arguments[2];
	zval *keys = &arguments[0];

	ZVAL_UNDEF(keys);
	if (build->builder->takes_keys) {
		array_init_size(keys, (uint32_t) build->count);
		for (size_t i = 0; i < build->count; i++) {
			add_given_key(keys, build->lookups[i]);
		}
	}
	call.retval = result;
	call.params = build->builder->takes_keys ? keys : keys + 1;
	call.param_count = build->builder->takes_keys;
	/* One of PHP's own functions would throw. */
	if (last_argument && !(target.function_handler && target.function_handler->type == ZEND_INTERNAL_FUNCTION)) {
		ZVAL_COPY_VALUE(&arguments[1], last_argument);
		call.param_count++;
	}

	/* The builder may call the cache itself. Those calls' errors must neither hide nor replace this call's error. */
	mcp_error *error = build->lookups[0]->key.route.error;
	mcp_error ours = *error;
	error->message = NULL;

	mcp_inputs_begin(&build->inputs);
	zend_call_function(&call, &target);
	mcp_inputs_end(&build->inputs);

	mcp_error_clear(error);
	*error = ours;
	zval_ptr_dtor(keys);
	if (Z_ISREF_P(result)) {
		zend_unwrap_reference(result);
	}
}

/* False, after an exception, if the result is of no use. */
static bool hand_out(zval *result, const build *build)
{
	bool by_key = build->builder->takes_keys;

	if (by_key && Z_TYPE_P(result) != IS_ARRAY) {
		zend_argument_type_error(BUILD_ARGUMENT, "must return an array, %s returned", zend_zval_type_name(result));
		return false;
	}
	for (size_t i = 0; i < build->count; i++) {
		zval *value = by_key ? zend_symtable_find(Z_ARRVAL_P(result), build->lookups[i]->given) : result;
		if (value) {
			ZVAL_COPY_DEREF(&build->lookups[i]->value, value);
		}
	}
	return true;
}

static bool can_fall_back(const build *build)
{
	double now = mcp_now();

	for (size_t i = 0; i < build->count; i++) {
		const mcp_envelope *old = build->lookups[i]->old;
		if (!old || !build->lookups[i]->refreshes || !build->lookups[i]->policy->keeps_old
			|| now >= mcp_served_until(&old->stamp, build->lookups[i]->policy)) {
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

void mcp_build_log_exception(zend_object *exception, const mcp_key *key, const char *action)
{
	zend_string *message = describe(exception, ZEND_STR_MESSAGE);
	zend_string *file = describe(exception, ZEND_STR_FILE);
	zend_string *line = describe(exception, ZEND_STR_LINE);
	zend_string *cause = zend_strpprintf(0, "since its builder threw %s in %s:%s: %s", ZSTR_VAL(exception->ce->name),
		ZSTR_VAL(file), ZSTR_VAL(line), ZSTR_VAL(message));

	mcp_fail(
		key->route.error, MCP_REFUSED, "%s the old value of \"%s\", %s", action, ZSTR_VAL(key->name), ZSTR_VAL(cause));
	mcp_log("%s the old value of %s, %s", action, mcp_digest_key(ZSTR_VAL(key->name), ZSTR_LEN(key->name)).text,
		ZSTR_VAL(cause));

	zend_string_release(cause);
	zend_string_release(message);
	zend_string_release(file);
	zend_string_release(line);
}

/* $staleIfError: swallows the builder's exception, if there is an old value for every key. */
static void fall_back(const build *build)
{
	zval exception;
	bool served = true;

	ZVAL_OBJ_COPY(&exception, EG(exception));
	zend_clear_exception();

	for (size_t i = 0; served && i < build->count; i++) {
		mcp_lookup *lookup = build->lookups[i];
		served = mcp_envelope_unpack(&lookup->value, lookup->old, &lookup->key) == MCP_OK;
		mcp_inputs_limit(mcp_input_fresh_until(&lookup->old->stamp, lookup->key.route.on_host, mcp_now()));
	}
	if (served) {
		mcp_count_by(MCP_STAT_STALE_HITS, build->count);
		mcp_build_log_exception(Z_OBJ(exception), &build->lookups[0]->key, "Served");
		zval_ptr_dtor(&exception);
	} else {
		zend_throw_exception_object(&exception);
	}
}

static bool is_open(const mcp_claim *claim)
{
	return claim && mcp_claim_state_of(claim) != MCP_CLAIM_ENDED && !claim->is_settled;
}

/* Gives the size of the last item. */
static size_t store_values(const build *build, double cost)
{
	mcp_builder *builder = build->builder;
	double ttl = builder->hooks ? builder->hooks->built(builder, &build->inputs) : builder->ttl;
	size_t bytes = 0;
	mcp_batch batch;

	mcp_batch_begin(&batch, build->count, NULL, NULL);
	for (size_t i = 0; ttl > 0 && i < build->count && !EG(exception); i++) {
		mcp_lookup *lookup = build->lookups[i];
		mcp_stamp stamp;
		mcp_packing packing = {&stamp, .now = mcp_now()};
		if (is_open(lookup->claim) && lookup->outcome == MCP_WON && !Z_ISUNDEF(lookup->value)
			&& (!builder->hooks || builder->hooks->describe(builder, &lookup->key, &packing))) {
			stamp =
				lookup->key.format->stamp(mcp_lookup_ttl(lookup, ttl), lookup->policy->max_stale, cost, packing.now);
			stamp = mcp_stamp_limited(&stamp, build->inputs.fresh_until, lookup->claim->terms.start, packing.now);
			mcp_change *change = mcp_batch_add(&batch, mcp_key_copy(&lookup->key));

			mcp_write_built(change, lookup->claim, &lookup->value, &packing);
			bytes = change->command.item.length;
		}
	}
	mcp_batch_end(&batch);
	return bytes;
}

/* Releases each claim under which no value was stored, even a claim whose own write got no answer. */
static void release_claims(const build *build)
{
	mcp_claim **claims = safe_emalloc(build->count, sizeof(mcp_claim *), 0);
	size_t count = 0;

	for (size_t i = 0; i < build->count; i++) {
		const mcp_lookup *lookup = build->lookups[i];
		if (is_open(lookup->claim) && (lookup->outcome == MCP_WON || lookup->command.result == MCP_DOWN)) {
			claims[count++] = lookup->claim;
		}
	}
	mcp_release_claims(claims, count);
	efree(claims);
}

static void build_and_store(build *build)
{
	const mcp_builder_hooks *hooks = build->builder->hooks;
	zval *last_argument = hooks ? hooks->begin(build->builder, build->lookups, build->count) : NULL;
	double start = mcp_steady();
	bool built = false;
	zval result;

	ZVAL_UNDEF(&result);
	if (!EG(exception)) {
		call_builder(&result, build, last_argument);
		if (!EG(exception)) {
			built = hand_out(&result, build);
		} else if (can_fall_back(build)) {
			fall_back(build);
		}
	}
	double cost = mcp_steady() - start;

	mcp_build_time_note_build(cost, built ? store_values(build, cost) : 0);
	release_claims(build);
	if (hooks) {
		hooks->end(build->builder);
	}
	if (build->inputs.markers) {
		zend_array_destroy(build->inputs.markers);
	}
	zval_ptr_dtor(&result);
}

/* After a fatal error in the builder, releases its claims at once, so that waiters do not sit out the shutdown
 * functions. */
static void build_or_release(build *build)
{
	zend_try
	{
		build_and_store(build);
	}
	zend_catch
	{
		MCP_G(builders) = NULL;
		mcp_release_all();
		zend_bailout();
	}
	zend_end_try();
}

void mcp_build(mcp_builder *builder, mcp_lookup *lookups, size_t count)
{
	build build = {.builder = builder};

	for (size_t i = 0; i < count; i++) {
		if (lookups[i].outcome == MCP_WON || lookups[i].outcome == MCP_ALONE) {
			build.lookups = build.lookups ? build.lookups : safe_emalloc(count - i, sizeof(mcp_lookup *), 0);
			build.lookups[build.count++] = &lookups[i];
		}
	}
	if (!build.count) {
		return;
	}
	build_or_release(&build);

	for (size_t i = 0; i < build.count; i++) {
		mcp_lookup *lookup = build.lookups[i];
		mcp_lookup_drop_claim(lookup);
		lookup->outcome = Z_ISUNDEF(lookup->value) ? MCP_LEFT_OUT : MCP_FOUND;
	}
	efree(build.lookups);
}
