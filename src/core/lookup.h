/* A lookup is the task of reading one key by the lease rules. It ends with a value, a claim or neither, or else stays
 * pending for another process. */

#ifndef MCP_LOOKUP_H
#define MCP_LOOKUP_H

#include "src/format/format.h"
#include "src/core/claim.h"
#include "src/store/copies.h"
#include "src/core/task.h"

typedef enum {
	MCP_PENDING,  /* not read yet, or waiting for another process */
	MCP_FOUND,    /* the value is set, or a raw item is in the command */
	MCP_WON,      /* the caller holds the claim, and is to build and store */
	MCP_ALONE,    /* no value and no claim: the caller may build for itself, but not store */
	MCP_LEFT_OUT, /* the builder has been asked, and had no value */
} mcp_outcome;

/* What holds for a lookup while the host stands in for a server. */
typedef struct {
	mcp_policy policy;
	bool takes_only_awaited; /* it allows no staleness, and other hosts may have changed what this one has kept */
	double found_end;        /* the fresh end of the value found before waiting, which identifies it */
} mcp_stand_in;

/* Starts as zeros, except for key and given. */
typedef struct {
	mcp_task task;
	mcp_command command;
	mcp_key key;
	const mcp_policy *policy;
	mcp_stand_in *stand_in; /* owned; NULL unless it has been on the host */
	zval value;
	zend_string *given;          /* in a batch, the key as the caller wrote it */
	mcp_claim *claim;            /* owned; NULL unless it has asked for one */
	mcp_envelope *old;           /* owned; the value that the claim is on, while that may yet be served */
	struct mcp_mailbox *mailbox; /* owned; of the build that it waits for, or NULL */
	mcp_watch watch;
	mcp_copy_mark mark; /* of its read, if the host may keep a copy */
	uint64_t cas;       /* these two are of the item that the value came from */
	uint32_t flags;
	float patience; /* these three are of the key that it waits for */
	float hedge_time;
	bool behind_refresh; /* it has a value, though too old for this caller */
	bool refreshes;      /* if its claim is lost, it is served the old value */
	bool given_as_integer;
	bool in_batch;
	uint16_t attempts;
	mcp_outcome outcome;
} mcp_lookup;

/* Has a pending lookup read its key, or serves it from the host's copy. Runs user code. in_batch: others are run with
 * it. */
void mcp_lookup_start(mcp_lookup *lookup, const mcp_policy *policy, bool in_batch);

/* Ends a pending lookup with no value. trouble is for the log, and NULL if the caller itself cut the wait short. */
void mcp_lookup_abandon(mcp_lookup *lookup, const char *trouble);
void mcp_lookup_miss(mcp_lookup *lookup);

void mcp_lookup_drop_claim(mcp_lookup *lookup);

/* How the read of a raw item has ended. A key that the host store lacks too counts as failed. */
static inline mcp_status mcp_lookup_status(const mcp_lookup *lookup)
{
	return lookup->key.route.on_host && lookup->command.result == MCP_MISS ? MCP_DOWN : lookup->command.result;
}

/* Takes a raw item's value out, and counts the hit or the miss. Runs user code. */
static zend_always_inline mcp_status mcp_lookup_unpack(zval *value, mcp_lookup *lookup)
{
	mcp_status status = EG(exception) ? MCP_THROWN : mcp_lookup_status(lookup);

	status = status == MCP_OK ? mcp_item_unpack(value, &lookup->command.item, &lookup->key) : status;
	mcp_count(status == MCP_OK ? MCP_STAT_HITS : MCP_STAT_MISSES);
	return status;
}

/* How long a value that was built for it may last. */
static inline double mcp_lookup_ttl(const mcp_lookup *lookup, double wanted)
{
	return lookup->key.route.on_host ? fmin(wanted, lookup->key.route.settings->outage_ttl) : wanted;
}

static inline void mcp_lookup_take_value(zval *value, mcp_lookup *lookup)
{
	ZVAL_COPY_VALUE(value, &lookup->value);
	ZVAL_UNDEF(&lookup->value);
}

static inline void mcp_lookup_release(mcp_lookup *lookup)
{
	if (UNEXPECTED(lookup->claim || lookup->old || lookup->mailbox)) {
		mcp_lookup_drop_claim(lookup);
	}
	if (UNEXPECTED(lookup->stand_in)) {
		efree(lookup->stand_in);
	}
	mcp_item_release(&lookup->command.item);
	i_zval_ptr_dtor(&lookup->value);
	if (lookup->given) {
		zend_string_release(lookup->given);
	}
	mcp_key_release(&lookup->key);
}

#endif
