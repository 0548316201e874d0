#include "src/base/serializer_scope.h"

#include "zend_observer.h"

#define COMPLAINTS (E_WARNING | E_NOTICE)

static void (*previous_error_cb)(int type, zend_string *file, const uint32_t line, zend_string *message);

/* The two error hooks keep a promise of docs/failures.md: during a read, warnings from the site's code reach its error
 * handler, and PHP's complaints about damaged bytes do not. Lowering the error level for the whole read would also mute
 * autoloaders and Serializable::unserialize(), which run in the middle of the parse. */

/* Restores the error levels. Returns whether they had been lowered. */
static bool end_silence(void)
{
	mcp_silence silence = MCP_G(silence);

	EG(error_reporting) |= silence.reported;
	EG(user_error_handler_error_reporting) |= silence.handled;
	MCP_G(silence) = (mcp_silence){0};
	return silence.active;
}

/* Whether PHP is unserializing for us, with no user code between our call and the function that is running. */
static bool php_is_parsing(void)
{
	const zend_execute_data *frame = EG(current_execute_data);

	while (frame && frame != MCP_G(quiet_call) && frame->func && !ZEND_USER_CODE(frame->func->type)) {
		frame = frame->prev_execute_data;
	}
	return frame && frame == MCP_G(quiet_call);
}

/* Runs before PHP chooses between the site's handler and zend_error_cb, and steers a complaint to the second. */
static void silence_complaint(int type, zend_string *file, uint32_t line, zend_string *message)
{
	end_silence();
	if ((type & COMPLAINTS) && php_is_parsing()) {
		MCP_G(silence) =
			(mcp_silence){true, EG(error_reporting) & COMPLAINTS, EG(user_error_handler_error_reporting) & COMPLAINTS};
		EG(error_reporting) &= ~COMPLAINTS;
		EG(user_error_handler_error_reporting) &= ~COMPLAINTS;
	}
}

/* Restores the levels as soon as the complaint is dropped. If they stayed low until the read ended, an autoloader that
 * saves and restores error_reporting() would make the low level permanent. */
static void drop_complaint(int type, zend_string *file, const uint32_t line, zend_string *message)
{
	if (!end_silence()) {
		previous_error_cb(type, file, line, message);
	}
}

static mcp_nesting install_nesting(mcp_nesting next)
{
	mcp_nesting previous = {BG(serialize_lock), BG(serialize).level, BG(unserialize).level, BG(serialize).data,
		BG(unserialize).data, MCP_G(quiet_call)};

	BG(serialize_lock) = next.lock;
	BG(serialize).level = next.serialize_level;
	BG(serialize).data = next.serialize;
	BG(unserialize).level = next.unserialize_level;
	BG(unserialize).data = next.unserialize;
	MCP_G(quiet_call) = next.quiet_call;
	return previous;
}

/* The state that is not installed at the moment: that from before the Fiber's first stream while the Fiber runs, and
 * the Fiber's own while it is suspended. NULL if the Fiber has no stream open. */
static mcp_nesting *parked_nesting(const zend_fiber_context *fiber)
{
	return MCP_G(fiber_streams) ? zend_hash_index_find_ptr(MCP_G(fiber_streams), (uintptr_t) fiber) : NULL;
}

static void free_nesting(zval *element)
{
	efree(Z_PTR_P(element));
}

mcp_stream mcp_stream_enter(bool quiet)
{
	mcp_nesting fresh = {.quiet_call = quiet ? EG(current_execute_data) : NULL};
	mcp_stream stream = {install_nesting(fresh), EG(active_fiber) && !parked_nesting(EG(current_fiber_context))};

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
	/* A debugger may have replaced zend_error_cb without calling ours. */
	end_silence();

	if (stream->first_in_fiber) {
		ZEND_ASSERT(parked_nesting(EG(current_fiber_context)));
		install_nesting(*parked_nesting(EG(current_fiber_context)));
		zend_hash_index_del(MCP_G(fiber_streams), (uintptr_t) EG(current_fiber_context));
	} else {
		install_nesting(stream->outer);
	}
}

static void exchange_nesting(const zend_fiber_context *fiber)
{
	mcp_nesting *parked = parked_nesting(fiber);

	if (parked) {
		*parked = install_nesting(*parked);
	}
}

/* docs/failures.md lets __sleep() and __wakeup() suspend their Fiber. Fibers then end their streams in any order, and
 * one that restored the state that it found on entry could reinstall a table that another has freed. So each takes
 * its state along when it is suspended. */
static void on_fiber_switch(zend_fiber_context *from, zend_fiber_context *to)
{
	exchange_nesting(from);
	exchange_nesting(to);
}

void mcp_serializer_scope_startup(void)
{
	zend_observer_fiber_switch_register(on_fiber_switch);
	zend_observer_error_register(silence_complaint);
	previous_error_cb = zend_error_cb;
	zend_error_cb = drop_complaint;
}

void mcp_serializer_scope_shutdown(void)
{
	if (zend_error_cb == drop_complaint) {
		zend_error_cb = previous_error_cb;
	}
}

void mcp_serializer_scope_end_request(void)
{
	/* A fatal error leaves its stream open. */
	MCP_G(quiet_call) = NULL;

	if (MCP_G(fiber_streams)) {
		zend_hash_destroy(MCP_G(fiber_streams));
		FREE_HASHTABLE(MCP_G(fiber_streams));
		MCP_G(fiber_streams) = NULL;
	}
}
