/* What the memcache.prefix_* settings put before every key. It follows those settings and $_SERVER['SERVER_NAME'].
 *
 * Every key asks whether they have changed, so that is done by comparing pointers. The prefix holds a reference to
 * each string that it was made from, which can then be neither changed in place nor freed and reused. */

#ifndef MCP_PREFIX_H
#define MCP_PREFIX_H

#include "src/base/globals.h"

typedef struct {
	const zend_ini_entry *entry;
	zend_string *seen; /* may be NULL, as the entry's value may */
} mcp_watched_setting;

typedef struct mcp_prefix {
	zend_string *text; /* NULL for none */
	mcp_watched_setting fixed, by_host;

	/* The rest count only if uses_host. */
	bool uses_host;
	mcp_watched_setting drop_www, drop_subdomain;
	zend_string *host;               /* NULL if there was none */
	uint32_t server_slot, host_slot; /* the buckets where $_SERVER and its SERVER_NAME were last found */
} mcp_prefix;

void mcp_prefix_read(void);
void mcp_prefix_follow_host(mcp_prefix *prefix);
void mcp_prefix_free(void);

static inline bool mcp_setting_changed(const mcp_watched_setting *setting)
{
	return setting->entry->value != setting->seen;
}

/* Needed for each key and not only for each call: between two keys, user code may make calls under another prefix. */
static zend_always_inline void mcp_prefix_update(void)
{
	mcp_prefix *prefix = MCP_G(prefix);

	if (UNEXPECTED(!prefix || mcp_setting_changed(&prefix->fixed) || mcp_setting_changed(&prefix->by_host))) {
		mcp_prefix_read();
	} else if (prefix->uses_host) {
		mcp_prefix_follow_host(prefix);
	}
}

/* The setting that an object is to keep, so that objects made under different ones stay apart. */
zend_string *mcp_prefix_static_key(void);

/* An id with the prefix that the memcache.session_prefix_* settings give. */
zend_string *mcp_prefix_for_session(const zend_string *id);

zend_string *mcp_prefix_join(const zend_string *static_key, const zend_string *given);

/* A key with its prefix. static_key is an object's own, or NULL to follow the setting. */
static zend_always_inline zend_string *mcp_prefix_apply(const zend_string *static_key, zend_string *given)
{
	mcp_prefix_update();
	return MCP_G(prefix)->text || (static_key && ZSTR_LEN(static_key)) ? mcp_prefix_join(static_key, given)
																	   : zend_string_copy(given);
}

#endif
