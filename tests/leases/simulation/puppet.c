/* Preloaded into a process, this gives it clocks that move only when the scheduler says so.
 *
 * With MCPROXY_PUPPET set, the process also stops before each request and at each sleep, tells the scheduler so on
 * descriptor 3, and goes on when that sends a cue. Its random bytes then come from the cues too. */

#include <arpa/inet.h>
#include <dlfcn.h>
#include <linux/sockios.h>
#include <sched.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define SCHEDULER 3
#define URANDOM makedev(1, 9)
#define MILLION 1000000
#define NEXT(function) ((__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

/* Times are in microseconds. */
static struct {
	int64_t steady;
	int64_t wall;
	uint64_t random;
	int64_t dies;
} cue = {.steady = 1000LL * MILLION, .wall = 1700000000LL * MILLION};

static bool on_stage;
static int server = -1; /* the connection that was last sent on */
static uint64_t connections;

/* The parent stays behind, and replaces each child that ends. So a death costs a fork, and not a start of PHP. */
static void enter_stage(void)
{
	int status = 0;

	while (fork() != 0) {
		if (wait(&status) < 0 || status != 0) {
			_exit(EXIT_FAILURE);
		}
	}
	on_stage = true;
}

/* The server has one thread, so a request that it has read takes effect before any other. */
static void let_server_read(void)
{
	int unread = 0;

	while (ioctl(server, SIOCOUTQ, &unread) == 0 && unread > 0) {
		sched_yield();
	}
}

/* Sends [$event, $detail] as Channel.inc would. */
static void await_cue(char event, const void *detail, size_t length)
{
	char head[64];
	char tail[] = "\";}";
	size_t head_length = (size_t) snprintf(head, sizeof(head), "a:2:{i:0;s:1:\"%c\";i:1;s:%zu:\"", event, length);
	uint32_t size = htonl((uint32_t) (head_length + length + sizeof(tail) - 1));
	struct iovec parts[] = {
		{&size, sizeof(size)}, {head, head_length}, {(void *) detail, length}, {tail, sizeof(tail) - 1}};

	let_server_read();
	if (writev(SCHEDULER, parts, 4) < 0 || read(SCHEDULER, &cue, sizeof(cue)) != sizeof(cue)) {
		_exit(EXIT_FAILURE);
	}
	if (cue.dies) {
		_exit(EXIT_SUCCESS);
	}
}

/* The functions below stand in for libc's, whose headers give their parameters reserved names.
 * NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int usleep(useconds_t length)
{
	char digits[16];

	if (!getenv("MCPROXY_PUPPET")) {
		return NEXT(usleep)(length);
	}
	if (!on_stage) {
		enter_stage();
		await_cue('B', "", 0);
	} else {
		await_cue('Z', digits, (size_t) snprintf(digits, sizeof(digits), "%u", length));
	}
	return 0;
}

int nanosleep(const struct timespec *length, struct timespec *left)
{
	return on_stage ? usleep(length->tv_sec * MILLION + (length->tv_nsec + 999) / 1000) : NEXT(nanosleep)(length, left);
}

int connect(int socket, __CONST_SOCKADDR_ARG address, socklen_t length)
{
	connections |= socket < 64 ? UINT64_C(1) << socket : 0;
	return NEXT(connect)(socket, address, length);
}

ssize_t send(int socket, const void *bytes, size_t length, int flags)
{
	if (on_stage && socket < 64 && (connections >> socket & 1)) {
		await_cue('S', bytes, length);
		server = socket;
	}
	return sendto(socket, bytes, length, flags, NULL, 0);
}

int clock_gettime(clockid_t clock, struct timespec *now)
{
	int64_t time = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ? cue.wall : cue.steady;

	*now = (struct timespec){time / MILLION, time % MILLION * 1000};
	return 0;
}

int gettimeofday(struct timeval *restrict now, void *restrict zone)
{
	*now = (struct timeval){cue.wall / MILLION, cue.wall % MILLION};
	return 0;
}

time_t time(time_t *now)
{
	if (now) {
		*now = cue.wall / MILLION;
	}
	return cue.wall / MILLION;
}

ssize_t getrandom(void *bytes, size_t length, unsigned flags)
{
	for (size_t i = 0; i < length; i++) {
		cue.random = cue.random * 6364136223846793005U + 1442695040888963407U;
		((unsigned char *) bytes)[i] = cue.random >> 56;
	}
	return (ssize_t) length;
}

/* Some versions of PHP ask for random bytes this way. A system call has at most six arguments. */
long syscall(long number, ...)
{
	long arguments[6];
	va_list list;

	va_start(list, number);
	for (int i = 0; i < 6; i++) {
		arguments[i] = va_arg(list, long);
	}
	va_end(list);
	if (number == SYS_getrandom) {
		return getrandom((void *) arguments[0], arguments[1], 0); /* NOLINT(performance-no-int-to-ptr) */
	}
	return NEXT(syscall)(number, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]);
}

/* And a PHP that was built for an old kernel reads them from the device. */
ssize_t read(int file, void *bytes, size_t length)
{
	struct stat status;

	if (file != SCHEDULER && fstat(file, &status) == 0 && S_ISCHR(status.st_mode) && status.st_rdev == URANDOM) {
		return getrandom(bytes, length, 0);
	}
	return NEXT(read)(file, bytes, length);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
