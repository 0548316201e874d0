/* A command is data: what is asked of a server and, once the store has run it, the answer. */
#ifndef MCP_COMMAND_H
#define MCP_COMMAND_H

#include "src/base/item.h"
#include "src/net/class.h"

#define MCP_MAX_KEY_LENGTH 250

/* How long remember waits for a server, unless a timeout has been set. It can build the value instead. */
#define MCP_BUILDER_TIMEOUT 0.5

/* How one caller reaches a server. */
typedef struct {
	struct mcp_server *server; /* NULL if there is none to ask, in which case the error says why */
	double timeout;
	mcp_error *error;
	const mcp_settings *settings;
	/* 0, or a Unix time at which the key was on another server, so that an item from before then is outdated. */
	double moved_at;
	struct mcp_server *home; /* NULL, or the key's own server, for which server stands in */
	float connect_timeout;   /* 0: the same as for a reply */
	bool has_set_timeout;    /* the site or the program chose it, so it holds for remember too */
	bool is_direct;          /* by the direct transport, even if libmemcached could serve */
	bool is_binary;          /* in the binary protocol, which the key's name needs; set by the network layer */
	bool can_build;          /* the caller loses nothing if the server is passed over */
	bool on_host;            /* the server is out, and the host store stands in for it */
	bool is_borrowed;        /* that server is not the key's own, but one that its value depends on */
	bool is_guess;    /* nobody waits for the key, so a failure says nothing of the server's health, and is final */
	uint8_t features; /* of the pool's class */
	uint32_t group;   /* 0, or a hash that the keys share whose copies on the host are ended together */
} mcp_route;

/* The same way to the same server, for another key. error may be NULL. */
static inline mcp_route mcp_route_beside(const mcp_route *route, mcp_error *error)
{
	mcp_route beside = *route;

	beside.error = error;
	beside.moved_at = 0;
	beside.home = NULL;
	beside.on_host = beside.is_borrowed = false;
	beside.group = 0;
	return beside;
}

/* What remember would wait by this route. Work that a call can do without gets a share of it. */
static inline double mcp_builder_timeout(const mcp_route *route)
{
	return route->has_set_timeout ? route->timeout : MIN(route->timeout, MCP_BUILDER_TIMEOUT);
}

/* For work that nobody waits for, which gets a shorter timeout. */
static inline mcp_route mcp_route_for_guess(const mcp_route *route, double timeout)
{
	mcp_route guess = mcp_route_beside(route, NULL);

	guess.timeout = timeout;
	guess.connect_timeout = 0;
	guess.can_build = guess.is_guess = true;
	return guess;
}

/* For the keys of a call that can build its value. */
static inline void mcp_route_for_builder(mcp_route *route)
{
	route->can_build = true;
	if (!route->has_set_timeout) {
		route->timeout = MCP_BUILDER_TIMEOUT;
		route->connect_timeout = 0;
	}
}

typedef struct {
	zend_string *name; /* 1 to 250 bytes; the network layer keeps spaces and control bytes out of the text protocol */
	mcp_route route;
	const struct mcp_format *format;
	struct mcp_pool *pool; /* NULL in a key that may outlive it */
} mcp_key;

static inline bool mcp_key_has(const mcp_key *key, mcp_feature feature)
{
	return (key->route.features & feature) != 0;
}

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

/* A waiter may have a result that was good at any moment since it asked. */
typedef enum {
	MCP_JUDGE_NOW,
	MCP_JUDGE_AND_PIN, /* and keep the markers as they are at this moment */
	MCP_JUDGE_BY_PIN,
} mcp_judging;

/* Starts as zeros. The functions below fill it, and release the item that it had. */
typedef struct mcp_command {
	const mcp_key *key;
	mcp_item item;  /* what is written, with the token of a cas; or what was read */
	int64_t number; /* MCP_INCREMENT: the delta, and then the count. After a claim: 0 or its item's CAS token */
	mcp_verb verb;
	uint32_t ttl;
	mcp_status result; /* for a read, also the item's status */

	/* What the caller asks for. */
	bool retries_alone; /* a read that others may be waiting on: if its list gets an error, it is tried by itself */
	bool replaces;      /* part of a call that was to change the value, which is outdated if this gets no answer */
	bool fails_over;    /* if the server is out, it may go to another of its pool */
	uint8_t moves;      /* how often it has failed over */
	bool falls_back;    /* if the server is out, it may go to the host store */
	bool feeds_copy;    /* a read whose item its task will offer to the host, unless it was fetched ahead */
	bool may_be_ahead;  /* a read that a reply fetched ahead may answer, which has no token */
	bool is_internal;   /* an increment whose count never reaches PHP, and so may pass PHP_INT_MAX */
	bool is_shared;     /* such a read of an item that many calls depend on, and that is not being polled */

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

static inline void mcp_command_read(mcp_command *command, const mcp_key *key, mcp_verb verb)
{
	mcp_item_release(&command->item);
	*command = (mcp_command){.key = key, .verb = verb};
}

/* A read that asks for the CAS token, on which a later write is to depend. */
static inline void mcp_command_check(mcp_command *command, const mcp_key *key)
{
	mcp_command_read(command, key, MCP_GETS);
	command->retries_alone = true;
}

/* Takes the item over. */
static inline void mcp_command_write(
	mcp_command *command, const mcp_key *key, mcp_verb verb, mcp_item item, uint32_t ttl)
{
	mcp_item_release(&command->item);
	*command = (mcp_command){key, item, .verb = verb, .ttl = ttl};
}

static inline void mcp_command_delete(mcp_command *command, const mcp_key *key)
{
	mcp_command_write(command, key, MCP_DELETE, (mcp_item){0}, 0);
}

/* An increment that takes the count past PHP_INT_MAX is undone and refused. */
static inline void mcp_command_increment(mcp_command *command, const mcp_key *key, zend_long delta)
{
	mcp_command_write(command, key, MCP_INCREMENT, (mcp_item){0}, 0);
	command->number = delta;
}

static inline uint64_t mcp_command_delta(const mcp_command *command)
{
	return command->number < 0 ? 0 - (uint64_t) command->number : (uint64_t) command->number;
}

/* Writes item in place of seen, which was read with its token and may have been a miss. The result is MCP_CONFLICT if
 * the key has changed since. A server without CAS cannot tell, and stores it anyway. */
static inline void mcp_command_cas(
	mcp_command *command, const mcp_key *key, const mcp_item *seen, mcp_item item, uint32_t ttl)
{
	mcp_verb verb = seen->cas ? MCP_CAS : MCP_SET;

	item.cas = seen->cas;
	mcp_command_write(command, key, seen->status == MCP_MISS ? MCP_ADD : verb, item, ttl);
}

/* Removes the key unless it has changed since seen was read. The protocol's delete takes no token, so this is a cas of
 * an item that has already expired. */
static inline void mcp_command_cas_delete(mcp_command *command, const mcp_key *key, const mcp_item *seen)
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

#endif
