#include "src/core/sites.h"
#include "src/base/platform.h"
#include "src/host/host.h"
#include "src/host/process.h"
#include "src/host/ring.h"

#include "ext/standard/php_string.h"

#define REMEMBERED_SECONDS 86400
#define MOST_LISTED 10

static mcp_ring_key key_of(mcp_record_kind kind, uint64_t site)
{
	return mcp_ring_key_of(mcp_host(), kind, 0, "", 0, site);
}

static bool is_remembered(double time)
{
	return fabs(mcp_now() - time) < REMEMBERED_SECONDS;
}

/* Gives the record's time, or else 0 and zeros for the data. */
static double read_data(const mcp_ring_key *key, void *data, size_t size)
{
	mcp_record record;
	zend_string *bytes = mcp_ring_get(key, mcp_ring_token(key), &record);
	bool is_found = bytes && record.length == size && is_remembered(record.time);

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
	mcp_ring_key key = key_of(MCP_RECORD_SITE, id);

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
	mcp_ring_key key = key_of(MCP_RECORD_SITE, record->id);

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

/* The ring cannot be searched, so one record lists the costliest sites. */
typedef struct {
	uint64_t id;
	double fill_time, noted_at;
	char name[MCP_SITE_NAME_SIZE];
} listed;

static void read_list(listed *list, const mcp_ring_key *key)
{
	read_data(key, list, MOST_LISTED * sizeof(*list));
	for (listed *next = list; next < list + MOST_LISTED; next++) {
		next->fill_time = is_remembered(next->noted_at) ? next->fill_time : 0;
		next->name[sizeof(next->name) - 1] = '\0';
	}
}

void mcp_sites_list(uint64_t id, const char *name, double fill_time)
{
	mcp_ring_key key = key_of(MCP_RECORD_COSTLIEST_SITES, mcp_user_scope());
	listed list[MOST_LISTED];
	listed *place = list;

	read_list(list, &key);
	for (listed *next = list; next < list + MOST_LISTED && place->id != id; next++) {
		place = next->id == id || next->fill_time < place->fill_time ? next : place;
	}
	if ((place->id == id || (name && fill_time > place->fill_time)) && mcp_ring_fits(mcp_host(), sizeof(list))) {
		place->id = id;
		place->fill_time = fill_time;
		place->noted_at = mcp_now();
		if (name) {
			strlcpy(place->name, name, sizeof(place->name));
		}
		mcp_ring_set(&key, &(mcp_record){mcp_now(), .data = (const char *) list, .length = sizeof(list)});
	}
}

static int slowest_first(const void *one, const void *other)
{
	return ZEND_NORMALIZE_BOOL(((const listed *) other)->fill_time - ((const listed *) one)->fill_time);
}

/* Sites that rebuild in the same place and differ only in their callers are shown once. */
void mcp_sites_report(zval *report)
{
	listed list[MOST_LISTED] = {0};
	zval sites;
	zval seconds;

	if (mcp_host()) {
		mcp_ring_key key = key_of(MCP_RECORD_COSTLIEST_SITES, mcp_user_scope());

		read_list(list, &key);
	}
	qsort(list, MOST_LISTED, sizeof(*list), slowest_first);
	array_init(&sites);
	for (const listed *next = list; next < list + MOST_LISTED && next->fill_time > 0; next++) {
		zend_string *name = php_addcslashes_str(next->name, strlen(next->name), ZEND_STRL("\0..\37\177..\377"));

		ZVAL_DOUBLE(&seconds, next->fill_time);
		zend_hash_add(Z_ARRVAL(sites), name, &seconds);
		zend_string_release(name);
	}
	add_assoc_zval(report, "sites", &sites);
}
