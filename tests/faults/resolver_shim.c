/* Preloaded, so that a test sets the clock and what names stand for. No name reaches the system's resolver.
 *
 * SHIM_ADDRESSES  the IP addresses of every name, with spaces between them; "again" for a temporary failure
 * SHIM_SECONDS    what to add to time()
 * SHIM_DELAY      the milliseconds for which getaddrinfo() holds its caller up */

#include "../support/shim.h"

#include <netdb.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef int (*lookup)(const char *, const char *, const struct addrinfo *, struct addrinfo **);

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
time_t time(time_t *result)
{
	const char *seconds = getenv("SHIM_SECONDS");
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	now.tv_sec += seconds ? strtol(seconds, NULL, 10) : 0;
	if (result) {
		*result = now.tv_sec;
	}
	return now.tv_sec;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **found)
{
	lookup next = (lookup) dlsym(RTLD_NEXT, "getaddrinfo");
	struct addrinfo numeric = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
	const char *addresses = getenv("SHIM_ADDRESSES");
	const char *delay = getenv("SHIM_DELAY");
	struct addrinfo **end = found;
	char address[64];
	int length;

	if (delay) {
		poll(NULL, 0, (int) strtol(delay, NULL, 10));
	}
	if (next(name, service, &numeric, found) == 0) {
		return 0;
	}
	if (addresses && strcmp(addresses, "again") == 0) {
		return EAI_AGAIN;
	}
	for (; addresses && sscanf(addresses, "%63s%n", address, &length) == 1; addresses += length) {
		if (next(address, service, &numeric, end) == 0) {
			end = &(*end)->ai_next;
		}
	}
	return end == found ? EAI_NONAME : 0;
}
