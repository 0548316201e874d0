/* Preloaded, so that a test sets the clock. SHIM_SECONDS is added to the time of day, and read at each call. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

/* With RTLD_DEEPBIND, which PHP asks for, an extension would not see these functions. */
void *dlopen(const char *path, int flags)
{
	void *(*real)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");

	return real(path, flags & ~RTLD_DEEPBIND);
}

int gettimeofday(struct timeval *result, void *zone)
{
	const char *seconds = getenv("SHIM_SECONDS");
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	*result = (struct timeval){now.tv_sec + (seconds ? strtol(seconds, NULL, 10) : 0), now.tv_nsec / 1000};
	return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
