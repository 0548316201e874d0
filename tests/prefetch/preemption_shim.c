/* Preloaded, so that a process never seems to have been preempted. */

#include "../support/shim.h"

#include <sys/resource.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int getrusage(__rusage_who_t who, struct rusage *usage)
{
	int (*real)(__rusage_who_t, struct rusage *) = dlsym(RTLD_NEXT, "getrusage");
	int result = real(who, usage);

	usage->ru_nivcsw = 0;
	return result;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
