#include "src/core/sites.h"
#include "src/base/platform.h"
#include "src/host/host.h"
#include "src/host/ring.h"

#define REMEMBERED_SECONDS 86400

static mcp_ring_key key_of(uint64_t site)
{
	return mcp_ring_key_of(mcp_host(), MCP_RECORD_SITE, 0, "", 0, site);
}

/* Gives the record's time, or else 0 and zeros for the data. */
static double read_data(const mcp_ring_key *key, void *data, size_t size)
{
	mcp_record record;
	zend_string *bytes = mcp_ring_get(key, mcp_ring_token(key), &record);
	bool is_found = bytes && record.length == size && fabs(mcp_now() - record.time) < REMEMBERED_SECONDS;

	if (is_found) {
		memcpy(data, record.data, size);
	} else {
		memset(data, 0, size);
	}
	if (bytes) {
		zend_string_release(bytes);
	}
	return is_found ? record.time : 0;
}

void mcp_site_read(mcp_site_record *record, uint64_t id)
{
	mcp_ring_key key = key_of(id);

	record->id = id;
	record->made_at = read_data(&key, &record->stored, sizeof(record->stored));
	record->site = record->stored;
}

static bool is_same(const mcp_site *one, const mcp_site *other)
{
	return one->fill_time == other->fill_time && one->vain_id == other->vain_id && one->fills == other->fills
		&& one->misses == other->misses && one->probation == other->probation
		&& one->rebuild.accepted_lines == other->rebuild.accepted_lines
		&& one->rebuild.write_line == other->rebuild.write_line && one->rebuild.frame == other->rebuild.frame
		&& one->rebuild.accepts == other->rebuild.accepts;
}

void mcp_site_write(const mcp_site_record *record)
{
	mcp_ring_key key = key_of(record->id);

	if (!is_same(&record->site, &record->stored)) {
		mcp_ring_set(&key,
			&(mcp_record){record->made_at != 0 ? record->made_at : mcp_now(), .data = (const char *) &record->site,
				.length = sizeof(record->site)});
	}
}

/* A key's record has its fill time as its time, and its unfilled misses as its flags. */
mcp_site_key mcp_site_key_read(uint64_t site, zend_string *name)
{
	mcp_ring_key key = mcp_ring_key_named(mcp_host(), MCP_RECORD_SITE_KEY, site, name);
	mcp_record record;

	mcp_ring_peek(&key, &record);
	return (mcp_site_key){record.time, record.flags};
}

void mcp_site_key_write(uint64_t site, zend_string *name, const mcp_site_key *key)
{
	mcp_ring_key place = mcp_ring_key_named(mcp_host(), MCP_RECORD_SITE_KEY, site, name);

	mcp_ring_set(&place, &(mcp_record){key->fill_time, .flags = key->unfilled, .data = ""});
}
