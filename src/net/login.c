#include "src/net/login.h"

#include "src/net/channel.h"

#include "ext/standard/url.h"

#define MAX_PART_LENGTH 1024

/* To a server that wants no login, the login command is an ordinary set. So it expires at a Unix time in 1970, and the
 * item is gone at once. */
#define LOGIN_KEY "mcproxy:login"
#define LOGIN_EXPIRY MCP_TTL_EXPIRED

const char *const mcp_login_names[] = {"text", "sasl", "memcachier", NULL};

mcp_login mcp_login_of(const mcp_settings *settings)
{
	return (mcp_login){mcp_text_of(settings->username), mcp_text_of(settings->password), settings->login};
}

static mcp_text decode(char *place, mcp_text text)
{
	memcpy(place, text.data, text.length);
	return (mcp_text){place, php_raw_url_decode(place, text.length)};
}

char *mcp_login_decode(mcp_login *login, mcp_text credentials)
{
	char *decoded = emalloc(credentials.length + 2);

	login->username = decode(decoded, mcp_text_take(&credentials, ':'));
	login->password = decode(decoded + login->username.length + 1, credentials);
	return decoded;
}

static mcp_text keep(mcp_text text)
{
	return (mcp_text){pestrndup(text.length ? text.data : "", text.length, true), text.length};
}

mcp_login mcp_login_keep(const mcp_login *login)
{
	return (mcp_login){keep(login->username), keep(login->password), login->method};
}

void mcp_login_free(mcp_login *kept)
{
	pefree((char *) kept->username.data, true);
	pefree((char *) kept->password.data, true);
	*kept = (mcp_login){0};
}

/* The server splits the login at spaces, so it would check only the start of a password that has a space. */
static bool is_word(mcp_text text)
{
	for (size_t i = 0; i < text.length; i++) {
		if ((unsigned char) text.data[i] <= ' ') {
			return false;
		}
	}
	return true;
}

const char *mcp_login_problem(const mcp_login *login, const mcp_tls_options *tls)
{
	if (tls && !tls->verifies) {
		return "no password is sent while tls_verify is off: name the server's authority in tls_ca instead";
	}
	if (!login->username.length) {
		return "the server asks for a login, and the user name is missing";
	}
	if (!login->password.length) {
		return "the server asks for a login, and the password is missing";
	}
	if (login->username.length > MAX_PART_LENGTH || login->password.length > MAX_PART_LENGTH) {
		return "the user name or password is longer than " ZEND_TOSTR(MAX_PART_LENGTH) " bytes";
	}
	if (login->method == MCP_LOGIN_SASL) {
		bool has_nul = memchr(login->username.data, 0, login->username.length)
			|| memchr(login->password.data, 0, login->password.length);

		return has_nul ? "the user name or password has a NUL byte, which SASL cannot take" : NULL;
	}
	if (login->method == MCP_LOGIN_MEMCACHIER) {
		bool is_key = login->username.length <= MCP_MAX_KEY_LENGTH
			&& mcp_is_key_name(login->username.data, login->username.length);

		return is_key ? NULL : "the user name is not fit to be a key, as which MemCachier takes it";
	}
	if (!is_word(login->username) || !is_word(login->password)) {
		return "the user name or password has a space or a control character, which memcached cannot take";
	}
	return NULL;
}

/* memcached -Y takes a set of "user password", and MemCachier one of the password under the user's name. */
mcp_status mcp_login_run(const mcp_login *login, mcp_wire *wire)
{
	mcp_text user = login->username;
	mcp_text password = login->password;
	bool is_text = login->method == MCP_LOGIN_TEXT;
	mcp_key key = {.name = is_text ? zend_string_init(ZEND_STRL(LOGIN_KEY), false)
								   : zend_string_init(user.data, user.length, false)};
	zend_string *value =
		zend_string_concat3(user.data, is_text ? user.length : 0, " ", is_text, password.data, password.length);
	mcp_status status =
		wire->transport->run(wire, &(mcp_command){&key, mcp_item_of(value, 0), .verb = MCP_SET, .ttl = LOGIN_EXPIRY});

	zend_string_release(value);
	mcp_key_release(&key);
	return status;
}

/* The binary protocol's "list SASL mechanisms". Its last field is unused, and ends the line for a text server. */
static const char question[24] = {'\x80', '\x20', [22] = '\r', '\n'};

#define STATUS_OFFSET 7
#define UNKNOWN_COMMAND '\x81'

static const char *interpret(mcp_text answer)
{
	if (mcp_text_skip(&answer, MCP_FULL_REPLY)) {
		return MCP_SERVER_FULL;
	}
	if (mcp_text_skip(&answer, "CLIENT_ERROR unauthenticated")) {
		return MCP_NO_LOGIN;
	}
	if (answer.length > STATUS_OFFSET && memcmp(answer.data, "\x81\x20", 2) == 0
		&& answer.data[STATUS_OFFSET] != UNKNOWN_COMMAND) {
		return "the server wants SASL (memcached -S): set mcproxy.login = sasl, with a user name and password";
	}
	return NULL;
}

const char *mcp_diagnose(const mcp_peer *peer, double timeout)
{
	mcp_fault fault;
	mcp_channel channel = {peer, .fault = &fault};
	const char *cause = NULL;

	mcp_channel_allow(&channel, timeout);
	if (!peer->tls && !peer->sasl && mcp_channel_connect(&channel)) {
		/* A server that is full has its say and hangs up, so there may be an answer even if this cannot be sent. */
		smart_str_appendl_ex(&channel.out, question, sizeof(question), true);
		mcp_channel_flush(&channel);
		smart_str_free_ex(&channel.out, true);
		cause = mcp_channel_fill(&channel) ? interpret(mcp_channel_pending(&channel)) : NULL;
	}
	mcp_channel_close(&channel);
	return cause;
}
