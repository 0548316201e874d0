/* A packet is a head of 24 bytes, and then its extras, its key and its value. Numbers are big-endian. */

#include "src/net/protocol.h"

#define REQUEST 0x80
#define RESPONSE 0x81

/* As the expiry of an incr or decr, this keeps the server from creating a missing key. */
#define MUST_EXIST UINT32_MAX

enum {
	SET = 0x01,
	ADD = 0x02,
	REPLACE = 0x03,
	REMOVE = 0x04,
	INCREMENT = 0x05,
	DECREMENT = 0x06,
	FLUSH = 0x08,
	NO_OPERATION = 0x0a,
	VERSION = 0x0b,
	GET_QUIETLY = 0x0d, /* with its key, and with no reply to a miss */
	APPEND = 0x0e,
	PREPEND = 0x0f,
	STAT = 0x10,
	TOUCH = 0x1c,
	LOG_IN = 0x21,
};

static void put_number(smart_str *out, uint64_t number, size_t size)
{
	char *place = smart_str_extend_ex(out, size, true);

	for (; size--; number >>= 8) {
		place[size] = (char) (number & 0xff);
	}
}

static uint64_t get_number(const char *place, size_t size)
{
	uint64_t number = 0;

	while (size--) {
		number = number << 8 | (unsigned char) *place++;
	}
	return number;
}

static void put_head(smart_str *out, unsigned opcode, size_t extras, size_t key, size_t value, uint64_t cas)
{
	put_number(out, REQUEST << 8 | opcode, 2);
	put_number(out, key, 2);
	put_number(out, extras << 24, 4);
	put_number(out, extras + key + value, 4);
	put_number(out, 0, 4);
	put_number(out, cas, 8);
}

static void put_write(smart_str *out, const mcp_command *command)
{
	static const struct {
		uint8_t opcode, extras;
	} verbs[] = {
		[MCP_SET] = {SET, 8},
		[MCP_ADD] = {ADD, 8},
		[MCP_REPLACE] = {REPLACE, 8},
		[MCP_CAS] = {SET, 8},
		[MCP_APPEND] = {APPEND, 0},
		[MCP_PREPEND] = {PREPEND, 0},
		[MCP_DELETE] = {REMOVE, 0},
		[MCP_INCREMENT] = {INCREMENT, 20},
		[MCP_FLUSH] = {FLUSH, 4},
		[MCP_TOUCH] = {TOUCH, 4},
	};
	const mcp_item *item = &command->item;
	mcp_verb verb = command->verb;
	size_t length = verb < MCP_DELETE ? item->length : 0;

	put_head(out, verb == MCP_INCREMENT && command->number < 0 ? DECREMENT : verbs[verb].opcode, verbs[verb].extras,
		ZSTR_LEN(command->key->name), length, verb == MCP_CAS ? item->cas : 0);
	if (verb <= MCP_CAS) {
		put_number(out, item->flags, 4);
	} else if (verb == MCP_INCREMENT) {
		put_number(out, mcp_command_delta(command), 8);
		put_number(out, 0, 8);
	}
	if (verbs[verb].extras) {
		put_number(out, verb == MCP_INCREMENT ? MUST_EXIST : command->ttl, 4);
	}
	smart_str_append_ex(out, command->key->name, true);
	smart_str_appendl_ex(out, length ? item->data : "", length, true);
}

static void put_get(smart_str *out, mcp_command *const *commands, size_t count, bool with_cas)
{
	for (size_t i = 0; i < count; i++) {
		put_head(out, GET_QUIETLY, 0, ZSTR_LEN(commands[i]->key->name), 0, 0);
		smart_str_append_ex(out, commands[i]->key->name, true);
	}
	put_head(out, NO_OPERATION, 0, 0, 0, 0);
}

static bool put_question(smart_str *out, mcp_text line)
{
	int known = mcp_text_find(mcp_text_take(&line, ' '), (const char *const[]){"version", "stats", NULL});

	if (known >= 0) {
		put_head(out, known ? STAT : VERSION, 0, line.length, 0, 0);
		smart_str_appendl_ex(out, line.data, line.length, true);
	}
	return known >= 0;
}

