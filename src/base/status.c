#include "src/base/status.h"
#include "src/base/platform.h"
#include "src/base/stats.h"

#define TROUBLE_LOG_INTERVAL 60

mcp_status mcp_fail(mcp_error *error, mcp_status status, const char *format, ...)
{
	if (!error) {
		return status;
	}

	va_list args;
	va_start(args, format);
	zend_string *message = zend_vstrpprintf(0, format, args);
	va_end(args);

	if (!error->message) {
		mcp_count(MCP_STAT_ERRORS);
	}
	mcp_error_clear(error);
	error->message = message;
	return status;
}

void mcp_log(const char *format, ...)
{
	char line[1024] = "mcproxy: ";
	size_t length = strlen(line);

	va_list args;
	va_start(args, format);
	vslprintf(line + length, sizeof(line) - length, format, args);
	va_end(args);

	/* Text from an exception or a server must not pass for a line of its own. */
	for (char *next = line; (next = strpbrk(next, "\r\n"));) {
		*next = ' ';
	}
	php_log_err(line);
}

void mcp_log_trouble(const zend_string *key, const char *trouble)
{
	double now = mcp_steady();

	if (now >= MCP_G(next_trouble_log)) {
		MCP_G(next_trouble_log) = now + TROUBLE_LOG_INTERVAL;
		mcp_log("Key \"%s\" %s", ZSTR_VAL(key), trouble);
	}
}
