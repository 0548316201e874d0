#include "src/base/text.h"

mcp_text mcp_text_trim(const char *data, size_t length)
{
	while (length && isspace((unsigned char) data[0])) {
		data++;
		length--;
	}
	while (length && isspace((unsigned char) data[length - 1])) {
		length--;
	}
	return (mcp_text){data, length};
}

mcp_text mcp_text_take(mcp_text *text, char separator)
{
	const char *found = memchr(text->data, separator, text->length);
	mcp_text head = {text->data, found ? (size_t) (found - text->data) : text->length};
	size_t taken = found ? head.length + 1 : head.length;

	*text = (mcp_text){text->data + taken, text->length - taken};
	return head;
}

bool mcp_text_next(mcp_text *list, mcp_text *part)
{
	while (list->length) {
		*part = mcp_text_take(list, ',');
		*part = mcp_text_trim(part->data, part->length);
		if (part->length) {
			return true;
		}
	}
	return false;
}

int mcp_text_find(mcp_text text, const char *const *words)
{
	for (int i = 0; words[i]; i++) {
		if (zend_binary_strcasecmp(text.data, text.length, words[i], strlen(words[i])) == 0) {
			return i;
		}
	}
	return -1;
}

bool mcp_text_skip(mcp_text *text, const char *prefix)
{
	size_t length = strlen(prefix);

	if (text->length < length || zend_binary_strcasecmp(text->data, length, prefix, length) != 0) {
		return false;
	}
	text->data += length;
	text->length -= length;
	return true;
}

zend_string *mcp_setting_named(const char *name)
{
	const zend_ini_entry *entry = zend_hash_str_find_ptr(EG(ini_directives), name, strlen(name));

	return entry && entry->value ? entry->value : ZSTR_EMPTY_ALLOC();
}

bool mcp_is_key_name(const char *name, size_t length)
{
	for (size_t i = 0; i < length; i++) {
		if ((unsigned char) name[i] <= ' ' || name[i] == '\x7f') {
			return false;
		}
	}
	return length > 0;
}

bool mcp_text_is_off(mcp_text value)
{
	return mcp_text_find(value, (const char *const[]){"", "0", "off", "no", "false", "none", NULL}) >= 0;
}

bool mcp_read_quantity(mcp_text text, zend_long *number)
{
	char *end;

	errno = 0;
	*number = ZEND_STRTOL(text.data, &end, 10);
	if (end == text.data || errno) {
		return mcp_text_is_off(text);
	}
	int unit = mcp_text_find(
		mcp_text_trim(end, text.data + text.length - end), (const char *const[]){"", "k", "m", "g", NULL});
	zend_long factor = (zend_long) 1 << (10 * MAX(unit, 0));

	if (unit < 0 || *number > ZEND_LONG_MAX / factor || *number < ZEND_LONG_MIN / factor) {
		return false;
	}
	*number *= factor;
	return true;
}
