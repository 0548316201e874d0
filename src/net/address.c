#include "src/net/address.h"

#include "php_network.h"

#define MAX_HOST_LENGTH 255
#define MAX_PATH_LENGTH 107
#define MAX_PORT 65535
#define DIGITS "0123456789"
#define MAX_OCTET 255
#define MISPLACED_PORT "a port goes after a host and a colon, as in 127.0.0.1:11211"

static bool contains(mcp_text text, char byte)
{
	return memchr(text.data, byte, text.length) != NULL;
}

static bool consists_of(mcp_text text, const char *bytes)
{
	return text.length && strspn(text.data, bytes) >= text.length;
}

static bool is_socket(mcp_text host)
{
	return mcp_text_skip(&host, "unix://") || mcp_text_skip(&host, "/");
}

/* Takes a final ":<digits>" off the text. Too many digits give a number that no check accepts. */
static bool take_number(mcp_text *text, zend_long *number)
{
	const char *colon = zend_memrchr(text->data, ':', text->length);
	if (!colon) {
		return false;
	}
	mcp_text digits = mcp_text_trim(colon + 1, text->data + text->length - colon - 1);
	if (!consists_of(digits, DIGITS)) {
		return false;
	}
	*number = ZEND_STRTOL(digits.data, NULL, 10);
	*text = mcp_text_trim(text->data, colon - text->data);
	return true;
}

static const char *set_socket_target(mcp_address *address)
{
	mcp_text path = address->host;

	mcp_text_skip(&path, "unix://");
	if (!path.length || path.length > MAX_PATH_LENGTH || contains(path, '\0')) {
		return "a socket path must have 1 to " ZEND_TOSTR(MAX_PATH_LENGTH) " bytes, none of them NUL";
	}
	address->target = path;
	address->target_port = 0;
	return NULL;
}

static bool is_host_name(mcp_text name)
{
	for (size_t i = 0; i < name.length; i++) {
		if (!isalnum((unsigned char) name.data[i]) && (!name.data[i] || !strchr(".-_:%", name.data[i]))) {
			return false;
		}
	}
	return name.length > 0 && name.length <= MAX_HOST_LENGTH;
}

/* Whether a colon is left that belongs neither to a scheme nor to an IPv6 address in brackets. */
static bool has_stray_colon(mcp_text host)
{
	const char *colon = zend_memrchr(host.data, ':', host.length);
	if (!colon) {
		return false;
	}
	mcp_text rest = {colon, host.data + host.length - colon};
	return !contains(rest, ']') && !mcp_text_skip(&rest, "://");
}

/* Whether the last label is a number that could be a port, and cannot be part of an IP address. */
static bool ends_like_port(mcp_text name)
{
	const char *dot = zend_memrchr(name.data, '.', name.length);
	mcp_text label = dot ? (mcp_text){dot + 1, name.data + name.length - dot - 1} : name;
	zend_long number = consists_of(label, DIGITS) ? ZEND_STRTOL(label.data, NULL, 10) : 0;

	return number > MAX_OCTET && number <= MAX_PORT;
}

static const char *set_host_target(mcp_address *address)
{
	mcp_text name = address->host;
	zend_long port = address->port;

	mcp_text_skip(&name, "tcp://");
	if (contains(name, '/')) {
		return "the scheme must be tcp://, unix://, tls://, memcached://, discover:// or discover+tls://";
	}
	/* As in pecl/memcache, a port in the host wins. But if a port was given, the end of a bare IPv6 address is not a
	 * port. */
	mcp_text before = name;
	zend_long own_port;
	if (take_number(&before, &own_port) && (port == 0 || !has_stray_colon(before))) {
		name = before;
		port = own_port;
	}
	if (name.length > 2 && name.data[0] == '[' && name.data[name.length - 1] == ']') {
		name = (mcp_text){name.data + 1, name.length - 2};
	}
	if (!is_host_name(name)) {
		return "the host is not a name or an IP address";
	}
	if (consists_of(name, DIGITS ".") && ends_like_port(name)) {
		return MISPLACED_PORT;
	}
	if (port < 1 || port > MAX_PORT) {
		return "the port must be from 1 to " ZEND_TOSTR(MAX_PORT);
	}
	address->target = name;
	address->target_port = (int) port;
	return NULL;
}

