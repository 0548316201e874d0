#include "src/host/host.h"
#include "src/base/status.h"
#include "src/base/text.h"
#include "src/host/file.h"

#ifndef PHP_WIN32
#include <sys/mman.h>
#endif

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

static mcp_block *map_file(const char *path, size_t size)
{
	char problem[MCP_FILE_PROBLEM_SIZE];
	void *memory = mcp_file_map(path, size, problem);

	if (!memory) {
		mcp_log("Warning: running without mcproxy.local_file \"%s\": %s", path, problem);
		return NULL;
	}
	mcp_block *block = pemalloc(sizeof(*block), true);
	mcp_block_lay_out(block, memory, size);
	block->is_file = true;
	return block;
}

void mcp_host_attach(void)
{
	if (MCP_G(has_attached)) {
		return;
	}
	const char *setting = INI_STR("mcproxy.local_file");
	mcp_text named = mcp_text_trim(setting, strlen(setting));
	char *path = estrndup(named.data, named.length);
	size_t size = MCP_G(settings).host_size;

	MCP_G(has_attached) = true;
	MCP_G(host) = *path && size ? map_file(path, block_size(size)) : NULL;
	if (!MCP_G(host) && size && inherited.head) {
		MCP_G(host) = &inherited;
	}
	efree(path);
}

void mcp_host_provide(size_t size)
{
	void *memory = size && !MCP_G(settings).host_size && !MCP_G(host) ? map_memory(block_size(size)) : NULL;

	if (memory) {
		MCP_G(has_attached) = true;
		MCP_G(host) = pemalloc(sizeof(mcp_block), true);
		mcp_block_lay_out(MCP_G(host), memory, block_size(size));
	}
}

void mcp_host_detach(zend_mcproxy_globals *globals)
{
	if (globals->host && globals->host != &inherited) {
		unmap(globals->host);
		pefree(globals->host, true);
	}
	globals->host = NULL;
}
