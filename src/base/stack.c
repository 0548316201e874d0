#include "src/base/stack.h"
#include "src/base/platform.h"

/* Passes over internal functions, and over the frames with no function that generators leave on the stack. */
static const zend_execute_data *user_frame_from(const zend_execute_data *frame)
{
	while (frame && !(frame->func && ZEND_USER_CODE(frame->func->type) && frame->opline)) {
		frame = frame->prev_execute_data;
	}
	return frame;
}

static uint32_t id_of(const zend_execute_data *frame)
{
	return (uint32_t) mcp_mix(mcp_mix(0, (uintptr_t) frame), (uintptr_t) frame->func);
}

static const char *base_name(const zend_string *path)
{
	const char *slash = zend_memrchr(ZSTR_VAL(path), DEFAULT_SLASH, ZSTR_LEN(path));

	return slash ? slash + 1 : ZSTR_VAL(path);
}

/* The name of an anonymous class holds its file's whole path, and from PHP 8.4 so does that of a closure. */
static bool is_named(const zend_op_array *code)
{
	return code->function_name && !(code->fn_flags & ZEND_ACC_CLOSURE)
		&& !(code->scope && (code->scope->ce_flags & ZEND_ACC_ANON_CLASS));
}

static uint64_t name_hash(const zend_op_array *code)
{
	if (!is_named(code)) {
		const char *file = code->filename ? base_name(code->filename) : "";

		return zend_hash_func(file, strlen(file));
	}
	return zend_string_hash_val(code->function_name) + (code->scope ? 3 * zend_string_hash_val(code->scope->name) : 0);
}

void mcp_stack_take(mcp_stack *stack)
{
	const zend_execute_data *frame = user_frame_from(EG(current_execute_data));

	stack->site = 0;
	for (stack->depth = 0; frame && stack->depth < MCP_SITE_FRAMES; frame = user_frame_from(frame->prev_execute_data)) {
		stack->frames[stack->depth++] = (mcp_frame){id_of(frame), frame->opline->lineno};
		stack->site = mcp_mix(stack->site + frame->opline->lineno, name_hash(&frame->func->op_array));
	}
}

/* PHP gives a function's next call the same address. Its callers tell the two apart, as they have moved on. */
static bool has_same_callers(const mcp_stack *stack, unsigned index, const zend_execute_data *frame)
{
	while (++index < stack->depth) {
		frame = user_frame_from(frame->prev_execute_data);
		if (!frame || id_of(frame) != stack->frames[index].id || frame->opline->lineno != stack->frames[index].line) {
			return false;
		}
	}
	return true;
}

const zend_execute_data *mcp_stack_find(const mcp_stack *stack, unsigned index)
{
	const zend_execute_data *frame = index < stack->depth ? user_frame_from(EG(current_execute_data)) : NULL;

	while (frame && id_of(frame) != stack->frames[index].id) {
		frame = user_frame_from(frame->prev_execute_data);
	}
	return frame && has_same_callers(stack, index, frame) ? frame : NULL;
}

static bool is_in_vendor(const zend_execute_data *frame)
{
	const char *file = ZSTR_VAL(frame->func->op_array.filename);

	return strstr(file, "/vendor/") || strstr(file, "\\vendor\\");
}

static void append_place(smart_str *text, const zend_execute_data *frame, uint32_t line)
{
	smart_str_append_printf(text, "%s:%" PRIu32, ZSTR_VAL(frame->func->op_array.filename), line);
}

/* line is the frame's own, which it may have moved on from. */
static void append_caller(smart_str *text, const zend_execute_data *frame, uint32_t line)
{
	const zend_execute_data *caller = frame;

	while (caller && is_in_vendor(caller)) {
		caller = user_frame_from(caller->prev_execute_data);
	}
	if (caller && caller != frame) {
		append_place(text, caller, caller->opline->lineno);
	} else {
		append_place(text, frame, line);
	}
}

bool mcp_stack_name_caller(smart_str *text)
{
	const zend_execute_data *frame = user_frame_from(EG(current_execute_data));

	if (frame) {
		append_caller(text, frame, frame->opline->lineno);
	}
	return frame != NULL;
}

static void append_frame(smart_str *text, const zend_execute_data *frame, uint32_t line)
{
	const zend_op_array *code = &frame->func->op_array;

	if (is_named(code)) {
		smart_str_append_printf(text, "%s%s%s (", code->scope ? ZSTR_VAL(code->scope->name) : "",
			code->scope ? "::" : "", ZSTR_VAL(code->function_name));
	} else {
		smart_str_appends(text, code->function_name ? "{closure} (" : "{main} (");
	}
	append_place(text, frame, line);
	smart_str_appends(text, ")\n");
}

bool mcp_stack_describe(smart_str *text, const mcp_stack *stack)
{
	const zend_execute_data *frame = NULL;
	unsigned index = 0;

	while (index < stack->depth && !(frame = mcp_stack_find(stack, index))) {
		index++;
	}
	if (!frame) {
		return false;
	}
	append_caller(text, frame, stack->frames[index].line);
	smart_str_appendc(text, '\n');
	for (; frame && index < stack->depth; frame = user_frame_from(frame->prev_execute_data)) {
		append_frame(text, frame, stack->frames[index++].line);
	}
	return true;
}
