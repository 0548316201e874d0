#include "src/net/wire.h"

size_t mcp_parcel_choose(const mcp_parcel *parcel, bool (*carries)(const mcp_command *write), mcp_command **chosen)
{
	HashTable written;
	size_t count = 0;

	zend_hash_init(&written, (uint32_t) parcel->count, NULL, NULL, false);
	for (size_t i = 0; i < parcel->count; i++) {
		mcp_command *command = parcel->commands[i];
		zval *earlier = zend_hash_lookup(&written, command->key->name);
		bool is_taken = Z_TYPE_P(earlier) != IS_FALSE;

		if (!mcp_command_reads(command)) {
			is_taken = carries && Z_TYPE_P(earlier) == IS_NULL && carries(command);
			ZVAL_BOOL(earlier, is_taken);
		}
		if (is_taken && (!command->is_last || count == i)) {
			chosen[count++] = command;
		}
	}
	zend_hash_destroy(&written);
	return count;
}
