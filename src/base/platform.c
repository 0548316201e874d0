#include "src/base/platform.h"

#include "SAPI.h"

#include <math.h>

#if PHP_VERSION_ID >= 80200
#include "ext/random/php_random.h"
#else
#include "ext/standard/php_random.h"
#endif

#if PHP_VERSION_ID >= 80300
#include "zend_hrtime.h"
#else
#include "ext/standard/hrtime.h"
#define zend_hrtime php_hrtime_current
#endif

#ifdef PHP_WIN32
#include "win32/time.h"
#else
#include <pthread.h>
#include <sys/resource.h>
#include <sys/mman.h>
#include <sys/time.h>
#endif

#ifdef RUSAGE_THREAD
#define USAGE_SCOPE RUSAGE_THREAD
#else
#define USAGE_SCOPE RUSAGE_SELF
#endif

#define FIRST_PAUSE 0.001
#define LONGEST_PAUSE 0.032
#define ID_BITS 53

unsigned mcp_fork_generation;
static bool long_running;

#ifndef PHP_WIN32
static void note_fork(void)
{
	mcp_fork_generation++;
}
#endif

void mcp_platform_startup(void)
{
	long_running = strcmp(sapi_module.name, "cli") == 0;
#ifndef PHP_WIN32
	/* Comparing getpid() would cost every call a system call. */
	pthread_atfork(NULL, NULL, note_fork);
#endif
}

double mcp_now(void)
{
	struct timeval now;
	gettimeofday(&now, NULL);
	return (double) now.tv_sec + (double) now.tv_usec / 1e6;
}

double mcp_steady(void)
{
	return (double) zend_hrtime() / 1e9;
}

uint64_t mcp_waits(void)
{
#ifdef PHP_WIN32
	return 0;
#else
	struct rusage usage;

	return getrusage(USAGE_SCOPE, &usage) == 0 ? (uint64_t) usage.ru_nvcsw + (uint64_t) usage.ru_nivcsw : 0;
#endif
}

bool mcp_is_long_running(void)
{
	return long_running;
}

void mcp_run_interrupts(void)
{
#if PHP_VERSION_ID >= 80200
	bool interrupted = zend_atomic_bool_exchange_ex(&EG(vm_interrupt), false);
	bool timed_out = zend_atomic_bool_load_ex(&EG(timed_out));
#else
	bool interrupted = EG(vm_interrupt);
	EG(vm_interrupt) = false;
	bool timed_out = EG(timed_out);
#endif
	if (timed_out) {
		zend_timeout();
	}
	if (interrupted && zend_interrupt_function) {
		zend_interrupt_function(EG(current_execute_data));
	}
}

double mcp_random_id(void)
{
	uint64_t bits = 0;
	php_random_bytes_silent(&bits, sizeof(bits));
	return (double) ((bits >> (64 - ID_BITS)) + 1);
}

double mcp_random_fraction(void)
{
	return ldexp(mcp_random_id(), -ID_BITS);
}

void mcp_back_off(unsigned round, double deadline)
{
	double ceiling = fmin(FIRST_PAUSE * pow(1.5, round), LONGEST_PAUSE);
	double pause = fmin(ceiling * (1 + mcp_random_fraction()) / 2, deadline - mcp_steady());

	if (pause > 0) {
		usleep((unsigned) ceil(pause * 1e6));
	}
}

#ifdef PHP_WIN32
void *mcp_pages_take(size_t size)
{
	return VirtualAlloc(NULL, size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
}

void mcp_pages_seal(void *pages, size_t size)
{
	VirtualProtect(pages, size, PAGE_READONLY, &(DWORD){0});
}

void mcp_pages_free(void *pages, size_t size)
{
	VirtualFree(pages, 0, MEM_RELEASE);
}
#else
void *mcp_pages_take(size_t size)
{
	void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);

	return pages == MAP_FAILED ? NULL : pages;
}

void mcp_pages_seal(void *pages, size_t size)
{
	mprotect(pages, size, PROT_READ);
}

void mcp_pages_free(void *pages, size_t size)
{
	munmap(pages, size);
}
#endif
