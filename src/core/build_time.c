#include "src/core/build_time.h"
#include "src/base/stack.h"
#include "src/core/sites.h"
#include "src/host/host.h"
#include "src/host/process.h"

/* A site whose builds have all been quicker than this gets no record. */
#define LEAST_SECONDS 0.01

static bool read_site(mcp_site_record *record)
{
	mcp_stack stack;

	if (!mcp_host()) {
		return false;
	}
	mcp_stack_take(&stack);
	mcp_site_read(record, mcp_mix(mcp_user_scope(), stack.site));
	return true;
}

double mcp_build_time(void)
{
	mcp_site_record record;

	return read_site(&record) ? record.site.fill_time : 0;
}

void mcp_build_time_learn(double seconds)
{
	mcp_site_record record;

	if (read_site(&record) && fmax(record.site.fill_time, seconds) >= LEAST_SECONDS) {
		mcp_site_learn_miss(&record.site, &(mcp_site_key){0}, seconds, LEAST_SECONDS);
		mcp_site_write(&record);
	}
}
