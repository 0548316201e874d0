/* The far end of Relay. Usage: relay PORT SERVER_PORT DELAY_MICROSECONDS, with both ports on 127.0.0.1. */

#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define TEST_CHANNEL 3

typedef struct {
	int client;
	int server;
	/* Whether the client has sent anything since the last reply began. */
	atomic_bool asked;
} connection;

static atomic_long trips;
static struct timespec delay;

static long check(long result, const char *call)
{
	if (result < 0) {
		perror(call);
		exit(EXIT_FAILURE);
	}
	return result;
}

static pthread_t start(void *(*run)(void *), void *argument)
{
	pthread_t thread;

	if (pthread_create(&thread, NULL, run, argument) != 0) {
		abort();
	}
	return thread;
}

/* Sends on all that one socket receives, its end included. */
static void forward(connection *link, int from, int to)
{
	char bytes[65536];
	ssize_t length;

	while ((length = read(from, bytes, sizeof(bytes))) > 0) {
		if (from == link->client) {
			link->asked = true;
		} else if (atomic_exchange(&link->asked, false)) {
			trips++;
			if (delay.tv_sec || delay.tv_nsec) {
				nanosleep(&delay, NULL);
			}
		}
		if (write(to, bytes, length) != length) {
			break;
		}
	}
	shutdown(to, SHUT_WR);
}

static void *forward_replies(void *argument)
{
	connection *link = argument;

	forward(link, link->server, link->client);
	return NULL;
}

static void *serve(void *argument)
{
	connection *link = argument;
	pthread_t replies = start(forward_replies, link);

	forward(link, link->client, link->server);
	pthread_join(replies, NULL);
	close(link->client);
	close(link->server);
	free(link);
	return NULL;
}

/* Answers each byte from the test with the count so far. */
static void *report(void *unused)
{
	char byte;

	while (read(TEST_CHANNEL, &byte, 1) == 1) {
		dprintf(TEST_CHANNEL, "%ld\n", atomic_exchange(&trips, 0));
	}
	exit(EXIT_SUCCESS);
}

static int turn_on(int descriptor, int level, int option)
{
	check(setsockopt(descriptor, level, option, &(int){1}, sizeof(int)), "setsockopt");
	return descriptor;
}

static int tcp_socket(void)
{
	return turn_on((int) check(socket(AF_INET, SOCK_STREAM, 0), "socket"), IPPROTO_TCP, TCP_NODELAY);
}

static struct sockaddr_in loopback(const char *port)
{
	return (struct sockaddr_in){
		.sin_family = AF_INET,
		.sin_port = htons(strtol(port, NULL, 10)),
		.sin_addr.s_addr = htonl(INADDR_LOOPBACK),
	};
}

int main(int argc, char **argv)
{
	if (argc != 4) {
		(void) fputs("Usage: relay PORT SERVER_PORT DELAY_MICROSECONDS\n", stderr);
		return EXIT_FAILURE;
	}
	struct sockaddr_in own = loopback(argv[1]), server = loopback(argv[2]);
	long microseconds = strtol(argv[3], NULL, 10);
	int listener = turn_on(tcp_socket(), SOL_SOCKET, SO_REUSEADDR);

	delay = (struct timespec){.tv_sec = microseconds / 1000000, .tv_nsec = microseconds % 1000000 * 1000};
#ifdef __linux__
	/* By default a sleep may last 50 microseconds longer. */
	prctl(PR_SET_TIMERSLACK, 1);
#endif
	(void) signal(SIGPIPE, SIG_IGN);
	check(bind(listener, (struct sockaddr *) &own, sizeof(own)), "bind");
	check(listen(listener, SOMAXCONN), "listen");
	start(report, NULL);

	while (true) {
		connection *link = calloc(1, sizeof(*link));

		link->client = turn_on((int) check(accept(listener, NULL, NULL), "accept"), IPPROTO_TCP, TCP_NODELAY);
		link->server = tcp_socket();
		/* If this fails, so does the first read, and the client sees its connection closed. */
		(void) connect(link->server, (struct sockaddr *) &server, sizeof(server));
		pthread_detach(start(serve, link));
	}
}
