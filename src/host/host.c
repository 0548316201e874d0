/* Which block this worker uses: its Unix user's, mcproxy.local_file, or the one that it inherited from the process that
 * started PHP. */
#include "src/host/host.h"
#include "src/base/platform.h"
#include "src/base/status.h"
#include "src/base/text.h"
#include "src/host/named.h"
#include "src/host/process.h"

#ifndef PHP_WIN32
#include <sys/mman.h>
#endif

/* The value of mcproxy.local_file that asks for no named block. php.ini would read "none" or "off" as empty. */
#define INHERIT "inherit"

/* What MCP_G(host) points to. A process that changes its user keeps an attachment for each user, since rows of the
 * earlier blocks are still pointed to. */
typedef struct attachment {
	mcp_block block;
	mcp_host_state state;
	bool is_inherited;
	uint64_t user; /* its scope, or 0 if the block serves whichever user the process becomes */
	struct attachment *next;
} attachment;

/* Set before any worker starts, and the same for all. */
static mcp_block inherited;

/* On Windows, where workers are not forked, it is only this process's. */
static void *map_memory(size_t size)
{
#ifdef PHP_WIN32
	return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
#else
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
	return memory == MAP_FAILED ? NULL : memory;
#endif
}

static void unmap(const mcp_block *block)
{
#ifdef PHP_WIN32
	VirtualFree(block->head, 0, MEM_RELEASE);
#else
	munmap(block->head, block->size);
#endif
}

static size_t block_size(size_t wanted)
{
	return MAX(wanted, MCP_SMALLEST_BLOCK);
}

void mcp_host_startup(size_t size)
{
	void *memory = size ? map_memory(block_size(size)) : NULL;

	if (memory) {
		mcp_block_lay_out(&inherited, memory, block_size(size));
	} else if (size) {
		zend_error(E_WARNING, "mcproxy runs without its host store: cannot map the %zu bytes of mcproxy.local_size: %s",
			size, strerror(errno));
	}
}

void mcp_host_shutdown(void)
{
	if (inherited.head) {
		unmap(&inherited);
		inherited = (mcp_block){0};
	}
}

#ifdef PHP_WIN32
static bool map_users_block(mcp_block *block, size_t size, char *problem)
{
	return false;
}
#else
/* Whether to log that a block was refused. A web server logs it once each time it starts, and its workers agree on that
 * in the block that they inherit. Scripts, which cron may start every minute, log it once until the block is usable. */
static bool is_first_refusal(const char *name)
{
	uint64_t user = mcp_user_scope();
	uint64_t scope = mcp_mix(user, zend_hash_func(name, strlen(name))) | 1;
	mcp_row *row = inherited.head ? mcp_row_find(&inherited, scope, user, "") : NULL;

	return (!row || mcp_word_cas(&row->counts[0], 0, 1)) && (!mcp_is_long_running() || mcp_shm_mark_refused(name));
}

static bool map_users_block(mcp_block *block, size_t size, char *problem)
{
	char name[MCP_SHM_NAME_SIZE];
	bool is_mapped = mcp_shm_map(block, name, size, problem);

	if (!is_mapped && is_first_refusal(name)) {
		mcp_log(
			"Warning: only forked processes share the host store, without the shared memory \"%s\": %s", name, problem);
	}
	return is_mapped;
}
#endif

static bool map_file(mcp_block *block, const char *path, size_t size, char *problem)
{
	bool is_mapped = mcp_file_map(block, path, size, problem);

	if (!is_mapped) {
		mcp_log("Warning: running without mcproxy.local_file \"%s\": %s", path, problem);
	}
	return is_mapped;
}

static void put_first(attachment *first)
{
	first->next = (attachment *) MCP_G(host);
	MCP_G(host) = &first->block;
}

/* mcproxy.local_file, to be freed. */
static char *configured_path(void)
{
	const char *setting = MCP_INI_STRING("mcproxy.local_file");
	mcp_text named = mcp_text_trim(setting, strlen(setting));

	return estrndup(named.data, named.length);
}

static mcp_host_kind kind_for(const char *path)
{
	if (*path) {
		return strcmp(path, INHERIT) == 0 ? MCP_HOST_INHERITED : MCP_HOST_FILE;
	}
#ifdef PHP_WIN32
	return MCP_HOST_INHERITED;
#else
	return MCP_HOST_SHARED_MEMORY;
#endif
}

static void attach(size_t size)
{
	char *path = configured_path();
	attachment made = {.state.kind = kind_for(path), .user = *path ? 0 : mcp_user_scope()};
	bool is_named = made.state.kind == MCP_HOST_FILE
		? map_file(&made.block, path, size, made.state.problem)
		: made.state.kind == MCP_HOST_SHARED_MEMORY && map_users_block(&made.block, size, made.state.problem);

	if (!is_named) {
		made.block = inherited;
		made.is_inherited = true;
	}
	if (made.block.head) {
		put_first(memcpy(pemalloc(sizeof(made), true), &made, sizeof(made)));
	}
	efree(path);
}

/* False if the process has become a user whose block it has not attached yet. */
static bool follow_user(void)
{
	attachment *current = (attachment *) MCP_G(host);

	if (!current || !current->user || current->user == mcp_user_scope()) {
		return true;
	}
	for (attachment **link = &current->next; *link; link = &(*link)->next) {
		attachment *earlier = *link;

		if (earlier->user == mcp_user_scope()) {
			*link = earlier->next;
			put_first(earlier);
			return true;
		}
	}
	return false;
}

void mcp_host_attach(void)
{
	size_t size = MCP_G(settings).host_size;

	if (size && (!MCP_G(has_attached) || !follow_user())) {
		attach(block_size(size));
	}
	MCP_G(has_attached) = true;
}

void mcp_host_provide(size_t size)
{
	void *memory = size && !MCP_G(settings).host_size && !MCP_G(host) ? map_memory(block_size(size)) : NULL;

	if (memory) {
		attachment *own = pecalloc(1, sizeof(*own), true);

		mcp_block_lay_out(&own->block, memory, block_size(size));
		own->state.kind = MCP_HOST_PRIVATE;
		put_first(own);
		MCP_G(has_attached) = true;
	}
}

mcp_host_state mcp_host_inspect(bool may_create)
{
	size_t size = MCP_G(settings).host_size;
	char *path = configured_path();
	mcp_host_state state = {.kind = kind_for(path)};
	bool is_missing = size && !MCP_G(has_attached)
		&& (state.kind == MCP_HOST_FILE
				? mcp_file_is_missing(path, state.problem)
				: state.kind == MCP_HOST_SHARED_MEMORY && !may_create && mcp_shm_is_missing(block_size(size)));

	efree(path);
	if (is_missing) {
		return state;
	}
	mcp_host_attach();
	return MCP_G(host) ? ((const attachment *) MCP_G(host))->state : (mcp_host_state){.kind = MCP_HOST_NONE};
}

void mcp_host_detach(zend_mcproxy_globals *globals)
{
	for (attachment *each = (attachment *) globals->host, *next; each; each = next) {
		next = each->next;
		if (!each->is_inherited) {
			unmap(&each->block);
		}
		pefree(each, true);
	}
	globals->host = NULL;
}
