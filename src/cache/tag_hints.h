/* The tags that this worker last saw on a key's value, so that the next read can ask for their markers at once. A hint
 * decides only what is asked for: a value is always judged by its own tags. */
#ifndef MCP_TAG_HINTS_H
#define MCP_TAG_HINTS_H

#include "src/format/compact.h"

#define MCP_MOST_HINTED_TAGS 14

/* A list for mcp_compact_take_tag(), which lasts until the next note. Empty if there is no hint. */
mcp_text mcp_tag_hint(const mcp_key *key);

/* An empty list, or one that is too long, removes the key's hint. */
void mcp_tag_hint_note(const mcp_key *key, mcp_text tags);

#endif
