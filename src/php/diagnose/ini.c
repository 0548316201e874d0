/* Settings that do nothing: lines with an unknown name, of which PHP says nothing, and those that another setting
 * undoes. */

#include "src/php/diagnose/diagnose.h"

#include "src/net/address.h"
#include "src/php/settings.h"

#include "php_ini.h"

#define PREFIX "mcproxy."

/* No more of a name than this is compared or shown. */
#define LONGEST_NAME 64

/* The Levenshtein distance. PHP's own cannot be called at start-up. */
static size_t edit_distance(const zend_string *typed, const zend_string *known)
{
	size_t length = MIN(ZSTR_LEN(typed), LONGEST_NAME);
	size_t row[LONGEST_NAME + 1];

	for (size_t i = 0; i <= length; i++) {
		row[i] = i;
	}
	for (size_t k = 0; k < ZSTR_LEN(known); k++) {
		size_t diagonal = row[0]++;

		for (size_t i = 1; i <= length; i++) {
			size_t replaced = diagonal + (tolower((unsigned char) ZSTR_VAL(typed)[i - 1]) != ZSTR_VAL(known)[k]);

			diagonal = row[i];
			row[i] = MIN(replaced, MIN(row[i], row[i - 1]) + 1);
		}
	}
	return row[length];
}

static bool is_ours(const zend_string *name)
{
	return name && strncasecmp(ZSTR_VAL(name), PREFIX, strlen(PREFIX)) == 0;
}

static const char *nearest_name(const zend_string *typed)
{
	const char *nearest = "";
	size_t least = SIZE_MAX;
	zend_string *known;

	ZEND_HASH_FOREACH_STR_KEY(EG(ini_directives), known) {
		size_t distance = is_ours(known) ? edit_distance(typed, known) : SIZE_MAX;

		if (distance < least) {
			least = distance;
			nearest = ZSTR_VAL(known);
		}
	}
	ZEND_HASH_FOREACH_END();
	return nearest;
}

typedef void reporter(zval *checks, zend_string *problem);

/* A [PATH=] or [HOST=] section is an array among the lines. NOLINTNEXTLINE(misc-no-recursion) */
static void find_unknown(HashTable *lines, reporter *report, zval *checks)
{
	zend_string *name;
	zval *value;

	ZEND_HASH_FOREACH_STR_KEY_VAL(lines, name, value)
	{
		if (is_ours(name) && !zend_hash_exists(EG(ini_directives), name)) {
			report(checks,
				zend_strpprintf(0, "%.*s is not a setting, and is ignored. Correct or remove it: the nearest is %s.",
					LONGEST_NAME, ZSTR_VAL(name), nearest_name(name)));
		} else if (Z_TYPE_P(value) == IS_ARRAY) {
			find_unknown(Z_ARRVAL_P(value), report, checks);
		}
	}
	ZEND_HASH_FOREACH_END();
}

/* The guard is on by default, and a default is nobody's mistake, even where it is written out. */
static bool is_guard_chosen(const mcp_guarding *guarding)
{
	return guarding->threshold > 0 && strcmp(MCP_INI_STRING(PREFIX "guard_misses"), MCP_DEFAULT_GUARDING) != 0;
}

static void find_undone(reporter *report, zval *checks)
{
	const mcp_settings *settings = &MCP_G(settings);
	bool has_store = settings->host_size || settings->local_size;
	const struct {
		const char *name, *needed;
		bool is_on, is_met;
	} needs[] = {
		{"guard_misses", "local_size", is_guard_chosen(&settings->guard_misses), has_store},
		{"local_ttl", "local_size", settings->local_ttl > 0, settings->local_size > 0},
		{"prefetch", "local_size", settings->prefetch > 0, has_store},
		{"outage_gets", has_store ? "outage_ttl" : "local_size", settings->outage_gets,
			has_store && settings->outage_ttl > 0},
		{"protect_decoded", "decoded_size", settings->protect_decoded, settings->decoded_size > 0},
	};

	for (size_t i = 0; i < sizeof(needs) / sizeof(*needs); i++) {
		if (needs[i].is_on && !needs[i].is_met) {
			report(checks,
				zend_strpprintf(0, PREFIX "%s has no effect while " PREFIX "%s is 0. Remove one of the two.",
					needs[i].name, needs[i].needed));
		}
	}
}

static void find_problems(reporter *report, zval *checks)
{
	find_unknown(php_ini_get_configuration_hash(), report, checks);
	find_undone(report, checks);
}

static void warn(zval *checks, zend_string *problem)
{
	zend_error(E_CORE_WARNING, "%s", ZSTR_VAL(problem));
	zend_string_release(problem);
}

void mcp_warn_of_idle_settings(void)
{
	find_problems(warn, NULL);
}

static void add_failure(zval *checks, zend_string *problem)
{
	mcp_check(checks, "settings", false, "%s", ZSTR_VAL(problem));
	zend_string_release(problem);
}

void mcp_check_settings(zval *checks)
{
	uint32_t before = zend_hash_num_elements(Z_ARRVAL_P(checks));
	const zend_string *servers = mcp_setting_named(PREFIX "servers");
	zend_string *problem = mcp_address_check_list(mcp_text_of(servers));

	find_problems(add_failure, checks);
	if (problem) {
		mcp_check(
			checks, "settings", false, "%s. Correct mcproxy.servers: every call fails until then.", ZSTR_VAL(problem));
		zend_string_release(problem);
	}
	if (zend_hash_num_elements(Z_ARRVAL_P(checks)) == before) {
		mcp_check(checks, "settings", true, "Every mcproxy setting in the ini files is known, and has an effect.");
	}
}
