#include "src/net/server.h"
#include "src/base/platform.h"
#include "src/net/direct.h"
#include "src/net/login.h"
#include "src/net/news.h"
#include "src/net/statistics.h"

#define LOOKUP_SECONDS 30
#define DIAGNOSIS_SECONDS 10
#define TEXT_ONLY_SECONDS 10

/* A connection that was answered within TRUSTED_SECONDS is taken to work. After longer the server may have hung up, and
 * after IDLE_SECONDS a firewall may have dropped the connection without a word. */
#define TRUSTED_SECONDS 0.00005
#define IDLE_SECONDS 10

static void disconnect(mcp_connection *connection)
{
	if (connection->wire) {
		connection->wire->transport->close(connection->wire, connection->generation != mcp_fork_generation);
		connection->wire = NULL;
	}
}

void mcp_server_close_idle(mcp_server *server, double seconds)
{
	double limit = mcp_steady() - seconds;

	for (mcp_connection *connection = server->connections; connection < server->connections + MCP_CONNECTION_KINDS;
		 connection++) {
		if (MAX(connection->began_at, connection->answered_at) <= limit) {
			disconnect(connection);
		}
	}
	if (server->probed_at <= limit && (seconds == 0 || !server->health.down)) {
		mcp_probe_drop(&server->probe);
	}
}

void mcp_servers_close_idle(double seconds)
{
	mcp_server *server;

	ZEND_HASH_FOREACH_PTR(&MCP_G(servers), server) {
		mcp_server_close_idle(server, seconds);
	}
	ZEND_HASH_FOREACH_END();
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
	disconnect(server->connection);
	return false;
}

static bool turn_away(mcp_server *server, const char *cause)
{
	return give_up(server, (mcp_fault){.turned_away = true}, cause);
}

/* Keeps the wire's fault, and closes it. */
static bool drop_wire(mcp_server *server)
{
	server->fault = server->connection->wire->fault;
	disconnect(server->connection);
	return false;
}

/* A get is the one command that memcached, twemproxy and a MemcacheDB replica all answer. */
static mcp_status probe(const mcp_server *server)
{
	mcp_wire *wire = server->connection->wire;
	mcp_key key = {.name = mcp_probe_name(server->health.probe_key)};
	mcp_status status = wire->transport->run(wire, &(mcp_command){&key, .verb = MCP_GET});

	mcp_key_release(&key);
	return status == MCP_MISS ? MCP_OK : status;
}

/* Being turned away is the one failure that a wire outlives. */
static bool log_in(mcp_server *server)
{
	mcp_status status = mcp_login_run(&server->login, server->connection->wire);
	const mcp_fault *fault = &server->connection->wire->fault;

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
	if (probe(server) == MCP_OK) {
		return true;
	}
	if (!server->connection->wire->fault.wants_login) {
		/* Behind a proxy, the next key may be on a server that works. */
		server->health.probe_key++;
		return drop_wire(server);
	}
	if (!mcp_login_is_given(&server->login) || server->login_problem || server->peer.sasl) {
		return turn_away(server, server->login_problem ? server->login_problem : MCP_NO_LOGIN);
	}
	return log_in(server);
}

static const char *find_addresses(mcp_server *server, mcp_ips *ips)
{
	*ips = (mcp_ips){{server->ip}, 1};
	return server->port && !server->has_fixed_ip ? look_up(server, ips) : NULL;
}

static zend_always_inline void set_limits(mcp_wire *wire, const mcp_route *route)
{
	wire->timeout = route->timeout;
	wire->connect_timeout = route->connect_timeout > 0 ? route->connect_timeout : route->timeout;
	wire->reply_limit = MAX(route->settings->max_value_size, MCP_LEAST_REPLY_LIMIT);
}

static zend_always_inline int connection_kind(const mcp_route *route)
{
	if (UNEXPECTED(route->is_binary) && !route->server->peer.sasl) {
		return MCP_BY_BINARY;
	}
	return mcp_route_is_direct(route) ? MCP_BY_DIRECT : MCP_BY_LIBMEMCACHED;
}

