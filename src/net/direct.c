/* The transport that has a socket of its own. A call has one deadline however its reply drips, and so has connecting.
 */

#include "src/net/direct.h"

#include "src/net/channel.h"
#include "src/net/login.h"
#include "src/net/protocol.h"

/* Their replies must fit the socket's buffer, since none is read before all have been sent. */
#define MOST_WRITES_IN_ROUND 1000

#define TLS_RECORD_SIZE 16384
/* What a command takes at most, beside its key and its value. */
#define LONGEST_HEAD 100

typedef struct {
	mcp_wire base;
	mcp_channel channel;
	const mcp_protocol *protocol;
	double deadline;
	bool is_ready; /* connected, and logged in by SASL if it is to be */
} handle;

static mcp_wire *open_wire(mcp_peer *peer)
{
	handle *wire = pecalloc(1, sizeof(*wire), true);

	wire->base = (mcp_wire){peer, .reply_limit = MCP_LEAST_REPLY_LIMIT};
	wire->channel = (mcp_channel){peer, .fault = &wire->base.fault};
	wire->protocol = peer->sasl ? &mcp_protocol_binary : &mcp_protocol_text;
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

static mcp_status fail(handle *wire, mcp_status status, mcp_fault kind, const char *cause)
{
	wire->base.fault = kind;
	strlcpy(wire->base.fault.cause, cause, MCP_CAUSE_SIZE);
	return status;
}

static mcp_status out_of_step(handle *wire, const char *cause)
{
	return fail(wire, MCP_DOWN, (mcp_fault){.out_of_step = true}, cause);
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
			return fail(wire, MCP_TOO_LARGE, (mcp_fault){0}, "the value is too large for the server");
		case MCP_REPLY_NO_MEMORY:
			return fail(wire, MCP_REFUSED, (mcp_fault){0}, "the server is out of memory");
		case MCP_REPLY_NO_LOGIN:
			/* The login follows on the same connection. */
			wire->channel.taken += mcp_channel_pending(&wire->channel).length;
			return fail(
				wire, MCP_DOWN, (mcp_fault){.hung_up = true, .turned_away = true, .wants_login = true}, MCP_NO_LOGIN);
		case MCP_REPLY_UNKNOWN_COMMAND:
			return fail(wire, MCP_REFUSED, (mcp_fault){.out_of_step = true},
				"the server answered ERROR, as to a command that it does not know");
		case MCP_REPLY_CLIENT_ERROR:
			return quote(wire, MCP_REFUSED, "", reply->text);
		case MCP_REPLY_SERVER_ERROR:
			return quote(wire, MCP_DOWN, "SERVER ERROR, ", reply->text);
		default:
			return out_of_step(wire, "unexpected reply");
	}
}

/* Waits until the reply at an offset among the pending bytes is whole. A server that never pauses has the deadline too.
 */
