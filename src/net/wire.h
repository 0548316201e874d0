/* One connection to one server, which takes commands and gives each its result. How it does so is the business of its
 * transport. Keys must be normalized already: a wire sends whatever it is given. */
#ifndef MCP_WIRE_H
#define MCP_WIRE_H

#include "src/base/platform.h"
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
/* A larger value is not read back for the sake of its token. */
#define MCP_LARGEST_FOR_TOKEN ((size_t) 512 << 10)

/* Earlier releases set this to lengthen a write. It is never written, since mcrouter marks its split values so. */
#define MCP_FLAG_PADDING 0x8000U

/* After any failure the replies may be out of step with the requests, and the wire must be closed. */
typedef struct {
	bool timed_out;
	bool hung_up;     /* the connection was closed or could not be made */
	bool out_of_step; /* the reply may be to an earlier command */
	bool unreached;   /* nothing was sent, as far as is known */
	bool turned_away; /* the server is up, and will not serve us */
	bool wants_login; /* and that is why */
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
	double pipeline_from;         /* steady clock; before that, writes go one at a time */
	uint64_t *sent, *received;    /* counts of bytes: of keys and values, and of values */
	const mcp_tls_options *tls;   /* NULL without TLS */
	const struct mcp_login *sasl; /* NULL without SASL */
} mcp_peer;

/* The first member of a transport's own struct. Its owner sets the limits before each use. */
typedef struct {
	mcp_peer *peer;
	double timeout;
	size_t reply_limit;
	mcp_fault fault; /* the latest */
} mcp_wire;

/* Commands for one server that travel together. Each comes with the result MCP_UNSENT, and one that the transport
 * cannot carry stays so. A write whose outcome it cannot tell is left MCP_IN_DOUBT. */
typedef struct mcp_parcel {
	mcp_command **commands;
	size_t count;
	/* Gives a borrowed item to a read. False if there is no room for it. */
	bool (*keep)(struct mcp_parcel *parcel, mcp_command *read, const mcp_item *item);

	/* Set by the transport. */
	void *plan;         /* for the owner to efree() */
	bool is_repeatable; /* a round may be sent again on a new connection */
	bool is_done;       /* there are no more rounds */
} mcp_parcel;

/* Lists the commands that can go now, in their order, and returns how many. What follows a write that cannot, on the
 * same key, has to wait for it, and so has a second write. carries is NULL if no write can go. */
size_t mcp_parcel_choose(const mcp_parcel *parcel, bool (*carries)(const mcp_command *write), mcp_command **chosen);

typedef struct {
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

	/* A parcel goes in rounds of two halves, so that several servers can work at once. A caller that has sat out a
	 * timeout since sending passes is_overdue, and the reply then gets only a moment to begin. */
	void (*pack)(const mcp_peer *peer, mcp_parcel *parcel);
	mcp_status (*send)(mcp_wire *wire, mcp_parcel *parcel);
	mcp_status (*receive)(mcp_wire *wire, mcp_parcel *parcel, bool is_overdue);
} mcp_transport;

/* Only the second has TLS and SASL. */
extern const mcp_transport mcp_transport_libmemcached, mcp_transport_direct;

const char *mcp_libmemcached_version(void);

/* For a server that has shown that it needs each write answered before the next command. It holds for ten minutes. */
static inline void mcp_peer_stop_pipelining(mcp_peer *peer)
{
	peer->pipeline_from = mcp_steady() + 600;
}

static inline bool mcp_peer_pipelines(const mcp_peer *peer)
{
	return peer->pipeline_from == 0 || mcp_steady() >= peer->pipeline_from;
}

#endif
