/* A command is data: what is asked of a store and, once that has run it, the answer. */

#ifndef MCP_COMMAND_H
#define MCP_COMMAND_H

#include "src/format/key.h"

/* What may show that a write was applied. Without a reply of its own, it can share a round trip with others. */
typedef enum {
	MCP_PROOF_REPLY,
	MCP_PROOF_BYTES, /* reading back its bytes, or nothing if it removes the key */
	MCP_PROOF_FLAGS, /* reading back its flags, which are unique to it, whatever has become of the bytes */
} mcp_proof;

struct mcp_command;

/* A store that lies over the others. It is given each list in which a command names it, and runs that with
 * mcp_store_run_below(). */
typedef struct mcp_layer {
	void (*run)(struct mcp_layer *layer, struct mcp_command *const *commands, size_t count);
} mcp_layer;

/* Starts as zeros. The functions below fill it, and release the item that it had. */
typedef struct mcp_command {
	const mcp_key *key;
	mcp_item item;    /* what is written, with the token of a cas; or what was read */
	zend_long number; /* for MCP_STEP the step, and then the count; for a pipelined delete, whether the key was there */
	mcp_verb verb;
	uint32_t ttl;
	mcp_status result; /* for a read, also the item's status */
	uint8_t proof;     /* an mcp_proof */
	bool insists;      /* a read that others may be waiting on: if its batch gets an error, it is tried by itself */
	bool feeds_copy;   /* a read whose item its task will show to copies.c */
	bool falls_back;   /* a set that its task will make on the host, if the server is out */
	bool replaces;     /* part of a call that was to change the value, which is outdated if this gets no answer */
	bool may_be_ahead; /* a read that a reply fetched ahead may answer */
	bool postponed;    /* a read that was not run, since the answers of its list would take too much memory */
	uint8_t sighting;  /* pipeline.c's own */
	bool accompanies;  /* a read of a marker, which many calls share */

	/* A layer's verdict on the value that was read. */
	bool is_void;
	double stale_since; /* Unix time, or 0 */
	mcp_layer *layer;
} mcp_command;

static inline bool mcp_command_reads(const mcp_command *command)
{
	return command->verb >= MCP_GET;
}

static inline void mcp_command_read(mcp_command *command, const mcp_key *key, mcp_verb verb)
{
	mcp_item_release(&command->item);
	*command = (mcp_command){.key = key, .verb = verb};
}

/* A read with its token, on which a write is to depend. */
static inline void mcp_command_check(mcp_command *command, const mcp_key *key)
{
	mcp_command_read(command, key, MCP_GETS);
	command->insists = true;
}

/* Takes the item over. */
static inline void mcp_command_write(
	mcp_command *command, const mcp_key *key, mcp_verb verb, mcp_item item, uint32_t ttl)
{
	bool unconditional = verb == MCP_SET || verb == MCP_DELETE;

	mcp_item_release(&command->item);
	*command =
		(mcp_command){key, item, .verb = verb, .ttl = ttl, .proof = unconditional ? MCP_PROOF_BYTES : MCP_PROOF_REPLY};
}

static inline void mcp_command_delete(mcp_command *command, const mcp_key *key)
{
	mcp_command_write(command, key, MCP_DELETE, (mcp_item){0}, 0);
}

/* A step past PHP_INT_MAX is taken back and refused. */
static inline void mcp_command_step(mcp_command *command, const mcp_key *key, zend_long step)
{
	mcp_command_write(command, key, MCP_STEP, (mcp_item){0}, 0);
	command->number = step;
}

/* Writes item in place of seen, which was read with its token and may have been a miss. The result is MCP_CONFLICT if
 * the key has changed since. A server without CAS cannot tell, and stores it anyway. */
static inline void mcp_command_cas(
	mcp_command *command, const mcp_key *key, const mcp_item *seen, mcp_item item, uint32_t ttl)
{
	mcp_verb verb = seen->cas ? MCP_CAS : MCP_SET;

	item.cas = seen->cas;
	mcp_command_write(command, key, seen->status == MCP_MISS ? MCP_ADD : verb, item, ttl);
	command->proof = MCP_PROOF_BYTES;
}

/* Removes the key on the same condition. The protocol's delete takes no token, but an item can be replaced by one
 * that has expired. */
static inline void mcp_command_retire(mcp_command *command, const mcp_key *key, const mcp_item *seen)
{
	mcp_command_cas(command, key, seen, (mcp_item){.data = ""}, MCP_TTL_EXPIRED);
}

/* Ends a command that no store answered. */
static inline void mcp_command_fail(mcp_command *command, mcp_status status)
{
	command->result = status;
	if (mcp_command_reads(command)) {
		mcp_item_release(&command->item);
		command->item = (mcp_item){.status = status};
	}
}

#endif