static zend_always_inline mcp_status peek(handle *wire, size_t offset, mcp_reply *reply)
{
	for (bool has_filled = false;; has_filled = true) {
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
			return fail(wire, MCP_REFUSED, (mcp_fault){0}, "the reply announces a value that is too large");
		}
		if (has_filled && mcp_steady() > wire->deadline + MCP_OVERDUE_SECONDS) {
			return fail(wire, MCP_DOWN, (mcp_fault){.timed_out = true}, "timed out");
		}
		if (!mcp_channel_fill(&wire->channel, wire->deadline)) {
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
		: out_of_step(wire, "unexpected reply");
}

/* A server that has no SASL wants no login. The words of one that refuses might quote the password. */
static mcp_status log_in(handle *wire, const mcp_login *login)
{
	mcp_reply reply;

	mcp_binary_log_in(&wire->channel.out, login->username, login->password);
	mcp_count(MCP_STAT_ROUND_TRIPS);
	mcp_status status = take(wire, &reply);
	if (status != MCP_OK || reply.kind == MCP_REPLY_OK || reply.kind == MCP_REPLY_UNKNOWN_COMMAND) {
		return status;
	}
	return fail(wire, MCP_DOWN, (mcp_fault){.hung_up = true, .turned_away = true},
		reply.kind == MCP_REPLY_NONSENSE ? "the server does not speak the binary protocol, which SASL needs"
										 : MCP_WRONG_LOGIN);
}

static mcp_status connect_wire(mcp_wire *base)
{
	handle *wire = (handle *) base;
	mcp_status status = MCP_OK;

	if (!wire->is_ready) {
		wire->deadline = mcp_steady() + base->timeout;
		status = mcp_channel_connect(&wire->channel, wire->deadline) ? MCP_OK : MCP_DOWN;
		status = status == MCP_OK && base->peer->sasl ? log_in(wire, base->peer->sasl) : status;
		wire->is_ready = status == MCP_OK;
	}
	return status;
}

static zend_always_inline mcp_status begin(handle *wire)
{
	mcp_status status = EXPECTED(wire->is_ready) ? MCP_OK : connect_wire(&wire->base);

	wire->deadline = mcp_steady() + wire->base.timeout;
	mcp_count_by(MCP_STAT_ROUND_TRIPS, status == MCP_OK);
	return status;
}

static zend_always_inline bool is_for(const mcp_reply *reply, const mcp_command *command)
{
	const zend_string *name = command->key->name;

	return reply->key.length == ZSTR_LEN(name) && memcmp(reply->key.data, ZSTR_VAL(name), ZSTR_LEN(name)) == 0;
}

static mcp_status wrong_key(handle *wire)
{
	return out_of_step(wire, "the reply is for a key that was not asked for");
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
		return wrong_key(wire);
	}
	if ((status = peek(wire, value.size, &end)) != MCP_OK) {
		return status;
	}
	if (end.kind != MCP_REPLY_END) {
		return end.kind == MCP_REPLY_VALUE ? wrong_key(wire) : explain(wire, &end);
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
		[MCP_STEP] = MCP_REPLY_NUMBER,
		[MCP_FLUSH] = MCP_REPLY_OK,
		[MCP_TOUCH] = MCP_REPLY_TOUCHED,
	};
	bool stores = write->verb < MCP_DELETE;

	if (reply->kind == (stores ? MCP_REPLY_STORED : successes[write->verb])) {
		write->number = write->verb == MCP_STEP ? (int64_t) reply->number : 0;
		return MCP_OK;
	}
	if (reply->kind == MCP_REPLY_NOT_FOUND && write->verb != MCP_FLUSH) {
		mcp_status missing = stores ? MCP_CONFLICT : MCP_MISS;

		return write->verb == MCP_CAS ? mcp_command_end_cas(write, MCP_MISS) : missing;
	}
	return stores && (reply->kind == MCP_REPLY_NOT_STORED || reply->kind == MCP_REPLY_EXISTS) ? MCP_CONFLICT
																							  : explain(wire, reply);
}

/* In the binary protocol, a cas with a token of 0 would store without a condition. */
static bool is_void_cas(const mcp_command *write)
{
	return write->verb == MCP_CAS && !write->item.cas;
}

