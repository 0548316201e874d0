#include "src/core/notice.h"
#include "src/base/platform.h"
#include "src/host/host.h"
#include "src/host/process.h"

/* A notice's record has the holder as its mark, and its takeovers in its flags below this one. */
#define MAY_RUN_ON 0x100U
#define MOST_TAKEOVERS 16U
#define LONGEST_CIRCLE 8

mcp_ring_key mcp_notice_key(uint64_t site, zend_string *name)
{
	return mcp_ring_key_named(mcp_host(), MCP_RECORD_NOTICE, site, name);
}

uint64_t mcp_notice_read(const mcp_ring_key *key, mcp_notice *notice)
{
	uint64_t token = mcp_ring_token(key);
	mcp_record record;

	mcp_ring_peek(key, &record);
	*notice = (mcp_notice){(double) record.mark, record.time, record.flags % MAY_RUN_ON, record.flags & MAY_RUN_ON};
	return token;
}

/* The record that tells whether this process lives is renewed every second, since the ring writes over it in time. */
bool mcp_notice_post(const mcp_ring_key *key, uint64_t token, unsigned takeovers)
{
	mcp_holder *self = &MCP_G(holder);
	double now = mcp_now();

	if (self->id == 0) {
		self->id = mcp_random_id();
	}
	if (fabs(now - self->announced_at) >= 1) {
		self->announced_at = now;
		mcp_builder_announce(self->id, 0);
	}
	uint32_t flags = MIN(takeovers, MOST_TAKEOVERS) | (mcp_is_long_running() ? MAY_RUN_ON : 0);
	return mcp_ring_cas(key, token, &(mcp_record){now, (uint64_t) self->id, flags, .data = ""}) != 0;
}

void mcp_notice_end_filled(const mcp_ring_key *key)
{
	mcp_ring_set(key, &(mcp_record){mcp_now(), .data = ""});
}

void mcp_notice_withdraw(const mcp_ring_key *key)
{
	mcp_notice notice;
	uint64_t token = mcp_notice_read(key, &notice);

	if (notice.holder != 0 && notice.holder == MCP_G(holder).id) {
		mcp_ring_cas(key, token, NULL);
	}
}

/* Of the record whose mark is the holder that a request waits for. */
static mcp_ring_key waiter_key(uint64_t request)
{
	return mcp_ring_key_of(mcp_host(), MCP_RECORD_WAITER, 0, "", 0, request);
}

/* Nobody waits for a request that has put up no notice. */
bool mcp_notice_await(double holder)
{
	uint64_t self = (uint64_t) MCP_G(holder).id;
	mcp_record next = {.mark = (uint64_t) holder, .data = ""};

	for (int i = 0; self && next.mark && i < LONGEST_CIRCLE; i++) {
		mcp_ring_key key = waiter_key(next.mark);

		if (next.mark == self) {
			return false;
		}
		mcp_ring_peek(&key, &next);
	}
	if (self) {
		mcp_ring_key key = waiter_key(self);

		mcp_ring_set(&key, &(mcp_record){.mark = (uint64_t) holder, .data = ""});
	}
	return true;
}

void mcp_notice_stop_awaiting(void)
{
	if (MCP_G(holder).id != 0) {
		mcp_ring_key key = waiter_key((uint64_t) MCP_G(holder).id);

		mcp_ring_set(&key, NULL);
	}
}