/* Tries the server's addresses in turn. Where there is no choice and no login, the caller's command connects. */
static zend_never_inline bool open_wire(const mcp_route *route)
{
	static const mcp_transport *const transports[] = {
		[MCP_BY_LIBMEMCACHED] = &mcp_transport_libmemcached,
		[MCP_BY_DIRECT] = &mcp_transport_direct,
		[MCP_BY_BINARY] = &mcp_transport_binary,
	};
	const mcp_transport *transport = transports[connection_kind(route)];
	mcp_server *server = route->server;
	mcp_connection *connection = server->connection;
	mcp_ips ips;

	disconnect(connection);
	connection->generation = mcp_fork_generation;
	connection->opened_at = mcp_steady();
	server->logged_in = false;

	const char *problem = find_addresses(server, &ips);
	if (problem) {
		return give_up(server, (mcp_fault){.unreached = true}, problem);
	}
	/* Another transport's connection may be to where the name used to lead. */
	if (!mcp_ips_contain(&ips, &server->ip)) {
		mcp_server_close_idle(server, 0);
	}
	bool greets = ips.count > 1 || (mcp_login_is_given(&server->login) && !server->peer.sasl) || server->diagnosis;

	for (size_t i = 0; i < ips.count; i++) {
		server->ip = ips.list[i];
		set_limits(connection->wire = transport->open(&server->peer), route);
		if (!greets || greet(server)) {
			return true;
		}
		if (!server->fault.unreached) {
			break;
		}
	}
	return false;
}

static zend_never_inline bool is_still_open(const mcp_route *route, double now)
{
	const mcp_server *server = route->server;
	mcp_wire *wire = server->connection->wire;

	if (!wire->transport->is_open(wire)) {
		return false;
	}
	wire->timeout = mcp_health_probe_timeout(&server->health, &(mcp_caller){now, .timeout = route->timeout});
	return now - server->connection->answered_at < IDLE_SECONDS || probe(server) == MCP_OK;
}

/* Chooses the route's connection, and says whether it can be used as it is. */
static zend_always_inline bool select_connection(const mcp_route *route, bool writes)
{
	mcp_server *server = route->server;
	mcp_connection *connection = server->connection = &server->connections[connection_kind(route)];
	bool was_busy = connection->busy;
	double now = connection->began_at = mcp_steady();

	connection->busy = true;
	return connection->wire && !was_busy && connection->generation == mcp_fork_generation
		&& !(server->looked_up_at && has_moved(server))
		&& (!writes || now - connection->answered_at < TRUSTED_SECONDS || is_still_open(route, now));
}

/* NULL leaves the cause in the server's fault. */
static zend_always_inline mcp_wire *take_wire(const mcp_route *route, bool writes)
{
	if (UNEXPECTED(!select_connection(route, writes)) && !open_wire(route)) {
		return NULL;
	}
	ZEND_ASSERT(route->server->connection->wire);
	set_limits(route->server->connection->wire, route);
	return route->server->connection->wire;
}

static zend_always_inline double count_exchange(mcp_server *server)
{
	double now = mcp_steady();
	double took = now - server->connection->began_at;

	server->counts[MCP_SERVER_CALLS]++;
	server->counts[MCP_SERVER_NANOSECONDS] += (uint64_t) (int64_t) (took * 1e9);
	if (mcp_is_slow(took)) {
		mcp_log_slow_call(server->label, took);
	}
	return now;
}

/* An answer is news only on a new connection, or from a server that has failed for any worker. */
static zend_never_inline void note_first_answer(mcp_server *server, double now)
{
	double opened_at = server->connection->opened_at;
	double out_since;
	bool was_down;

	do {
		mcp_news_read(server, false);
		was_down = server->health.down;
		out_since = server->health.out_since;
		mcp_health_answered(&server->health, opened_at != 0 ? now - opened_at : 0, now);
	} while (was_down && !mcp_news_publish(server));
	if (was_down && out_since != 0) {
		mcp_news_log_return(server, now - out_since);
	}
	mcp_probe_drop(&server->probe);
	/* The server may have been restarted, and so have lost its fences. */
	memset(server->fences, 0, sizeof(server->fences));
	server->connection->opened_at = server->refused_until = 0;
	if (server->diagnosis) {
		server->diagnosis = NULL;
		server->diagnose_from = 0;
	}
}

