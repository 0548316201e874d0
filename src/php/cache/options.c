#include "src/php/cache/options.h"
#include "src/php/quantities.h"

/* A string from php.ini is shared between threads, so its count of references is left alone. */
static zend_string *own_copy(const zend_string *text)
{
	return zend_string_init(ZSTR_VAL(text), ZSTR_LEN(text), false);
}

static const char *parse_text(void *field, const zend_string *value)
{
	zend_string **text = field;

	if (*text) {
		zend_string_release(*text);
	}
	*text = own_copy(value);
	return NULL;
}

#define OPTION(name, parser) \
	{ \
#name, offsetof(mcp_settings, name), parser \
	}

static const struct {
	const char *name;
	size_t offset;
	mcp_parser *parse;
} options[] = {
	OPTION(timeout, mcp_parse_positive_seconds),
	OPTION(lease, mcp_parse_positive_seconds),
	OPTION(wait, mcp_parse_wait),
	OPTION(local_ttl, mcp_parse_seconds),
	OPTION(local_size, mcp_parse_store_size),
	OPTION(outage_ttl, mcp_parse_seconds),
	OPTION(prefetch, mcp_parse_seconds),
	OPTION(max_value_size, mcp_parse_positive_size),
	OPTION(allowed_classes, parse_text),
	OPTION(username, parse_text),
	OPTION(password, parse_text),
};

void mcp_settings_copy(mcp_settings *settings)
{
	*settings = MCP_G(settings);
	settings->username = own_copy(settings->username);
	settings->password = own_copy(settings->password);
}

bool mcp_settings_set(
	mcp_settings *settings, mcp_text name, const zval *given, const zend_string *value, const char **expected)
{
	for (size_t i = 0; i < sizeof(options) / sizeof(*options); i++) {
		if (mcp_text_find(name, (const char *const[]){options[i].name, NULL}) == 0) {
			/* An empty wait is the default one, and false is none. */
			bool is_zero = Z_TYPE_P(given) == IS_FALSE && options[i].parse == mcp_parse_wait;
			*expected = Z_TYPE_P(given) == IS_NULL
				? NULL
				: options[i].parse((char *) settings + options[i].offset, is_zero ? ZSTR_CHAR('0') : value);
			return true;
		}
	}
	*expected = "timeout, lease, wait, local_ttl, local_size, outage_ttl, prefetch, max_value_size, allowed_classes, "
				"username and password";
	return false;
}

void mcp_settings_release(mcp_settings *settings)
{
	zend_string_release(settings->username);
	zend_string_release(settings->password);
	if (settings->allowed_classes) {
		zend_string_release(settings->allowed_classes);
	}
}
