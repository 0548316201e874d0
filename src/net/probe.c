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

static mcp_probe *make_probe(const mcp_peer *peer, uint32_t number, double keep_for)
{
	mcp_probe *probe = pemalloc(sizeof(*probe), true);
	zend_string *name = mcp_probe_name(number);

	*probe = (mcp_probe){{peer, .fault = &probe->fault}, {0}, mcp_steady() + keep_for, mcp_fork_generation};
	smart_str_appendl_ex(&probe->channel.out, ZEND_STRL("get "), true);
	smart_str_append_ex(&probe->channel.out, name, true);
	smart_str_appendl_ex(&probe->channel.out, ZEND_STRL("\r\n"), true);
	zend_string_release(name);
	return probe;
}

/* A handshake that is still awaited is taken up again. A server that resumes has to work through all handshakes that
 * were begun, and would seem silent for that long. */
mcp_fault mcp_probe_send(mcp_probe **pending, const mcp_peer *peer, uint32_t number, double timeout, double keep_for)
{
	bool is_resumed = *pending && (*pending)->channel.state == MCP_CHANNEL_SHAKING_HANDS;
	mcp_probe *probe = is_resumed ? *pending : make_probe(peer, number, keep_for);

	*pending = is_resumed ? NULL : *pending;
	mcp_channel_allow(&probe->channel, timeout);
	mcp_fault fault = mcp_channel_fill(&probe->channel) ? (mcp_fault){0} : probe->fault;

	if (fault.timed_out && !*pending) {
		*pending = probe;
	} else {
		mcp_probe_drop(&probe);
	}
	return fault;
}

/* A proxy's own timeout ends in SERVER_ERROR or in hanging up, which do not count as answers. The server's part of a
 * TLS handshake does. */
bool mcp_probe_was_answered(mcp_probe **pending)
{
	mcp_probe *probe = *pending;

	if (!probe || probe->generation != mcp_fork_generation || mcp_steady() >= probe->kept_until) {
		mcp_probe_drop(pending);
		return false;
	}
	bool was_shaking_hands = probe->channel.state == MCP_CHANNEL_SHAKING_HANDS;

	mcp_channel_allow(&probe->channel, 0);
	bool is_awaited = !mcp_channel_fill(&probe->channel) && probe->fault.timed_out;
	mcp_text reply = mcp_channel_pending(&probe->channel);
	bool is_answer = (was_shaking_hands && probe->channel.state == MCP_CHANNEL_OPEN)
		|| (reply.length && !mcp_text_skip(&reply, "SERVER_ERROR"));

	if (is_awaited && !is_answer) {
		return false;
	}
	mcp_probe_drop(pending);
	return is_answer;
}