/* Takes a scheme that pecl/memcache and php-memcached do not know off the text, and with it a login. A password may
 * hold at signs. */
static void take_scheme(mcp_address *address, mcp_text *text)
{
	address->discovers = mcp_text_skip(text, "discover://");
	address->has_tls = !address->discovers && mcp_text_skip(text, "discover+tls://");
	address->discovers |= address->has_tls;
	if (address->discovers
		|| !((address->has_tls = mcp_text_skip(text, "tls://")) || mcp_text_skip(text, "memcached://"))) {
		return;
	}
	const char *at = zend_memrchr(text->data, '@', text->length);
	if (at) {
		address->credentials = (mcp_text){text->data, at - text->data};
		*text = (mcp_text){at + 1, text->data + text->length - at - 1};
	}
}

const char *mcp_address_make(mcp_address *address, mcp_text host, zend_long port, zend_long weight)
{
	*address = (mcp_address){host, host, .port = port, .weight = weight};

	if (weight < 1 || weight > MCP_MAX_WEIGHT) {
		return "the weight must be from 1 to " ZEND_TOSTR(MCP_MAX_WEIGHT);
	}
	take_scheme(address, &address->host);
	return is_socket(host) ? set_socket_target(address) : set_host_target(address);
}

/* Takes what Symfony's DSNs add off the text: "?weight=3" after memcached://, or the frame of "host[...]=3". */
static void take_dsn_parts(mcp_text *text, zend_long *weight)
{
	const char *equals = zend_memrchr(text->data, '=', text->length);
	mcp_text digits = equals ? (mcp_text){equals + 1, text->data + text->length - equals - 1} : (mcp_text){"", 0};
	bool has_weight = equals && consists_of(digits, DIGITS);
	mcp_text rest = {text->data, has_weight ? (size_t) (equals - text->data) : text->length};
	mcp_text inner = rest;
	size_t suffix = strlen("?weight");

	if (mcp_text_skip(&inner, "host[") && inner.length && inner.data[inner.length - 1] == ']') {
		*text = (mcp_text){inner.data, inner.length - 1};
	} else if (has_weight && mcp_text_skip(&inner, "memcached://") && inner.length > suffix
		&& memcmp(equals - suffix, "?weight", suffix) == 0) {
		text->length = rest.length - suffix;
	} else {
		has_weight = false;
	}
	*weight = has_weight ? ZEND_STRTOL(digits.data, NULL, 10) : 1;
	*text = mcp_text_trim(text->data, text->length);
	inner = *text;
	if (mcp_text_skip(&inner, "memcached://") && is_socket(inner)) {
		*text = inner;
	}
}

const char *mcp_address_parse(mcp_address *address, mcp_text text, zend_long default_port)
{
	zend_long weight;

	take_dsn_parts(&text, &weight);
	zend_long port = is_socket(text) ? 0 : default_port;
	zend_long last;
	bool has_port = take_number(&text, &last);

	if (has_port) {
		if (take_number(&text, &port)) {
			weight = last;
		} else {
			port = last;
		}
	}
	mcp_text bare = text;
	take_scheme(address, &bare);
	if (is_socket(text) ? port != 0 : has_stray_colon(bare)) {
		return "expected host:port[:weight], [IPv6]:port[:weight] or /socket/path[:0:weight]";
	}
	const char *problem = mcp_address_make(address, text, port, weight);

	/* "localhost.11211" could be a host name, and is taken for a name if a port follows. */
	return !problem && !has_port && address->target_port && ends_like_port(address->target) ? MISPLACED_PORT : problem;
}

/* Whether the space between word and rest separates addresses. A space may also be in a path or a password, or before a
 * port. */
static bool is_boundary(mcp_text word, mcp_text rest)
{
	mcp_text next = mcp_text_take(&rest, ' ');
	mcp_address address;

	if (mcp_address_parse(&address, word, 1) || !next.length || next.data[0] == ':' || consists_of(next, DIGITS ":")) {
		return false;
	}
	return address.target_port || is_socket(next) || !mcp_address_parse(&address, next, 0);
}

