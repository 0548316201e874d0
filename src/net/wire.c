#include "src/net/wire.h"

mcp_status mcp_wire_wrong_key(mcp_wire *wire)
{
	return mcp_wire_fail(
		wire, MCP_DOWN, (mcp_fault){.out_of_sync = true}, "the reply is for a key that was not asked for");
}

/* Servers answer in the order that they were asked, so the search starts after the last answer. */
static mcp_command *find_read(mcp_round *round, mcp_text name)
{
	for (size_t left = round->read_count; left; left--) {
		mcp_command *read = round->reads[round->next_read];

		round->next_read = round->next_read + 1 < round->read_count ? round->next_read + 1 : 0;
		if (read->result == MCP_MISS && ZSTR_LEN(read->key->name) == name.length
			&& memcmp(ZSTR_VAL(read->key->name), name.data, name.length) == 0) {
			return read;
		}
	}
	return NULL;
}

mcp_status mcp_round_take_value(mcp_wire *wire, mcp_round *round, mcp_text name, const mcp_item *item)
{
	mcp_command *read = find_read(round, name);

	*wire->peer->received += item->length;
	if (!read) {
		return mcp_wire_wrong_key(wire);
	}
	return round->keep(round, read, item)
		? MCP_OK
		: mcp_wire_fail(wire, MCP_REFUSED, (mcp_fault){0}, "the reply is more than memory_limit leaves room for");
}
