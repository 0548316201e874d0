/* The server list: it accepts exactly what a grammar written apart from it accepts, and with the same meaning. */

#include "src/net/address.h"
#include "tests/fuzz/fuzz.h"

#include <locale.h>
#include <regex.h>

#define NUMBER "([[:space:]]*:[[:space:]]*([0-9]+))?"
#define GRAMMAR "^(tcp://)?(([a-z0-9._%-]+)|\\[([a-z0-9._%:-]+)])" NUMBER NUMBER "$"
#define DEFAULT_PORT 11211

/* The grammar's groups. */
enum {
	NAME = 3,
	BRACKETED = 4,
	PORT = 6,
	WEIGHT = 8,
	GROUPS
};

static bool same_text(mcp_text a, mcp_text b)
{
	return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

static bool is_path(mcp_text text)
{
	return mcp_text_skip(&text, "/") || mcp_text_skip(&text, "unix://");
}

static zend_long number_at(mcp_text entry, regmatch_t group, zend_long absent)
{
	return group.rm_so < 0 ? absent : ZEND_STRTOL(entry.data + group.rm_so, NULL, 10);
}

/* "22520" and "127.0.0.1.22520" are never hosts, and "localhost.22520" is one only before a port. */
static bool has_misplaced_port(mcp_text host, bool port_follows)
{
	static regex_t patterns[2];
	regmatch_t groups[3];

	if (!patterns[0].re_nsub) {
		CHECK(regcomp(&patterns[0], "^(.*\\.)?([0-9]+)$", REG_EXTENDED) == 0);
		CHECK(regcomp(&patterns[1], "^([0-9.]*\\.)?([0-9]+)$", REG_EXTENDED) == 0);
	}
	char *name = estrndup(host.data, host.length);
	zend_long number = regexec(&patterns[port_follows], name, 3, groups, 0) == 0 ? number_at(host, groups[2], 0) : 0;
	efree(name);
	return number >= 256 && number <= 65535;
}

static bool parse_by_grammar(mcp_address *address, mcp_text entry, zend_long weight)
{
	static regex_t grammar;
	regmatch_t groups[GROUPS];

	if (!grammar.re_nsub) {
		CHECK(regcomp(&grammar, GRAMMAR, REG_EXTENDED | REG_ICASE) == 0);
	}
	char *line = estrndup(entry.data, entry.length);
	bool matches = strlen(line) == entry.length && regexec(&grammar, line, GROUPS, groups, 0) == 0;
	efree(line);
	if (!matches) {
		return false;
	}
	regmatch_t host = groups[groups[NAME].rm_so < 0 ? BRACKETED : NAME];
	address->target = (mcp_text){entry.data + host.rm_so, host.rm_eo - host.rm_so};
	address->port = number_at(entry, groups[PORT], DEFAULT_PORT);
	address->weight = number_at(entry, groups[WEIGHT], weight);
	return address->target.length <= 255 && address->port >= 1 && address->port <= 65535 && address->weight >= 1
		&& address->weight <= MCP_MAX_WEIGHT && !has_misplaced_port(address->target, groups[PORT].rm_so >= 0);
}

/* The address and the weight in Symfony's "host[ADDRESS]=3", "memcached://ADDRESS?weight=3" and "memcached:///PATH". */
static mcp_text without_dsn_parts(mcp_text entry, zend_long *weight)
{
	static regex_t frame;
	static regex_t query;
	regmatch_t groups[4];

	if (!frame.re_nsub) {
		CHECK(regcomp(&frame, "^host\\[(.*)](=([0-9]+))?$", REG_EXTENDED | REG_ICASE) == 0);
		CHECK(regcomp(&query, "^(.+)\\?weight(=([0-9]+))$", REG_EXTENDED) == 0);
	}
	/* A password may hold a NUL, at which regexec() would stop. */
	char *line = estrndup(entry.data, entry.length);
	for (size_t i = 0; i < entry.length; i++) {
		if (!line[i]) {
			line[i] = '*';
		}
	}
	bool matches = regexec(&frame, line, 4, groups, 0) == 0
		|| (strncasecmp(line, ZEND_STRL("memcached://")) == 0 && regexec(&query, line, 4, groups, 0) == 0);
	efree(line);

	*weight = matches ? number_at(entry, groups[3], 1) : 1;
	entry = matches ? mcp_text_trim(entry.data + groups[1].rm_so, groups[1].rm_eo - groups[1].rm_so)
					: mcp_text_trim(entry.data, entry.length);

	mcp_text path = entry;
	return mcp_text_skip(&path, "memcached://") && is_path(path) ? path : entry;
}

/* The schemes that are ours alone, and the login that two of them take. */
static mcp_text without_scheme(mcp_text entry)
{
	static const char *const schemes[] = {"tls://", "memcached://", "discover://", "discover+tls://"};

	for (size_t i = 0; i < sizeof(schemes) / sizeof(*schemes); i++) {
		if (strncasecmp(entry.data, schemes[i], strlen(schemes[i])) == 0) {
			const char *at = i < 2 ? zend_memrchr(entry.data, '@', entry.length) : NULL;
			const char *rest = at ? at + 1 : entry.data + strlen(schemes[i]);

			return (mcp_text){rest, entry.data + entry.length - rest};
		}
	}
	return entry;
}

static void check_same(const mcp_address *a, const mcp_address *b)
{
	CHECK(same_text(a->target, b->target));
	CHECK(a->port == b->port);
	CHECK(a->weight == b->weight);
}

/* Written out in full, or handed to addServer() in parts, it is the same server. */
static void check_round_trip(const mcp_address *address)
{
	mcp_address again;
	zend_string *full = zend_strpprintf(0, "%.*s:" ZEND_LONG_FMT ":" ZEND_LONG_FMT, (int) address->host.length,
		address->host.data, address->port, address->weight);

	CHECK(!mcp_address_parse(&again, mcp_text_of(full), 1));
	check_same(address, &again);
	CHECK(!mcp_address_make(&again, address->host, address->port, address->weight));
	check_same(address, &again);
	zend_string_release(full);
}

static bool check_entry(mcp_text entry)
{
	mcp_address address;
	mcp_address expected;
	zend_long weight;
	mcp_text plain = without_dsn_parts(entry, &weight);
	bool grammatical = parse_by_grammar(&expected, without_scheme(plain), weight);

	if (mcp_address_parse(&address, entry, DEFAULT_PORT)) {
		CHECK(!grammatical);
		return false;
	}
	CHECK(address.target_port == address.port);
	if (is_path(plain)) {
		CHECK(address.port == 0);
		CHECK(address.target.length > 0 && address.target.length < 108);
		CHECK(!memchr(address.target.data, '\0', address.target.length));
	} else {
		CHECK(grammatical);
		check_same(&address, &expected);
	}
	check_round_trip(&address);
	return true;
}

/* The message names the entry, less what may be a password: anything before an at sign, the options after an address,
 * or a whole URL. */
static void check_named(const char *shown, mcp_text entry, mcp_text rest)
{
	bool is_hidden = strncmp(shown, ZEND_STRL("***")) == 0;
	bool is_url = zend_memnstr(entry.data, ZEND_STRL("://"), entry.data + entry.length) != NULL;
	size_t length = MIN(strcspn(entry.data, "?;"), MIN(entry.length, 255));

	if (memchr(entry.data, '@', entry.length) || (rest.length && memchr(rest.data, '@', rest.length))) {
		CHECK(is_hidden);
	} else {
		CHECK(strncmp(shown, entry.data, length) == 0 || (is_url && is_hidden));
	}
}

void fuzz_one(zend_string *input)
{
	/* PHP chooses UTF-8, in which some other letters are a case of those in [a-z]. */
	CHECK(setlocale(LC_CTYPE, "C"));

	zend_string *problem = mcp_address_check_list(mcp_text_of(input));
	mcp_text list = mcp_text_of(input);
	mcp_text entry;
	bool all_good = true;

	while (mcp_address_next(&list, &entry)) {
		bool good = check_entry(entry);
		if (all_good && !good) {
			CHECK(problem);
			check_named(ZSTR_VAL(problem) + strlen("Bad entry \""), entry, list);
			zend_string_release(problem);
		}
		all_good &= good;
	}
	CHECK(all_good == !problem);
}
