/* What servers and endpoints send. Whatever a parser gives lies within its input, and how the bytes arrive changes
 * nothing: each beginning of a reply asks for more, and never for more than the whole. */

#include "src/net/discovery.h"
#include "src/net/protocol.h"
#include "tests/fuzz/fuzz.h"

static bool lies_in(mcp_text part, mcp_text whole)
{
	return !part.length
		|| (part.data >= whole.data && part.length <= whole.length
			&& (size_t) (part.data - whole.data) <= whole.length - part.length);
}

/* In a copy of just that length, so that ASan sees a read past it. */
static mcp_reply parse_start(const mcp_protocol *protocol, mcp_text bytes, size_t length)
{
	char *copy = memcpy(malloc(length), bytes.data, length);
	mcp_reply reply;

	protocol->parse(&reply, (mcp_text){copy, length});
	free(copy);
	return reply;
}

static void check_replies(const mcp_protocol *protocol, mcp_text bytes)
{
	mcp_reply reply;

	for (; bytes.length; bytes = (mcp_text){bytes.data + reply.size, bytes.length - reply.size}) {
		protocol->parse(&reply, bytes);
		CHECK(parse_start(protocol, bytes, bytes.length).kind == reply.kind);
		if (reply.kind == MCP_REPLY_PARTIAL || reply.kind == MCP_REPLY_NONSENSE) {
			CHECK(reply.kind == MCP_REPLY_NONSENSE || reply.size > bytes.length);
			return;
		}
		mcp_text whole = {bytes.data, reply.size};

		CHECK(reply.size > 0 && reply.size <= bytes.length);
		CHECK(lies_in(reply.key, whole) && lies_in(reply.text, whole));
		CHECK(parse_start(protocol, bytes, whole.length).kind == reply.kind);
		for (size_t length = 1; length < whole.length; length += 1 + length / 32) {
			mcp_reply start = parse_start(protocol, bytes, length);

			CHECK(start.kind == MCP_REPLY_PARTIAL && start.size > length && start.size <= whole.length);
		}
	}
}

static void check_nodes(mcp_text bytes)
{
	mcp_address node;
	mcp_text nodes;
	size_t count = 0;

	if (mcp_cluster_parse(bytes, &nodes) != MCP_OK) {
		return;
	}
	CHECK(lies_in(nodes, bytes) && !memchr(nodes.data, '\0', nodes.length));
	for (; nodes.length; count++) {
		CHECK(mcp_cluster_take_node(&nodes, &node));
		CHECK(node.target_port > 0 && node.target_port <= 65535 && node.weight == 1);
		CHECK(node.target.length && lies_in(node.target, bytes));
		CHECK(!node.has_tls && !node.discovers && !node.credentials.length);
	}
	CHECK(count > 0 && count <= MCP_MOST_NODES);
}

void fuzz_one(zend_string *input)
{
	check_replies(&mcp_protocol_text, mcp_text_of(input));
	check_replies(&mcp_protocol_binary, mcp_text_of(input));
	check_nodes(mcp_text_of(input));
}
