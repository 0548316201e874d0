#include "src/net/login.h"

#include "php_network.h"

#define MAX_PART_LENGTH 1024

mcp_login mcp_login_of(const mcp_settings *settings)
{
	return (mcp_login){mcp_text_of(settings->username), mcp_text_of(settings->password)};
}

/* The server cuts the token at spaces, so it would check only the start of a password that has one. */
static bool is_word(mcp_text text)
{
	for (size_t i = 0; i < text.length; i++) {
		if ((unsigned char) text.data[i] <= ' ') {
			return false;
		}
	}
	return true;
}

const char *mcp_login_problem(const mcp_login *login)
{
	if (!login->username.length) {
		return "the server asks for a login, and the user name is missing";
	}
	if (!login->password.length) {
		return "the server asks for a login, and the password is missing";
	}
	if (login->username.length > MAX_PART_LENGTH || login->password.length > MAX_PART_LENGTH) {
		return "the user name or password is longer than " ZEND_TOSTR(MAX_PART_LENGTH) " bytes";
	}
	if (!is_word(login->username) || !is_word(login->password)) {
		return "the user name or password has a space or a control character, which memcached cannot take";
	}
	return NULL;
}

char *mcp_login_token(const mcp_login *login)
{
	size_t size = login->username.length + login->password.length + sizeof(" ");
	char *token = pemalloc(size, true);

	snprintf(token, size, "%.*s %.*s", (int) login->username.length, login->username.data, (int) login->password.length,
		login->password.data);
	return token;
}

#ifndef PHP_WIN32
#include <netdb.h>
#include <sys/un.h>
#endif

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

/* The binary protocol's "list SASL mechanisms". Its last field is unused, and ends the line for a text server. */
static const char question[24] = {'\x80', '\x20', [22] = '\r', '\n'};

#define STATUS_OFFSET 7
#define UNKNOWN_COMMAND '\x81'

static const char *interpret(mcp_text answer)
{
	if (mcp_text_skip(&answer, "ERROR Too many open connections")) {
		return "the server has too many open connections (memcached -c)";
	}
	if (mcp_text_skip(&answer, "CLIENT_ERROR unauthenticated")) {
		return MCP_NO_LOGIN;
	}
	if (answer.length > STATUS_OFFSET && memcmp(answer.data, "\x81\x20", 2) == 0
		&& answer.data[STATUS_OFFSET] != UNKNOWN_COMMAND) {
		return "the server wants SASL (memcached -S), which is not supported; memcached -Y is";
	}
	return NULL;
}

/* Not a PHP stream, since leases are still released after those have been shut down. */
static const char *ask(const struct sockaddr *address, socklen_t length, double timeout)
{
	uint64_t microseconds = (uint64_t) (timeout * 1e6);
	struct timeval limit = {(long) (microseconds / 1000000), (long) (microseconds % 1000000)};
	php_socket_t descriptor = socket(address->sa_family, SOCK_STREAM, 0);
	char answer[64];
	ssize_t received = 0;

	if (descriptor == SOCK_ERR) {
		return NULL;
	}
	if (php_network_connect_socket(descriptor, address, length, false, &limit, NULL, NULL) == 0) {
		/* A server that is full has its say and hangs up, so there may be an answer even if this fails. */
		send(descriptor, question, sizeof(question), MSG_NOSIGNAL);
		if (php_pollfd_for(descriptor, PHP_POLLREADABLE, &limit) > 0) {
			received = recv(descriptor, answer, sizeof(answer), 0);
		}
	}
	closesocket(descriptor);
	return received > 0 ? interpret((mcp_text){answer, (size_t) received}) : NULL;
}

const char *mcp_diagnose(const char *peer, int port, double timeout)
{
#ifndef PHP_WIN32
	if (!port) {
		struct sockaddr_un path = {.sun_family = AF_UNIX};

		strlcpy(path.sun_path, peer, sizeof(path.sun_path));
		return ask((struct sockaddr *) &path, sizeof(path), timeout);
	}
#endif
	struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
	struct addrinfo *found;
	char service[sizeof("65535")];

	snprintf(service, sizeof(service), "%d", port);
	if (getaddrinfo(peer, service, &hints, &found) != 0) {
		return NULL;
	}
	const char *cause = ask(found->ai_addr, (socklen_t) found->ai_addrlen, timeout);

	freeaddrinfo(found);
	return cause;
}
