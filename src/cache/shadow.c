#include "src/cache/shadow.h"
#include "src/format/compact.h"
#include "src/core/counter.h"

mcp_key mcp_shadow_key(const mcp_key *key)
{
	return mcp_key_aside(key, 's', 0);
}

int64_t mcp_shadow_position(const mcp_item *shadow)
{
	int64_t position = shadow->status == MCP_OK ? strtoll(shadow->data, NULL, 10) : 0;

	return position > MCP_SHADOW_START - 2 * MCP_SHADOW_REACH && position < MCP_SHADOW_START + 2 * MCP_SHADOW_REACH
		? position
		: 0;
}

mcp_status mcp_count_read(const mcp_key *key, const mcp_envelope *seen, zend_long *count)
{
	double unused;
	zval value;

	mcp_status status = mcp_counter_unpack(&value, seen, key);
	if (status != MCP_OK) {
		return status;
	}
	if (Z_TYPE(value) == IS_LONG) {
		*count = Z_LVAL(value);
	} else if (Z_TYPE(value) != IS_STRING
		|| is_numeric_string(Z_STRVAL(value), Z_STRLEN(value), count, &unused, false) != IS_LONG) {
		status = mcp_fail(key->route.error, MCP_REFUSED, "The value of \"%s\" is not an integer", ZSTR_VAL(key->name));
	}
	zval_ptr_dtor(&value);
	return status;
}

static void update_count(mcp_command *value)
{
	mcp_key shadow = mcp_shadow_key(value->key);
	mcp_command read = {&shadow, .verb = MCP_GET};
	mcp_envelope found;
	mcp_item item;
	zend_long count = 0;

	mcp_store_run(&(mcp_command *){&read}, 1);
	int64_t position = mcp_shadow_position(&read.item);
	if (position && mcp_envelope_peek(&found, value->item, value->key) && found.stamp.shadowed != 0
		&& mcp_count_read(value->key, &found, &count) == MCP_OK) {
		count = mcp_counter_advance(&found.stamp, count, position);
		value->key->format->restamp(&item, &found, value->key, &found.stamp, &count);
		mcp_item_adopt(&value->item, item.owner);
	}
	mcp_item_release(&read.item);
	mcp_key_release(&shadow);
}

/* A call that goes on to write the value back gets it as stored, without the shadow applied. */
void mcp_shadows_apply(mcp_command *const *commands, size_t count)
{
	mcp_packing found;

	for (size_t i = 0; i < count; i++) {
		mcp_command *value = commands[i];
		if (value->result == MCP_OK && mcp_command_reads(value) && value->view && !value->is_void && !value->replaces
			&& value->judging != MCP_JUDGE_BY_PIN && mcp_compact_dependencies(&value->item, &found)
			&& found.is_shadowed) {
			update_count(value);
		}
	}
}
