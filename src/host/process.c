#include "src/host/process.h"
#include "src/host/family.h"
#include "src/host/host.h"
#include "src/host/ring.h"

#ifdef PHP_WIN32
uint64_t mcp_user_scope(void)
{
	return 1;
}

uint64_t mcp_machine_scope(void)
{
	return 1;
}

uint64_t mcp_worker_scope(void)
{
	return 2;
}

void mcp_builder_announce(double claim_id, double lease_end)
{
}

bool mcp_builder_is_dead(double claim_id, double lease_end)
{
	return false;
}

void mcp_builder_abandon(double claim_id, double lease_end)
{
}

bool mcp_builder_take_over(double claim_id, double lease_end)
{
	return false;
}
#else
#include "src/base/platform.h"

#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#ifdef __linux__
#include <sys/syscall.h>
#endif

/* How long the caller that took over has to clear up after a dead builder, before another caller may. */
#define TAKEOVER_SECONDS 1

/* A number that identifies the file at path, or 0 if the system does not say. */
static uint64_t identity_of(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 ? mcp_mix(mcp_mix(1, status.st_dev), status.st_ino) : 0;
}

uint64_t mcp_user_scope(void)
{
	return mcp_mix(UINT64_MAX, geteuid());
}

uint64_t mcp_machine_scope(void)
{
	return mcp_mix(identity_of("/"), identity_of("/proc/self/ns/net"));
}

/* Containers that share a block may each have a master with the same process id. */
uint64_t mcp_worker_scope(void)
{
	uint64_t parent = mcp_mix(identity_of("/proc/self/ns/pid"), getppid());

	return mcp_mix(mcp_mix(mcp_user_scope(), parent), mcp_title_of(getpid()));
}

/* A process id means the same to two processes if this number is the same for both. With no /proc, that is known only
 * of processes that descend from the same start of PHP. */
static uint64_t pid_namespace(void)
{
	if (MCP_G(pid_namespace_generation) != mcp_fork_generation + 1) {
		MCP_G(pid_namespace) = identity_of("/proc/self/ns/pid");
		MCP_G(pid_namespace_generation) = mcp_fork_generation + 1;
	}
	return MCP_G(pid_namespace) ? MCP_G(pid_namespace) : mcp_family_id();
}

static mcp_ring_key key_of(const double lease[2])
{
	const char *name = (const char *) lease;

	return mcp_ring_key_of(
		mcp_host(), MCP_RECORD_BUILDER, 0, name, 2 * sizeof(double), zend_hash_func(name, 2 * sizeof(double)));
}

void mcp_builder_announce(double claim_id, double lease_end)
{
	const double lease[] = {claim_id, lease_end};

	if (mcp_host()) {
		mcp_ring_key key = key_of(lease);
		mcp_ring_set(&key, &(mcp_record){.mark = pid_namespace(), .flags = (uint32_t) getpid(), .data = ""});
	}
}

/* A process that has ended keeps its id until its parent has noticed. */
static bool is_zombie(pid_t pid)
{
#ifdef SYS_pidfd_open
	struct pollfd process = {(int) syscall(SYS_pidfd_open, pid, 0), POLLIN, 0};

	if (process.fd >= 0) {
		bool has_ended = poll(&process, 1, 0) == 1 && (process.revents & POLLIN);
		close(process.fd);
		return has_ended;
	}
#endif
	return false;
}

/* If the process id has been reused, the builder passes for alive, and its lease is waited out. */
bool mcp_builder_is_dead(double claim_id, double lease_end)
{
	const double lease[] = {claim_id, lease_end};
	mcp_record record;

	if (!mcp_host()) {
		return false;
	}
	mcp_ring_key key = key_of(lease);
	if (!mcp_ring_peek(&key, &record)) {
		return false;
	}
	pid_t pid = (pid_t) record.flags;
	if (!pid) {
		return mcp_now() >= record.time;
	}
	return record.mark == pid_namespace() && pid > 0 && ((kill(pid, 0) != 0 && errno == ESRCH) || is_zombie(pid));
}

/* A record with no process id stands for a builder that counts as gone from the record's time on. */
void mcp_builder_abandon(double claim_id, double lease_end)
{
	const double lease[] = {claim_id, lease_end};

	if (mcp_host()) {
		mcp_ring_key key = key_of(lease);
		mcp_ring_set(&key, &(mcp_record){.data = ""});
	}
}

bool mcp_builder_take_over(double claim_id, double lease_end)
{
	const double lease[] = {claim_id, lease_end};

	if (!mcp_host()) {
		return false;
	}
	mcp_ring_key key = key_of(lease);
	uint64_t before = mcp_ring_token(&key);
	return mcp_builder_is_dead(claim_id, lease_end)
		&& mcp_ring_cas(&key, before, &(mcp_record){mcp_now() + TAKEOVER_SECONDS, .data = ""});
}
#endif
