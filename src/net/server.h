/* The servers that this worker has talked to: a kept connection for each transport in use, and what is known of its
 * health. */

#ifndef MCP_SERVER_H
#define MCP_SERVER_H

#include "src/net/address.h"
#include "src/net/health.h"
#include "src/net/login.h"
#include "src/net/probe.h"
#include "src/host/block.h"

typedef enum {
	MCP_SERVER_BYTES_SENT,
	MCP_SERVER_BYTES_RECEIVED,
	MCP_SERVER_CALLS,
	MCP_SERVER_ERRORS,
	MCP_SERVER_OUTAGES,
	MCP_SERVER_NANOSECONDS,
	MCP_SERVER_COUNTS,
	MCP_SERVER_NEXT_DISCOVERY = MCP_SERVER_COUNTS, /* no count, but a word among those of an endpoint's row */
} mcp_server_count;

typedef struct {
	mcp_wire *wire;      /* NULL while closed */
	unsigned generation; /* of the process that opened the wire */
	bool busy;           /* between begin and finish; found set, it means that a request died in mid-call */
	double opened_at;    /* steady clock; 0 once the wire is known to have worked */
	double began_at;     /* steady clock, as is the next: of the latest exchange */
	double answered_at;
} mcp_connection;

/* What store/fence.c last read from the server. */
typedef struct {
	uint64_t name;
	uint64_t token;
	double made_at; /* Unix time */
	double read_at; /* steady clock */
} mcp_fence;

#define MCP_KNOWN_FENCES 8

enum {
	MCP_BY_LIBMEMCACHED,
	MCP_BY_DIRECT,
	MCP_BY_BINARY,
	MCP_CONNECTION_KINDS
};

/* An address and a login. Shared by every pool that names both, and valid at least until the end of the request. */
typedef struct mcp_server {
	char *target;
	int port;      /* 0 for a socket */
	char *label;   /* for messages */
	uint64_t hash; /* of the address and the login; the same in every process */

	mcp_tls_options tls;         /* zeros without TLS */
	struct mcp_cluster *cluster; /* NULL unless it is an endpoint that has been followed */

	mcp_login login;           /* zeros for none */
	const char *login_problem; /* NULL, or why the login that was given cannot be sent */
	bool logged_in;            /* the server asked for a login on the latest wire */

	mcp_ip ip;           /* what the target stood for when the latest wire was opened; empty for a socket */
	bool has_fixed_ip;   /* its endpoint has named the IP address, so it is not looked up */
	time_t looked_up_at; /* 0 unless the target is a name */
	time_t lookup_pause;

	mcp_peer peer;
	mcp_connection connections[MCP_CONNECTION_KINDS]; /* each opened when first needed */
	mcp_connection *connection;                       /* the one of the latest exchange */

	double text_only_until; /* steady clock; before that it is known to refuse the binary protocol */

	mcp_probe *probe;     /* NULL, or a probe that has had no answer yet */
	double probed_at;     /* steady clock, as is the next; both are 0 at the start of a request */
	double refused_until; /* no connection is tried before that */

	mcp_fence fences[MCP_KNOWN_FENCES];

	mcp_health health;
	mcp_fault fault; /* the latest */
	char logged_cause[MCP_CAUSE_SIZE];
	const char *diagnosis; /* NULL, or why new connections have been failing */
	double diagnose_from;  /* steady clock */

	/* Set by news.c. */
	uint64_t user;
	uint64_t scope; /* in the host store: of the address, the login and the user */
	mcp_row *row;   /* the host's, or else the next field */
	mcp_row own_row;
	uint64_t news_token;

	uint64_t counts[MCP_SERVER_COUNTS]; /* not yet added to the row's */
} mcp_server;

/* A login in the address takes the place of the one that is given. user is mcp_user_scope(). */
mcp_server *mcp_server_find(
	const mcp_address *address, const mcp_login *login, const mcp_settings *settings, uint64_t user);

/* Closes the connections that have had no answer for so many seconds. */
void mcp_server_close_idle(mcp_server *server, double seconds);
void mcp_servers_close_idle(double seconds);

static inline bool mcp_route_is_direct(const mcp_route *route)
{
	return route->is_direct || route->is_binary || route->server->peer.tls || route->server->peer.sasl;
}

/* Whether the server may have missed writes that this host has yet to repair. */
static inline bool mcp_is_behind(const mcp_server *server)
{
	return mcp_word_get(&server->row->misses) != mcp_word_get(&server->row->misses_met);
}

/* Whether the server has failed just now. */
bool mcp_server_is_down(mcp_server *server);

/* Whether the server takes connections, and has stopped answering on them. */
static inline bool mcp_server_is_stalled(const mcp_server *server)
{
	return server->health.down && server->health.is_stalled;
}

/* One command by itself, as one exchange. A read's item is borrowed. */
mcp_status mcp_server_run(const mcp_route *route, mcp_command *command);

/* Every exchange lies between these two, with no user code in between:
 *
 *     do {
 *         wire = mcp_server_begin(route, writes);
 *         status = wire ? command(wire) : MCP_DOWN;
 *     } while (wire && mcp_server_finish(route, status, writes));
 *
 * begin gives NULL for a server that is not to be tried or cannot be logged in to, and may probe it first. finish
 * records a failure, or returns true if a read only showed that the kept connection had gone, and is to be repeated on
 * a new one. A write is never repeated, since it may have landed, so begin makes sure of the connection for it. */
mcp_wire *mcp_server_begin(const mcp_route *route, bool writes);
bool mcp_server_finish(const mcp_route *route, mcp_status status, bool writes);

/* How a finished exchange has ended. The ERROR of a server that is full proves an outage only in finish. */
static inline mcp_status mcp_server_outcome(const mcp_route *route, mcp_status status)
{
	return UNEXPECTED(status == MCP_REFUSED) && route->server->fault.turned_away ? MCP_DOWN : status;
}

mcp_status mcp_server_probe(const mcp_route *route);

/* Whether the server works and refuses the binary protocol, as proxies and memcached -Y do. May ask it. */
bool mcp_server_is_text_only(const mcp_route *route);

/* MCP_OK if the server takes connections, whether or not it answers on them. Asks it nothing, except to log in. */
mcp_status mcp_server_connect(const mcp_route *route);

/* Probes the server, unless there is a connection to it that still works. */
mcp_status mcp_server_ensure(const mcp_route *route);

void mcp_servers_init(HashTable *servers);

/* The next request tries the servers that have failed in this one. */
void mcp_servers_end_request(void);

/* For when no pool is left: gives memory back, and may forget the servers. */
void mcp_servers_trim(void);

#endif
