/* Preloaded by tests that need what only root could set up. The variables are read at each call.
 *
 * SHIM_USER       the effective user id
 * SHIM_PID        the process id
 * SHIM_CONTAINER  if set, the process has a pid namespace of its own
 * SHIM_NO_PROC    if set, there is nothing in /proc
 * SHIM_DISK_FULL  if set, no space can be reserved */

#include "../support/shim.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

uid_t geteuid(void)
{
	const char *user = getenv("SHIM_USER");

	return (uid_t) (user ? strtol(user, NULL, 10) : syscall(SYS_geteuid));
}

pid_t getpid(void)
{
	const char *pid = getenv("SHIM_PID");

	return (pid_t) (pid ? strtol(pid, NULL, 10) : syscall(SYS_getpid));
}

static const char *redirect(const char *path)
{
	if (getenv("SHIM_NO_PROC") && strncmp(path, "/proc/", strlen("/proc/")) == 0) {
		return "";
	}
	return getenv("SHIM_CONTAINER") && strcmp(path, "/proc/self/ns/pid") == 0 ? "/proc/self/ns/uts" : path;
}

int stat(const char *path, struct stat *status)
{
	return fstatat(AT_FDCWD, redirect(path), status, 0);
}

int stat64(const char *path, struct stat64 *status)
{
	return fstatat64(AT_FDCWD, redirect(path), status, 0);
}

int open(const char *path, int flags, ...)
{
	va_list rest;

	va_start(rest, flags);
	mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
	va_end(rest);
	return openat(AT_FDCWD, redirect(path), flags, mode);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int posix_fallocate64(int file, off64_t offset, off64_t length)
{
	int (*real)(int, off64_t, off64_t) = dlsym(RTLD_NEXT, "posix_fallocate64");

	return getenv("SHIM_DISK_FULL") ? ENOSPC : real(file, offset, length);
}

int posix_fallocate(int file, off_t offset, off_t length)
{
	return posix_fallocate64(file, offset, length);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
