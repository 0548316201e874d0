/* The checks of the servers: the configured ones, and those that this host has lately called, which is all that there
 * is to go by where a program names its servers itself. The default address is checked only once it has been called. */

#include "src/php/diagnose/diagnose.h"

#include "src/host/host.h"
#include "src/host/process.h"
#include "src/net/exam.h"
#include "src/net/news.h"
#include "src/net/placement.h"

/* Unless mcproxy.timeout is set: the shortest timeout of any class. */
#define DEFAULT_TIMEOUT 1.0

/* memcached counts whole seconds, and its count can lag by two. */
#define MOST_SKEW 3

/* For how long a server is checked after its last use, and a failure of the site's calls is reported. */
#define SEEN_SECONDS 3600
#define FAILURE_SECONDS 60

/* No mcp_server is made for it, since that would mark it as in use, and could create mcproxy.local_file. */
typedef struct {
	const char *label;             /* borrowed from its key in the table */
	char *name, *ip, *credentials; /* what the exam borrows; the last may be NULL */
	mcp_tls_options tls;
	bool is_guess; /* the host store has no logins, so the site may reach it in another way */
	mcp_exam exam;
} subject;

static void free_subject(zval *entry)
{
	subject *each = Z_PTR_P(entry);

	mcp_exam_release(&each->exam);
	efree(each->name);
	efree(each->ip);
	if (each->credentials) {
		efree(each->credentials);
	}
	efree(each);
}

static char *copy_of(mcp_text text)
{
	return estrndup(text.length ? text.data : "", text.length);
}

/* The first way of reaching an address stands. */
static void add(HashTable *subjects, const mcp_address *address, bool is_guess)
{
	const mcp_settings *settings = &MCP_G(settings);
	smart_str label = {0};

	mcp_address_append_label(&label, address);
	smart_str_0(&label);
	subject *each = zend_hash_add_mem(subjects, label.s, &(subject){0}, sizeof(subject));

	if (!each) {
		smart_str_free(&label);
		return;
	}
	char *name = copy_of(address->target);

	*each = (subject){ZSTR_VAL(label.s), name, copy_of(address->ip), .is_guess = is_guess};
	smart_str_free(&label);
	each->tls = (mcp_tls_options){name, ZSTR_VAL(settings->tls_ca), ZSTR_VAL(settings->tls_cert),
		ZSTR_VAL(settings->tls_key), settings->tls_verify};
	each->exam = (mcp_exam){*each->ip ? each->ip : name, address->target_port, address->has_tls ? &each->tls : NULL,
		.login = mcp_login_of(settings)};
	if (is_guess) {
		memset(&each->exam.login, 0, sizeof(each->exam.login));
	}
	if (address->credentials.length) {
		each->credentials = mcp_login_decode(&each->exam.login, address->credentials);
	}
}

static void add_configured(HashTable *subjects)
{
	mcp_text list = mcp_text_of(mcp_setting_named("mcproxy.servers"));
	zval *host = list.length ? NULL : zend_get_constant_str(ZEND_STRL("MEMCACHE_HOST"));
	zval *port = zend_get_constant_str(ZEND_STRL("MEMCACHE_PORT"));
	zend_string *problem = mcp_address_check_list(list);
	mcp_address address;
	mcp_text entry;

	if (problem) {
		zend_string_release(problem);
		return;
	}
	while (mcp_address_next(&list, &entry) && !mcp_address_parse(&address, entry, mcp_pecl_default_port())) {
		add(subjects, &address, false);
	}
	if (host && Z_TYPE_P(host) == IS_STRING && (!port || Z_TYPE_P(port) <= IS_STRING)
		&& !mcp_address_make(
			&address, mcp_text_of(Z_STR_P(host)), port ? zval_get_long(port) : mcp_pecl_default_port(), 1)) {
		add(subjects, &address, false);
	}
}

static bool is_in_use(const mcp_row *row)
{
	return mcp_word_get(&row->counts[MCP_SERVER_CALLS])
		&& mcp_distance(mcp_word_get(&row->used_at), (uint64_t) time(NULL)) <= SEEN_SECONDS;
}

static void add_labelled(HashTable *subjects, const char *label)
{
	mcp_address address;

	if (*label && !mcp_address_parse(&address, (mcp_text){label, strlen(label)}, 0)) {
		add(subjects, &address, true);
	}
}

static void add_seen(HashTable *subjects)
{
	const mcp_block *block = mcp_host();
	uint64_t user = mcp_user_scope();
	const mcp_server *server;

	for (size_t i = 0; block && i < block->row_count; i++) {
		if (mcp_word_get(&block->rows[i].user) == user && is_in_use(&block->rows[i])) {
			zend_string *label = mcp_row_label(&block->rows[i]);

			add_labelled(subjects, ZSTR_VAL(label));
			zend_string_release(label);
		}
	}
	ZEND_HASH_FOREACH_PTR(&MCP_G(servers), server) {
		if (server->counts[MCP_SERVER_CALLS] || is_in_use(server->row)) {
			add_labelled(subjects, server->label);
		}
	}
	ZEND_HASH_FOREACH_END();
}

static bool is_failing(const mcp_health *health)
{
	return health->down && mcp_steady() - health->failed_at < FAILURE_SECONDS;
}

/* Whether the site's own calls to an address are failing, and why. It has a row for each login. */
static bool find_failure(const char *label, char cause[MCP_CAUSE_SIZE])
{
	const mcp_block *block = mcp_host();
	uint64_t user = mcp_user_scope();
	const mcp_server *server;

	for (size_t i = 0; block && i < block->row_count; i++) {
		mcp_row *row = &block->rows[i];

		if (mcp_word_get(&row->user) == user && strncmp(row->label, label, sizeof(row->label)) == 0) {
			mcp_health health = mcp_news_with_cause(row, cause);

			if (is_failing(&health)) {
				return true;
			}
		}
	}
	ZEND_HASH_FOREACH_PTR(&MCP_G(servers), server) {
		if (server->row == &server->own_row && strcmp(server->label, label) == 0 && is_failing(&server->health)) {
			strlcpy(cause, server->fault.cause, MCP_CAUSE_SIZE);
			return true;
		}
	}
	ZEND_HASH_FOREACH_END();
	return false;
}

