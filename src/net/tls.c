#include "src/net/tls.h"

static ZEND_ATTRIBUTE_FORMAT(printf, 2, 3) void refuse(mcp_fault *fault, const char *format, ...)
{
	va_list arguments;

	*fault = (mcp_fault){.hung_up = true, .turned_away = true};
	va_start(arguments, format);
	vslprintf(fault->cause, sizeof(fault->cause), format, arguments);
	va_end(arguments);
}

#ifdef HAVE_MCPROXY_OPENSSL
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

/* The system's certificate authorities take tens of milliseconds to load, so a context is kept. Files that have been
 * replaced take effect after this long. */
#define CONTEXT_SECONDS 300

typedef struct {
	SSL_CTX *context;
	double made_at;
} kept_context;

/* The queue of errors is shared with ext/openssl, so it is left empty. */
static const char *take_reason(void)
{
	unsigned long code = ERR_peek_error();
	const char *reason =
		ERR_GET_LIB(code) == ERR_LIB_SYS ? strerror(ERR_GET_REASON(code)) : ERR_reason_error_string(code);

	ERR_clear_error();
	return reason ? reason : "unknown error";
}

/* A key that is encrypted must not make OpenSSL ask at the terminal. */
static int give_no_password(
	char *buffer, int size, int is_for_writing, void *context) /* NOLINT(readability-non-const-parameter) */
{
	return 0;
}

static bool load_authorities(SSL_CTX *context, const char *path)
{
	zend_stat_t status;

	if (!*path) {
		return SSL_CTX_set_default_verify_paths(context) == 1;
	}
	bool is_directory = php_sys_stat(path, &status) == 0 && S_ISDIR(status.st_mode);
	return SSL_CTX_load_verify_locations(context, is_directory ? NULL : path, is_directory ? path : NULL) == 1;
}

/* NULL, or the setting whose file would not load. */
static const char *load_files(SSL_CTX *context, const mcp_tls_options *options)
{
	const char *key = *options->key ? options->key : options->cert;

	if (options->verifies && !load_authorities(context, options->ca)) {
		return "tls_ca";
	}
	if (*key && SSL_CTX_use_certificate_chain_file(context, options->cert) != 1) {
		return "tls_cert";
	}
	if (*key
		&& (SSL_CTX_use_PrivateKey_file(context, key, SSL_FILETYPE_PEM) != 1
			|| SSL_CTX_check_private_key(context) != 1)) {
		return "tls_key";
	}
	return NULL;
}

static SSL_CTX *make_context(const mcp_tls_options *options, mcp_fault *fault)
{
	SSL_CTX *context = SSL_CTX_new(TLS_client_method());
	const char *unloaded = "OpenSSL";

	if (context) {
		SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
		SSL_CTX_set_verify(context, options->verifies ? SSL_VERIFY_PEER : SSL_VERIFY_NONE, NULL);
		SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE);
		SSL_CTX_set_read_ahead(context, 1);
		SSL_CTX_set_default_passwd_cb(context, give_no_password);
		unloaded = load_files(context, options);
	}
	if (unloaded) {
		refuse(fault, "%s cannot be loaded: %s", unloaded, take_reason());
		SSL_CTX_free(context);
		return NULL;
	}
	return context;
}

static void free_context(zval *entry)
{
	SSL_CTX_free(((kept_context *) Z_PTR_P(entry))->context);
	pefree(Z_PTR_P(entry), true);
}

static SSL_CTX *find_context(const mcp_tls_options *options, mcp_fault *fault)
{
	zend_string *name =
		zend_strpprintf(0, "%d\n%s\n%s\n%s", options->verifies, options->ca, options->cert, options->key);

	if (!MCP_G(tls_contexts)) {
		MCP_G(tls_contexts) = pemalloc(sizeof(HashTable), true);
		zend_hash_init(MCP_G(tls_contexts), 0, NULL, free_context, true);
	}
	const kept_context *kept = zend_hash_find_ptr(MCP_G(tls_contexts), name);
	if (!kept || mcp_steady() - kept->made_at > CONTEXT_SECONDS) {
		kept_context made = {make_context(options, fault), mcp_steady()};

		kept = made.context
			? zend_hash_str_update_mem(MCP_G(tls_contexts), ZSTR_VAL(name), ZSTR_LEN(name), &made, sizeof(made))
			: NULL;
	}
	zend_string_release(name);
	return kept ? kept->context : NULL;
}

static bool expect_name(SSL *tls, const char *name)
{
	SSL_set_hostflags(tls, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
	return X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), name) == 1
		|| (SSL_set1_host(tls, name) == 1 && SSL_set_tlsext_host_name(tls, name) == 1);
}

/* OpenSSL's own socket BIO calls write(), which raises SIGPIPE once the server has hung up. */
static int send_without_signal(BIO *writer, const char *data, int length)
{
	int sent = (int) send(SSL_get_rfd(BIO_get_data(writer)), data, length, MSG_NOSIGNAL);

	BIO_clear_retry_flags(writer);
	if (BIO_sock_should_retry(sent)) {
		BIO_set_retry_write(writer);
	}
	return sent;
}

