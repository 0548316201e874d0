#include "src/php/diagnose/diagnose.h"

void mcp_check(zval *checks, const char *name, bool ok, const char *format, ...)
{
	va_list arguments;
	zval check;

	array_init(&check);
	add_assoc_string(&check, "check", name);
	add_assoc_bool(&check, "ok", ok);
	va_start(arguments, format);
	add_assoc_str(&check, "message", zend_vstrpprintf(0, format, arguments));
	va_end(arguments);
	add_next_index_zval(checks, &check);
}
