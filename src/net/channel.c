#include "src/net/channel.h"

#ifndef PHP_WIN32
#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/un.h>
#endif

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif
#ifndef SOCK_CLOEXEC
#define SOCK_CLOEXEC 0
#endif

#ifdef PHP_WIN32
/* Winsock has error numbers of its own, and reports a failed connect as an exception, which POLLPRI asks for. */
#define SOCKET_CODE(name) WSA##name
#define BROKEN_PIPE WSAECONNABORTED
#define WRITABLE (POLLOUT | POLLPRI)
#else
#define SOCKET_CODE(name) name
#define BROKEN_PIPE EPIPE
#define WRITABLE POLLOUT
#endif

#define FIRST_ROOM ((size_t) 32 << 10)
#define LEAST_PROGRESS 4096

void mcp_channel_allow(mcp_channel *channel, double timeout)
{
	channel->timeout = timeout;
	channel->deadline = mcp_steady() + timeout;
	channel->progress = 0;
}

static bool fail(const mcp_channel *channel, mcp_fault kind, const char *cause)
{
	*channel->fault = kind;
	channel->fault->unreached = channel->state <= MCP_CHANNEL_CONNECTING;
	strlcpy(channel->fault->cause, cause, MCP_CAUSE_SIZE);
	return false;
}

static bool fail_by(const mcp_channel *channel, int error)
{
	const mcp_fault kind = {.hung_up = true};
	char cause[MCP_CAUSE_SIZE];

	switch (error) {
		case SOCKET_CODE(ECONNREFUSED):
			return fail(channel, kind, "connection refused");
		case 0:
		case SOCKET_CODE(ECONNRESET):
		case BROKEN_PIPE:
			return fail(channel, kind, "connection lost");
		default:
			return fail(channel, kind, php_socket_strerror(error, cause, sizeof(cause)));
	}
}

/* Waits after an attempt at I/O that moved no bytes. True once another attempt is worth making. A signal does not
 * lengthen the wait. */
static bool await(const mcp_channel *channel, ssize_t outcome)
{
	php_pollfd watched = {channel->socket, outcome == MCP_IO_WANTS_READ ? POLLIN : WRITABLE, 0};
	int ready;

	if (outcome == MCP_IO_CLOSED || outcome == MCP_IO_FAILED) {
		return outcome == MCP_IO_CLOSED && fail_by(channel, 0);
	}
	do {
		ready = php_poll2(&watched, 1, (int) ceil(fmax(channel->deadline - mcp_steady(), 0) * 1000));
	} while (ready < 0 && php_socket_errno() == SOCKET_CODE(EINTR));
	if (ready == 0) {
		return fail(channel, (mcp_fault){.timed_out = true}, "timed out");
	}
	return ready > 0 || fail_by(channel, php_socket_errno());
}

static void set_option(const mcp_channel *channel, int level, int option, int value)
{
	setsockopt(channel->socket, level, option, (const char *) &value, sizeof(value));
}

static bool dial(mcp_channel *channel, const struct sockaddr *address, socklen_t length)
{
	if ((channel->socket = socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0)) == SOCK_ERR) {
		return fail_by(channel, php_socket_errno());
	}
	channel->state = MCP_CHANNEL_CONNECTING;
	php_set_sock_blocking(channel->socket, false);
	if (channel->peer->port) {
		set_option(channel, IPPROTO_TCP, TCP_NODELAY, true);
		/* Firewalls drop idle connections without a word, which would cost the next call a timeout. */
		set_option(channel, SOL_SOCKET, SO_KEEPALIVE, true);
#ifdef TCP_KEEPIDLE
		set_option(channel, IPPROTO_TCP, TCP_KEEPIDLE, MCP_KEEPALIVE_SECONDS);
#endif
	}
	return connect(channel->socket, address, length) == 0 || php_socket_errno() == EINPROGRESS
		|| fail_by(channel, php_socket_errno());
}

static bool begin_connecting(mcp_channel *channel)
{
	const mcp_peer *peer = channel->peer;
	struct addrinfo *found;
	char service[sizeof("65535")];

#ifndef PHP_WIN32
	if (!peer->port) {
		struct sockaddr_un path = {.sun_family = AF_UNIX};

		strlcpy(path.sun_path, peer->target, sizeof(path.sun_path));
		return dial(channel, (struct sockaddr *) &path, sizeof(path));
	}
#endif
	snprintf(service, sizeof(service), "%d", peer->port);
	if (getaddrinfo(
			peer->target, service, &(struct addrinfo){.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM}, &found)
		!= 0) {
		return fail_by(channel, SOCKET_CODE(EADDRNOTAVAIL));
	}
	bool is_under_way = dial(channel, found->ai_addr, (socklen_t) found->ai_addrlen);
	freeaddrinfo(found);
	return is_under_way;
}