/* Nothing is buffered, so a flush succeeds. */
static long control_writer(BIO *writer, int command, long number, void *pointer)
{
	return command == BIO_CTRL_FLUSH;
}

/* Each connection owns its writer's method table, so that threads share none and none outlives the module. */
static bool attach_socket(SSL *tls, php_socket_t socket)
{
	BIO_METHOD *method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "mcproxy");

	if (!method || !SSL_set_app_data(tls, method)) {
		BIO_meth_free(method);
		return false;
	}
	BIO_meth_set_write(method, send_without_signal);
	BIO_meth_set_ctrl(method, control_writer);
	BIO *writer = BIO_new(method);
	if (!writer) {
		return false;
	}
	BIO_set_data(writer, tls);
	BIO_set_init(writer, true);
	SSL_set0_wbio(tls, writer);
	return SSL_set_rfd(tls, (int) socket) == 1;
}

mcp_tls *mcp_tls_open(php_socket_t socket, const mcp_tls_options *options, mcp_fault *fault)
{
	ERR_clear_error();
	SSL_CTX *context = find_context(options, fault);
	SSL *tls = context ? SSL_new(context) : NULL;

	if (context && (!tls || !attach_socket(tls, socket) || !expect_name(tls, options->name))) {
		refuse(fault, "TLS cannot be started: %s", take_reason());
		mcp_tls_close(tls);
		return NULL;
	}
	return tls;
}

void mcp_tls_close(mcp_tls *tls)
{
	BIO_METHOD *method = tls ? SSL_get_app_data(tls) : NULL;

	SSL_free(tls);
	BIO_meth_free(method);
}

/* OpenSSL 3 calls it an error if a server hangs up without notice, as memcached does. */
static bool has_hung_up(void)
{
#ifdef SSL_R_UNEXPECTED_EOF_WHILE_READING
	return ERR_GET_REASON(ERR_peek_error()) == SSL_R_UNEXPECTED_EOF_WHILE_READING;
#else
	return false;
#endif
}

static zend_never_inline ssize_t explain(SSL *tls, int result, mcp_fault *fault)
{
	int kind = SSL_get_error(tls, result);
	long verdict = SSL_get_verify_mode(tls) == SSL_VERIFY_PEER ? SSL_get_verify_result(tls) : X509_V_OK;

	if (kind == SSL_ERROR_WANT_READ || kind == SSL_ERROR_WANT_WRITE) {
		return kind == SSL_ERROR_WANT_READ ? MCP_IO_WANTS_READ : MCP_IO_WANTS_WRITE;
	}
	if (kind != SSL_ERROR_SSL || has_hung_up()) {
		ERR_clear_error();
		return MCP_IO_CLOSED;
	}
	const char *reason = take_reason();
	if (verdict != X509_V_OK) {
		refuse(fault, "its certificate is not trusted: %s", X509_verify_cert_error_string(verdict));
	} else {
		refuse(fault, "TLS failed: %s", reason);
	}
	return MCP_IO_FAILED;
}

/* Errors that others have left in OpenSSL's queue would be taken for ours. To look is much quicker than to clear. */
static void forget_errors(void)
{
	if (UNEXPECTED(ERR_peek_error())) {
		ERR_clear_error();
	}
}

ssize_t mcp_tls_shake_hands(mcp_tls *tls, mcp_fault *fault)
{
	forget_errors();
	int result = SSL_connect(tls);

	return result == 1 ? 1 : explain(tls, result, fault);
}

ssize_t mcp_tls_send(mcp_tls *tls, const char *data, size_t length, mcp_fault *fault)
{
	forget_errors();
	int result = SSL_write(tls, data, (int) MIN(length, INT_MAX));

	return result > 0 ? result : explain(tls, result, fault);
}

ssize_t mcp_tls_receive(mcp_tls *tls, char *buffer, size_t room, mcp_fault *fault)
{
	forget_errors();
	int result = SSL_read(tls, buffer, (int) MIN(room, INT_MAX));

	return result > 0 ? result : explain(tls, result, fault);
}

const char *mcp_tls_library(void)
{
	return OpenSSL_version(OPENSSL_VERSION);
}
#else
mcp_tls *mcp_tls_open(php_socket_t socket, const mcp_tls_options *options, mcp_fault *fault)
{
	refuse(fault, "mcproxy was built without OpenSSL, and so has no TLS");
	return NULL;
}

void mcp_tls_close(mcp_tls *tls)
{
}

ssize_t mcp_tls_shake_hands(mcp_tls *tls, mcp_fault *fault)
{
	return MCP_IO_CLOSED;
}

ssize_t mcp_tls_send(mcp_tls *tls, const char *data, size_t length, mcp_fault *fault)
{
	return MCP_IO_CLOSED;
}

ssize_t mcp_tls_receive(mcp_tls *tls, char *buffer, size_t room, mcp_fault *fault)
{
	return MCP_IO_CLOSED;
}

const char *mcp_tls_library(void)
{
	return "none";
}
#endif

void mcp_tls_shutdown(zend_mcproxy_globals *globals)
{
	if (globals->tls_contexts) {
		zend_hash_destroy(globals->tls_contexts);
		pefree(globals->tls_contexts, true);
	}
}
