#include "src/net/exam.h"

#include "src/net/probe.h"
#include "src/net/protocol.h"

/* A server's answers are not followed beyond these. */
#define MOST_STATS 1000
#define LONGEST_REPLY 65536

/* The share of the timeout in which a server that has hung up can say why. */
#define EXPLANATION_SHARE 0.1

static const mcp_protocol *protocol_of(const mcp_exam *exam)
{
	return exam->peer.sasl ? &mcp_protocol_binary : &mcp_protocol_text;
}

static void fail(mcp_exam *exam, mcp_fault kind, const char *cause)
{
	exam->fault = kind;
	strlcpy(exam->fault.cause, cause, MCP_CAUSE_SIZE);
	exam->is_over = true;
}

static void put_get(mcp_exam *exam)
{
	mcp_key key = {.name = mcp_probe_name(0)};
	mcp_command *get = &(mcp_command){&key, .verb = MCP_GET};

	mcp_protocol_text.get(&exam->channel.out, &get, 1, false);
	mcp_key_release(&key);
}

/* A wire that does not wait for the reply to its command, and only queues it on a channel. */
typedef struct {
	mcp_wire base;
	mcp_channel *channel;
} queue;

static mcp_status enqueue(mcp_wire *wire, mcp_command *command)
{
	mcp_protocol_text.write(&((queue *) wire)->channel->out, command);
	return MCP_UNSENT;
}

static void put_login(mcp_exam *exam)
{
	static const mcp_transport queueing = {.run = enqueue};
	const char *problem = mcp_login_is_given(&exam->login) ? mcp_login_problem(&exam->login, exam->tls) : MCP_NO_LOGIN;

	if (problem) {
		fail(exam, (mcp_fault){.turned_away = true}, problem);
	} else if (exam->peer.sasl) {
		mcp_binary_log_in(&exam->channel.out, exam->login.username, exam->login.password);
	} else {
		mcp_login_run(&exam->login, &(queue){{.transport = &queueing}, &exam->channel}.base);
	}
}

static void begin(mcp_exam *exam, mcp_exam_step step)
{
	const char *question = step == MCP_EXAM_STATS ? "stats" : "stats settings";

	exam->step = step;
	if (step == MCP_EXAM_GET) {
		put_get(exam);
	} else if (step == MCP_EXAM_LOGIN) {
		put_login(exam);
	} else {
		protocol_of(exam)->ask(&exam->channel.out, (mcp_text){question, strlen(question)});
	}
}

/* A login in the text protocol is a set, so it is sent only to a server that asks. MemCachier does not ask. */
static void try_next_ip(mcp_exam *exam)
{
	bool logs_in = mcp_login_is_given(&exam->login) && exam->login.method != MCP_LOGIN_TEXT;

	mcp_channel_close(&exam->channel);
	exam->peer = (mcp_peer){exam->port ? exam->ips.list[exam->next_ip].text : exam->target, exam->port, exam->target,
		.tls = exam->tls, .sasl = logs_in && exam->login.method == MCP_LOGIN_SASL ? &exam->login : NULL};
	exam->next_ip++;
	begin(exam, logs_in ? MCP_EXAM_LOGIN : MCP_EXAM_GET);
}

static void start(mcp_exam *exam)
{
	const char *problem = exam->port ? mcp_resolve(exam->target, &exam->ips) : NULL;

	zend_hash_init(&exam->stats, 0, NULL, ZVAL_PTR_DTOR, false);
	exam->skew = NAN;
	exam->channel = (mcp_channel){&exam->peer, .fault = &exam->fault};
	if (problem) {
		fail(exam, (mcp_fault){.unreached = true}, problem);
	} else {
		try_next_ip(exam);
	}
}

/* The server's own words are never kept, since they might quote the password. */
static void take_greeting(mcp_exam *exam, const mcp_reply *reply)
{
	mcp_text said = mcp_channel_pending(&exam->channel);
	bool is_login = exam->step == MCP_EXAM_LOGIN;
	/* A server that has no SASL wants no login. */
	bool needs_none = exam->peer.sasl && reply->kind == MCP_REPLY_UNKNOWN_COMMAND;

	if (mcp_text_skip(&said, MCP_FULL_REPLY)) {
		fail(exam, (mcp_fault){.unreached = true}, MCP_SERVER_FULL);
	} else if (is_login ? reply->kind == MCP_REPLY_OK || reply->kind == MCP_REPLY_STORED || needs_none
						: reply->kind == MCP_REPLY_END) {
		exam->has_logged_in = is_login && !needs_none;
		begin(exam, MCP_EXAM_STATS);
	} else if (is_login) {
		fail(exam, (mcp_fault){.turned_away = true},
			exam->peer.sasl && reply->kind == MCP_REPLY_NONSENSE
				? "the server does not speak the binary protocol, which SASL needs"
				: MCP_WRONG_LOGIN);
	} else if (reply->kind == MCP_REPLY_NO_LOGIN) {
		begin(exam, MCP_EXAM_LOGIN);
	} else if (reply->kind != MCP_REPLY_VALUE) {
		fail(exam, (mcp_fault){.out_of_sync = true},
			reply->kind == MCP_REPLY_SERVER_ERROR ? "it answers SERVER_ERROR, as a proxy does that has lost a server"
												  : "its answer is not memcached's");
	}
}

