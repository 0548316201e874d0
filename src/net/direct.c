/* The transport that has a socket of its own. */

#include "src/net/direct.h"

#include "src/net/channel.h"
#include "src/net/login.h"
#include "src/net/protocol.h"

#define TLS_RECORD_SIZE 16384
/* What a command takes at most, beside its key and its value. */
#define LONGEST_HEAD 100

typedef struct {
	mcp_wire base;
	mcp_channel channel;
	const mcp_protocol *protocol;
	bool is_ready; /* connected, and logged in by SASL if it is to be */
} handle;

static mcp_wire *open_wire(mcp_peer *peer)
{
	handle *wire = pecalloc(1, sizeof(*wire), true);

	wire->base = (mcp_wire){&mcp_transport_direct, peer, .reply_limit = MCP_LEAST_REPLY_LIMIT};
	wire->channel = (mcp_channel){peer, .fault = &wire->base.fault};
	wire->protocol = peer->sasl ? &mcp_protocol_binary : &mcp_protocol_text;
	return &wire->base;
}

static mcp_wire *open_binary_wire(mcp_peer *peer)
{
	handle *wire = (handle *) open_wire(peer);

	wire->base.transport = &mcp_transport_binary;
	wire->protocol = &mcp_protocol_binary;
	return &wire->base;
}

static void close_wire(mcp_wire *base, bool is_inherited)
{
	mcp_channel_close(&((handle *) base)->channel);
	pefree(base, true);
}

static void trim(mcp_wire *base)
{
	mcp_channel_trim(&((handle *) base)->channel);
}

static bool is_open(const mcp_wire *base)
{
	return mcp_channel_is_idle(&((const handle *) base)->channel);
}

static mcp_status out_of_sync(handle *wire, const char *cause)
{
	return mcp_wire_fail(&wire->base, MCP_DOWN, (mcp_fault){.out_of_sync = true}, cause);
}

static mcp_status quote(handle *wire, mcp_status status, const char *label, mcp_text words)
{
	char *cause = wire->base.fault.cause;

	wire->base.fault = (mcp_fault){0};
	size_t start = strlcpy(cause, label, MCP_CAUSE_SIZE);
	mcp_text_copy(cause + start, MCP_CAUSE_SIZE - start, words);
	for (; *cause; cause++) {
		*cause = (char) (*cause >= ' ' && *cause <= '~' ? *cause : '?');
	}
	return status;
}

/* Names the cause of a reply that the command did not expect. */
static zend_never_inline mcp_status explain(handle *wire, const mcp_reply *reply)
{
	switch (reply->kind) {
		case MCP_REPLY_TOO_LARGE:
			return mcp_wire_fail(&wire->base, MCP_TOO_LARGE, (mcp_fault){0}, "the value is too large for the server");
		case MCP_REPLY_NO_MEMORY:
			return mcp_wire_fail(&wire->base, MCP_REFUSED, (mcp_fault){0}, "the server is out of memory");
		case MCP_REPLY_NO_LOGIN:
			/* The login follows on the same connection. */
			wire->channel.taken += mcp_channel_pending(&wire->channel).length;
			return mcp_wire_fail(&wire->base, MCP_DOWN,
				(mcp_fault){.hung_up = true, .turned_away = true, .wants_login = true}, MCP_NO_LOGIN);
		case MCP_REPLY_UNKNOWN_COMMAND:
			return mcp_wire_fail(&wire->base, MCP_REFUSED, (mcp_fault){.out_of_sync = true},
				"the server answered ERROR, as to a command that it does not know");
		case MCP_REPLY_CLIENT_ERROR:
			return quote(wire, MCP_REFUSED, "", reply->text);
		case MCP_REPLY_SERVER_ERROR:
			return quote(wire, MCP_DOWN, "SERVER ERROR, ", reply->text);
		default:
			return out_of_sync(wire, "unexpected reply");
	}
}

