#include "src/core/build_time.h"
#include "src/base/status.h"
#include "src/core/costs.h"
#include "src/core/sites.h"
#include "src/host/host.h"
#include "src/host/process.h"

/* A site whose builds have all been quicker than this gets no record. */
#define LEAST_SECONDS 0.01

static uint64_t take_site(mcp_stack *stack)
{
	mcp_stack_take(stack);
	return mcp_mix(mcp_user_scope(), stack->site);
}

double mcp_build_time(void)
{
	mcp_site_record record = {0};
	mcp_stack stack;

	if (mcp_host()) {
		mcp_site_read(&record, take_site(&stack));
	}
	return record.site.fill_time;
}

/* Gives the site's id, or 0 if it gets no record. */
static uint64_t learn(mcp_stack *stack, double seconds)
{
	mcp_site_record record;

	if (!mcp_host()) {
		return 0;
	}
	mcp_site_read(&record, take_site(stack));
	if (fmax(record.site.fill_time, seconds) < LEAST_SECONDS) {
		return 0;
	}
	mcp_site_learn_miss(&record.site, &(mcp_site_key){0}, seconds, LEAST_SECONDS);
	mcp_site_write(&record);
	return record.id;
}

void mcp_build_time_learn(double seconds)
{
	learn(&(mcp_stack){0}, seconds);
}

void mcp_build_time_note_build(double seconds, size_t bytes)
{
	mcp_stack stack;
	uint64_t site = learn(&stack, seconds);

	if (site) {
		mcp_costs_add(&stack, site, &(mcp_cost){seconds, MCP_BY_BUILDER, .bytes = bytes});
	}
}

void mcp_build_time_note_wait(const zend_string *key, double seconds, size_t found)
{
	mcp_stack stack;
	uint64_t site = take_site(&stack);

	mcp_costs_add(&stack, site,
		&(mcp_cost){.waits = 1, .wait_time = seconds, .builds_saved = (int) found, .waits_in_vain = !found});
	mcp_log_wait_if_slow(key, seconds);
}
