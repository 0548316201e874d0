#include "src/net/protocol.h"

/* No line of memcached's comes near this. */
#define LONGEST_LINE 2048
/* Any more digits might not fit 64 bits. */
#define SAFE_DIGITS 19

static void put(smart_str *out, const char *data, size_t length)
{
	smart_str_appendl_ex(out, data, length, true);
}

static void put_number(smart_str *out, uint64_t number)
{
	char digits[sizeof(" 18446744073709551615")];
	char *start = digits + sizeof(digits);

	do {
		*--start = (char) ('0' + number % 10);
	} while (number /= 10);
	*--start = ' ';
	put(out, start, digits + sizeof(digits) - start);
}

static void put_write(smart_str *out, const mcp_command *command)
{
	static const char *const verbs[] = {
		"set ", "add ", "replace ", "cas ", "append ", "prepend ", "delete ", "incr ", "flush_all", "touch "};
	const mcp_item *item = &command->item;
	const char *verb = command->verb == MCP_INCREMENT && command->number < 0 ? "decr " : verbs[command->verb];

	put(out, verb, strlen(verb));
	put(out, ZSTR_VAL(command->key->name), ZSTR_LEN(command->key->name));
	if (command->verb < MCP_DELETE) {
		put_number(out, item->flags);
		put_number(out, command->ttl);
		put_number(out, item->length);
		if (command->verb == MCP_CAS) {
			put_number(out, item->cas);
		}
		put(out, ZEND_STRL("\r\n"));
		put(out, item->data, item->length);
	} else if (command->verb == MCP_INCREMENT) {
		put_number(out, mcp_command_delta(command));
	} else if (command->verb == MCP_TOUCH || command->ttl) {
		put_number(out, command->ttl);
	}
	put(out, ZEND_STRL("\r\n"));
}

static void put_get(smart_str *out, mcp_command *const *commands, size_t count, bool with_cas)
{
	put(out, "gets", with_cas ? 4 : 3);
	for (size_t i = 0; i < count; i++) {
		const zend_string *name = commands[i]->key->name;
		char *place = smart_str_extend_ex(out, 1 + ZSTR_LEN(name), true);

		*place = ' ';
		memcpy(place + 1, ZSTR_VAL(name), ZSTR_LEN(name));
	}
	put(out, ZEND_STRL("\r\n"));
}

static bool put_question(smart_str *out, mcp_text line)
{
	put(out, line.data, line.length);
	put(out, ZEND_STRL("\r\n"));
	return true;
}

/* Takes digits, and the space after them, off the text. strtoull() would take a sign, and read on past its end. */
static zend_always_inline bool take_number(mcp_text *text, uint64_t *number)
{
	size_t count = 0;

	for (*number = 0; count < text->length && text->data[count] != ' '; count++) {
		unsigned digit = (unsigned char) text->data[count] - '0';

		if (digit > 9 || (count >= SAFE_DIGITS && *number > (UINT64_MAX - digit) / 10)) {
			return false;
		}
		*number = *number * 10 + digit;
	}
	size_t taken = MIN(count + 1, text->length);
	*text = (mcp_text){text->data + taken, text->length - taken};
	return count > 0;
}

/* "<key> <flags> <length>[ <token>]", and then the data on a line of its own. */
static zend_always_inline mcp_reply_kind parse_value(mcp_reply *reply, mcp_text line, mcp_text bytes)
{
	uint64_t flags;
	uint64_t length;

	reply->key = mcp_text_take(&line, ' ');
	if (!take_number(&line, &flags) || flags > UINT32_MAX || !take_number(&line, &length)
		|| (line.length && (!take_number(&line, &reply->number) || line.length))) {
		return MCP_REPLY_NONSENSE;
	}
	const char *data = bytes.data + reply->size;

	reply->size += MIN(length, UINT64_MAX / 2) + 2;
	if (reply->size > bytes.length) {
		return MCP_REPLY_PARTIAL;
	}
	reply->flags = (uint32_t) flags;
	reply->text = (mcp_text){data, length};
	return memcmp(data + length, "\r\n", 2) == 0 ? MCP_REPLY_VALUE : MCP_REPLY_NONSENSE;
}