/* Waits until the reply at an offset among the pending bytes is whole. */
static zend_always_inline mcp_status peek(handle *wire, size_t offset, mcp_reply *reply)
{
	for (;;) {
		mcp_text pending = mcp_channel_pending(&wire->channel);

		reply->kind = MCP_REPLY_PARTIAL;
		reply->size = 0;
		if (pending.length > offset) {
			wire->protocol->parse(reply, (mcp_text){pending.data + offset, pending.length - offset});
		}
		if (EXPECTED(reply->kind != MCP_REPLY_PARTIAL)) {
			return MCP_OK;
		}
		if (reply->size > wire->base.reply_limit) {
			return mcp_wire_fail(
				&wire->base, MCP_REFUSED, (mcp_fault){0}, "the reply announces a value that is too large");
		}
		if (!mcp_channel_fill(&wire->channel)) {
			return MCP_DOWN;
		}
	}
}

/* The reply's texts last until the next is asked for. */
static zend_always_inline mcp_status take(handle *wire, mcp_reply *reply)
{
	mcp_status status = peek(wire, 0, reply);

	wire->channel.taken += status == MCP_OK && reply->kind != MCP_REPLY_NONSENSE ? reply->size : 0;
	return status;
}

/* Bytes after the last reply mean that some reply was not what it seemed. */
static zend_always_inline mcp_status conclude(handle *wire, mcp_status status)
{
	return mcp_failed(status) || EXPECTED(!mcp_channel_pending(&wire->channel).length)
		? status
		: out_of_sync(wire, "unexpected reply");
}

/* memcached reports too many connections in text, whichever protocol it was asked in. */
static bool says_it_is_full(const mcp_channel *channel)
{
	mcp_text answer = mcp_channel_pending(channel);

	return mcp_text_skip(&answer, MCP_FULL_REPLY);
}

/* A server that has no SASL wants no login. A refusal's text is dropped, since it might quote the password. */
static mcp_status log_in(handle *wire, const mcp_login *login)
{
	mcp_reply reply;

	wire->channel.timeout = wire->base.timeout;
	mcp_binary_log_in(&wire->channel.out, login->username, login->password);
	mcp_count(MCP_STAT_ROUND_TRIPS);
	mcp_status status = take(wire, &reply);
	if (status != MCP_OK || reply.kind == MCP_REPLY_OK || reply.kind == MCP_REPLY_UNKNOWN_COMMAND) {
		return status;
	}
	const char *cause = says_it_is_full(&wire->channel)
		? MCP_SERVER_FULL
		: "the server does not speak the binary protocol, which SASL needs";

	return mcp_wire_fail(&wire->base, MCP_DOWN, (mcp_fault){.hung_up = true, .turned_away = true},
		reply.kind == MCP_REPLY_NONSENSE ? cause : MCP_WRONG_LOGIN);
}

static mcp_status connect_wire(mcp_wire *base)
{
	handle *wire = (handle *) base;
	mcp_status status = MCP_OK;

	if (!wire->is_ready) {
		mcp_channel_allow(&wire->channel, base->connect_timeout);
		status = mcp_channel_connect(&wire->channel) ? MCP_OK : MCP_DOWN;
		status = status == MCP_OK && base->peer->sasl ? log_in(wire, base->peer->sasl) : status;
		wire->is_ready = status == MCP_OK;
	}
	return status;
}

static zend_always_inline mcp_status begin(handle *wire)
{
	mcp_status status = EXPECTED(wire->is_ready) ? MCP_OK : connect_wire(&wire->base);

	wire->channel.timeout = wire->base.timeout;
	mcp_count_by(MCP_STAT_ROUND_TRIPS, status == MCP_OK);
	return status;
}

static zend_always_inline bool is_for(const mcp_reply *reply, const mcp_command *command)
{
	const zend_string *name = command->key->name;

	return reply->key.length == ZSTR_LEN(name) && memcmp(reply->key.data, ZSTR_VAL(name), ZSTR_LEN(name)) == 0;
}

