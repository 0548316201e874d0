#include "src/prefetch/trail.h"

mcp_trail *mcp_trail_new(void)
{
	mcp_trail *trail = emalloc(sizeof(*trail));

	zend_hash_init(&trail->places, 64, NULL, NULL, false);
	trail->count = trail->calls = 0;
	return trail;
}

void mcp_trail_free(mcp_trail *trail)
{
	zend_hash_destroy(&trail->places);
	efree(trail);
}

bool mcp_trail_add(mcp_trail *trail, const mcp_command *read, bool was_asked)
{
	const mcp_item *item = &read->item;
	uint32_t fingerprint = item->status == MCP_OK ? mcp_crc32(item->data, item->length) + 1 : 0;
	zval *place = zend_hash_lookup(&trail->places, read->key->name);

	ZEND_ASSERT(trail->count < MCP_LONGEST_TRAIL);
	if (Z_TYPE_P(place) == IS_PTR) {
		mcp_footprint *earlier = Z_PTR_P(place);
		bool has_changed = earlier->fingerprint != fingerprint;

		earlier->fingerprint = fingerprint;
		return has_changed;
	}
	/* The table holds the name. */
	mcp_footprint *added = &trail->footprints[trail->count++];
	*added =
		(mcp_footprint){read->key->name, read->key->route.server, item->length, fingerprint, trail->calls, was_asked};
	ZVAL_PTR(place, added);
	return false;
}
