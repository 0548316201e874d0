/* Preloaded, so that a test sets the clock. SHIM_SECONDS is added to the time of day, and read at each call. */

#include "../support/shim.h"

#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int gettimeofday(struct timeval *result, void *zone)
{
	const char *seconds = getenv("SHIM_SECONDS");
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	*result = (struct timeval){now.tv_sec + (seconds ? strtol(seconds, NULL, 10) : 0), now.tv_nsec / 1000};
	return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