static zend_always_inline mcp_item item_of(const mcp_reply *reply, bool with_cas)
{
	return (mcp_item){reply->text.data, reply->text.length, .cas = with_cas ? reply->number : 0,
		.flags = reply->flags & ~MCP_FLAG_PADDING};
}

/* The value is left among the pending bytes until the end of the reply has come, which may move it. */
static zend_always_inline mcp_status get(handle *wire, mcp_command *read)
{
	mcp_channel *channel = &wire->channel;
	mcp_reply value;
	mcp_reply end;

	wire->protocol->get(&channel->out, &read, 1, read->verb == MCP_GETS);
	*wire->base.peer->sent += ZSTR_LEN(read->key->name);
	mcp_status status = peek(wire, 0, &value);
	if (status == MCP_OK && value.kind == MCP_REPLY_END) {
		channel->taken += value.size;
		return MCP_MISS;
	}
	if (status != MCP_OK || value.kind != MCP_REPLY_VALUE) {
		return status == MCP_OK ? explain(wire, &value) : status;
	}
	size_t offset = value.text.data - mcp_channel_pending(channel).data;
	if (!is_for(&value, read)) {
		return mcp_wire_wrong_key(&wire->base);
	}
	if ((status = peek(wire, value.size, &end)) != MCP_OK) {
		return status;
	}
	if (end.kind != MCP_REPLY_END) {
		return end.kind == MCP_REPLY_VALUE ? mcp_wire_wrong_key(&wire->base) : explain(wire, &end);
	}
	char *data = channel->in + channel->taken + offset;
	data[value.text.length] = '\0';
	value.text.data = data;
	read->item = item_of(&value, read->verb == MCP_GETS);
	channel->taken += value.size + end.size;
	*wire->base.peer->received += value.text.length;
	return MCP_OK;
}

static void put_write(handle *wire, const mcp_command *write)
{
	wire->protocol->write(&wire->channel.out, write);
	*wire->base.peer->sent += write->verb <= MCP_DELETE ? ZSTR_LEN(write->key->name) + write->item.length : 0;
}

static mcp_status outcome_of(handle *wire, mcp_command *write, const mcp_reply *reply)
{
	static const mcp_reply_kind successes[] = {
		[MCP_DELETE] = MCP_REPLY_DELETED,
		[MCP_INCREMENT] = MCP_REPLY_NUMBER,
		[MCP_FLUSH] = MCP_REPLY_OK,
		[MCP_TOUCH] = MCP_REPLY_TOUCHED,
	};
	bool stores = write->verb < MCP_DELETE;

	if (reply->kind == (stores ? MCP_REPLY_STORED : successes[write->verb])) {
		write->number = write->verb == MCP_INCREMENT ? (int64_t) reply->number : 0;
		return MCP_OK;
	}
	if (reply->kind == MCP_REPLY_NOT_FOUND && write->verb != MCP_FLUSH) {
		mcp_status missing = stores ? MCP_CONFLICT : MCP_MISS;

		return write->verb == MCP_CAS ? mcp_command_end_cas(write, MCP_MISS) : missing;
	}
	return stores && (reply->kind == MCP_REPLY_NOT_STORED || reply->kind == MCP_REPLY_EXISTS) ? MCP_CONFLICT
																							  : explain(wire, reply);
}

static mcp_status run(mcp_wire *base, mcp_command *command)
{
	handle *wire = (handle *) base;
	mcp_reply reply;

	mcp_status status = begin(wire);
	if (mcp_command_reads(command)) {
		status = status == MCP_OK ? conclude(wire, get(wire, command)) : status;
		if (status != MCP_OK) {
			command->item = (mcp_item){.status = status};
		}
		return status;
	}
	if (status == MCP_OK) {
		put_write(wire, command);
		status = take(wire, &reply);
	}
	return status == MCP_OK ? conclude(wire, outcome_of(wire, command, &reply)) : status;
}

/* memcached 1.6.18 waits for the socket while it still holds decrypted bytes, if a command ends in a later TLS record
 * than it began, and another follows there. So a record has whole commands, or parts of only one. */