typedef struct {
	char text[MAXPATHLEN];
} check_name;

static check_name name_of(const subject *each, const char *aspect)
{
	check_name name;

	snprintf(name.text, sizeof(name.text), "%s %s", each->label, aspect);
	return name;
}

static void check_login(zval *checks, const subject *each)
{
	const mcp_exam *exam = &each->exam;
	check_name name = name_of(each, "login");
	char cause[MCP_CAUSE_SIZE];

	if (exam->step >= MCP_EXAM_STATS) {
		mcp_check(checks, name.text, true, exam->has_logged_in ? "The login is accepted." : "It asks for no login.");
	} else if (each->is_guess && !find_failure(each->label, cause)) {
		mcp_check(checks, name.text, true,
			"It takes a login or a certificate that only the program has, so it was asked no more. The program's calls "
			"are not failing.");
	} else {
		mcp_check(checks, name.text, false, "We are turned away: %s. Correct the login %s.",
			each->is_guess ? cause : exam->fault.cause,
			each->is_guess ? "that the program gives"
						   : "in the address, or in mcproxy.username, mcproxy.password and mcproxy.login");
	}
}

static void check_cas(zval *checks, const subject *each, const char *enabled)
{
	bool is_on = strcmp(enabled, "no") != 0;

	mcp_check(checks, name_of(each, "cas").text, is_on,
		is_on ? "CAS is on."
			  : "CAS is off, so two processes can both win a lease, and cas() fails. Start memcached without -C.");
}

static void check_clock(zval *checks, const subject *each, double skew)
{
	check_name name = name_of(each, "clock");

	if (fabs(skew) <= MOST_SKEW) {
		mcp_check(checks, name.text, true, "Its clock agrees with this host's.");
	} else {
		mcp_check(checks, name.text, false,
			"Its clock is %.0f s %s this host's, so items with an absolute expiry end at the wrong time. Run NTP on "
			"both hosts, then restart memcached, which reads the clock only when it starts.",
			fabs(skew), skew > 0 ? "ahead of" : "behind");
	}
}

static void check_evictions(zval *checks, const subject *each, const char *evictions)
{
	unsigned long long count = strtoull(evictions, NULL, 10);
	check_name name = name_of(each, "evictions");

	if (count == 0) {
		mcp_check(checks, name.text, true, "It has evicted nothing.");
	} else {
		mcp_check(checks, name.text, false,
			"It has evicted %llu items for lack of memory, and sessions and locks can be among them. Give it more "
			"(memcached -m). The count runs from its start, or from \"stats reset\".",
			count);
	}
}

/* What a server does not tell is not checked. memcached as a proxy tells of itself, and not of the servers behind. */
static void check_stats(zval *checks, const subject *each)
{
	const char *is_proxy = mcp_exam_stat(&each->exam, "proxy_enabled");
	const char *cas = mcp_exam_stat(&each->exam, "cas_enabled");
	const char *evictions = mcp_exam_stat(&each->exam, "evictions");

	if (is_proxy && strcmp(is_proxy, "yes") == 0) {
		return;
	}
	if (cas) {
		check_cas(checks, each, cas);
	}
	if (!isnan(each->exam.skew)) {
		check_clock(checks, each, each->exam.skew);
	}
	if (evictions) {
		check_evictions(checks, each, evictions);
	}
}

static void check_server(zval *checks, const subject *each)
{
	const mcp_exam *exam = &each->exam;
	const mcp_fault *fault = &exam->fault;
	bool serves = exam->step >= MCP_EXAM_STATS;
	/* A program may have certificates of its own. */
	bool may_want_more = each->is_guess && exam->tls && !fault->unreached && !fault->timed_out;
	check_name name = name_of(each, "reach");

	if (!serves && !fault->turned_away && !may_want_more) {
		mcp_check(checks, name.text, false,
			"It is unavailable: %s. See that memcached is running there and that no firewall is in the way, or correct "
			"the address in %s.",
			fault->cause, each->is_guess ? "the program" : "the configuration");
		return;
	}
	mcp_check(checks, name.text, true, "It answers%s.",
		serves && !zend_hash_num_elements(&exam->stats) ? ", and like many a proxy gives no statistics to check" : "");
	check_login(checks, each);
	check_stats(checks, each);
}

void mcp_check_servers(zval *checks)
{
	HashTable subjects;
	subject *each;
	size_t count = 0;

	zend_hash_init(&subjects, 0, NULL, free_subject, false);
	add_configured(&subjects);
	add_seen(&subjects);

	mcp_exam **exams = safe_emalloc(zend_hash_num_elements(&subjects), sizeof(mcp_exam *), 0);
	ZEND_HASH_FOREACH_PTR(&subjects, each) {
		exams[count++] = &each->exam;
	}
	ZEND_HASH_FOREACH_END();
	mcp_exams_run(exams, count, MCP_G(settings).timeout > 0 ? MCP_G(settings).timeout : DEFAULT_TIMEOUT);
	efree(exams);

	ZEND_HASH_FOREACH_PTR(&subjects, each) {
		check_server(checks, each);
	}
	ZEND_HASH_FOREACH_END();
	if (!count) {
		mcp_check(checks, "servers", true, "None is configured, and none has been called within the last hour.");
	}
	zend_hash_destroy(&subjects);
}
