#include "src/core/guard_rules.h"
#include "src/core/rules.h"

#include <math.h>

#define REMEMBERED_MISSES 16
#define RELIABLE_SHARE 0.75
/* One miss that is not filled may be a request that failed. */
#define TELLING_UNFILLED 2
/* All quicker fills count as this, so that a quick site's record needs no writing. */
#define LEAST_FILL_TIME 0.001
#define RESTING_MISSES 50

static unsigned count_fills(const mcp_site *site)
{
	unsigned count = 0;

	for (unsigned bits = site->fills; bits; bits &= bits - 1) {
		count++;
	}
	return count;
}

bool mcp_site_is_seldom_filled(const mcp_site *site)
{
	unsigned fills = count_fills(site);

	return site->misses >= fills + TELLING_UNFILLED && fills < RELIABLE_SHARE * site->misses;
}

bool mcp_site_rests(const mcp_site *site)
{
	return site->probation > RESTING_MISSES;
}

bool mcp_site_waits(const mcp_site *site, const mcp_site_key *key, double *usual)
{
	*usual = key->fill_time > 0 ? key->fill_time : site->fill_time;
	return !mcp_site_rests(site)
		&& (key->fill_time > 0 || (key->unfilled < TELLING_UNFILLED && !mcp_site_is_seldom_filled(site)));
}

/* A site that has never filled a key rests until it does. Its waits were short for want of a known time, so that first
 * fill ends the rest. */
static void count_miss(mcp_site *site, bool is_filled)
{
	if (site->fill_time == 0) {
		site->probation = is_filled ? 0 : site->probation;
	} else if (site->probation) {
		site->probation--;
	}
}

/* The time moves by a bounded share, so that one build that hung does not pass for the usual. */
static void add_to_history(mcp_site *site, double seconds)
{
	double usual = site->fill_time;

	site->fills = (uint16_t) (site->fills << 1 | (seconds >= 0));
	site->misses += site->misses < REMEMBERED_MISSES;
	if (seconds >= 0) {
		double next = fmax(usual > 0 ? (3 * usual + fmin(seconds, 5 * usual)) / 4 : seconds, LEAST_FILL_TIME);

		site->fill_time = fabs(next - usual) > usual / 50 ? next : usual;
	}
}

/* A key that keeps behaving unlike the others at its site does not teach the site. */
void mcp_site_learn_miss(mcp_site *site, mcp_site_key *key, double seconds, double threshold)
{
	bool is_slow = seconds >= threshold;
	bool is_seldom = mcp_site_is_seldom_filled(site);
	bool is_exception = is_slow ? key->fill_time > 0 && site->fill_time < threshold
								: seconds < 0 && key->unfilled && site->fills && !is_seldom;

	count_miss(site, seconds >= 0);
	if (!is_exception) {
		add_to_history(site, seconds);
	}
	key->fill_time = is_slow ? seconds : 0;
	key->unfilled = seconds >= 0 ? 0 : key->unfilled + (key->unfilled < TELLING_UNFILLED && !is_seldom);
}

void mcp_site_learn_replacement(mcp_site *site, mcp_site_key *key, double seconds)
{
	site->probation -= site->probation != 0;
	*key = (mcp_site_key){seconds, 0};
}

void mcp_site_learn_vain(mcp_site *site, double id, bool is_mishap)
{
	bool is_forgiven = is_mishap && !site->probation && site->fills;

	if (site->vain_id != id) {
		site->vain_id = id;
		site->probation = is_forgiven ? RESTING_MISSES : 2 * RESTING_MISSES;
	}
}

/* The innermost frame wins. An outer frame also runs code that has nothing to do with the key. */
void mcp_site_learn_frame(mcp_site *site, unsigned frame, uint32_t write_line)
{
	if (!site->rebuild.write_line || frame < site->rebuild.frame) {
		site->rebuild = (mcp_rebuild){.write_line = write_line, .frame = (uint8_t) frame};
	}
}

bool mcp_is_rebuilding(const mcp_rebuild *rebuild, uint32_t read_line, uint32_t line)
{
	return rebuild->accepts && line > read_line && line <= rebuild->write_line
		&& !(rebuild->accepted_lines & mcp_line_bit(line));
}

static double longest_wait(const mcp_notice *notice, const mcp_waiter *waiter)
{
	if (waiter->usual == 0 && notice->may_run_on) {
		return fmin(waiter->hedge, waiter->longest);
	}
	return fmax(waiter->longest, MCP_FILLS_PER_WAIT * waiter->usual);
}

/* age counts from the latest hedge, if there has been one. */
static bool is_hedge_due(const mcp_notice *notice, const mcp_waiter *waiter, double age)
{
	double first = fmax(waiter->hedge, 2 * waiter->usual);
	bool is_newcomer = notice->takeovers && waiter->waited < age;

	return age >= (is_newcomer ? MCP_NEWCOMER_GAP * first : ldexp(first, (int) notice->takeovers));
}

mcp_notice_action mcp_decide_notice(const mcp_notice *notice, const mcp_waiter *waiter, double now)
{
	bool has_waited = waiter->awaited != 0;
	double age = fabs(now - notice->time);
	double longest = longest_wait(notice, waiter);
	bool was_stored_since_read = notice->time >= waiter->read_at && notice->time <= now;

	if (notice->holder == 0 && notice->time != 0 && (has_waited || was_stored_since_read)) {
		return MCP_NOTICE_READ;
	}
	/* When a second holder is killed too, it is probably the build that kills them. */
	if (notice->holder == 0 || age >= longest || (waiter->holder_is_dead && notice->takeovers)) {
		return has_waited ? MCP_NOTICE_LEAVE : MCP_NOTICE_POST;
	}
	/* The holder has ended with no store, and a newcomer has taken its place. */
	if (has_waited && notice->time != waiter->awaited && !notice->takeovers) {
		return MCP_NOTICE_LEAVE;
	}
	if (waiter->holder_is_dead || (waiter->is_crowded && waiter->hedge > 0 && is_hedge_due(notice, waiter, age))) {
		return MCP_NOTICE_TAKE_OVER;
	}
	return waiter->waited < (waiter->wait < 0 ? longest : waiter->wait) ? MCP_NOTICE_WAIT : MCP_NOTICE_LEAVE;
}
