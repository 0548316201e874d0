/* Pieces of a string that people typed: settings and addresses. */

#ifndef MCP_TEXT_H
#define MCP_TEXT_H

#include "src/base/globals.h"

/* Borrowed, and not NUL-terminated. */
typedef struct {
	const char *data;
	size_t length;
} mcp_text;

/* Copies as much as fits before a NUL. slprintf() cannot: it reads a string to its NUL even for "%.*s". */
static inline void mcp_text_copy(char *buffer, size_t size, mcp_text text)
{
	size_t length = MIN(text.length, size - 1);

	if (length) {
		memcpy(buffer, text.data, length);
	}
	buffer[length] = '\0';
}

/* Leaves out the white space at both ends. */
mcp_text mcp_text_trim(const char *data, size_t length);

static inline mcp_text mcp_text_of(const zend_string *string)
{
	return mcp_text_trim(ZSTR_VAL(string), ZSTR_LEN(string));
}

/* Takes the next part, trimmed, off a comma-separated list, passing over empty ones. False at the end. */
bool mcp_text_next(mcp_text *list, mcp_text *part);

/* Takes what comes before the separator off the text, and the separator too; or else all of it. */
mcp_text mcp_text_take(mcp_text *text, char separator);

/* The position of text among the NULL-terminated words, in any letter case, or -1. */
int mcp_text_find(mcp_text text, const char *const *words);

/* Takes prefix off the text, if it starts so in any letter case. */
bool mcp_text_skip(mcp_text *text, const char *prefix);

/* Whether it is empty, or a word for "off". */
bool mcp_text_is_off(mcp_text value);

/* A whole number as PHP's own settings take it, with K, M or G. Off is 0. The text ends where its string does. */
bool mcp_read_quantity(mcp_text text, zend_long *number);

/* The value of a setting that another extension may own. Empty if there is none. */
zend_string *mcp_setting_named(const char *name);

/* Whether bytes from outside can be sent as a key: none of them can end a command. */
bool mcp_is_key_name(const char *name, size_t length);

#endif