void mcp_binary_log_in(smart_str *out, mcp_text username, mcp_text password)
{
	put_head(out, LOG_IN, 0, strlen("PLAIN"), 1 + username.length + 1 + password.length, 0);
	smart_str_appendl_ex(out, "PLAIN", sizeof("PLAIN"), true);
	smart_str_appendl_ex(out, username.data, username.length, true);
	smart_str_appendc_ex(out, '\0', true);
	smart_str_appendl_ex(out, password.data, password.length, true);
}

static mcp_reply_kind kind_of_failure(uint64_t status)
{
	switch (status) {
		case 0x01:
			return MCP_REPLY_NOT_FOUND;
		case 0x02:
			return MCP_REPLY_EXISTS;
		case 0x03:
			return MCP_REPLY_TOO_LARGE;
		case 0x04: /* invalid arguments */
		case 0x06: /* not a number */
			return MCP_REPLY_CLIENT_ERROR;
		case 0x05:
			return MCP_REPLY_NOT_STORED;
		case 0x20:
			return MCP_REPLY_NO_LOGIN;
		case 0x81:
			return MCP_REPLY_UNKNOWN_COMMAND;
		case 0x82:
			return MCP_REPLY_NO_MEMORY;
		default:
			return MCP_REPLY_SERVER_ERROR;
	}
}

static mcp_reply_kind kind_of_success(mcp_reply *reply, uint64_t opcode, mcp_text extras)
{
	switch (opcode) {
		case GET_QUIETLY:
			reply->flags = (uint32_t) get_number(extras.data, MIN(extras.length, 4));
			return extras.length == 4 ? MCP_REPLY_VALUE : MCP_REPLY_NONSENSE;
		case INCREMENT:
		case DECREMENT:
			reply->number = get_number(reply->text.data, MIN(reply->text.length, 8));
			return reply->text.length == 8 ? MCP_REPLY_NUMBER : MCP_REPLY_NONSENSE;
		case SET:
		case ADD:
		case REPLACE:
		case APPEND:
		case PREPEND:
			return MCP_REPLY_STORED;
		case REMOVE:
			return MCP_REPLY_DELETED;
		case TOUCH:
			return MCP_REPLY_TOUCHED;
		case FLUSH:
		case LOG_IN:
			return MCP_REPLY_OK;
		case NO_OPERATION:
			return MCP_REPLY_END;
		case STAT:
			return reply->key.length ? MCP_REPLY_STAT : MCP_REPLY_END;
		case VERSION:
			return MCP_REPLY_VERSION;
		default:
			return MCP_REPLY_NONSENSE;
	}
}

static void parse(mcp_reply *reply, mcp_text bytes)
{
	const char *head = bytes.data;

	*reply = (mcp_reply){MCP_REPLY_PARTIAL, .size = MCP_BINARY_HEAD_SIZE, .key.data = head, .text.data = head};
	if (bytes.length && get_number(head, 1) != RESPONSE) {
		reply->kind = MCP_REPLY_NONSENSE;
	}
	if (reply->kind == MCP_REPLY_NONSENSE || bytes.length < MCP_BINARY_HEAD_SIZE) {
		return;
	}
	mcp_text extras = {head + MCP_BINARY_HEAD_SIZE, get_number(head + 4, 1)};
	uint64_t key_length = get_number(head + 2, 2);
	uint64_t status = get_number(head + 6, 2);
	uint64_t body_length = get_number(head + 8, 4);

	reply->size += body_length;
	if (extras.length + key_length > body_length) {
		reply->kind = MCP_REPLY_NONSENSE;
	} else if (reply->size <= bytes.length) {
		reply->key = (mcp_text){extras.data + extras.length, key_length};
		reply->text = (mcp_text){reply->key.data + key_length, body_length - extras.length - key_length};
		reply->number = get_number(head + 16, 8);
		reply->kind = status ? kind_of_failure(status) : kind_of_success(reply, get_number(head + 1, 1), extras);
	}
}

const mcp_protocol mcp_protocol_binary = {put_write, put_get, put_question, parse};