static zend_always_inline void note_answer(mcp_server *server)
{
	double now = server->connection->answered_at = count_exchange(server);

	if (UNEXPECTED(server->connection->opened_at != 0 || server->health.down || mcp_news_waiting(server))) {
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

	if (server->connection->opened_at == 0 || fault->unreached || fault->turned_away) {
		return false;
	}
	/* The probe that opens a wire to a diagnosed server fails as MCP_DOWN, even with ERROR. */
	return fault->hung_up || fault->timed_out || (fault->out_of_sync && (status != MCP_DOWN || server->diagnosis));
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

static mcp_failure count_failure(const mcp_route *route)
{
	mcp_server *server = route->server;
	double now = count_exchange(server);
	bool was_connecting = server->fault.unreached && route->connect_timeout > 0;

	server->counts[MCP_SERVER_ERRORS]++;
	if (now >= MCP_G(publish_at)) {
		mcp_statistics_publish();
	}
	return (mcp_failure){
		.at = now,
		.took = server->connection->opened_at != 0 ? now - server->connection->opened_at : 0,
		.timeout = was_connecting ? route->connect_timeout : route->timeout,
		.timed_out = server->fault.timed_out,
		.hung_up = server->fault.hung_up,
		.unreached = server->fault.unreached,
	};
}

/* Whether a call would still be kept waiting, by the server or by the resolver. The cost is the time to look up a
 * name, and the timeouts that ran out. By the clock, a pause of this process would pass for a costly probe, and put off
 * the host's next one. */
static bool is_silent(mcp_server *server, const mcp_caller *caller, double *cost)
{
	double timeout = mcp_health_probe_timeout(&server->health, caller);
	bool has_timed_out = false;
	mcp_ips ips;
	bool is_unresolved = find_addresses(server, &ips);

	*cost = server->looked_up_at ? mcp_steady() - caller->now : 0;
	if (is_unresolved) {
		return *cost >= timeout;
	}
	for (size_t i = 0; i < ips.count; i++) {
		server->ip = ips.list[i];
		mcp_fault fault =
			mcp_probe_send(&server->probe, &server->peer, server->health.probe_key, timeout, 2 * caller->timeout);

		*cost += fault.timed_out ? timeout : 0;
		if (!fault.unreached) {
			return fault.timed_out;
		}
		has_timed_out |= fault.timed_out;
	}
	return has_timed_out;
}

static void note_probe(mcp_server *server, bool was_silent, double began, double cost)
{
	double now = mcp_steady();

	server->counts[MCP_SERVER_CALLS]++;
	server->counts[MCP_SERVER_ERRORS] += was_silent;
	server->counts[MCP_SERVER_NANOSECONDS] += (uint64_t) (int64_t) ((now - began) * 1e9);
	do {
		mcp_news_read(server, false);
		mcp_health_probed(&server->health, was_silent, cost, now);
	} while (!mcp_news_publish(server));
}

/* Probes a server that is avoided for as long as the back-off rule asks for that. */
static bool passes_back_off(const mcp_route *route)
{
	mcp_server *server = route->server;

	for (;; mcp_news_read(server, true)) {
		mcp_caller caller = {mcp_steady(), route->timeout, route->can_build, server->probed_at};
		mcp_health_advice advice = mcp_health_advise(&server->health, &caller);

		if (advice == MCP_HEALTH_CALL) {
			return true;
		}
		if (mcp_probe_was_answered(&server->probe)) {
			note_probe(server, false, caller.now, 0);
		} else if (advice == MCP_HEALTH_SKIP) {
			return false;
		} else if (!mcp_health_reserve_probe(&server->health, caller.now) || mcp_news_publish(server)) {
			double cost;
			bool was_silent = is_silent(server, &caller, &cost);

			note_probe(server, was_silent, caller.now, cost);
			server->probed_at = route->can_build ? server->probed_at : mcp_steady();
		}
	}
}

/* Whether a call may go to a server that has failed, or of which there is news. */
static zend_never_inline bool admit(const mcp_route *route)
{
	mcp_server *server = route->server;

	mcp_news_read(server, true);
	bool was_refused = mcp_steady() < server->refused_until;

	if (!server->health.down || (!was_refused && passes_back_off(route))) {
		return true;
	}
	mcp_fail(route->error, MCP_DOWN, "%s: %s%s", server->label, server->fault.cause,
		was_refused ? "" : " (not tried again yet)");
	return false;
}

/* A server that comes back from an outage only to turn us away needs somebody's attention, and so a line of its own. */
static bool is_new_refusal(const mcp_server *server)
{
	return server->fault.turned_away && strcmp(server->fault.cause, server->logged_cause) != 0;
}

/* Records a failure in the server's health. True for the one worker of the host that is to log the outage. */
static bool note_outage(mcp_server *server, const mcp_failure *failure)
{
	bool is_to_be_logged;

	do {
		mcp_news_read(server, false);
		is_to_be_logged = mcp_health_call_failed(&server->health, failure) || is_new_refusal(server);
		if (is_to_be_logged) {
			strlcpy(server->logged_cause, server->fault.cause, sizeof(server->logged_cause));
		}
	} while (!mcp_news_publish(server));
	return is_to_be_logged;
}

/* For a call whose fault has been kept. */
static zend_never_inline void report_failure(const mcp_route *route, mcp_status status)
{
	mcp_server *server = route->server;

	server->connection->busy = false;
	if (route->is_guess) {
		return;
	}
	if (is_unexplained(server, status) && diagnose(server, mcp_builder_timeout(route))) {
		status = MCP_DOWN;
	}
	mcp_failure failure = count_failure(route);

	if (failure.unreached && failure.hung_up && !server->fault.turned_away) {
		server->refused_until = failure.at + MCP_RETRY_PAUSE;
	}
	if (status == MCP_DOWN && note_outage(server, &failure)) {
		server->counts[MCP_SERVER_OUTAGES]++;
		mcp_log("%s is unavailable: %s", server->label, server->fault.cause);
	}
	mcp_fail(route->error, status, "%s: %s", server->label, server->fault.cause);
}

static zend_always_inline mcp_wire *begin(const mcp_route *route, bool writes)
{
	mcp_server *server = route->server;

	if (!server || (UNEXPECTED(mcp_news_waiting(server) || server->health.down) && !admit(route))) {
		return NULL;
	}
	mcp_wire *wire = take_wire(route, writes);
	if (UNEXPECTED(!wire)) {
		report_failure(route, MCP_DOWN);
	}
	return wire;
}

mcp_wire *mcp_server_begin(const mcp_route *route, bool writes)
{
	return begin(route, writes);
}

static zend_never_inline bool finish_failed(const mcp_route *route, mcp_status status, bool writes)
{
	mcp_server *server = route->server;

	drop_wire(server);
	if (!writes && server->fault.hung_up && server->connection->opened_at == 0) {
		return true;
	}
	report_failure(route, status);
	return false;
}

static zend_always_inline bool finish(const mcp_route *route, mcp_status status, bool writes)
{
	route->server->connection->busy = false;
	if (mcp_failed(status)) {
		return finish_failed(route, status, writes);
	}
	note_answer(route->server);
	return false;
}

bool mcp_server_finish(const mcp_route *route, mcp_status status, bool writes)
{
	return finish(route, status, writes);
}

mcp_status mcp_server_run(const mcp_route *route, mcp_command *command)
{
	bool writes = !mcp_command_reads(command);
	mcp_status status;
	mcp_wire *wire;

	do {
		wire = begin(route, writes);
		status = wire ? wire->transport->run(wire, command) : MCP_DOWN;
		/* twemproxy refuses a flush by hanging up. */
		if (UNEXPECTED(status == MCP_DOWN) && wire && command->verb == MCP_FLUSH && wire->fault.hung_up) {
			status = MCP_REFUSED;
		}
	} while (wire && finish(route, status, writes));
	return mcp_server_outcome(route, status);
}

mcp_status mcp_server_probe(const mcp_route *route)
{
	mcp_status status;
	mcp_wire *wire;

	do {
		wire = mcp_server_begin(route, false);
		status = wire ? probe(route->server) : MCP_DOWN;
	} while (wire && mcp_server_finish(route, status, false));
	return status;
}

/* Closes the route's connection if it no longer works. False if there is none then. */
static bool has_open_connection(const mcp_route *route, bool asks)
{
	bool is_open = select_connection(route, asks);
	mcp_connection *connection = route->server->connection;

	connection->busy = false;
	if (!is_open || !connection->wire->transport->is_open(connection->wire)) {
		disconnect(connection);
	}
	return connection->wire != NULL;
}

mcp_status mcp_server_connect(const mcp_route *route)
{
	mcp_server *server = route->server;

	if (!server || has_open_connection(route, false)) {
		return server ? MCP_OK : MCP_DOWN;
	}
	mcp_wire *wire = mcp_server_begin(route, false);
	mcp_status status = wire ? wire->transport->connect(wire) : MCP_DOWN;
	if (status == MCP_OK) {
		server->connection->busy = false;
		server->connection->opened_at = 0;
		server->connection->answered_at = mcp_steady();
	} else if (wire) {
		finish_failed(route, status, true);
	}
	return mcp_server_is_stalled(server) ? MCP_OK : status;
}

mcp_status mcp_server_ensure(const mcp_route *route)
{
	return route->server && has_open_connection(route, true) ? MCP_OK : mcp_server_probe(route);
}

bool mcp_server_is_text_only(const mcp_route *route)
{
	mcp_server *server = route->server;

	if (!server || server->peer.sasl || server->connections[MCP_BY_BINARY].wire) {
		return false;
	}
	if (mcp_steady() >= server->text_only_until && mcp_server_ensure(route) == MCP_OK
		&& (server->logged_in || mcp_direct_refuses_binary(&server->peer, route->timeout))) {
		server->text_only_until = mcp_steady() + TEXT_ONLY_SECONDS;
	}
	return mcp_steady() < server->text_only_until;
}
