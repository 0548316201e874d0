#include "src/base/scan.h"

/* Reads a size and the two characters that must follow it. */
static bool read_size(mcp_scan *scan, const char *then)
{
	char *after;

	scan->size = ZEND_STRTOUL(scan->cursor, &after, 10);
	if (scan->end - after < 2 || memcmp(after, then, 2) != 0 || scan->size > (size_t) (scan->end - after - 2)) {
		return false;
	}
	scan->cursor = after + 2;
	return true;
}

bool mcp_scan_next(mcp_scan *scan)
{
	while (scan->end - scan->cursor > 2) {
		scan->type = *scan->cursor++;
		if (scan->type == '}') {
			return true;
		}
		if (*scan->cursor != ':') {
			continue;
		}
		bool is_object = scan->type == 'O' || scan->type == 'C';

		scan->cursor++;
		scan->class_name = (mcp_text){scan->cursor, 0};
		if ((is_object || scan->type == 's') && read_size(scan, ":\"")) {
			scan->class_name = (mcp_text){scan->cursor, scan->size};
			scan->cursor = MIN(scan->cursor + scan->size + 2, scan->end);
		}
		if ((is_object || scan->type == 'a') && read_size(scan, ":{")) {
			return true;
		}
	}
	return false;
}
