/* The values of settings as people type them, in php.ini or as the options of one object. */
#include "src/php/options.h"
#include "src/base/stamp.h"
#include "src/net/login.h"

#define OBSERVED_THRESHOLD 0.02
#define LONGEST_BARE_TIMEOUT 60

#define LARGEST_SIZE 0x1p31
#define LARGEST_AMBIGUOUS_SIZE 512

bool mcp_text_is_on(mcp_text value)
{
	return mcp_text_find(value, (const char *const[]){"1", "on", "yes", "true", NULL}) >= 0;
}

/* The parser of php.ini turns an unquoted off, no, false or none into an empty string, so that is off too. */
bool mcp_is_off(const zend_string *value)
{
	return mcp_text_is_off(mcp_text_of(value));
}

/* Reads the number at the start of a value, and leaves the rest in unit. Off is 0, and any other word NaN. */
static double leading_number(const zend_string *value, mcp_text *unit)
{
	mcp_text text = mcp_is_off(value) ? (mcp_text){ZEND_STRL("0")} : mcp_text_of(value);
	const char *end;
	double number = zend_strtod(text.data, &end);

	*unit = mcp_text_trim(end, text.data + text.length - end);
	return end == text.data ? NAN : number;
}

static double seconds_of(const zend_string *value)
{
	static const char *const units[] = {"", "s", "ms", NULL};
	mcp_text unit;
	double number = leading_number(value, &unit);
	int found = mcp_text_find(unit, units);

	if (found < 0) {
		return NAN;
	}
	return found == 2 ? number / 1000 : number;
}

const char *mcp_parse_seconds(void *field, const zend_string *value)
{
	double seconds = seconds_of(value);

	if (!(seconds >= 0 && seconds <= MCP_MAX_LEASE)) {
		return "from 0 to " ZEND_TOSTR(MCP_MAX_LEASE) " seconds";
	}
	*(double *) field = seconds;
	return NULL;
}

const char *mcp_parse_positive_seconds(void *field, const zend_string *value)
{
	double seconds = seconds_of(value);

	return seconds > 0 && seconds <= MCP_MAX_LEASE ? mcp_parse_seconds(field, value)
												   : "more than 0 and at most " ZEND_TOSTR(MCP_MAX_LEASE) " seconds";
}

/* php-memcached counts timeouts in milliseconds, and so may whoever writes a large bare number here. */
const char *mcp_parse_timeout(void *field, const zend_string *value)
{
	mcp_text unit;

	if (leading_number(value, &unit) > LONGEST_BARE_TIMEOUT && !unit.length) {
		return "in seconds, with its unit if it is over " ZEND_TOSTR(
			LONGEST_BARE_TIMEOUT) ", such as 0.5, 500ms or 90s";
	}
	return (mcp_text_of(value).length ? mcp_parse_positive_seconds : mcp_parse_seconds)(field, value);
}

const char *mcp_parse_wait(void *field, const zend_string *value)
{
	if (mcp_text_of(value).length) {
		return mcp_parse_seconds(field, value);
	}
	*(double *) field = -1;
	return NULL;
}

const char *mcp_parse_switch(void *field, const zend_string *value)
{
	if (!mcp_is_on(value) && !mcp_is_off(value)) {
		return "on or off";
	}
	*(bool *) field = mcp_is_on(value);
	return NULL;
}

const char *mcp_parse_login(void *field, const zend_string *value)
{
	int method = mcp_text_find(mcp_text_of(value), mcp_login_names);

	if (method < 0) {
		return "text, sasl or memcachier";
	}
	*(mcp_login_method *) field = method;
	return NULL;
}

const char *mcp_parse_transport(void *field, const zend_string *value)
{
	int position = mcp_text_find(mcp_text_of(value), (const char *const[]){"auto", "libmemcached", "direct", NULL});

	if (position < 0) {
		return "auto, libmemcached or direct";
	}
	*(mcp_transport_choice *) field = position;
	return NULL;
}

/* A bare 20 is likely to mean milliseconds, and a 1 is what php.ini makes of On. */
const char *mcp_parse_guarding(void *field, const zend_string *value)
{
	mcp_text text = mcp_text_of(value);
	bool only_observes = mcp_text_skip(&text, "observe");
	zend_string *time = zend_string_init(text.data, text.length, false);
	double seconds = only_observes && !text.length ? OBSERVED_THRESHOLD : seconds_of(time);
	bool lacks_unit = seconds >= 1 && isdigit((unsigned char) text.data[text.length - 1]);

	zend_string_release(time);
	if (!(seconds >= 0 && seconds <= MCP_MAX_LEASE) || lacks_unit) {
		return "0, a time with its unit such as 20ms, or observe";
	}
	*(mcp_guarding *) field = (mcp_guarding){seconds, only_observes};
	return NULL;
}

/* zend_ini_parse_quantity() is not in PHP 8.1, whose zend_atol() takes "lots" for 0 without a word. */
static double bytes_of(const zend_string *value)
{
	static const char *const units[] = {"", "b", "k", "kb", "m", "mb", "g", "gb", NULL};
	mcp_text unit;
	double number = leading_number(value, &unit);
	int found = mcp_text_find(unit, units);

	return found < 0 ? NAN : ldexp(number, 10 * (found / 2));
}

static const char *parse_size(void *field, const zend_string *value)
{
	double bytes = bytes_of(value);

	if (!(bytes >= 0 && bytes <= LARGEST_SIZE)) {
		return "a size such as 512K or 64M, up to 2G";
	}
	*(size_t *) field = (size_t) bytes;
	return NULL;
}

const char *mcp_parse_positive_size(void *field, const zend_string *value)
{
	return bytes_of(value) < 1 ? "more than 0 bytes" : parse_size(field, value);
}

/* memcached -m counts megabytes, and so may whoever writes a small bare number here. */
const char *mcp_parse_store_size(void *field, const zend_string *value)
{
	mcp_text unit;
	double number = leading_number(value, &unit);

	return number > 0 && number <= LARGEST_AMBIGUOUS_SIZE && !unit.length ? "a size with its unit, such as 64M or 64B"
																		  : parse_size(field, value);
}