static void take_stat(mcp_exam *exam, const mcp_reply *reply)
{
	zval value;

	if (reply->kind == MCP_REPLY_STAT && zend_hash_num_elements(&exam->stats) < MOST_STATS) {
		ZVAL_STRINGL(&value, reply->text.data, reply->text.length);
		if (mcp_text_find(reply->key, (const char *const[]){"time", NULL}) == 0) {
			exam->skew = zend_strtod(Z_STRVAL(value), NULL) - floor(mcp_now());
		}
		/* "evictions" is a count in the first answer, and a switch in the second. */
		if (!zend_hash_str_add(&exam->stats, reply->key.data, reply->key.length, &value)) {
			zval_ptr_dtor(&value);
		}
	} else if (reply->kind == MCP_REPLY_END && exam->step == MCP_EXAM_STATS) {
		begin(exam, MCP_EXAM_SETTINGS);
	} else {
		exam->is_over = true;
	}
}

/* False if the next reply has not come whole. */
static bool take_reply(mcp_exam *exam)
{
	mcp_text pending = mcp_channel_pending(&exam->channel);
	mcp_reply reply = {.kind = MCP_REPLY_PARTIAL};

	if (pending.length) {
		protocol_of(exam)->parse(&reply, pending);
	}
	if (reply.kind == MCP_REPLY_PARTIAL && reply.size <= LONGEST_REPLY) {
		return false;
	}
	(exam->step < MCP_EXAM_STATS ? take_greeting : take_stat)(exam, &reply);
	/* memcached -Y may answer one command with several refusals. */
	exam->channel.taken += exam->is_over || reply.kind == MCP_REPLY_NO_LOGIN ? pending.length : reply.size;
	return true;
}

/* Does what can be done without waiting. False if nothing has come. */
static bool advance(mcp_exam *exam)
{
	mcp_channel_allow(&exam->channel, 0);
	if (mcp_channel_fill(&exam->channel)) {
		while (!exam->is_over && take_reply(exam)) {
		}
		return true;
	}
	if (!exam->fault.timed_out && exam->fault.unreached && exam->next_ip < exam->ips.count) {
		try_next_ip(exam);
		return true;
	}
	exam->is_over = !exam->fault.timed_out;
	return false;
}

/* memcached -S hangs up on the text protocol without a word. */
static void explain(mcp_exam *exam, double timeout)
{
	bool has_hung_up = exam->step == MCP_EXAM_GET && exam->fault.hung_up && !exam->fault.unreached;
	const char *cause = has_hung_up && timeout > 0 ? mcp_diagnose(&exam->peer, timeout) : NULL;

	if (cause) {
		fail(exam, (mcp_fault){.turned_away = strcmp(cause, MCP_SERVER_FULL) != 0}, cause);
	}
}

void mcp_exams_run(mcp_exam *const *exams, size_t count, double timeout)
{
	for (size_t i = 0; i < count; i++) {
		start(exams[i]);
	}
	double deadline = mcp_steady() + timeout;
	bool is_waiting = true, is_late = false;

	/* There is one more pass after the deadline, so that a stall of this process is not taken for a server's. */
	for (unsigned round = 0; is_waiting && !is_late;) {
		bool has_news = false;

		is_late = mcp_steady() >= deadline;
		is_waiting = false;
		for (size_t i = 0; i < count; i++) {
			if (!exams[i]->is_over) {
				has_news |= advance(exams[i]);
				explain(exams[i], fmin(timeout * EXPLANATION_SHARE, deadline - mcp_steady()));
				is_waiting |= !exams[i]->is_over;
			}
		}
		if (is_waiting && !has_news) {
			mcp_back_off(round++, deadline);
		}
	}
	for (size_t i = 0; i < count; i++) {
		if (!exams[i]->is_over) {
			fail(exams[i], (mcp_fault){.timed_out = true}, "timed out");
		}
		mcp_channel_close(&exams[i]->channel);
	}
}

void mcp_exam_release(mcp_exam *exam)
{
	zend_hash_destroy(&exam->stats);
}

const char *mcp_exam_stat(const mcp_exam *exam, const char *name)
{
	const zval *value = zend_hash_str_find(&exam->stats, name, strlen(name));

	return value ? Z_STRVAL_P(value) : NULL;
}
