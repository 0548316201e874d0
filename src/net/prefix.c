#include "src/net/prefix.h"
#include "src/base/text.h"

#include "php_globals.h"

static mcp_watched_setting watch(const char *name)
{
	/* Old releases of pecl/memcache do not have these settings. */
	static const zend_ini_entry absent = {0};
	const zend_ini_entry *entry = zend_hash_str_find_ptr(EG(ini_directives), name, strlen(name));

	entry = entry ? entry : &absent;
	return (mcp_watched_setting){entry, entry->value ? zend_string_copy(entry->value) : NULL};
}

static bool is_on(const mcp_watched_setting *setting)
{
	return setting->seen && zend_ini_parse_bool(setting->seen);
}

/* Finds an array's element by name, and notes its bucket in slot. */
static const zval *find_element(const HashTable *table, const char *name, uint32_t *slot)
{
	zval *element = zend_hash_str_find(table, name, strlen(name));

	if (element) {
		*slot = (uint32_t) ((Bucket *) element - table->arData);
		ZVAL_DEINDIRECT(element);
		ZVAL_DEREF(element);
	}
	return element;
}

static zend_never_inline zend_string *find_host(mcp_prefix *prefix)
{
	const zval *server = find_element(&EG(symbol_table), "_SERVER", &prefix->server_slot);
	const zval *name = server && Z_TYPE_P(server) == IS_ARRAY
		? find_element(Z_ARRVAL_P(server), "SERVER_NAME", &prefix->host_slot)
		: NULL;

	return name && Z_TYPE_P(name) == IS_STRING ? Z_STR_P(name) : NULL;
}

/* The element in that bucket, if it has this hash and type. */
static zend_always_inline const zval *peek(const HashTable *table, uint32_t slot, zend_ulong hash, uint8_t type)
{
	if (slot >= table->nNumUsed || (HT_FLAGS(table) & HASH_FLAG_PACKED)) {
		return NULL;
	}
	const Bucket *bucket = &table->arData[slot];
	return bucket->h == hash && Z_TYPE(bucket->val) == type ? &bucket->val : NULL;
}

static zend_always_inline bool host_is_in_place(const mcp_prefix *prefix)
{
	const zval *server =
		peek(&EG(symbol_table), prefix->server_slot, zend_inline_hash_func(ZEND_STRL("_SERVER")), IS_ARRAY);
	const zval *name = server
		? peek(Z_ARRVAL_P(server), prefix->host_slot, zend_inline_hash_func(ZEND_STRL("SERVER_NAME")), IS_STRING)
		: NULL;

	return name && Z_STR_P(name) == prefix->host;
}

static zend_never_inline void look_for_host(mcp_prefix *prefix)
{
	if (find_host(prefix) != prefix->host) {
		mcp_prefix_read();
	}
}

void mcp_prefix_follow_host(mcp_prefix *prefix)
{
	if (mcp_setting_changed(&prefix->drop_www) || mcp_setting_changed(&prefix->drop_subdomain)) {
		mcp_prefix_read();
	} else if (!host_is_in_place(prefix)) {
		look_for_host(prefix);
	}
}

static mcp_text last_two_labels(mcp_text host)
{
	const char *last = zend_memrchr(host.data, '.', host.length);
	const char *dot = last ? zend_memrchr(host.data, '.', last - host.data) : NULL;

	return dot && dot > host.data ? (mcp_text){dot + 1, host.data + host.length - dot - 1} : host;
}

static mcp_text trim_host(const zend_string *name, bool drops_www, bool drops_subdomain)
{
	mcp_text host = name ? (mcp_text){ZSTR_VAL(name), ZSTR_LEN(name)} : (mcp_text){"", 0};

	if (drops_www) {
		mcp_text_skip(&host, "www.");
	}
	return drops_subdomain ? last_two_labels(host) : host;
}

static mcp_text read_host(mcp_prefix *prefix)
{
	prefix->drop_www = watch("memcache.prefix_host_key_remove_www");
	prefix->drop_subdomain = watch("memcache.prefix_host_key_remove_subdomain");
	zend_is_auto_global(ZSTR_KNOWN(ZEND_STR_AUTOGLOBAL_SERVER));

	zend_string *name = find_host(prefix);
	prefix->host = name ? zend_string_copy(name) : NULL;
	return trim_host(name, is_on(&prefix->drop_www), is_on(&prefix->drop_subdomain));
}

zend_string *mcp_prefix_for_session(const zend_string *id)
{
	const zend_string *fixed = mcp_setting_named("memcache.session_prefix_static_key");
	mcp_text host = {"", 0};

	if (zend_ini_parse_bool(mcp_setting_named("memcache.session_prefix_host_key"))) {
		zend_is_auto_global(ZSTR_KNOWN(ZEND_STR_AUTOGLOBAL_SERVER));
		host = trim_host(find_host(&(mcp_prefix){0}),
			zend_ini_parse_bool(mcp_setting_named("memcache.session_prefix_host_key_remove_www")),
			zend_ini_parse_bool(mcp_setting_named("memcache.session_prefix_host_key_remove_subdomain")));
	}
	return zend_string_concat3(ZSTR_VAL(fixed), ZSTR_LEN(fixed), host.data, host.length, ZSTR_VAL(id), ZSTR_LEN(id));
}

void mcp_prefix_read(void)
{
	mcp_prefix_free();

	mcp_prefix *prefix = MCP_G(prefix) = ecalloc(1, sizeof(*prefix));
	prefix->fixed = watch("memcache.prefix_static_key");
	prefix->by_host = watch("memcache.prefix_host_key");
	prefix->uses_host = is_on(&prefix->by_host);

	const zend_string *fixed = prefix->fixed.seen ? prefix->fixed.seen : ZSTR_EMPTY_ALLOC();
	mcp_text host = prefix->uses_host ? read_host(prefix) : (mcp_text){"", 0};
	if (ZSTR_LEN(fixed) || host.length) {
		prefix->text = zend_string_concat2(ZSTR_VAL(fixed), ZSTR_LEN(fixed), host.data, host.length);
	}
}

zend_string *mcp_prefix_static_key(void)
{
	zend_string *setting = watch("memcache.prefix_static_key").seen;

	return setting ? setting : ZSTR_EMPTY_ALLOC();
}

zend_string *mcp_prefix_join(const zend_string *static_key, const zend_string *given)
{
	const mcp_prefix *prefix = MCP_G(prefix);
	const zend_string *text = prefix->text ? prefix->text : ZSTR_EMPTY_ALLOC();
	size_t replaced = static_key && prefix->fixed.seen ? ZSTR_LEN(prefix->fixed.seen) : 0;

	static_key = static_key ? static_key : ZSTR_EMPTY_ALLOC();
	return zend_string_concat3(ZSTR_VAL(static_key), ZSTR_LEN(static_key), ZSTR_VAL(text) + replaced,
		ZSTR_LEN(text) - replaced, ZSTR_VAL(given), ZSTR_LEN(given));
}

void mcp_prefix_free(void)
{
	mcp_prefix *prefix = MCP_G(prefix);
	if (!prefix) {
		return;
	}
	zend_string *held[] = {prefix->text, prefix->host, prefix->fixed.seen, prefix->by_host.seen, prefix->drop_www.seen,
		prefix->drop_subdomain.seen};

	for (size_t i = 0; i < sizeof(held) / sizeof(zend_string *); i++) {
		if (held[i]) {
			zend_string_release(held[i]);
		}
	}
	efree(prefix);
	MCP_G(prefix) = NULL;
}
