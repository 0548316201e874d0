/* A command is data: what is asked of a server and, once the store has run it, the answer. */
#ifndef MCP_COMMAND_H
#define MCP_COMMAND_H

#include "src/base/item.h"

#define MCP_MAX_KEY_LENGTH 250

/* How one caller reaches a server. */
typedef struct {
	struct mcp_server *server; /* NULL if there is none to ask, in which case the error says why */
	double timeout;
	mcp_error *error;
	const mcp_settings *settings;
	bool on_host;     /* the server is out, and the host store stands in for it */
	bool is_borrowed; /* that server is not the key's own, but one that its value depends on */
	bool is_guess;    /* nobody waits for the key, so a failure says nothing of the server's health, and is final */
	uint32_t group;   /* 0, or a hash that the keys share whose copies on the host are ended together */
} mcp_route;

typedef struct {
	zend_string *name; /* 1 to 250 bytes, none of them a space or a control byte: nothing in it can end a command */
	mcp_route route;
	const struct mcp_format *format;
	struct mcp_pool *pool; /* NULL in a key that may outlive it */
} mcp_key;

static inline mcp_key mcp_key_copy(const mcp_key *key)
{
	zend_string_addref(key->name);
	return *key;
}

/* A copy that may outlive the pool, and whose failures are told to nobody. */
static inline mcp_key mcp_key_detach(const mcp_key *key)
{
	mcp_key copy = mcp_key_copy(key);

	copy.pool = NULL;
	copy.route.error = NULL;
	copy.route.settings = &MCP_G(settings);
	return copy;
}

static inline void mcp_key_release(mcp_key *key)
{
	zend_string_release(key->name);
}

/* What shows that a write was applied, if its reply is not to be had. */
typedef enum {
	MCP_PROOF_NONE,
	MCP_PROOF_BYTES, /* finding its bytes there, or nothing if it removes the key */
	MCP_PROOF_FLAGS, /* finding its flags, which are unique to it, whatever has become of the bytes */
} mcp_proof;

/* A waiter may have a result that was good at any moment since it asked. */
typedef enum {
	MCP_JUDGE_NOW,
	MCP_JUDGE_AND_PIN, /* and keep the markers as they are at this moment */
	MCP_JUDGE_BY_PIN,
} mcp_judging;

/* Starts as zeros. The functions below fill it, and release the item that it had. */
typedef struct mcp_command {
	const mcp_key *key;
	mcp_item item;  /* what is written, with the token of a cas or of the item that a delete is for; or what was read */
	int64_t number; /* for MCP_STEP the step, and then the count; after a write, 0 or the token that it left */
	mcp_verb verb;
	uint32_t ttl;
	mcp_status result; /* for a read, also the item's status */

	/* What the caller asks for. */
	uint8_t proof;     /* an mcp_proof */
	bool wants_token;  /* a write whose token is worth reading even a large value back for */
	bool is_once;      /* an add that is lost if it cannot be found: made again, it could undo a delete */
	bool is_last;      /* it must not reach its server before the commands that stand before it in its list */
	bool insists;      /* a read that others may be waiting on: if its list gets an error, it is tried by itself */
	bool replaces;     /* part of a call that was to change the value, which is outdated if this gets no answer */
	bool falls_back;   /* a set that its task will make on the host, if the server is out */
	bool feeds_copy;   /* a read whose item its task will offer to the host, unless it was fetched ahead */
	bool may_be_ahead; /* a read that a reply fetched ahead may answer, which has no token */
	bool is_shared;    /* such a read of an item that many calls depend on, and that is not being polled */

	/* For a value that depends on markers: its call's view of them, and their verdict on what was read. */
	uint8_t judging; /* an mcp_judging */
	bool is_void;
	double stale_since; /* Unix time, or 0 */
	struct mcp_view *view;
} mcp_command;

static inline bool mcp_command_reads(const mcp_command *command)
{
	return command->verb >= MCP_GET;
}

static inline bool mcp_command_overwrites(const mcp_command *command)
{
	return command->verb == MCP_SET || command->verb == MCP_DELETE;
}

/* Whether it may be sent again when no reply came. Any other would then give another answer, or be done twice. */
static inline bool mcp_command_is_repeatable(const mcp_command *command)
{
	return command->verb >= MCP_FLUSH || mcp_command_overwrites(command) || command->verb == MCP_REPLACE;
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
	mcp_item_release(&command->item);
	*command = (mcp_command){key, item, .verb = verb, .ttl = ttl};
	command->proof = mcp_command_overwrites(command) ? MCP_PROOF_BYTES : MCP_PROOF_NONE;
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

static inline uint64_t mcp_command_step_size(const mcp_command *step)
{
	return step->number < 0 ? 0 - (uint64_t) step->number : (uint64_t) step->number;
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

/* The result of a cas that the server has answered. A missing key is a conflict too, and shows in the item's status. */
static inline mcp_status mcp_command_end_cas(mcp_command *cas, mcp_status answer)
{
	cas->item.status = answer == MCP_MISS ? MCP_MISS : MCP_OK;
	return answer == MCP_MISS ? MCP_CONFLICT : answer;
}

/* Gives a command a result with no item. */
static inline void mcp_command_fail(mcp_command *command, mcp_status status)
{
	command->result = status;
	if (mcp_command_reads(command)) {
		mcp_item_release(&command->item);
		command->item = (mcp_item){.status = status};
	}
}

/* What has become of a write, going by what its key was found to hold afterwards: MCP_OK, MCP_CONFLICT or
 * MCP_IN_DOUBT. */
static inline mcp_status mcp_command_judge(const mcp_command *write, const mcp_item *found)
{
	const mcp_item *written = &write->item;
	bool is_conditional = write->verb == MCP_ADD || write->verb == MCP_CAS;

	if (found->status == MCP_MISS) {
		if (write->verb == MCP_DELETE || write->ttl == MCP_TTL_EXPIRED) {
			return MCP_OK;
		}
		return write->verb == MCP_CAS ? MCP_CONFLICT : MCP_IN_DOUBT;
	}
	/* A later item than the one that a delete was for may be the next holder's lock. */
	if (write->verb == MCP_DELETE) {
		return written->cas && found->cas && found->cas != written->cas ? MCP_OK : MCP_IN_DOUBT;
	}
	if (write->verb == MCP_CAS && found->cas == written->cas) {
		return MCP_IN_DOUBT;
	}
	if (found->flags == written->flags
		&& (write->proof == MCP_PROOF_FLAGS
			|| (found->length == written->length && memcmp(found->data, written->data, found->length) == 0))) {
		return MCP_OK;
	}
	return is_conditional ? MCP_CONFLICT : MCP_IN_DOUBT;
}

#endif
