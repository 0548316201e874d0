/* A socket, with or without TLS, and its two buffers. Whatever has timed out can be taken up again where it stopped, so
 * a call with a timeout of 0 does what it can without waiting. */

#ifndef MCP_CHANNEL_H
#define MCP_CHANNEL_H

#include "src/base/text.h"
#include "src/net/tls.h"

#include "zend_smart_str.h"

typedef enum {
	MCP_CHANNEL_NEW,
	MCP_CHANNEL_CONNECTING,
	MCP_CHANNEL_SHAKING_HANDS,
	MCP_CHANNEL_OPEN,
} mcp_channel_state;

/* Starts as zeros but for the first two fields. All of it is in persistent memory. */
typedef struct {
	const mcp_peer *peer;
	mcp_fault *fault; /* set by whatever gives false */

	mcp_channel_state state;
	php_socket_t socket;
	mcp_tls *tls;

	double timeout;
	double deadline; /* steady clock */
	size_t progress; /* bytes that have come since the deadline was set */

	smart_str out;
	size_t sent;

	char *in; /* has room for a NUL after what has come */
	size_t taken, filled, room;
} mcp_channel;

/* Starts the clock. It starts again whenever something is sent or a few kilobytes have come, so neither a slow link nor
 * a stall of this process is taken for the server's silence, and yet a reply that drips has an end. */
void mcp_channel_allow(mcp_channel *channel, double timeout);

/* Each of these functions also does the work of those before it. The last receives at least one more byte, and may move
 * the bytes that are not yet taken. */
bool mcp_channel_connect(mcp_channel *channel);
bool mcp_channel_flush(mcp_channel *channel);
bool mcp_channel_fill(mcp_channel *channel);

static inline mcp_text mcp_channel_pending(const mcp_channel *channel)
{
	return (mcp_text){channel->in ? channel->in + channel->taken : "", channel->filled - channel->taken};
}

/* An idle connection has nothing to read, unless the server has hung up. */
bool mcp_channel_is_idle(const mcp_channel *channel);

void mcp_channel_trim(mcp_channel *channel);

/* Sends nothing, so a forked child may do it too. */
void mcp_channel_close(mcp_channel *channel);

#endif