bool mcp_address_next(mcp_text *list, mcp_text *entry)
{
	const char *end = list->data + list->length;

	if (!mcp_text_next(list, entry)) {
		return false;
	}
	mcp_text rest = *entry;
	mcp_text first;

	if (mcp_text_skip(&rest, "memcached:?") || strncasecmp(rest.data, "host[", strlen("host[")) == 0) {
		first = mcp_text_take(&rest, '&');
	} else {
		first = (mcp_text){rest.data, MIN(strcspn(rest.data, " \t\r\n"), rest.length)};
		rest = mcp_text_trim(rest.data + first.length, rest.length - first.length);
		if (!rest.length || !is_boundary(first, rest)) {
			return true;
		}
	}
	*entry = first;
	*list = (mcp_text){rest.data, end - rest.data};
	return true;
}

static bool has_word_after_colon(mcp_text text)
{
	zend_long number;

	while (take_number(&text, &number)) {
	}
	return has_stray_colon(text);
}

/* A password may hold commas and at signs, and a mistyped address may lack the at sign that should end it. */
zend_string *mcp_address_show(mcp_text text, mcp_text rest)
{
	const char *at = zend_memrchr(text.data, '@', text.length);
	const char *scheme = zend_memnstr(text.data, ZEND_STRL("://"), text.data + text.length);
	mcp_text shown = at ? (mcp_text){at, text.data + text.length - at} : text;

	if (contains(rest, '@') || (!at && scheme && has_word_after_colon(text))) {
		return zend_strpprintf(0, "***");
	}
	size_t length = MIN(strcspn(shown.data, "?;"), MIN(shown.length, MAX_HOST_LENGTH));
	return zend_strpprintf(
		0, "%s%.*s%s", at ? "***" : "", (int) length, shown.data, length < shown.length ? "..." : "");
}

zend_string *mcp_address_blame(mcp_text text, mcp_text rest, const char *problem)
{
	zend_string *shown = mcp_address_show(text, rest);
	zend_string *message = zend_strpprintf(0, "bad server \"%s\": %s", ZSTR_VAL(shown), problem);

	zend_string_release(shown);
	return message;
}

zend_string *mcp_address_check_list(mcp_text list)
{
	mcp_text text;
	mcp_address address;

	while (mcp_address_next(&list, &text)) {
		const char *problem = mcp_address_parse(&address, text, 1);
		if (problem) {
			zend_string *shown = mcp_address_show(text, list);
			zend_string *message =
				zend_strpprintf(0, "Bad entry \"%s\" in mcproxy.servers: %s", ZSTR_VAL(shown), problem);
			zend_string_release(shown);
			return message;
		}
	}
	return NULL;
}

#ifndef PHP_WIN32
#include <netdb.h>
#endif

const char *mcp_resolve(const char *host, mcp_ips *ips)
{
	struct addrinfo *found;
	int error = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);

	ips->count = 0;
	if (error == EAI_AGAIN) {
		return "the host name cannot be looked up: temporary failure of the resolver";
	}
	if (!error) {
		for (const struct addrinfo *next = found; next && ips->count < MCP_MOST_IPS; next = next->ai_next) {
			mcp_ip *ip = &ips->list[ips->count];

			if (getnameinfo(next->ai_addr, next->ai_addrlen, ip->text, sizeof(ip->text), NULL, 0, NI_NUMERICHOST) == 0
				&& !mcp_ips_contain(ips, ip)) {
				ips->count++;
			}
		}
		freeaddrinfo(found);
	}
	return ips->count ? NULL : "the host name does not resolve";
}

bool mcp_ips_contain(const mcp_ips *ips, const mcp_ip *ip)
{
	for (size_t i = 0; i < ips->count; i++) {
		if (strcmp(ips->list[i].text, ip->text) == 0) {
			return true;
		}
	}
	return false;
}

/* Every request comes through here for each of its servers, so this does without printf(). */
void mcp_address_append_label(smart_str *label, const mcp_address *address)
{
	bool is_ipv6 = address->target_port && memchr(address->target.data, ':', address->target.length);

	smart_str_appends(label, address->target_port ? "" : "unix://");
	smart_str_appends(label, address->has_tls ? "tls://" : "");
	smart_str_appends(label, is_ipv6 ? "[" : "");
	smart_str_appendl(label, address->target.data, address->target.length);
	if (address->target_port) {
		smart_str_appends(label, is_ipv6 ? "]:" : ":");
		smart_str_append_long(label, address->target_port);
	}
}
