/* Preloaded, so that a process never seems to have been preempted. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <sys/resource.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

/* With RTLD_DEEPBIND, which PHP asks for, an extension would not see these functions. */
void *dlopen(const char *path, int flags)
{
	void *(*real)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");

	return real(path, flags & ~RTLD_DEEPBIND);
}

int getrusage(__rusage_who_t who, struct rusage *usage)
{
	int (*real)(__rusage_who_t, struct rusage *) = dlsym(RTLD_NEXT, "getrusage");
	int result = real(who, usage);

	usage->ru_nivcsw = 0;
	return result;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
