/* Requests as bytes and bytes as replies, in memcached's text protocol and in the binary one, which SASL and
 * names with spaces need. No I/O. A parser believes nothing: whatever it gives lies within what it was given. */

#ifndef MCP_PROTOCOL_H
#define MCP_PROTOCOL_H

#include "src/base/text.h"
#include "src/net/command.h"

#include "zend_smart_str.h"

typedef enum {
	MCP_REPLY_PARTIAL,  /* more has to come; size is how much there is to be at least */
	MCP_REPLY_NONSENSE, /* not a reply of the protocol; size means nothing */

	MCP_REPLY_VALUE, /* key, text, flags, and the token in number */
	MCP_REPLY_END,
	MCP_REPLY_STORED,
	MCP_REPLY_DELETED,
	MCP_REPLY_TOUCHED,
	MCP_REPLY_OK,
	MCP_REPLY_NUMBER,
	MCP_REPLY_NOT_STORED,
	MCP_REPLY_EXISTS,
	MCP_REPLY_NOT_FOUND,
	MCP_REPLY_STAT,    /* key and text */
	MCP_REPLY_VERSION, /* text */
	MCP_REPLY_LINE,    /* any other, in text */

	/* The rest have the server's words in text. */
	MCP_REPLY_TOO_LARGE,
	MCP_REPLY_NO_MEMORY,
	MCP_REPLY_NO_LOGIN,
	MCP_REPLY_UNKNOWN_COMMAND,
	MCP_REPLY_CLIENT_ERROR,
	MCP_REPLY_SERVER_ERROR,
} mcp_reply_kind;

typedef struct {
	mcp_reply_kind kind;
	uint32_t flags;
	uint64_t size; /* of the whole reply */
	uint64_t number;
	mcp_text key, text;
} mcp_reply;

/* Requests are appended to a string in persistent memory. */
typedef struct {
	void (*write)(smart_str *out, const mcp_command *command);
	/* One request for all their keys, whose values are followed by MCP_REPLY_END. */
	void (*get)(smart_str *out, mcp_command *const *commands, size_t count, bool with_cas);
	/* A line of the text protocol that asks about the server. False if the protocol has no such request. */
	bool (*ask)(smart_str *out, mcp_text line);
	/* Reads the reply that the bytes begin with. */
	void (*parse)(mcp_reply *reply, mcp_text bytes);
} mcp_protocol;

extern const mcp_protocol mcp_protocol_text, mcp_protocol_binary;

#define MCP_BINARY_HEAD_SIZE 24

/* A login by SASL's mechanism PLAIN, which is answered by MCP_REPLY_OK. */
void mcp_binary_log_in(smart_str *out, mcp_text username, mcp_text password);

#endif
