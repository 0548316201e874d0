/* What the host has learned about sites. It lies in the ring, so it takes no more room whatever a program does. */

#ifndef MCP_SITES_H
#define MCP_SITES_H

#include "src/base/globals.h"
#include "src/core/guard_rules.h"

/* A site's record as it was read. */
typedef struct {
	uint64_t id;
	mcp_site site; /* for the caller to change */
	mcp_site stored;
	double made_at; /* Unix time */
} mcp_site_record;

void mcp_site_read(mcp_site_record *record, uint64_t id);

/* Writes the record if it has changed. Of two workers that do so at once, one's lesson is lost. */
void mcp_site_write(const mcp_site_record *record);

mcp_site_key mcp_site_key_read(uint64_t site, zend_string *name);
void mcp_site_key_write(uint64_t site, zend_string *name, const mcp_site_key *key);

#endif
