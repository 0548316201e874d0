#include "src/net/server.h"
#include "src/base/platform.h"
#include "src/net/login.h"
#include "src/net/news.h"
#include "src/net/statistics.h"

#define IDLE_SECONDS 2
#define LOOKUP_SECONDS 30
#define DIAGNOSIS_SECONDS 10

/* What a turn at a failing server is given beyond its timeouts, before the worker that has it counts as killed. */
#define TURN_SLACK 0.05

void mcp_server_disconnect(mcp_server *server)
{
	if (server->wire) {
		server->transport->close(server->wire, server->generation != mcp_fork_generation);
		server->wire = NULL;
	}
}

bool mcp_server_is_down(mcp_server *server)
{
	mcp_news_read(server, true);
	return server->health.down && mcp_health_is_down(&server->health, mcp_steady());
}

/* A resolver that hangs is asked less often, so that it takes a fiftieth of the time at most. */
static const char *look_up(mcp_server *server, mcp_ips *ips)
{
	double began = mcp_steady();
	const char *problem = mcp_resolve(server->target, ips);
	bool is_name = problem || strcmp(ips->list[0].text, server->target) != 0;

	server->looked_up_at = is_name ? time(NULL) : 0;
	server->lookup_pause = (time_t) fmax(LOOKUP_SECONDS, 50 * (mcp_steady() - began));
	return problem;
}

/* A failed lookup is no reason to give up a connection that works. */
static zend_never_inline bool has_moved(mcp_server *server)
{
	time_t age = time(NULL) - server->looked_up_at;
	mcp_ips ips;

	return (age < 0 || age >= server->lookup_pause) && !look_up(server, &ips) && !mcp_ips_contain(&ips, &server->ip);
}

/* This and the next two return false, for their callers to pass on. */
static bool give_up(mcp_server *server, mcp_fault kind, const char *cause)
{
	server->fault = kind;
	server->fault.hung_up = true;
	strlcpy(server->fault.cause, cause, sizeof(server->fault.cause));
	mcp_server_disconnect(server);
	return false;
}

static bool turn_away(mcp_server *server, const char *cause)
{
	return give_up(server, (mcp_fault){.turned_away = true}, cause);
}

/* Keeps the wire's fault, and closes it. */
static bool drop_wire(mcp_server *server)
{
	server->fault = server->wire->fault;
	mcp_server_disconnect(server);
	return false;
}

/* A get is the one command that memcached, twemproxy and a MemcacheDB replica all answer. Each number stands for
 * another key. twemproxy's default hash puts keys that differ only in their last byte on one server, so all digits
 * change. */
static mcp_status probe(const mcp_server *server, uint32_t number)
{
	mcp_key key = {.name = zend_strpprintf(0, number ? MCP_PROBE_KEY ":%08x" : MCP_PROBE_KEY, number * 0x9e3779b1U)};
	mcp_status status = server->transport->run(server->wire, &(mcp_command){&key, .verb = MCP_GET});

	mcp_key_release(&key);
	return status == MCP_MISS ? MCP_OK : status;
}

/* Being turned away is the one failure that a wire outlives. */
static bool log_in(mcp_server *server)
{
	mcp_status status = mcp_login_run(&server->login, server->transport, server->wire);
	const mcp_fault *fault = &server->wire->fault;

	if (status == MCP_OK) {
		return server->logged_in = true;
	}
	/* The server's own words are dropped, since they might quote the password. */
	bool is_lost = mcp_failed(status) && !fault->wants_login && (fault->hung_up || fault->timed_out);
	return is_lost ? drop_wire(server) : turn_away(server, MCP_WRONG_LOGIN);
}

/* Probes a new wire, and logs in if the server asks. The caller's command cannot do the asking: a set would be taken
 * for a login. MemCachier does not ask. */
