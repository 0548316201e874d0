/* What the parsers of both save paths share. */

#ifndef MCP_SESSION_PATH_H
#define MCP_SESSION_PATH_H

#include "src/base/status.h"

#include "zend_smart_str.h"

#define MCP_MOST_LOGGED_PATHS 64

/* Logs and frees a list of what is ignored in a save path, each item after "; ". A worker logs the same list once. */
static inline void mcp_log_ignored(smart_str *ignored)
{
	ZEND_TLS zend_ulong logged[MCP_MOST_LOGGED_PATHS];

	if (!ignored->s) {
		return;
	}
	zend_string *list = smart_str_extract(ignored);
	zend_ulong hash = zend_string_hash_val(list);

	for (size_t i = 0; i < MCP_MOST_LOGGED_PATHS && logged[i] != hash; i++) {
		if (!logged[i]) {
			logged[i] = hash;
			mcp_log("Ignored in session.save_path: %s", ZSTR_VAL(list) + strlen("; "));
			break;
		}
	}
	zend_string_release(list);
}

#endif