static bool make_room(handle *wire, size_t length)
{
	return !wire->base.peer->tls || smart_str_get_len(&wire->channel.out) + length + LONGEST_HEAD <= TLS_RECORD_SIZE
		|| mcp_channel_flush(&wire->channel);
}

static mcp_status send_round(mcp_wire *base, mcp_round *round)
{
	handle *wire = (handle *) base;
	mcp_status status = begin(wire);
	size_t length = 0;

	if (status != MCP_OK) {
		return status;
	}
	for (size_t i = 0; i < round->write_count; i++) {
		const mcp_command *write = round->writes[i];

		if (!make_room(wire, ZSTR_LEN(write->key->name) + write->item.length)) {
			return MCP_DOWN;
		}
		put_write(wire, write);
	}
	for (size_t i = 0; i < round->read_count; i++) {
		length += ZSTR_LEN(round->reads[i]->key->name) + (i > 0);
	}
	if (!make_room(wire,
			length
				+ round->read_count
					* (mcp_direct_bytes_per_key(base->peer, wire->protocol == &mcp_protocol_binary) - 1))) {
		return MCP_DOWN;
	}
	*base->peer->sent += length;
	if (round->read_count) {
		wire->protocol->get(&wire->channel.out, round->reads, round->read_count, round->with_cas);
	}
	return mcp_channel_flush(&wire->channel) ? MCP_OK : MCP_DOWN;
}

/* Whether an error is about one write, and leaves the later replies in sync. A proxy gives SERVER_ERROR for a server
 * that it has lost. */
static bool is_own_error(const mcp_reply *reply)
{
	return reply->kind == MCP_REPLY_TOO_LARGE || reply->kind == MCP_REPLY_NO_MEMORY
		|| reply->kind == MCP_REPLY_SERVER_ERROR;
}

/* Gives each write the result of its own reply. */
static mcp_status take_outcomes(handle *wire, mcp_round *round)
{
	mcp_fault outage = {0};
	mcp_reply reply;

	for (; round->answered_writes < round->write_count; round->answered_writes++) {
		mcp_command *write = round->writes[round->answered_writes];
		mcp_status status = take(wire, &reply);

		if (status != MCP_OK || (mcp_failed(status = outcome_of(wire, write, &reply)) && !is_own_error(&reply))) {
			return status;
		}
		if (mcp_failed(write->result = status)) {
			mcp_fail(write->key->route.error, status, "%s: %s", wire->base.peer->label, wire->base.fault.cause);
			outage = status == MCP_DOWN ? wire->base.fault : outage;
		}
	}
	return *outage.cause ? mcp_wire_fail(&wire->base, MCP_DOWN, outage, outage.cause) : MCP_OK;
}

static mcp_status take_values(handle *wire, mcp_round *round)
{
	mcp_status status;
	mcp_reply reply;

	while ((status = peek(wire, 0, &reply)) == MCP_OK) {
		wire->channel.taken += reply.kind != MCP_REPLY_NONSENSE ? reply.size : 0;
		if (reply.kind != MCP_REPLY_VALUE) {
			return reply.kind == MCP_REPLY_END ? MCP_OK : explain(wire, &reply);
		}
		mcp_item item = item_of(&reply, round->with_cas);

		if ((status = mcp_round_take_value(&wire->base, round, reply.key, &item)) != MCP_OK) {
			return status;
		}
	}
	return status;
}

static mcp_status receive_round(mcp_wire *base, mcp_round *round, bool is_overdue)
{
	handle *wire = (handle *) base;

	if (is_overdue) {
		mcp_channel_allow(&wire->channel, MIN(MCP_OVERDUE_SECONDS, base->timeout));
		if (!mcp_channel_fill(&wire->channel)) {
			return MCP_DOWN;
		}
	}
	/* The time that other servers have taken does not count against this server. */
	mcp_channel_allow(&wire->channel, base->timeout);
	mcp_status status = take_outcomes(wire, round);
	return conclude(wire, status == MCP_OK && round->read_count ? take_values(wire, round) : status);
}