static bool greet(mcp_server *server)
{
	if (server->login.method != MCP_LOGIN_TEXT && !server->peer.sasl) {
		return server->login_problem ? turn_away(server, server->login_problem) : log_in(server);
	}
	/* A numbered key makes the request as long as a binary header, at which memcached -S hangs up and does not wait. */
	if (probe(server, server->diagnosis ? 1 : server->health.probe_key) == MCP_OK) {
		return true;
	}
	if (!server->wire->fault.wants_login) {
		/* Behind a proxy, the next key may be on a server that works. */
		server->health.probe_key++;
		return drop_wire(server);
	}
	if (!mcp_login_is_given(&server->login) || server->login_problem || server->peer.sasl) {
		return turn_away(server, server->login_problem ? server->login_problem : MCP_NO_LOGIN);
	}
	return log_in(server);
}

/* Tries the server's addresses in turn. Where there is no choice and no login, the caller's command connects. */
static zend_never_inline bool open_wire(mcp_server *server, double timeout)
{
	mcp_ips ips = {{server->ip}, 1};

	mcp_server_disconnect(server);
	server->generation = mcp_fork_generation;
	server->opened_at = mcp_steady();
	server->logged_in = false;

	const char *problem = server->port && !server->has_fixed_ip ? look_up(server, &ips) : NULL;
	if (problem) {
		return give_up(server, (mcp_fault){.unreached = true}, problem);
	}
	bool greets = ips.count > 1 || (mcp_login_is_given(&server->login) && !server->peer.sasl) || server->diagnosis;

	for (size_t i = 0; i < ips.count; i++) {
		server->ip = ips.list[i];
		server->wire = server->transport->open(&server->peer);
		server->wire->timeout = timeout;
		if (!greets || greet(server)) {
			return true;
		}
		if (!server->fault.unreached) {
			break;
		}
	}
	return false;
}

/* NULL leaves the cause in the server's fault. */
static zend_always_inline mcp_wire *take_wire(mcp_server *server, double timeout, size_t max_value_size)
{
	bool usable = server->wire && !server->busy && server->generation == mcp_fork_generation
		&& !(server->looked_up_at && has_moved(server));

	server->busy = true;
	server->began_at = mcp_steady();
	if (UNEXPECTED(!usable) && !open_wire(server, timeout)) {
		return NULL;
	}
	server->wire->timeout = timeout;
	server->wire->reply_limit = MAX(max_value_size, MCP_LEAST_REPLY_LIMIT);
	return server->wire;
}

static zend_always_inline double count_exchange(mcp_server *server)
{
	double now = mcp_steady();

	server->counts[MCP_SERVER_CALLS]++;
	server->counts[MCP_SERVER_NANOSECONDS] += (uint64_t) (int64_t) ((now - server->began_at) * 1e9);
	return now;
}

/* An answer is news only on a new connection, or from a server that had failed. */
static zend_never_inline void note_first_answer(mcp_server *server, double now)
{
	bool was_down = server->health.down;
	double took = now - (server->opened_at != 0 ? server->opened_at : server->began_at);

	mcp_health_answered(&server->health, took);
	while (was_down && !mcp_news_publish(server)) {
		mcp_news_read(server, false);
		mcp_health_answered(&server->health, took);
	}
	server->opened_at = 0;
	if (server->diagnosis) {
		server->diagnosis = NULL;
		server->diagnose_from = 0;
	}
}

static zend_always_inline void note_answer(mcp_server *server)
{
	double now = server->answered_at = count_exchange(server);

	if (UNEXPECTED(server->opened_at != 0 || server->health.down)) {
		note_first_answer(server, now);
	}
	if (UNEXPECTED(now >= MCP_G(publish_at))) {
		mcp_statistics_publish();
	}
}

/* Whether the server took a new connection, and then hung up, kept silent or said no more than ERROR. */
static bool is_unexplained(const mcp_server *server, mcp_status status)
{
	const mcp_fault *fault = &server->fault;

	if (server->opened_at == 0 || fault->unreached || fault->turned_away) {
		return false;
	}
	/* The probe that opens a wire to a diagnosed server fails as MCP_DOWN, even with ERROR. */
	return fault->hung_up || fault->timed_out || (fault->out_of_step && (status != MCP_DOWN || server->diagnosis));
}

