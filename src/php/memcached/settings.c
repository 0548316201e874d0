#include "src/php/memcached/settings.h"

#include "src/php/memcached/object.h"
#include "src/php/options.h"
#include "src/php/settings.h"

#define PREFIX "memcached."
/* libmemcached refuses a longer prefix. */
#define LONGEST_KEY_PREFIX 127

#define DEFAULT_THRESHOLD 2000
#define DEFAULT_FACTOR 1.3

const char *const mcp_serializer_names[] = {"php", "igbinary", "json", "json_array", "msgpack", NULL};
const char *const mcp_compression_names[] = {"zlib", "fastlz", "zstd", NULL};
const char *const mcp_ketama_names[] = {"ketama", "ketama_weighted", NULL};

mcp_type mcp_serializer_type(zend_long serializer)
{
	static const mcp_type types[] = {
		[MCP_SERIALIZER_PHP] = MCP_TYPE_SERIALIZED,
		[MCP_SERIALIZER_IGBINARY] = MCP_TYPE_IGBINARY,
		[MCP_SERIALIZER_JSON] = MCP_TYPE_JSON,
		[MCP_SERIALIZER_JSON_ARRAY] = MCP_TYPE_JSON,
		[MCP_SERIALIZER_MSGPACK] = MCP_TYPE_MSGPACK,
	};

	return serializer > 0 && serializer <= MCP_SERIALIZER_MSGPACK ? types[serializer] : 0;
}

static ZEND_INI_MH(on_switch)
{
	const char *expected = mcp_parse_switch(&(bool){false}, new_value);

	return expected ? mcp_refuse_setting(entry, new_value, expected) : SUCCESS;
}

static ZEND_INI_MH(on_number)
{
	zend_long whole;

	if (!mcp_read_quantity(mcp_text_of(new_value), &whole)) {
		return mcp_refuse_setting(entry, new_value, "a whole number");
	}
	if (zend_string_equals_literal(entry->name, PREFIX "compression_threshold")) {
		MCP_G(memcached_compression).threshold = whole;
	}
	return SUCCESS;
}

static ZEND_INI_MH(on_count)
{
	return ZEND_STRTOL(ZSTR_VAL(new_value), NULL, 10) < 0
		? mcp_refuse_setting(entry, new_value, "0 or more")
		: on_number(entry, new_value, mh_arg1, mh_arg2, mh_arg3, stage);
}

static ZEND_INI_MH(on_factor)
{
	zend_long whole;
	double real;

	if (!is_numeric_string(ZSTR_VAL(new_value), ZSTR_LEN(new_value), &whole, &real, false)) {
		return mcp_refuse_setting(entry, new_value, "a number");
	}
	MCP_G(memcached_compression).factor = zend_strtod(mcp_text_of(new_value).data, NULL);
	return SUCCESS;
}

/* Scripts try a serializer by setting it, so a refusal gets a warning only in a configuration file. */
static ZEND_INI_MH(on_serializer)
{
	mcp_type type = mcp_serializer_type(mcp_text_find(mcp_text_of(new_value), mcp_serializer_names) + 1);

	if (type && mcp_type_is_available(type)) {
		return SUCCESS;
	}
	return stage == ZEND_INI_STAGE_RUNTIME
		? FAILURE
		: mcp_refuse_setting(
			entry, new_value, "php, json, json_array or, if that extension is loaded, igbinary or msgpack");
}

static ZEND_INI_MH(on_key_prefix)
{
	if (ZSTR_LEN(new_value) > LONGEST_KEY_PREFIX) {
		php_error_docref(NULL, E_WARNING, PREFIX "sess_prefix too long (max: %d)", LONGEST_KEY_PREFIX);
		return FAILURE;
	}
	for (size_t i = 0; i < ZSTR_LEN(new_value); i++) {
		if ((unsigned char) ZSTR_VAL(new_value)[i] <= ' ' || (unsigned char) ZSTR_VAL(new_value)[i] >= MCP_DEL) {
			php_error_docref(NULL, E_WARNING, PREFIX "sess_prefix cannot contain whitespace or control characters");
			return FAILURE;
		}
	}
	return SUCCESS;
}

#define SETTING(name, default_value, handler) PHP_INI_ENTRY(PREFIX #name, default_value, PHP_INI_ALL, handler)

