/* The classes that mcproxy.legacy_classes chooses among. */

#ifndef MCP_LEGACY_H
#define MCP_LEGACY_H

#include "src/base/globals.h"

/* Bits of a set, in the order of their names in legacy.c. */
typedef enum {
	MCP_LEGACY_MEMCACHE = 1 << 0, /* with MemcachePool, the memcache_*() functions and the constants */
	MCP_LEGACY_PROXY = 1 << 1,
	MCP_LEGACY_MC = 1 << 2,
	MCP_LEGACY_MEMCACHEDB = 1 << 3,
	MCP_LEGACY_ALL = (1 << 4) - 1,
} mcp_legacy_class;

/* Makes a set of a list of names, adding the parent of each class. False if a name is unknown. */
bool mcp_legacy_parse(const char *list, unsigned *classes);

static inline bool mcp_legacy_declares(mcp_legacy_class class)
{
	return MCP_G(settings).legacy_classes & class;
}

#endif
