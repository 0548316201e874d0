#include "src/net/probe.h"

struct mcp_probe {
	mcp_channel channel;
	mcp_fault fault;
	double kept_until;   /* steady clock */
	unsigned generation; /* of the process that sent it */
};

/* twemproxy's default hash puts keys that differ only in their last byte on one server, so all digits change. They also
 * make the request as long as a binary header, at which memcached -S hangs up and does not wait for more. */
zend_string *mcp_probe_name(uint32_t number)
{
	return zend_strpprintf(0, MCP_PROBE_KEY ":%08x", number * 0x9e3779b1U);
}

void mcp_probe_drop(mcp_probe **pending)
{
	if (*pending) {
		mcp_channel_close(&(*pending)->channel);
		pefree(*pending, true);
		*pending = NULL;
	}
}

mcp_fault mcp_probe_send(mcp_probe **pending, const mcp_peer *peer, uint32_t number, double timeout, double keep_for)
{
	mcp_probe *probe = pemalloc(sizeof(*probe), true);
	zend_string *name = mcp_probe_name(number);

	*probe = (mcp_probe){{peer, .fault = &probe->fault}, {0}, mcp_steady() + keep_for, mcp_fork_generation};
	smart_str_appendl_ex(&probe->channel.out, ZEND_STRL("get "), true);
	smart_str_append_ex(&probe->channel.out, name, true);
	smart_str_appendl_ex(&probe->channel.out, ZEND_STRL("\r\n"), true);
	zend_string_release(name);
	mcp_channel_allow(&probe->channel, timeout);
	mcp_fault fault = mcp_channel_fill(&probe->channel) ? (mcp_fault){0} : probe->fault;

	if (fault.timed_out && !*pending) {
		*pending = probe;
	} else {
		mcp_probe_drop(&probe);
	}
	return fault;
}

/* A late SERVER_ERROR is a proxy's own timeout. */
bool mcp_probe_was_answered(mcp_probe **pending)
{
	mcp_probe *probe = *pending;

	if (!probe || probe->generation != mcp_fork_generation || mcp_steady() >= probe->kept_until) {
		mcp_probe_drop(pending);
		return false;
	}
	mcp_channel_allow(&probe->channel, 0);
	if (!mcp_channel_fill(&probe->channel) && probe->fault.timed_out) {
		return false;
	}
	mcp_text reply = mcp_channel_pending(&probe->channel);
	bool is_answer = !mcp_text_skip(&reply, "SERVER_ERROR");

	mcp_probe_drop(pending);
	return is_answer;
}
