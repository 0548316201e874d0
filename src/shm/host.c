/* Which block this worker uses: the one that it inherited from the process that started PHP, or mcproxy.local_file. */
#include "src/shm/host.h"
#include "src/base/status.h"
#include "src/base/text.h"

#define MAGIC "mcproxy"

static ZEND_ATTRIBUTE_FORMAT(printf, 2, 3) bool refuse(char *problem, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vslprintf(problem, MCP_FILE_PROBLEM_SIZE, format, arguments);
	va_end(arguments);
	return false;
}

#ifdef PHP_WIN32
void *mcp_file_map(const char *path, size_t size, char problem[MCP_FILE_PROBLEM_SIZE])
{
	refuse(problem, "it is not supported on Windows");
	return NULL;
}
#else

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

/* Touching a page that the disk has no room for would kill the worker, so all of them are taken now. Gives an errno. */
static int take_space(int file, size_t size)
{
#ifdef __APPLE__
	return ftruncate(file, (off_t) size) == 0 ? 0 : errno;
#else
	return posix_fallocate(file, 0, (off_t) size);
#endif
}

/* It is made under another name, so that nobody sees it unfinished. If another process is quicker, that file stays. */
static bool create(const char *path, size_t size, char *problem)
{
	const mcp_block_head head = {MAGIC, .version = MCP_BLOCK_VERSION};
	zend_string *draft = zend_strpprintf(0, "%s.XXXXXX", path);
	int file = mkstemp(ZSTR_VAL(draft));
	int error = file < 0 ? errno : take_space(file, size);

	if (!error && (write(file, &head, sizeof(head)) < 0 || (link(ZSTR_VAL(draft), path) != 0 && errno != EEXIST))) {
		error = errno;
	}
	if (file >= 0) {
		unlink(ZSTR_VAL(draft));
		close(file);
	}
	zend_string_release(draft);
	return !error || refuse(problem, "it cannot be created with %zu bytes: %s", size, strerror(error));
}

static bool is_fit(int file, size_t size, char *problem)
{
	mcp_block_head head = {0};
	struct stat status;

	if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
		return refuse(problem, "it is not a regular file");
	}
	if (status.st_uid != geteuid()) {
		return refuse(problem, "its owner is user %lu, and this process runs as %lu", (unsigned long) status.st_uid,
			(unsigned long) geteuid());
	}
	if (status.st_mode & (S_IRWXG | S_IRWXO)) {
		return refuse(problem, "its mode is %04o, and must be 0600", (unsigned) status.st_mode & 07777);
	}
	if ((uint64_t) status.st_size != size) {
		return refuse(problem,
			"its size is %llu bytes, and mcproxy.local_size is %zu; remove it to have a new one made",
			(unsigned long long) status.st_size, size);
	}
	if (read(file, &head, sizeof(head)) < 0 || memcmp(head.magic, MAGIC, sizeof(MAGIC)) != 0) {
		return refuse(problem, "it is not a file that mcproxy made");
	}
	if (head.version != MCP_BLOCK_VERSION) {
		return refuse(problem, "its layout version is %llu, and this release has %d; remove it to have a new one made",
			(unsigned long long) head.version, MCP_BLOCK_VERSION);
	}
	/* A copy of the file may have holes. */
	int error = take_space(file, size);
	return !error || refuse(problem, "it cannot have its %zu bytes: %s", size, strerror(error));
}

static int open_file(const char *path)
{
	return open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
}

void *mcp_file_map(const char *path, size_t size, char problem[MCP_FILE_PROBLEM_SIZE])
{
	void *memory = MAP_FAILED;

	if (path[0] != '/') {
		refuse(problem, "its path must be absolute");
		return NULL;
	}
	int file = open_file(path);
	if (file < 0 && errno == ENOENT) {
		if (!create(path, size, problem)) {
			return NULL;
		}
		file = open_file(path);
	}
	if (file < 0) {
		refuse(problem, "it cannot be opened: %s", errno == ELOOP ? "it is a symbolic link" : strerror(errno));
		return NULL;
	}
	if (is_fit(file, size, problem)
		&& (memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)) == MAP_FAILED) {
		refuse(problem, "it cannot be mapped: %s", strerror(errno));
	}
	close(file);
	return memory == MAP_FAILED ? NULL : memory;
}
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
