/* The servers that this worker has talked to: one kept connection each, and what is known of its health. */

#ifndef MCP_SERVER_H
#define MCP_SERVER_H

#include "src/net/address.h"
#include "src/net/health.h"
#include "src/net/login.h"
#include "src/net/wire.h"
#include "src/shm/block.h"

typedef enum {
	MCP_SERVER_BYTES_SENT, /* these two come first, for the wire to add to */
	MCP_SERVER_BYTES_RECEIVED,
	MCP_SERVER_CALLS,
	MCP_SERVER_ERRORS,
	MCP_SERVER_OUTAGES,
	MCP_SERVER_NANOSECONDS,
	MCP_SERVER_COUNTS,
} mcp_server_count;

/* An address and a login. Shared by every pool that names both, and valid at least until the end of the request. */
typedef struct {
	char *target;
	int port;      /* 0 for a socket */
	char *label;   /* for messages */
	uint64_t hash; /* of the address and the login; the same in every process */

	char *login_token;         /* holds the password; NULL without a login that can be sent */
	const char *login_problem; /* NULL, or why the login that was given cannot be */
	bool logged_in;            /* the server asked for it on the latest wire */

	mcp_ip ip;           /* what the target stood for when the latest wire was opened; empty for a socket */
	time_t looked_up_at; /* 0 unless the target is a name */
	time_t lookup_pause;

	mcp_wire *wire;      /* NULL while closed */
	unsigned generation; /* of the process that opened the wire */
	bool busy;           /* between begin and finish; found set, it means that a request died in mid-call */
	double opened_at;    /* steady clock; 0 once the wire is known to have worked */
	double began_at;     /* steady clock, as is the next: of the latest exchange */
	double answered_at;

	double pipeline_from; /* steady clock; before that, writes go one at a time */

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

/* What an item is, as far as making up for a write that missed it goes. The host store keeps these numbers. */
typedef enum {
	MCP_ITEM_DISPOSABLE, /* nothing is lost by removing it */
	MCP_ITEM_ENVELOPE,
	MCP_ITEM_COMPACT,
	MCP_ITEM_MARKER,
} mcp_item_kind;

/* How one caller reaches a server. */
typedef struct {
	mcp_server *server; /* NULL if there is none to ask, in which case the error says why */
	double timeout;
	mcp_error *error;
	size_t max_value_size;
	bool is_cache;  /* the item can be built again, so it may be deleted to be safe */
	uint8_t kind;   /* an mcp_item_kind */
	bool on_host;   /* the server is out, and the host store stands in for it */
	bool is_guess;  /* nobody asked for the key, so a failure says nothing of the server's health */
	uint32_t group; /* for a value of McProxy\Cache, a hash of its namespace; else 0 */
} mcp_route;

mcp_server *mcp_server_find(const mcp_address *address, const mcp_login *login);

/* Whether the server has failed just now. */
bool mcp_server_is_down(mcp_server *server);

/* Whether writes may be pipelined. The second is for a server that has shown that they may not, and holds for a while.
 */
bool mcp_server_pipelines(const mcp_server *server);
void mcp_server_stop_pipelining(mcp_server *server);

/* Every exchange lies between these two, with no user code in between:
 *
 *     do {
 *         wire = mcp_server_begin(route);
 *         status = wire ? command(wire) : MCP_DOWN;
 *     } while (wire && mcp_server_finish(route, status, repeatable));
 *
 * begin gives NULL for a server that is not to be tried or cannot be logged in to, and may probe it first. finish
 * records a failure, or returns true if it only showed that the kept connection had gone and the command may be
 * repeated on a new one. */
mcp_wire *mcp_server_begin(const mcp_route *route);
bool mcp_server_finish(const mcp_route *route, mcp_status status, bool repeatable);

mcp_status mcp_server_probe(const mcp_route *route);

/* MCP_OK if the server takes connections, whether or not it answers on them. Asks it nothing, except to log in. */
mcp_status mcp_server_connect(const mcp_route *route);

/* For before a command that must not meet a dead connection: probes one that has lain idle. */
mcp_status mcp_server_revive(const mcp_route *route);

/* The same, and where there is no connection yet, makes one. */
mcp_status mcp_server_ensure(const mcp_route *route);

void mcp_servers_init(HashTable *servers);

void mcp_servers_end_request(void);

#endif
