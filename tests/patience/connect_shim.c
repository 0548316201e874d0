/* Adds a byte to the file that CONNECT_LOG names for each connect(). A refused one leaves no other trace. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

/* glibc's own declaration takes a union, so its header is left out. */
struct sockaddr;

/* With RTLD_DEEPBIND, which PHP asks for, an extension would not see our connect(). */
void *dlopen(const char *file, int mode)
{
	void *(*next)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");

	return next(file, mode & ~RTLD_DEEPBIND);
}

int connect(int descriptor, const struct sockaddr *address, unsigned length)
{
	int (*next)(int, const struct sockaddr *, unsigned) = dlsym(RTLD_NEXT, "connect");
	const char *path = getenv("CONNECT_LOG");
	FILE *log = path ? fopen(path, "a") : NULL;

	if (log) {
		(void) fputc('.', log);
		(void) fclose(log);
	}
	return next(descriptor, address, length);
}
