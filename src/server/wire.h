/* One libmemcached handle for one server. This is the only code that sees the library, and each of its traps is
 * dealt with here. Keys must be normalized already: the library sends whatever it is given. */

#ifndef MCP_WIRE_H
#define MCP_WIRE_H

#include "src/base/text.h"
#include "src/base/item.h"

#define MCP_MAX_KEY_LENGTH 250

typedef struct mcp_wire mcp_wire;

/* After any failure the replies may be out of step with the requests, and the wire must be closed. */
typedef struct {
	bool timed_out;
	bool hung_up;     /* the connection was closed or could not be made */
	bool out_of_step; /* the reply may be to an earlier command */
	char cause[160];
} mcp_fault;

const char *mcp_wire_library_version(void);

/* The first command connects. A port of 0 makes target the path of a socket. */
mcp_wire *mcp_wire_open(const char *target, int port);
void mcp_wire_close(mcp_wire *wire);

/* For a wire inherited through fork(). Closing it would shut the parent's socket down. */
void mcp_wire_abandon(mcp_wire *wire);

/* Gives back the room that a large reply took. */
void mcp_wire_trim(mcp_wire *wire);

/* The limit of each wait, not of a whole reply. */
void mcp_wire_set_timeout(mcp_wire *wire, double seconds);

const mcp_fault *mcp_wire_fault(const mcp_wire *wire);

/* The item is borrowed. */
mcp_status mcp_wire_get(mcp_wire *wire, const zend_string *key, bool with_cas, mcp_item *item);

/* Takes a borrowed item for whoever asked. MCP_CONFLICT if that has had one already, MCP_NO_ROOM if it cannot keep it.
 */
typedef mcp_status (*mcp_taker)(void *asker, const mcp_item *item);

/* A get in two halves, so that several servers can work at once. Both take a table from keys to their askers. A caller
 * that has sat out a timeout since asking passes overdue, and the reply then gets only a moment to begin. */
mcp_status mcp_wire_ask(mcp_wire *wire, HashTable *askers, bool with_cas);
mcp_status mcp_wire_collect(mcp_wire *wire, HashTable *askers, mcp_taker take, bool overdue);

/* A storage command, or a delete. */
mcp_status mcp_wire_write(mcp_wire *wire, mcp_verb verb, const zend_string *key, const mcp_item *item, uint32_t ttl);

/* The same with no reply. It may lie in a buffer until mcp_wire_ask(), which must follow. */
mcp_status mcp_wire_queue(mcp_wire *wire, mcp_verb verb, const zend_string *key, const mcp_item *item, uint32_t ttl);

mcp_status mcp_wire_count(mcp_wire *wire, const zend_string *key, zend_long step, uint64_t *count);
mcp_status mcp_wire_flush(mcp_wire *wire, uint32_t delay);

/* MCP_OK if the server answers. Each number stands for another key, which a proxy may pass to another server. */
mcp_status mcp_wire_probe(mcp_wire *wire, uint32_t key_number);

#endif