/* clang-format off */
static const zend_ini_entry_def settings[] = {
	SETTING(sess_locking, "1", on_switch)
	SETTING(sess_lock_wait_min, "150", on_count)
	SETTING(sess_lock_wait_max, "150", on_count)
	SETTING(sess_lock_retries, "5", on_number)
	SETTING(sess_lock_expire, "0", on_count)
	SETTING(sess_binary_protocol, "1", on_switch)
	SETTING(sess_consistent_hash, "1", on_switch)
	MCP_INI_CHOICE(PREFIX "sess_consistent_hash_type", "ketama", mcp_ketama_names, "ketama or ketama_weighted")
	SETTING(sess_number_of_replicas, "0", on_count)
	SETTING(sess_randomize_replica_read, "0", on_switch)
	SETTING(sess_remove_failed_servers, "0", on_switch)
	SETTING(sess_server_failure_limit, "0", on_count)
	SETTING(sess_connect_timeout, "0", on_number)
	SETTING(sess_sasl_username, "", mcp_on_anything)
	PHP_INI_ENTRY_EX(PREFIX "sess_sasl_password", "", PHP_INI_ALL, mcp_on_anything, mcp_display_password)
	SETTING(sess_use_tls, "0", on_switch)
	SETTING(sess_tls_ca_cert_file, "", mcp_on_anything)
	SETTING(sess_tls_ca_cert_dir, "", mcp_on_anything)
	SETTING(sess_tls_cert_file, "", mcp_on_anything)
	SETTING(sess_tls_key_file, "", mcp_on_anything)
	SETTING(sess_tls_hostname, "", mcp_on_anything)
	SETTING(sess_tls_protocol, "", mcp_on_anything)
	SETTING(sess_tls_ciphers, "", mcp_on_anything)
	SETTING(sess_tls_ciphersuites, "", mcp_on_anything)
	PHP_INI_ENTRY_EX(PREFIX "sess_tls_key_file_pass", "", PHP_INI_ALL, mcp_on_anything, mcp_display_password)
	SETTING(sess_tls_prefer_server_ciphers, "0", on_switch)
	SETTING(sess_tls_skip_cert_verify, "0", on_switch)
	SETTING(sess_tls_skip_hostname_verify, "0", on_switch)
	SETTING(sess_persistent, "0", on_switch)
	SETTING(sess_prefix, "memc.sess.key.", on_key_prefix)
	MCP_INI_CHOICE(PREFIX "compression_type", "fastlz", mcp_compression_names, "fastlz, zlib or zstd")
	SETTING(compression_factor, ZEND_TOSTR(DEFAULT_FACTOR), on_factor)
	SETTING(compression_level, "3", on_number)
	SETTING(compression_threshold, ZEND_TOSTR(DEFAULT_THRESHOLD), on_number)
	SETTING(serializer, "php", on_serializer)
	SETTING(store_retry_count, "0", on_number)
	SETTING(item_size_limit, "0", on_count)
	SETTING(default_consistent_hash, "0", on_switch)
	SETTING(default_binary_protocol, "0", on_switch)
	SETTING(default_use_tls, "0", on_switch)
	SETTING(default_connect_timeout, "0", on_number)
	{0}
};
/* clang-format on */

void mcp_memcached_settings_register(int module_number)
{
	zend_register_ini_entries(settings, module_number);
}

void mcp_memcached_settings_init(mcp_compression_settings *compression)
{
	*compression = (mcp_compression_settings){DEFAULT_THRESHOLD, DEFAULT_FACTOR};
}

mcp_text mcp_memcached_setting(const char *name)
{
	const zend_ini_entry_def *known = settings;

	while (strcmp(known->name + strlen(PREFIX), name) != 0) {
		known++;
	}
	const zend_ini_entry *entry = zend_hash_str_find_ptr(EG(ini_directives), known->name, known->name_length);
	return entry && entry->value ? mcp_text_of(entry->value) : (mcp_text){known->value, known->value_length};
}

zend_long mcp_memcached_number(const char *name)
{
	zend_long number;

	mcp_read_quantity(mcp_memcached_setting(name), &number);
	return number;
}

bool mcp_memcached_switch(const char *name)
{
	return mcp_text_is_on(mcp_memcached_setting(name));
}

enum {
	CA_FILE,
	CA_DIRECTORY,
	CERT,
	KEY,
	SKIPS_VERIFY,
	KEY_PASSWORD,
	PROTOCOL,
	CIPHERS,
	CIPHER_SUITES
};

/* The last three change nothing: a certificate is checked against the name of its own server. */
const char *const mcp_tls_field_names[] = {"ca_cert_file", "ca_cert_dir", "cert_file", "key_file", "skip_cert_verify",
	"key_file_pass", "protocol", "ciphers", "ciphersuites", "hostname", "skip_hostname_verify", "prefer_server_ciphers",
	NULL};

void mcp_apply_tls_context(mcp_distribution *distribution, const mcp_text *context)
{
	mcp_distribution_set_tls(distribution, context[context[CA_FILE].length ? CA_FILE : CA_DIRECTORY], context[CERT],
		context[KEY], mcp_text_is_on(context[SKIPS_VERIFY]));
	for (int field = KEY_PASSWORD; field <= CIPHER_SUITES; field++) {
		if (context[field].length) {
			mcp_log("The TLS context's %s is ignored", mcp_tls_field_names[field]);
		}
	}
}

void mcp_apply_session_tls(mcp_distribution *distribution)
{
	mcp_text context[MCP_TLS_FIELD_COUNT];
	char name[sizeof("sess_tls_prefer_server_ciphers")];

	distribution->reach.uses_tls = mcp_memcached_switch("sess_use_tls");
	if (!distribution->reach.uses_tls) {
		const mcp_text none = {"", 0};

		mcp_distribution_set_tls(distribution, none, none, none, false);
		return;
	}
	for (int i = 0; i < MCP_TLS_FIELD_COUNT; i++) {
		snprintf(name, sizeof(name), "sess_tls_%s", mcp_tls_field_names[i]);
		context[i] = mcp_memcached_setting(name);
	}
	mcp_apply_tls_context(distribution, context);
}