/* Puts the true cause in place of an unexplained fault, if one shows. A server that is simply hung makes this cost a
 * tenth of a timeout, so the finding is kept for a while. */
static bool diagnose(mcp_server *server, double timeout)
{
	if (mcp_steady() >= server->diagnose_from) {
		server->diagnosis = mcp_diagnose(&server->peer, timeout / 10);
		server->diagnose_from = mcp_steady() + DIAGNOSIS_SECONDS;
	}
	if (server->diagnosis) {
		turn_away(server, server->diagnosis);
	}
	return server->diagnosis != NULL;
}

static mcp_failure count_failure(mcp_server *server, double timeout)
{
	double now = count_exchange(server);

	server->counts[MCP_SERVER_ERRORS]++;
	if (now >= MCP_G(publish_at)) {
		mcp_statistics_publish();
	}
	return (mcp_failure){
		.at = now,
		.took = server->opened_at != 0 ? now - server->opened_at : 0,
		.timeout = timeout,
		.timed_out = server->fault.timed_out,
		.hung_up = server->fault.hung_up,
		.unreached = server->fault.unreached,
	};
}

/* The short timeout is for a get of our own, never for the caller's command: a write that is cut short may still be
 * applied, and a large value needs longer. */
static void probe_briefly(mcp_server *server, double timeout)
{
	mcp_wire *wire = take_wire(server, mcp_health_probe_timeout(&server->health, timeout, mcp_steady()), 0);
	bool answered = wire && (probe(server, server->health.probe_key) == MCP_OK || drop_wire(server));

	server->busy = false;
	if (answered) {
		note_answer(server);
		return;
	}
	mcp_failure failure = count_failure(server, timeout);
	do {
		mcp_news_read(server, false);
		mcp_health_probe_failed(&server->health, &failure);
	} while (!mcp_news_publish(server));
}

/* Keeps the host's other workers off the server for as long as a connect and a reply may take. False if one of them was
 * quicker. */
static bool take_turn(mcp_server *server, double timeout, double now)
{
	if (server->row == &server->own_row) {
		return true;
	}
	server->health.probe_at = now + 2 * timeout + TURN_SLACK;
	return mcp_news_publish(server);
}

/* Whether a call may go to a server that is being avoided, or of which there is news. */
static zend_never_inline bool admit(const mcp_route *route)
{
	mcp_server *server = route->server;
	mcp_health_advice advice;

	for (;;) {
		double now = mcp_steady();

		mcp_news_read(server, true);
		advice = mcp_health_advise(&server->health, route->timeout, now);
		if (advice == MCP_HEALTH_PROBE) {
			if (take_turn(server, mcp_health_probe_timeout(&server->health, route->timeout, now), now)) {
				probe_briefly(server, route->timeout);
			}
		} else if (advice == MCP_HEALTH_SKIP || !mcp_health_is_avoided(&server->health, route->timeout)
			|| take_turn(server, route->timeout, now)) {
			break;
		}
	}
	if (advice == MCP_HEALTH_SKIP) {
		mcp_fail(route->error, MCP_DOWN, "%s: %s (not tried again yet)", server->label, server->fault.cause);
	}
	return advice == MCP_HEALTH_CALL;
}

/* A server that comes back from an outage only to turn us away needs somebody's attention, and so a line of its own. */
static bool is_new_refusal(const mcp_server *server)
{
	return server->fault.turned_away && strcmp(server->fault.cause, server->logged_cause) != 0;
}

/* True for the one worker of the host that is to log it. */
static bool note_outage(mcp_server *server, const mcp_failure *failure)
{
	bool is_news;

	do {
		mcp_news_read(server, false);
		is_news = mcp_health_call_failed(&server->health, failure) || is_new_refusal(server);
		if (is_news) {
			strlcpy(server->logged_cause, server->fault.cause, sizeof(server->logged_cause));
		}
	} while (!mcp_news_publish(server));
	return is_news;
}

