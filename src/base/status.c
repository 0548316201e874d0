#include "src/base/status.h"
#include "src/base/stats.h"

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

	php_log_err(line);
}
