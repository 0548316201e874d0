#include "src/base/isolation.h"

#include "zend_observer.h"

#define COMPLAINTS (E_WARNING | E_NOTICE)

static zend_class_entry *(*previous_autoload)(zend_string *name, zend_string *lower_name);

static void silence(void)
{
	MCP_G(silence) =
		(mcp_silence){true, EG(error_reporting) & COMPLAINTS, EG(user_error_handler_error_reporting) & COMPLAINTS};
	EG(error_reporting) &= ~COMPLAINTS;
	EG(user_error_handler_error_reporting) &= ~COMPLAINTS;
}

/* Returns whether there was a silence to end. */
static bool end_silence(void)
{
	mcp_silence silence = MCP_G(silence);

	EG(error_reporting) |= silence.reported;
	EG(user_error_handler_error_reporting) |= silence.handled;
	MCP_G(silence) = (mcp_silence){0};
	return silence.active;
}

bool mcp_parse_quietly(zval *value, const unsigned char **cursor, const char *end, php_unserialize_data_t *state)
{
	const bool nested = end_silence();
	volatile bool parsed = false;

	silence();
	zend_try
	{
		parsed = php_var_unserialize(value, cursor, (const unsigned char *) end, state);
	}
	zend_catch
	{
		end_silence();
		zend_bailout();
	}
	zend_end_try();

	if (!nested) {
		end_silence();
	}
	return parsed;
}

/* Autoloaders save and restore the error level and the handler, and would keep the silence for good. */
static zend_class_entry *autoload_aloud(zend_string *name, zend_string *lower_name)
{
	bool silent = end_silence();
	zend_class_entry *class_entry = previous_autoload(name, lower_name);

	if (silent) {
		silence();
	}
	return class_entry;
}

static mcp_nesting swap_nesting(mcp_nesting next)
{
	mcp_nesting previous = {
		BG(serialize_lock), BG(serialize).level, BG(unserialize).level, BG(serialize).data, BG(unserialize).data};

	BG(serialize_lock) = next.lock;
	BG(serialize).level = next.serialize_level;
	BG(serialize).data = next.serialize;
	BG(unserialize).level = next.unserialize_level;
	BG(unserialize).data = next.unserialize;
	return previous;
}

/* For a Fiber in mid-stream: while it runs, what its first stream put aside; while it is suspended, its own. */
static mcp_nesting *put_aside_for(const zend_fiber_context *fiber)
{
	return MCP_G(fiber_streams) ? zend_hash_index_find_ptr(MCP_G(fiber_streams), (uintptr_t) fiber) : NULL;
}

static void free_nesting(zval *entry)
{
	efree(Z_PTR_P(entry));
}

mcp_stream mcp_stream_enter(void)
{
	mcp_stream stream = {swap_nesting((mcp_nesting){0}), EG(active_fiber) && !put_aside_for(EG(current_fiber_context))};

	if (stream.first_in_fiber) {
		if (!MCP_G(fiber_streams)) {
			ALLOC_HASHTABLE(MCP_G(fiber_streams));
			zend_hash_init(MCP_G(fiber_streams), 0, NULL, free_nesting, false);
		}
		zend_hash_index_add_mem(
			MCP_G(fiber_streams), (uintptr_t) EG(current_fiber_context), &stream.outer, sizeof(stream.outer));
	}
	return stream;
}

void mcp_stream_leave(const mcp_stream *stream)
{
	if (stream->first_in_fiber) {
		swap_nesting(*put_aside_for(EG(current_fiber_context)));
		zend_hash_index_del(MCP_G(fiber_streams), (uintptr_t) EG(current_fiber_context));
	} else {
		swap_nesting(stream->outer);
	}
}

static void exchange_nesting(const zend_fiber_context *fiber)
{
	mcp_nesting *aside = put_aside_for(fiber);

	if (aside) {
		*aside = swap_nesting(*aside);
	}
}

/* Fibers end their streams in any order, so what one put aside may be gone by the time it resumes. */
static void on_fiber_switch(zend_fiber_context *from, zend_fiber_context *to)
{
	end_silence();
	exchange_nesting(from);
	exchange_nesting(to);
}

void mcp_isolation_startup(void)
{
	zend_observer_fiber_switch_register(on_fiber_switch);
	previous_autoload = zend_autoload;
	zend_autoload = autoload_aloud;
}

void mcp_isolation_shutdown(void)
{
	if (zend_autoload == autoload_aloud) {
		zend_autoload = previous_autoload;
	}
}

void mcp_isolation_end_request(void)
{
	if (MCP_G(fiber_streams)) {
		zend_hash_destroy(MCP_G(fiber_streams));
		FREE_HASHTABLE(MCP_G(fiber_streams));
		MCP_G(fiber_streams) = NULL;
	}
}