/* For a call whose fault has been kept. */
static zend_never_inline void report_failure(const mcp_route *route, mcp_status status)
{
	mcp_server *server = route->server;

	server->busy = false;
	if (route->is_guess) {
		return;
	}
	if (is_unexplained(server, status) && diagnose(server, route->timeout)) {
		status = MCP_DOWN;
	}
	mcp_failure failure = count_failure(server, route->timeout);

	if (status == MCP_DOWN && note_outage(server, &failure)) {
		server->counts[MCP_SERVER_OUTAGES]++;
		mcp_log("%s is unavailable: %s", server->label, server->fault.cause);
	}
	mcp_fail(route->error, status, "%s: %s", server->label, server->fault.cause);
}

static zend_always_inline mcp_wire *begin(const mcp_route *route)
{
	mcp_server *server = route->server;

	if (!server
		|| (UNEXPECTED(mcp_news_waiting(server) || mcp_health_is_avoided(&server->health, route->timeout))
			&& !admit(route))) {
		return NULL;
	}
	mcp_wire *wire = take_wire(server, route->timeout, route->settings->max_value_size);
	if (UNEXPECTED(!wire)) {
		report_failure(route, MCP_DOWN);
	}
	return wire;
}

mcp_wire *mcp_server_begin(const mcp_route *route)
{
	return begin(route);
}

static zend_never_inline bool finish_failed(const mcp_route *route, mcp_status status, bool repeatable)
{
	mcp_server *server = route->server;

	drop_wire(server);
	if (repeatable && server->fault.hung_up && server->opened_at == 0) {
		return true;
	}
	report_failure(route, status);
	return false;
}

static zend_always_inline bool finish(const mcp_route *route, mcp_status status, bool repeatable)
{
	route->server->busy = false;
	if (mcp_failed(status)) {
		return finish_failed(route, status, repeatable);
	}
	note_answer(route->server);
	return false;
}

bool mcp_server_finish(const mcp_route *route, mcp_status status, bool repeatable)
{
	return finish(route, status, repeatable);
}

mcp_status mcp_server_run(const mcp_route *route, mcp_command *command)
{
	bool repeatable = mcp_command_is_repeatable(command);
	mcp_status status = repeatable ? MCP_OK : mcp_server_revive(route);
	mcp_wire *wire;

	if (status != MCP_OK) {
		return status;
	}
	do {
		wire = begin(route);
		status = wire ? route->server->transport->run(wire, command) : MCP_DOWN;
		/* twemproxy refuses a flush by hanging up. */
		if (UNEXPECTED(status == MCP_DOWN) && wire && command->verb == MCP_FLUSH && wire->fault.hung_up) {
			status = MCP_REFUSED;
		}
	} while (wire && finish(route, status, repeatable));
	return status;
}

mcp_status mcp_server_probe(const mcp_route *route)
{
	mcp_status status;
	mcp_wire *wire;

	do {
		wire = mcp_server_begin(route);
		status = wire ? probe(route->server, route->server->health.probe_key) : MCP_DOWN;
	} while (wire && mcp_server_finish(route, status, true));
	return status;
}

mcp_status mcp_server_connect(const mcp_route *route)
{
	mcp_server *server = route->server;

	if (server && server->wire && !server->transport->is_open(server->wire)) {
		mcp_server_disconnect(server);
	}
	mcp_wire *wire = mcp_server_begin(route);
	mcp_status status = wire ? server->transport->connect(wire) : MCP_DOWN;
	if (status == MCP_OK) {
		server->busy = false;
		server->opened_at = 0;
		server->answered_at = mcp_steady();
	} else if (wire) {
		finish_failed(route, status, false);
	}
	return server && mcp_server_is_stalled(server) ? MCP_OK : status;
}

mcp_status mcp_server_revive(const mcp_route *route)
{
	const mcp_server *server = route->server;

	return server && server->wire && mcp_steady() - server->answered_at >= IDLE_SECONDS ? mcp_server_probe(route)
																						: MCP_OK;
}

mcp_status mcp_server_ensure(const mcp_route *route)
{
	return route->server && route->server->wire ? mcp_server_revive(route) : mcp_server_probe(route);
}