static bool finish_connecting(mcp_channel *channel)
{
	socklen_t length = sizeof(int);
	int error = 0;

	if (!await(channel, MCP_IO_WANTS_WRITE)) {
		return false;
	}
	if (getsockopt(channel->socket, SOL_SOCKET, SO_ERROR, (char *) &error, &length) != 0 || error) {
		return fail_by(channel, error);
	}
	if (channel->peer->tls && !(channel->tls = mcp_tls_open(channel->socket, channel->peer->tls, channel->fault))) {
		return false;
	}
	channel->state = channel->tls ? MCP_CHANNEL_SHAKING_HANDS : MCP_CHANNEL_OPEN;
	return true;
}

bool mcp_channel_connect(mcp_channel *channel)
{
	if ((channel->state == MCP_CHANNEL_NEW && !begin_connecting(channel))
		|| (channel->state == MCP_CHANNEL_CONNECTING && !finish_connecting(channel))) {
		return false;
	}
	while (channel->state == MCP_CHANNEL_SHAKING_HANDS) {
		ssize_t outcome = mcp_tls_shake_hands(channel->tls, channel->fault);

		mcp_channel_allow(channel, channel->timeout);
		if (outcome > 0) {
			channel->state = MCP_CHANNEL_OPEN;
		} else if (outcome == MCP_IO_CLOSED) {
			return fail(
				channel, (mcp_fault){.hung_up = true}, "it hung up in the TLS handshake, and may not speak TLS");
		} else if (!await(channel, outcome)) {
			return false;
		}
	}
	return true;
}

static zend_always_inline ssize_t outcome_of(const mcp_channel *channel, ssize_t result, ssize_t wanted)
{
	if (result >= 0) {
		return result;
	}
	int error = php_socket_errno();
	if (PHP_IS_TRANSIENT_ERROR(error) || error == SOCKET_CODE(EINTR)) {
		return wanted;
	}
	fail_by(channel, error);
	return MCP_IO_FAILED;
}

bool mcp_channel_flush(mcp_channel *channel)
{
	if (UNEXPECTED(channel->state != MCP_CHANNEL_OPEN) && !mcp_channel_connect(channel)) {
		return false;
	}
	for (zend_string *out = channel->out.s; out && ZSTR_LEN(out);) {
		const char *data = ZSTR_VAL(out) + channel->sent;
		size_t length = ZSTR_LEN(out) - channel->sent;
		ssize_t outcome = channel->tls
			? mcp_tls_send(channel->tls, data, length, channel->fault)
			: outcome_of(channel, send(channel->socket, data, length, MSG_NOSIGNAL), MCP_IO_WANTS_WRITE);

		if (outcome <= 0 && !await(channel, outcome)) {
			return false;
		}
		if (outcome > 0) {
			mcp_channel_allow(channel, channel->timeout);
		}
		if ((channel->sent += MAX(outcome, 0)) == ZSTR_LEN(out)) {
			channel->sent = ZSTR_LEN(out) = 0;
		}
	}
	return true;
}

/* The buffer grows with what has come, never by what a reply announces. */
static void make_room(mcp_channel *channel)
{
	if (channel->taken) {
		memmove(channel->in, channel->in + channel->taken, channel->filled -= channel->taken);
		channel->taken = 0;
	}
	if (channel->filled >= channel->room / 2) {
		channel->room = MAX(2 * channel->room, FIRST_ROOM);
		channel->in = perealloc(channel->in, channel->room + 1, true);
	}
}

bool mcp_channel_fill(mcp_channel *channel)
{
	ssize_t outcome;

	if (!mcp_channel_flush(channel)) {
		return false;
	}
	make_room(channel);
	do {
		char *space = channel->in + channel->filled;
		size_t room = channel->room - channel->filled;

		outcome = channel->tls ? mcp_tls_receive(channel->tls, space, room, channel->fault)
							   : outcome_of(channel, recv(channel->socket, space, room, 0), MCP_IO_WANTS_READ);
	} while (outcome <= 0 && await(channel, outcome));
	if (outcome <= 0) {
		return false;
	}
	channel->filled += outcome;
	if ((channel->progress += outcome) >= LEAST_PROGRESS) {
		mcp_channel_allow(channel, channel->timeout);
	}
	return true;
}

bool mcp_channel_is_idle(const mcp_channel *channel)
{
	return channel->state == MCP_CHANNEL_OPEN && php_pollfd_for_ms(channel->socket, PHP_POLLREADABLE, 0) == 0;
}

void mcp_channel_trim(mcp_channel *channel)
{
	if (channel->room > MCP_KEPT_BUFFER_SIZE && channel->taken == channel->filled) {
		pefree(channel->in, true);
		channel->in = NULL;
		channel->room = channel->taken = channel->filled = 0;
	}
	if (channel->out.a > MCP_KEPT_BUFFER_SIZE && !ZSTR_LEN(channel->out.s)) {
		smart_str_free_ex(&channel->out, true);
	}
}

void mcp_channel_close(mcp_channel *channel)
{
	mcp_tls_close(channel->tls);
	if (channel->state != MCP_CHANNEL_NEW) {
		closesocket(channel->socket);
	}
	smart_str_free_ex(&channel->out, true);
	pefree(channel->in, true);
	*channel = (mcp_channel){channel->peer, .fault = channel->fault};
}