/* A word that ends in a space is the start of a line, and any other a whole one. */
#define WORD(text, kind) \
	{ \
		text, sizeof(text) - 1, MCP_REPLY_##kind \
	}

static const struct {
	const char *text;
	size_t length;
	mcp_reply_kind kind;
} words[] = {
	WORD("END", END),
	WORD("STORED", STORED),
	WORD("DELETED", DELETED),
	WORD("NOT_FOUND", NOT_FOUND),
	WORD("NOT_STORED", NOT_STORED),
	WORD("EXISTS", EXISTS),
	WORD("TOUCHED", TOUCHED),
	WORD("OK", OK),
	WORD("STAT ", STAT),
	WORD("VERSION ", VERSION),
	WORD("ERROR", UNKNOWN_COMMAND),
	WORD("ERROR ", UNKNOWN_COMMAND),
	WORD("CLIENT_ERROR ", CLIENT_ERROR),
	WORD("SERVER_ERROR ", SERVER_ERROR),
};

static bool mentions(mcp_text text, const char *phrase)
{
	return zend_memnstr(text.data, phrase, strlen(phrase), text.data + text.length) != NULL;
}

static mcp_reply_kind refine(mcp_reply *reply, mcp_reply_kind kind)
{
	if (kind == MCP_REPLY_STAT) {
		reply->key = mcp_text_take(&reply->text, ' ');
	} else if (kind == MCP_REPLY_CLIENT_ERROR && mentions(reply->text, "authenticat")) {
		return MCP_REPLY_NO_LOGIN;
	} else if (kind == MCP_REPLY_SERVER_ERROR && mentions(reply->text, "too large")) {
		return MCP_REPLY_TOO_LARGE;
	} else if (kind == MCP_REPLY_SERVER_ERROR
		&& (mentions(reply->text, "out of memory") || mentions(reply->text, "Out of memory"))) {
		return MCP_REPLY_NO_MEMORY;
	}
	return kind;
}

static mcp_reply_kind parse_line(mcp_reply *reply, mcp_text line)
{
	for (size_t i = 0; i < sizeof(words) / sizeof(*words); i++) {
		size_t length = words[i].length;

		if ((words[i].text[length - 1] == ' ' ? line.length >= length : line.length == length)
			&& memcmp(line.data, words[i].text, length) == 0) {
			reply->text = (mcp_text){line.data + length, line.length - length};
			return refine(reply, words[i].kind);
		}
	}
	reply->text = line;
	/* Some servers pad a count that has got shorter. */
	return take_number(&line, &reply->number) && !mcp_text_trim(line.data, line.length).length ? MCP_REPLY_NUMBER
																							   : MCP_REPLY_LINE;
}

/* A listing of keys ends its lines without a carriage return. */
static void parse(mcp_reply *reply, mcp_text bytes)
{
	const char *end = memchr(bytes.data, '\n', MIN(bytes.length, LONGEST_LINE));

	*reply = (mcp_reply){.key.data = bytes.data, .text.data = bytes.data};
	if (!end) {
		reply->kind = bytes.length < LONGEST_LINE ? MCP_REPLY_PARTIAL : MCP_REPLY_NONSENSE;
		reply->size = bytes.length + 1;
		return;
	}
	mcp_text line = {bytes.data, end - bytes.data - (end > bytes.data && end[-1] == '\r')};
	size_t head = strlen("VALUE ");

	reply->size = end + 1 - bytes.data;
	reply->kind = line.length > head && memcmp(line.data, "VALUE ", head) == 0
		? parse_value(reply, (mcp_text){line.data + head, line.length - head}, bytes)
		: parse_line(reply, line);
}

const mcp_protocol mcp_protocol_text = {put_write, put_get, put_question, parse};
