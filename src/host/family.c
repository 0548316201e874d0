/* Each child enters itself in an inherited table as it is forked, so a worker counts before its first request, and no
 * list of processes is needed from the system. */
#include "src/host/family.h"
#include "src/host/block.h"

#ifdef PHP_WIN32
void mcp_family_startup(void)
{
}

void mcp_family_shutdown(void)
{
}

size_t mcp_sibling_count(void)
{
	return 1;
}
#else
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>

#define MOST_MEMBERS 4096
#define MOST_PROBES 64
#define PID_BITS 32

/* Both are set before any worker starts. A member's word has its parent's id above its own. */
static mcp_word *members;
static uint64_t family_id;

/* Gives 0 for a live process of this user, or else ESRCH or EPERM. */
static int probe(uint64_t member)
{
	pid_t pid = (pid_t) (uint32_t) member;

	if (pid <= 0) {
		return ESRCH;
	}
	return kill(pid, 0) == 0 ? 0 : errno;
}

static void enter_child(void)
{
	int error = errno;
	uint32_t pid = (uint32_t) getpid();

	for (uint32_t i = 0; members && i < MOST_PROBES; i++) {
		mcp_word *word = &members[(pid + i) % MOST_MEMBERS];
		uint64_t seen = mcp_word_get(word);

		if (((uint32_t) seen == pid || probe(seen) == ESRCH)
			&& mcp_word_cas(word, seen, (uint64_t) getppid() << PID_BITS | pid)) {
			break;
		}
	}
	errno = error;
}

void mcp_family_startup(void)
{
	void *memory = mmap(NULL, MOST_MEMBERS * sizeof(mcp_word), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);

	members = memory == MAP_FAILED ? NULL : memory;
	family_id = mcp_mix(mcp_mix(1, getpid()), (uint64_t) (mcp_now() * 1e6));
	pthread_atfork(NULL, NULL, enter_child);
}

void mcp_family_shutdown(void)
{
	if (members) {
		munmap(members, MOST_MEMBERS * sizeof(mcp_word));
		members = NULL;
	}
}

uint64_t mcp_family_id(void)
{
	return family_id;
}

uint64_t mcp_title_of(long pid)
{
	char path[64], title[256];

	snprintf(path, sizeof(path), "/proc/%ld/cmdline", pid);
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0) {
		return 0;
	}
	ssize_t length = read(fd, title, sizeof(title));
	close(fd);
	return zend_hash_func(title, MAX(length, 0));
}

/* A sibling whose title is hidden counts. */
size_t mcp_sibling_count(void)
{
	uint64_t parent = (uint64_t) getppid();
	uint64_t own_title = mcp_title_of(getpid());
	size_t count = 0;

	for (size_t i = 0; members && i < MOST_MEMBERS; i++) {
		uint64_t member = mcp_word_get(&members[i]);
		int error = member >> PID_BITS == parent ? probe(member) : EPERM;

		if (error == ESRCH) {
			mcp_word_cas(&members[i], member, 0);
		} else if (!error) {
			uint64_t title = mcp_title_of((uint32_t) member);

			count += !title || title == own_title;
		}
	}
	return MAX(count, 1);
}
#endif
