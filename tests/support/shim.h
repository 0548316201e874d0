/* Included first by each library that a test preloads. */

#ifndef MCP_SHIM_H
#define MCP_SHIM_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>

/* With RTLD_DEEPBIND, which PHP asks for, an extension would not see the library's functions. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void *dlopen(const char *path, int flags)
{
	void *(*real)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");

	return real(path, flags & ~RTLD_DEEPBIND);
}

#endif
