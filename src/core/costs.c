#include "src/core/costs.h"
#include "src/base/status.h"
#include "src/base/text.h"
#include "src/core/sites.h"
#include "src/host/host.h"
#include "src/host/process.h"

#include "ext/standard/php_string.h"

#define LISTED_SECONDS 86400
#define MOST_LISTED 20

/* Positions among a row's counts. */
enum {
	BUILDS,
	BUILD_MICROSECONDS,
	BUILDS_SAVED,
	WAITS,
	WAIT_MICROSECONDS,
	WAITS_IN_VAIN,
	BYTES,
	KIND,
	RECORD,
	POSITIONS,
};

_Static_assert(POSITIONS <= MCP_SITE_COUNTS, "a site's row has no room for every count");

static uint64_t total_cost(const mcp_site_row *row)
{
	bool is_recent = mcp_distance(mcp_word_get(&row->used_at), (uint64_t) time(NULL)) < LISTED_SECONDS;

	return is_recent
		? 1 + mcp_word_get(&row->counts[BUILD_MICROSECONDS]) + mcp_word_get(&row->counts[WAIT_MICROSECONDS])
		: 0;
}

/* A new site takes the cheapest site's row. Workers that meet it at once choose the same row, and one of them clears
 * it. What another adds in that instant is lost. */
static mcp_site_row *row_of(const mcp_block *block, uint64_t id)
{
	while (true) {
		mcp_site_row *cheapest = NULL;
		uint64_t cheapest_id = 0;
		uint64_t least = 0;

		for (mcp_site_row *row = block->sites; row < block->sites + block->site_count; row++) {
			uint64_t cost = total_cost(row);
			uint64_t holder = mcp_word_get(&row->id);

			if (holder == id) {
				return row;
			}
			if (!cheapest || cost < least) {
				cheapest = row;
				cheapest_id = holder;
				least = cost;
			}
		}
		ZEND_ASSERT(cheapest);
		if (mcp_word_cas(&cheapest->id, cheapest_id, id)) {
			if (cheapest_id) {
				memset(&cheapest->user, 0, sizeof(*cheapest) - offsetof(mcp_site_row, user));
			}
			return cheapest;
		}
	}
}

/* Of a read's frames, those that are still running at the store are the ones that do the building. */
static void describe(mcp_site_row *row, const mcp_stack *stack)
{
	smart_str text = {0};

	if (mcp_stack_describe(&text, stack)) {
		smart_str_0(&text);
		strlcpy(row->text, ZSTR_VAL(text.s), sizeof(row->text));
	}
	smart_str_free(&text);
}

void mcp_costs_add(const mcp_stack *stack, uint64_t record, const mcp_cost *cost)
{
	mcp_count_by(MCP_STAT_BUILDS_SAVED, (uint64_t) cost->builds_saved);
	mcp_count_by(MCP_STAT_WAITS_IN_VAIN, (uint64_t) cost->waits_in_vain);
	if (!mcp_host()) {
		return;
	}
	uint64_t user = mcp_user_scope();
	mcp_site_row *row = row_of(mcp_host(), mcp_mix(user, stack->site) | 1);

	if (cost->build_time > 0) {
		mcp_word_add(&row->counts[BUILDS], 1);
		mcp_word_add(&row->counts[BUILD_MICROSECONDS], (uint64_t) (cost->build_time * 1e6));
		mcp_word_set(&row->counts[BYTES], cost->bytes);
		mcp_word_set(&row->counts[KIND], cost->kind);
	}
	if (cost->build_time > 0 || !row->text[0]) {
		describe(row, stack);
	}
	mcp_word_add(&row->counts[BUILDS_SAVED], (uint64_t) cost->builds_saved);
	mcp_word_add(&row->counts[WAITS], (uint64_t) cost->waits);
	mcp_word_add(&row->counts[WAIT_MICROSECONDS], (uint64_t) (cost->wait_time * 1e6));
	mcp_word_add(&row->counts[WAITS_IN_VAIN], (uint64_t) cost->waits_in_vain);
	mcp_word_set(&row->counts[RECORD], record);
	mcp_word_set(&row->user, user);
	mcp_word_set(&row->used_at, (uint64_t) time(NULL));
}

static const char *state_of(const mcp_site_row *row)
{
	mcp_site_record record;

	mcp_site_read(&record, row->counts[RECORD]);
	if (row->counts[KIND] == MCP_BY_BUILDER) {
		return "guarded";
	}
	if (mcp_site_rests(&record.site)) {
		return "resting";
	}
	if (row->counts[KIND] == MCP_AFTER_HIT) {
		return record.site.rebuild.accepts ? "guarded" : "always replaced";
	}
	if (mcp_site_is_seldom_filled(&record.site)) {
		return "seldom stored";
	}
	return row->counts[KIND] == MCP_OBSERVED ? "observed" : "guarded";
}

/* The text may be damaged, or cut short by another worker that is writing it. */
static void add_place(zval *site, const mcp_site_row *row)
{
	mcp_text rest = {row->text, strnlen(row->text, sizeof(row->text))};
	zval stack;
	zval line;

	array_init(&stack);
	for (bool is_first = true; is_first || memchr(rest.data, '\n', rest.length); is_first = false) {
		mcp_text text = mcp_text_take(&rest, '\n');

		ZVAL_STR(&line, php_addcslashes_str(text.data, text.length, ZEND_STRL("\0..\37\177")));
		is_first ? add_assoc_zval(site, "site", &line) : (void) add_next_index_zval(&stack, &line);
	}
	add_assoc_zval(site, "stack", &stack);
}

static void add_site(zval *sites, const mcp_site_row *row)
{
	const mcp_word *counts = row->counts;
	zval site;

	array_init(&site);
	add_place(&site, row);
	add_assoc_string(&site, "state", state_of(row));
	add_assoc_double(&site, "build_time", (double) counts[BUILD_MICROSECONDS] / 1e6 / (double) MAX(counts[BUILDS], 1));
	add_assoc_long(&site, "builds", (zend_long) counts[BUILDS]);
	add_assoc_long(&site, "builds_saved", MAX((zend_long) counts[BUILDS_SAVED], 0));
	add_assoc_long(&site, "waits", (zend_long) counts[WAITS]);
	add_assoc_double(&site, "wait_time", (double) counts[WAIT_MICROSECONDS] / 1e6);
	add_assoc_long(&site, "waits_in_vain", (zend_long) counts[WAITS_IN_VAIN]);
	add_assoc_long(&site, "bytes", (zend_long) counts[BYTES]);
	add_next_index_zval(sites, &site);
}

static int costliest_first(const void *one, const void *other)
{
	return (total_cost(one) < total_cost(other)) - (total_cost(one) > total_cost(other));
}

void mcp_costs_report(zval *report)
{
	size_t count = mcp_host() ? mcp_host()->site_count : 0;
	zval sites;

	array_init(&sites);
	if (count) {
		mcp_site_row *rows = memcpy(safe_emalloc(count, sizeof(*rows), 0), mcp_host()->sites, count * sizeof(*rows));

		qsort(rows, count, sizeof(*rows), costliest_first);
		for (size_t i = 0; i < count && zend_hash_num_elements(Z_ARRVAL(sites)) < MOST_LISTED; i++) {
			if (total_cost(&rows[i]) && rows[i].user == mcp_user_scope() && rows[i].text[0]) {
				add_site(&sites, &rows[i]);
			}
		}
		efree(rows);
	}
	add_assoc_zval(report, "sites", &sites);
}
