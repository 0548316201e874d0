/* Walks the arrays and objects of serialized bytes without making them. The bytes may be damaged. */

#ifndef MCP_SCAN_H
#define MCP_SCAN_H

#include "src/base/text.h"

typedef struct {
	const char *cursor, *end;
	char type;           /* 'a', 'O' or 'C' for one that begins, and '}' for one that ends */
	mcp_text class_name; /* of an 'O' or a 'C' */
	size_t size;         /* its elements, or for a 'C' (a Serializable) the bytes of its own at the cursor */
} mcp_scan;

/* Moves to the next start or end of an array or object, past any text in strings. False at the end of the bytes. A size
 * never exceeds the bytes left. */
bool mcp_scan_next(mcp_scan *scan);

#endif
