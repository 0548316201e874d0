/* Reading keys by the lease protocol: get, getMulti, and the reading half of remember. */

#ifndef MCP_LOOKUP_H
#define MCP_LOOKUP_H

#include "src/base/platform.h"
#include "src/cache/entry.h"

typedef enum {
	MCP_PENDING, /* not read yet, or waiting for another process */
	MCP_FOUND,   /* the value is set */
	MCP_WON,     /* the caller holds the lease, and is to build and store */
	MCP_ALONE,   /* no value and no lease: the caller may build for itself, but not store */
	MCP_ABSENT,  /* the builder has been asked, and had no value */
} mcp_outcome;

/* Starts as zeros but for the key. */
typedef struct {
	mcp_key key;
	mcp_outcome outcome;
	zval value;
	zend_string *given; /* in a batch, the key as the caller wrote it */
	bool given_as_integer;
	mcp_entry *old; /* what a winning builder is replacing, if that may yet be served */
	uint32_t flags; /* of the item that the value came from */
	uint64_t cas;
	mcp_watch watch;
} mcp_lookup;

typedef struct mcp_query {
	mcp_reader reader;
	double wait;       /* in all; negative: mcp_patience() */
	bool keeps_old;    /* see mcp_lookup.old */
	bool wants_extras; /* the caller wants flags or a CAS token, which the local cache does not keep */

	/* Called after each round of reads, to settle the lookups that are MCP_WON or MCP_ALONE. May be NULL. */
	void (*build)(const struct mcp_query *query, mcp_lookup *lookups, size_t count);
} mcp_query;

/* A plain get, by the current settings. */
static inline mcp_query mcp_query_default(void)
{
	const mcp_settings *settings = &MCP_G(settings);

	return (mcp_query){
		.reader = {.lease = settings->lease,
			.stretches = true,
			.max_stale = -1,
			.waits = settings->get_waits,
			.may_run_on = settings->get_waits && mcp_is_long_running()},
		.wait = settings->wait,
	};
}

/* Leaves no lookup pending, unless user code throws. */
void mcp_lookup_run(const mcp_query *query, mcp_lookup *lookups, size_t count);

static inline void mcp_lookup_take_value(zval *value, mcp_lookup *lookup)
{
	ZVAL_COPY_VALUE(value, &lookup->value);
	ZVAL_UNDEF(&lookup->value);
}

static inline void mcp_lookup_release(mcp_lookup *lookup)
{
	if (lookup->old) {
		mcp_entry_release(lookup->old);
		efree(lookup->old);
	}
	i_zval_ptr_dtor(&lookup->value);
	if (lookup->given) {
		zend_string_release(lookup->given);
	}
	mcp_key_release(&lookup->key);
}

#endif
