/* One libmemcached handle for one server. This is the only code that sees the library, and each of its traps is
 * dealt with here. Keys must be normalized already: the library sends whatever it is given. */

#ifndef MCP_WIRE_H
#define MCP_WIRE_H

#include "src/base/item.h"
#include "src/base/text.h"

#define MCP_MAX_KEY_LENGTH 250

/* What the keys of one get may take, each with its space. ElastiCache Serverless refuses a line over 16 KB. */
#define MCP_MAX_KEYS_LENGTH (16000 - sizeof("gets\r\n"))

#define MCP_CAUSE_SIZE 160

typedef struct mcp_wire mcp_wire;

/* After any failure the replies may be out of step with the requests, and the wire must be closed. */
typedef struct {
	bool timed_out;
	bool hung_up;     /* the connection was closed or could not be made */
	bool out_of_step; /* the reply may be to an earlier command */
	bool unreached;   /* nothing was sent, as far as is known */
	bool turned_away; /* the server is up, and will not serve us; from a wire, for want of a login */
	char cause[MCP_CAUSE_SIZE];
} mcp_fault;

const char *mcp_wire_library_version(void);

/* The first command connects. The target is an IP address, or with port 0 the path of a socket. The bytes of the keys
 * and values that are sent are added to traffic[0], and those of the values that are received to traffic[1]. */
mcp_wire *mcp_wire_open(const char *target, int port, uint64_t traffic[2]);
void mcp_wire_close(mcp_wire *wire);

/* For a wire inherited through fork(). Closing it would shut the parent's socket down. */
void mcp_wire_abandon(mcp_wire *wire);

/* Gives back the room that a large reply took. */
void mcp_wire_trim(mcp_wire *wire);

/* The time is the limit of each wait, not of a whole reply. */
void mcp_wire_set_limits(mcp_wire *wire, double seconds, size_t max_value_size);

/* Neither of these sends anything. */
mcp_status mcp_wire_connect(mcp_wire *wire);
bool mcp_wire_is_open(const mcp_wire *wire);

const mcp_fault *mcp_wire_fault(const mcp_wire *wire);

/* The item is borrowed. */
mcp_status mcp_wire_get(mcp_wire *wire, const zend_string *key, bool with_cas, mcp_item *item);

/* Takes a borrowed item for whoever asked. MCP_CONFLICT if that has had one already, MCP_NO_ROOM if it cannot keep it.
 */
typedef mcp_status (*mcp_taker)(void *asker, const mcp_item *item);

/* A get in two halves, so that several servers can work at once. The second takes a table from keys to their askers,
 * and the first a stretch of it within MCP_MAX_KEYS_LENGTH. A caller that has sat out a timeout since asking passes
 * overdue, and the reply then gets only a moment to begin. */
mcp_status mcp_wire_ask(mcp_wire *wire, const Bucket *first, const Bucket *end, bool with_cas);
mcp_status mcp_wire_collect(mcp_wire *wire, HashTable *askers, mcp_taker take, bool overdue);

/* A storage command, or a delete. */
mcp_status mcp_wire_write(mcp_wire *wire, mcp_verb verb, const zend_string *key, const mcp_item *item, uint32_t ttl);

/* The same with no reply. It may lie in a buffer until mcp_wire_ask(), which must follow. */
mcp_status mcp_wire_queue(mcp_wire *wire, mcp_verb verb, const zend_string *key, const mcp_item *item, uint32_t ttl);

mcp_status mcp_wire_count(mcp_wire *wire, const zend_string *key, zend_long step, uint64_t *count);
mcp_status mcp_wire_flush(mcp_wire *wire, uint32_t delay);

/* MCP_OK if the server answers. Each number stands for another key, which a proxy may pass to another server. */
mcp_status mcp_wire_probe(mcp_wire *wire, uint32_t key_number);

/* Only for a wire whose probe has just been turned away, which is the one failure that it outlives. */
mcp_status mcp_wire_log_in(mcp_wire *wire, const char *token);

#endif
