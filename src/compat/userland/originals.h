/* The userland classes: which of them we declare, and what each is made of, as far as it takes to tell an edit from
 * another spelling. */
#ifndef MCP_ORIGINALS_H
#define MCP_ORIGINALS_H

#include "src/base/globals.h"

/* Bits of a set, in the order of their names in mcp_legacy_parse(). */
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

/* Defaults are given as text, or as one of these. */
#define MCP_ANY_EMPTY "" /* null, false, 0 or '' */
#define MCP_ONLY_NULL "null"

/* Every list ends with a NULL, or with an entry that has no name. */
typedef struct {
	const char *name;
	const char *defaults[5]; /* one for each parameter */
	const char *needs[4];    /* names and literals without which it cannot do its job */
	const char *operators;   /* its operators and numbers in their order, or NULL if it has none */
	const char *calls;       /* the method that does the rest of the job, or NULL; a leading underscore may be added */
	uint32_t passes;         /* how many of its parameters go to that call, in their order */
	bool is_private;
	bool is_void;
	bool is_essential; /* without it, the parent's method would store or read something else */
} mcp_original_method;

typedef struct {
	const char *name;
	const char *value;
} mcp_original_property;

typedef struct mcp_original {
	const char *name;
	mcp_legacy_class class;
	const char *parent;
	const char *const *names;    /* in any letter case */
	const char *const *literals; /* strings, and integers as text */
	const mcp_original_method *methods;
	const mcp_original_property *properties;
} mcp_original;

enum {
	MCP_ORIGINAL_PROXY = 1,
	MCP_ORIGINAL_COUNT = 3,
};

/* MC, Memcache_Proxy and memcachedb. */
extern const mcp_original mcp_originals[];

/* Names that any of the classes may use, since they only say the same in another way. */
extern const char *const mcp_neutral_names[];

static inline bool mcp_is_named(const zend_string *name, const char *wanted)
{
	return zend_binary_strcasecmp(ZSTR_VAL(name), ZSTR_LEN(name), wanted, strlen(wanted)) == 0;
}

/* The userland class of that name, or NULL. */
const mcp_original *mcp_original_named(const zend_string *name);

#endif
