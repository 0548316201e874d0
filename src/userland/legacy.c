#include "src/userland/legacy.h"
#include "src/base/text.h"

/* The backslash lets a name be fully qualified. */
#define SEPARATORS ", \t\r\n\\"

bool mcp_legacy_parse(const char *list, unsigned *classes)
{
	static const char *const names[] = {"Memcache", "Memcache_Proxy", "MC", "memcachedb", NULL};

	*classes = 0;
	while (*(list += strspn(list, SEPARATORS))) {
		mcp_text name = {list, strcspn(list, SEPARATORS)};
		int position = mcp_text_find(name, names);

		if (position < 0) {
			return false;
		}
		*classes |= 1U << position;
		list += name.length;
	}
	if (*classes & (MCP_LEGACY_PROXY | MCP_LEGACY_MEMCACHEDB)) {
		*classes |= MCP_LEGACY_MEMCACHE;
	}
	return true;
}
