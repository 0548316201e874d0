/* Preloaded, so that a process never seems to have waited, as when each reply has come by the time that it is read. */

#include "../support/shim.h"

#include <sys/resource.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int getrusage(__rusage_who_t who, struct rusage *usage)
{
	*usage = (struct rusage){.ru_nvcsw = 1};
	return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