static mcp_status run(mcp_wire *base, mcp_command *command)
{
	handle *wire = (handle *) base;
	mcp_reply reply;

	if (UNEXPECTED(is_void_cas(command))) {
		return MCP_CONFLICT;
	}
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

/* The writes come first, then the reads, and then once more each write whose token is wanted. A round is a stretch of
 * that list, whose keys to be read make one request. */
typedef struct {
	size_t writes, count;
	size_t first, first_read, end; /* of this round */
	size_t beside_key;             /* bytes that a read takes, as far as they limit a round */
	bool with_cas;
	bool was_sent; /* on a connection that has been lost since */
	bool is_repeat;
	bool *is_answered; /* for each command */
	mcp_command *commands[];
} plan;

/* If the connection is lost, the rest could neither be sent again nor be looked for. */
static bool can_carry(const mcp_command *write)
{
	return write->verb != MCP_FLUSH && !is_void_cas(write)
		&& (write->proof != MCP_PROOF_NONE || mcp_command_is_repeatable(write));
}

static void plan_round(plan *plan, mcp_parcel *parcel)
{
	size_t length = 0;

	plan->first = plan->end;
	plan->end = plan->first_read = MAX(plan->first, MIN(plan->writes, plan->first + MOST_WRITES_IN_ROUND));
	plan->with_cas = plan->was_sent = false;
	for (; plan->end >= plan->writes && plan->end < plan->count; plan->end++) {
		const mcp_command *command = plan->commands[plan->end];

		if ((length += plan->beside_key + ZSTR_LEN(command->key->name)) > MCP_MAX_KEYS_LENGTH) {
			break;
		}
		plan->with_cas |= command->verb != MCP_GET;
	}
	parcel->is_done = plan->first == plan->end;
}

static void order_with_writes(plan *plan, const mcp_parcel *parcel, bool pipelines)
{
	mcp_command **chosen = safe_emalloc(parcel->count, sizeof(mcp_command *), 0);
	size_t count = mcp_parcel_choose(parcel, pipelines ? can_carry : NULL, chosen);

	for (size_t i = 0; i < count; i++) {
		plan->commands[plan->writes] = chosen[i];
		plan->writes += !mcp_command_reads(chosen[i]);
	}
	plan->count = plan->writes;
	for (size_t i = 0; i < count; i++) {
		if (mcp_command_reads(chosen[i])
			|| (chosen[i]->wants_token && chosen[i]->item.length <= MCP_LARGEST_FOR_TOKEN)) {
			plan->commands[plan->count++] = chosen[i];
		}
	}
	efree(chosen);
}

static void pack(const mcp_peer *peer, mcp_parcel *parcel)
{
	plan *plan = parcel->plan = safe_emalloc(parcel->count, 2 * (sizeof(mcp_command *) + sizeof(bool)), sizeof(*plan));
	bool has_writes = false;

	memset(plan, 0, sizeof(*plan));
	plan->is_answered = (bool *) (plan->commands + 2 * parcel->count);
	/* A binary read is a command for each key, and those of a round must fit one TLS record. See make_room(). */
	plan->beside_key = peer->sasl && peer->tls ? MCP_BINARY_HEAD_SIZE : 1;
	for (size_t i = 0; i < parcel->count; i++) {
		has_writes |= !mcp_command_reads(plan->commands[i] = parcel->commands[i]);
	}
	plan->count = parcel->count;
	if (has_writes) {
		order_with_writes(plan, parcel, mcp_peer_pipelines(peer));
	}
	parcel->is_repeatable = true;
	plan_round(plan, parcel);
}

static mcp_status doubt_of(const mcp_command *write)
{
	return write->proof == MCP_PROOF_NONE ? MCP_UNSENT : MCP_IN_DOUBT;
}

/* memcached 1.6.18 waits for the socket while it still holds decrypted bytes, if a command ends in a later TLS record
 * than it began, and another follows there. So a record has whole commands, or parts of only one. */
static bool make_room(handle *wire, size_t length)
{
	return !wire->base.peer->tls || smart_str_get_len(&wire->channel.out) + length + LONGEST_HEAD <= TLS_RECORD_SIZE
		|| mcp_channel_flush(&wire->channel, wire->deadline);
}

static mcp_status send_round(mcp_wire *base, mcp_parcel *parcel)
{
	handle *wire = (handle *) base;
	plan *plan = parcel->plan;
	mcp_status status = begin(wire);
	size_t length = 0;

	if (status != MCP_OK) {
		return status;
	}
	plan->is_repeat = plan->was_sent;
	plan->was_sent = true;
	for (size_t i = plan->first; i < plan->first_read; i++) {
		mcp_command *write = plan->commands[i];

		if (!make_room(wire, ZSTR_LEN(write->key->name) + write->item.length)) {
			return MCP_DOWN;
		}
		write->result = doubt_of(write);
		put_write(wire, write);
	}
	for (size_t i = plan->first_read; i < plan->end; i++) {
		plan->is_answered[i] = false;
		length += ZSTR_LEN(plan->commands[i]->key->name) + (i > plan->first_read);
	}
	if (!make_room(wire, length + (plan->end - plan->first_read) * (plan->beside_key - 1))) {
		return MCP_DOWN;
	}
	*base->peer->sent += length;
	if (plan->first_read < plan->end) {
		wire->protocol->get(
			&wire->channel.out, plan->commands + plan->first_read, plan->end - plan->first_read, plan->with_cas);
	}
	return mcp_channel_flush(&wire->channel, wire->deadline) ? MCP_OK : MCP_DOWN;
}

/* A write that is refused is left to be run by itself, which tells its caller why. One that is sent for the second time
 * may have lost to itself. */
static mcp_status take_outcomes(handle *wire, const plan *plan)
{
	mcp_reply reply;

	for (size_t i = plan->first; i < plan->first_read; i++) {
		mcp_command *write = plan->commands[i];
		mcp_status status = take(wire, &reply);

		if (status == MCP_OK && (reply.kind == MCP_REPLY_TOO_LARGE || reply.kind == MCP_REPLY_NO_MEMORY)) {
			write->result = MCP_UNSENT;
		} else if (status != MCP_OK || mcp_failed(status = outcome_of(wire, write, &reply))) {
			return status;
		} else if (status == MCP_MISS && write->verb == MCP_DELETE && plan->is_repeat) {
			write->result = MCP_OK;
		} else if (status != MCP_CONFLICT || !plan->is_repeat || write->proof == MCP_PROOF_NONE) {
			write->result = status;
		}
	}
	return MCP_OK;
}

/* Servers answer in the order that they were asked, so the search starts after the last answer. */
static zend_always_inline bool find_asker(const plan *plan, const mcp_reply *reply, size_t *position)
{
	for (size_t left = plan->end - plan->first_read; left; left--) {
		*position = *position + 1 < plan->end ? *position + 1 : plan->first_read;
		if (!plan->is_answered[*position] && is_for(reply, plan->commands[*position])) {
			return plan->is_answered[*position] = true;
		}
	}
	return false;
}

static mcp_status take_values(handle *wire, mcp_parcel *parcel)
{
	const plan *plan = parcel->plan;
	size_t position = plan->end;
	mcp_status status;
	mcp_reply reply;

	while ((status = take(wire, &reply)) == MCP_OK && reply.kind == MCP_REPLY_VALUE) {
		mcp_item item = item_of(&reply, plan->with_cas);

		*wire->base.peer->received += item.length;
		if (!find_asker(plan, &reply, &position)) {
			return wrong_key(wire);
		}
		mcp_command *asker = plan->commands[position];
		if (!mcp_command_reads(asker)) {
			asker->number =
				asker->result == MCP_OK && mcp_command_judge(asker, &item) == MCP_OK ? (int64_t) item.cas : 0;
		} else if (!parcel->keep(parcel, asker, &item)) {
			return fail(wire, MCP_REFUSED, (mcp_fault){0}, "the reply is more than memory_limit leaves room for");
		}
	}
	return status != MCP_OK || reply.kind == MCP_REPLY_END ? status : explain(wire, &reply);
}

/* Nothing is believed of a reply that went wrong, even the part before. */
static void settle_round(const plan *plan, mcp_status status)
{
	for (size_t i = status == MCP_OK ? plan->first_read : plan->first; i < plan->end; i++) {
		mcp_command *command = plan->commands[i];

		if (!mcp_command_reads(command)) {
			command->result = status == MCP_OK || i >= plan->first_read ? command->result : doubt_of(command);
		} else if (status != MCP_OK || !plan->is_answered[i]) {
			mcp_command_fail(command, status == MCP_OK ? MCP_MISS : MCP_UNSENT);
		}
	}
}

static mcp_status receive_round(mcp_wire *base, mcp_parcel *parcel, bool is_overdue)
{
	handle *wire = (handle *) base;
	plan *plan = parcel->plan;
	double now = mcp_steady();
	mcp_status status = !is_overdue || mcp_channel_fill(&wire->channel, now + MIN(MCP_OVERDUE_SECONDS, base->timeout))
		? MCP_OK
		: MCP_DOWN;

	/* The time that other servers have taken is not this one's. */
	wire->deadline = now + base->timeout;
	status = status == MCP_OK ? take_outcomes(wire, plan) : status;
	status = conclude(wire, status == MCP_OK && plan->first_read < plan->end ? take_values(wire, parcel) : status);
	settle_round(plan, status);
	if (status == MCP_OK) {
		plan_round(plan, parcel);
	}
	return status;
}

const mcp_transport mcp_transport_direct = {
	open_wire, close_wire, trim, connect_wire, is_open, run, pack, send_round, receive_round};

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
	mcp_reply reply;

	if (status == MCP_OK && !wire->protocol->ask(&wire->channel.out, mcp_text_trim(question, strlen(question)))) {
		return fail(wire, MCP_REFUSED, (mcp_fault){0}, "the binary protocol, which SASL needs, has no such request");
	}
	while (status == MCP_OK) {
		wire->deadline = mcp_steady() + base->timeout;
		status = mcp_has_room(ZEND_MM_CHUNK_SIZE / 8)
			? take(wire, &reply)
			: fail(wire, MCP_REFUSED, (mcp_fault){0}, "the reply is more than memory_limit leaves room for");
		if (status == MCP_OK && !add_line(lines, &reply)) {
			bool is_whole =
				reply.kind == MCP_REPLY_END || reply.kind == MCP_REPLY_VERSION || mcp_text_skip(&reply.text, "RESET");

			return is_whole ? MCP_OK : explain(wire, &reply);
		}
	}
	return status;
}