const mcp_transport mcp_transport_direct = {
	open_wire, close_wire, trim, connect_wire, is_open, run, send_round, receive_round};
const mcp_transport mcp_transport_binary = {
	open_binary_wire, close_wire, trim, connect_wire, is_open, run, send_round, receive_round};

/* A get of no keys is a lone no-op, whose opcode is a line feed. So a text server answers at once too, or hangs up. */
bool mcp_direct_refuses_binary(const mcp_peer *peer, double timeout)
{
	mcp_fault fault = {0};
	mcp_channel channel = {peer, .fault = &fault};
	mcp_reply reply;
	bool refuses = false;

	mcp_channel_allow(&channel, timeout);
	if (mcp_channel_connect(&channel)) {
		mcp_protocol_binary.get(&channel.out, NULL, 0, false);
		mcp_count(MCP_STAT_ROUND_TRIPS);
		if (mcp_channel_fill(&channel)) {
			mcp_protocol_binary.parse(&reply, mcp_channel_pending(&channel));
			refuses = reply.kind == MCP_REPLY_NONSENSE && !says_it_is_full(&channel);
		} else {
			refuses = fault.hung_up && !fault.timed_out && !fault.unreached;
		}
	}
	mcp_channel_close(&channel);
	return refuses;
}

/* False for a line that ends the answer, or has no place in one. */
static bool add_line(zval *lines, const mcp_reply *reply)
{
	mcp_text text = reply->text;
	int length = (int) MIN(text.length, MCP_TRIFLING_SIZE);

	if (reply->kind == MCP_REPLY_STAT) {
		add_next_index_str(
			lines, zend_strpprintf(0, "STAT %.*s %.*s", (int) reply->key.length, reply->key.data, length, text.data));
	} else if (reply->kind == MCP_REPLY_VERSION || reply->kind == MCP_REPLY_LINE) {
		add_next_index_str(
			lines, zend_strpprintf(0, "%s%.*s", reply->kind == MCP_REPLY_VERSION ? "VERSION " : "", length, text.data));
	}
	return reply->kind == MCP_REPLY_STAT
		|| (reply->kind == MCP_REPLY_LINE
			&& (mcp_text_skip(&text, "ITEM ") || mcp_text_skip(&text, "PREFIX ") || mcp_text_skip(&text, "key=")));
}

mcp_status mcp_direct_ask(mcp_wire *base, const char *question, zval *lines)
{
	handle *wire = (handle *) base;
	mcp_status status = connect_wire(base);
	bool has_begun = false;
	mcp_reply reply;

	if (status == MCP_OK && !wire->protocol->ask(&wire->channel.out, mcp_text_trim(question, strlen(question)))) {
		return mcp_wire_fail(
			&wire->base, MCP_REFUSED, (mcp_fault){0}, "the binary protocol, which SASL needs, has no such request");
	}
	while (status == MCP_OK) {
		mcp_channel_allow(&wire->channel, base->timeout);
		status = mcp_has_room(ZEND_MM_CHUNK_SIZE / 8) ? take(wire, &reply)
													  : mcp_wire_fail(&wire->base, MCP_REFUSED, (mcp_fault){0},
														  "the reply is more than memory_limit leaves room for");
		/* Newer servers begin a listing of keys with OK. */
		bool is_preamble = status == MCP_OK && reply.kind == MCP_REPLY_OK && strstr(question, "metadump") && !has_begun;

		has_begun = true;
		if (status == MCP_OK && !is_preamble && !add_line(lines, &reply)) {
			bool is_whole =
				reply.kind == MCP_REPLY_END || reply.kind == MCP_REPLY_VERSION || mcp_text_skip(&reply.text, "RESET");

			return is_whole ? conclude(wire, MCP_OK) : explain(wire, &reply);
		}
	}
	return status;
}
