/* The userland classes: which of them we declare, and what each is made of, as far as it takes to tell an edit from
 * another spelling. */
#include "src/compat/userland/originals.h"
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

#define EMPTY MCP_ANY_EMPTY

const char *const mcp_neutral_names[] = {"self", "static", "parent", "null", "true", "false", "intval", "boolval",
	"strval", "is_array", "is_int", "is_integer", "is_long", "is_null", "is_object", "array_key_exists", "min", "max",
	"time", "connection", NULL};

static const char *const proxy_names[] = {"MC", "Memcache_Proxy", "Memcache", "MEMCACHE_HOST", "MEMCACHE_PORT",
	"_proxy", "_set", "_is_valid_cache", "closed", "connect", "pconnect", "close", "get", "set", "delete", "increment",
	NULL};

static const char *const proxy_literals[] = {
	"", "_dc_cache", "_dc_cache_time", "_dc_life_end", "_increment", "0", "1", "2", "3600", "1295999", NULL};

/* Sites declare pecl/memcache's $connection to quiet PHP 8.2's deprecation of dynamic properties. */
static const mcp_original_property proxy_properties[] = {
	{"_proxy", EMPTY},
	{"closed", EMPTY},
	{"connection", EMPTY},
	{0},
};

static const mcp_original_method mc_methods[] = {
	{"_proxy", .needs = {"Memcache_Proxy"}, .is_private = true, .operators = "||"},
	{"get", {EMPTY}, .calls = "get", .passes = 1},
	{"set", {EMPTY, MCP_ONLY_NULL, EMPTY, "3600"}, .calls = "set", .passes = 4},
	{"delete", {EMPTY}, .calls = "delete", .passes = 1},
	{"increment", {EMPTY, "1"}, .calls = "increment", .passes = 2},
	{0},
};

static const mcp_original_method proxy_methods[] = {
	{"__construct", .needs = {"MEMCACHE_HOST", "MEMCACHE_PORT"}, .is_void = true},
	{"__destruct", .is_void = true},
	{"get", {EMPTY}, {"_dc_cache"}, .calls = "get", .passes = 1, .is_essential = true, .operators = "!== && ! >"},
	{"set", {EMPTY, MCP_ONLY_NULL, EMPTY, "3600"}, {"1295999"}, .calls = "set", .passes = 4, .is_essential = true,
		.operators = "|| === . == 0 || > 1295999 1295999 * 2"},
	{"delete", {EMPTY}, {"_increment"}, .calls = "delete", .passes = 1, .operators = "."},
	{"increment", {EMPTY, "1"}, {"_increment"}, .calls = "increment", .passes = 2,
		.operators = ". === === + . * 2 - > 0"},
	{"_set", {EMPTY, MCP_ONLY_NULL, EMPTY, "3600"}, {"_dc_cache", "_dc_life_end", "_dc_cache_time"}, .calls = "set",
		.passes = 4, .is_private = true, .operators = "+"},
	{"_is_valid_cache", {EMPTY}, .needs = {"_dc_life_end", "_dc_cache_time"}, .is_private = true,
		.operators = "&& && && ! && !"},
	{0},
};

static const char *const memcachedb_names[] = {"memcachedb", "Memcache", "debug", "is_memcachedb", "mini_clear_time",
	"prefix", "last_timeid_key", "cache_expire", "cache_prefix", "cache_time_prefix", "get", "set", "add", "delete",
	"increment", "clear", "mykey", "get_cache", "set_cache", NULL};

static const char *const memcachedb_literals[] = {"db_", "last_timeid", "WWW_FILE_", "WWW_TIME_", "_", " ", " clear ",
	" to ", " delete ", "<hr>clear time: ", "0", "1", "900", "86400", NULL};

static const mcp_original_property memcachedb_properties[] = {
	{"debug", EMPTY},
	{"is_memcachedb", "1"},
	{"mini_clear_time", "86400"},
	{"prefix", "db_"},
	{"last_timeid_key", "last_timeid"},
	{"cache_expire", "900"},
	{"cache_prefix", "WWW_FILE_"},
	{"cache_time_prefix", "WWW_TIME_"},
	{"connection", EMPTY},
	{0},
};

static const mcp_original_method memcachedb_methods[] = {
	{"memcachedb", .is_void = true},
	{"__construct", .is_void = true},
	{"set", {EMPTY, MCP_ONLY_NULL, EMPTY, EMPTY}, .calls = "set", .passes = 4, .operators = "> 0 && . + == 1 1"},
	{"mykey", {EMPTY, EMPTY}, .needs = {"_"}, .operators = ". ."},
	{"last_timeid_key", .needs = {"prefix"}, .operators = "."},
	{"clear", {EMPTY, EMPTY}, {"delete"}, .is_void = true, .operators = "== 0 > > 0 - > 0 <= ++ . 1 <= ++ . . . ."},
	{"get_cache", {EMPTY, EMPTY}, {"cache_prefix", "cache_time_prefix"}, .calls = "get", .passes = 1,
		.operators = "> 0 0 == 0 . . == 0 - <= ."},
	{"set_cache", {EMPTY, MCP_ONLY_NULL, EMPTY, EMPTY}, {"cache_prefix", "cache_time_prefix"}, .calls = "set",
		.passes = 4, .operators = ">= 0 . ."},
	{0},
};

const mcp_original mcp_originals[] = {
	{"MC", MCP_LEGACY_MC, NULL, proxy_names, proxy_literals, mc_methods, proxy_properties},
	{"Memcache_Proxy", MCP_LEGACY_PROXY, "Memcache", proxy_names, proxy_literals, proxy_methods, proxy_properties},
	{"memcachedb", MCP_LEGACY_MEMCACHEDB, "Memcache", memcachedb_names, memcachedb_literals, memcachedb_methods,
		memcachedb_properties},
	{0},
};

const mcp_original *mcp_original_named(const zend_string *name)
{
	for (const mcp_original *original = mcp_originals; original->name; original++) {
		if (mcp_is_named(name, original->name)) {
			return original;
		}
	}
	return NULL;
}
