/* One connection to one server, which takes commands and gives each its result. How it does so is the business of its
 * transport. Keys must be normalized already: a wire sends whatever it is given. */
#ifndef MCP_WIRE_H
#define MCP_WIRE_H

#include "src/base/platform.h"
#include "src/base/text.h"
#include "src/net/command.h"

/* What the keys of one get may take, each with its space. ElastiCache Serverless refuses a line over 16 KB. */
#define MCP_MAX_KEYS_LENGTH (16000 - sizeof("gets\r\n"))

/* No reply is refused for its length up to this, so that a value over max_value_size gets a message of its own. */
#define MCP_LEAST_REPLY_LIMIT ((size_t) 65 << 20)

#define MCP_PROBE_KEY "mcproxy:probe"

#define MCP_CAUSE_SIZE 160

/* A reply that is overdue gets this long to begin. */
#define MCP_OVERDUE_SECONDS 0.02
#define MCP_KEEPALIVE_SECONDS 60
/* A wire's buffer that is larger than this is given back at the end of the request. */
#define MCP_KEPT_BUFFER_SIZE ((size_t) 128 << 10)

/* Items that earlier releases stored may have this flag, so reads clear it. It is never written, since mcrouter marks
 * its split values with it. */
#define MCP_FLAG_PADDING 0x8000U

/* Why an exchange failed. After any failure the replies may be out of sync with the requests, and the wire must be
 * closed. */
typedef struct {
	bool timed_out;
	bool hung_up;     /* the connection was closed or could not be made */
	bool out_of_sync; /* the reply may be to an earlier command */
	bool unreached;   /* nothing was sent, as far as is known */
	bool turned_away; /* the server is up, and will not serve us */
	bool wants_login; /* it turned us away for lack of a login */
	char cause[MCP_CAUSE_SIZE];
} mcp_fault;

/* Files are empty where none is named. */
typedef struct {
	const char *name; /* that the certificate must have */
	char *ca, *cert, *key;
	bool verifies;
} mcp_tls_options;

/* What a wire knows of its server. It outlasts the wire. */
typedef struct {
	const char *target; /* an IP address, or with port 0 the path of a socket */
	int port;
	const char *label;            /* for messages */
	uint64_t *sent, *received;    /* counts of bytes: of keys and values, and of values */
	const mcp_tls_options *tls;   /* NULL without TLS */
	const struct mcp_login *sasl; /* NULL without SASL */
} mcp_peer;

/* The first member of a transport's own struct. Its owner sets the limits before each use. */
typedef struct {
	const struct mcp_transport *transport;
	mcp_peer *peer;
	double timeout, connect_timeout;
	size_t reply_limit;
	mcp_fault fault; /* the latest */
} mcp_wire;

/* Commands for one server that share a round trip: writes, and then one request for the keys of the reads. */
typedef struct mcp_round {
	mcp_command **writes, **reads;
	size_t write_count, read_count;
	bool with_cas;
	/* Gives a borrowed item to a read. False if there is no room for it. */
	bool (*keep)(struct mcp_round *round, mcp_command *read, const mcp_item *item);

	size_t answered_writes;
	size_t next_read; /* the one after the last that got a value */
} mcp_round;

/* Hands a value of the reply to the read that asked for it. A read starts as a miss, and stays one if it gets none. */
mcp_status mcp_round_take_value(mcp_wire *wire, mcp_round *round, mcp_text name, const mcp_item *item);

/* Sets the wire's fault, and returns status. */
static inline mcp_status mcp_wire_fail(mcp_wire *wire, mcp_status status, mcp_fault kind, const char *cause)
{
	wire->fault = kind;
	strlcpy(wire->fault.cause, cause, MCP_CAUSE_SIZE);
	return status;
}

mcp_status mcp_wire_wrong_key(mcp_wire *wire);

typedef struct mcp_transport {
	/* The first use connects. One that was inherited through fork() is left open for the parent. */
	mcp_wire *(*open)(mcp_peer *peer);
	void (*close)(mcp_wire *wire, bool is_inherited);

	/* Gives back the room that a large reply took. */
	void (*trim)(mcp_wire *wire);

	/* Neither of these sends a command. */
	mcp_status (*connect)(mcp_wire *wire);
	bool (*is_open)(const mcp_wire *wire);

	/* Gives the command's result. A read's item is borrowed. */
	mcp_status (*run)(mcp_wire *wire, mcp_command *command);

	/* A round has two halves, so that several servers can work at once. A caller that has sat out a timeout since
	 * sending passes is_overdue, and the reply then gets only a moment to begin. */
	mcp_status (*send)(mcp_wire *wire, mcp_round *round);
	mcp_status (*receive)(mcp_wire *wire, mcp_round *round, bool is_overdue);
} mcp_transport;

/* Only the direct transport has TLS and SASL, and takes writes in a round: libmemcached cannot give a reply for
 * each. */
extern const mcp_transport mcp_transport_libmemcached, mcp_transport_direct;

/* The direct transport in the binary protocol, even without SASL. */
extern const mcp_transport mcp_transport_binary;

const char *mcp_libmemcached_version(void);

#endif
