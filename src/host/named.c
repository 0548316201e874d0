#include "src/host/named.h"

#define MAGIC "mcproxy"

static ZEND_ATTRIBUTE_FORMAT(printf, 2, 3) bool refuse(char *problem, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vslprintf(problem, MCP_PROBLEM_SIZE, format, arguments);
	va_end(arguments);
	return false;
}

#ifdef PHP_WIN32
bool mcp_file_map(mcp_block *block, const char *path, size_t size, char problem[MCP_PROBLEM_SIZE])
{
	return refuse(problem, "it is not supported on Windows");
}

bool mcp_file_is_missing(const char *path, char problem[MCP_PROBLEM_SIZE])
{
	return false;
}

bool mcp_shm_is_missing(size_t size)
{
	return true;
}
#else

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#ifdef __linux__
#include <glob.h>
#endif

/* macOS rounds the size of shared memory up to its pages. */
#define SHM_PAGE_SIZE ((size_t) 16 << 10)
#define ABANDONED_SECONDS 86400
#define MOST_INTERRUPTIONS 8

/* Touching a page that there is no room for would kill the worker, so all of them are taken now. Gives an errno. */
static int take_space(int file, size_t size)
{
#ifdef __APPLE__
	/* Shared memory can be sized only once. */
	return ftruncate(file, (off_t) size) == 0 || errno == EINVAL ? 0 : errno;
#else
	int error = EINTR;

	for (int i = 0; error == EINTR && i < MOST_INTERRUPTIONS; i++) {
		error = posix_fallocate(file, 0, (off_t) size);
	}
	return error;
#endif
}

static bool has_space(int file, size_t size, char *problem)
{
	int error = take_space(file, size);

	return !error || refuse(problem, "it cannot have its %zu bytes: %s", size, strerror(error));
}

static bool is_private(const struct stat *status, char *problem)
{
	if (status->st_uid != geteuid()) {
		return refuse(problem, "its owner is user %lu, and this process runs as %lu", (unsigned long) status->st_uid,
			(unsigned long) geteuid());
	}
	return !(status->st_mode & (S_IRWXG | S_IRWXO))
		|| refuse(problem, "its mode is %04o, and must be 0600", (unsigned) status->st_mode & 07777);
}

static bool has_size(const struct stat *status, size_t size, char *problem)
{
	return (uint64_t) status->st_size == size
		|| refuse(problem, "its size is %llu bytes, and mcproxy.local_size is %zu; remove it to have a new one made",
			(unsigned long long) status->st_size, size);
}

/* Whether the block's head is of this layout. With may_be_blank, words that are still zero are filled in. */
static bool has_head(mcp_block_head *head, bool may_be_blank, char *problem)
{
	mcp_word magic, *magic_word = (mcp_word *) (void *) head;

	memcpy(&magic, MAGIC, sizeof(magic));
	if (may_be_blank) {
		mcp_word_cas(magic_word, 0, magic);
	}
	if (mcp_word_get(magic_word) != magic) {
		return refuse(problem, "it is not a file that mcproxy made");
	}
	if (may_be_blank) {
		mcp_word_cas(&head->version, 0, MCP_BLOCK_VERSION);
	}
	return mcp_word_get(&head->version) == MCP_BLOCK_VERSION
		|| refuse(problem, "its layout version is %llu, and this release has %d; remove it to have a new one made",
			(unsigned long long) head->version, MCP_BLOCK_VERSION);
}

static bool map(mcp_block *block, int file, size_t size, bool may_be_blank, char *problem)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);

	if (memory == MAP_FAILED) {
		return refuse(problem, "it cannot be mapped: %s", strerror(errno));
	}
	if (!has_head(memory, may_be_blank, problem)) {
		munmap(memory, size);
		return false;
	}
	mcp_block_lay_out(block, memory, size);
	return true;
}

static bool refuse_unopened(char *problem)
{
	return refuse(problem, "it cannot be opened: %s", errno == ELOOP ? "it is a symbolic link" : strerror(errno));
}

/* The file is made under another name, so that nobody sees it unfinished. If another process is quicker, its file
 * stays. */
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

static int open_file(const char *path)
{
	return open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
}

bool mcp_file_map(mcp_block *block, const char *path, size_t size, char problem[MCP_PROBLEM_SIZE])
{
	struct stat status;

	if (path[0] != '/') {
		return refuse(problem, "its path must be absolute");
	}
	int file = open_file(path);
	if (file < 0 && errno == ENOENT) {
		if (!create(path, size, problem)) {
			return false;
		}
		file = open_file(path);
	}
	if (file < 0) {
		return refuse_unopened(problem);
	}
	/* A copy of the file may have holes, so its space is taken again. */
	bool is_mapped = fstat(file, &status) == 0 && S_ISREG(status.st_mode)
		? is_private(&status, problem) && has_size(&status, size, problem) && has_space(file, size, problem)
			&& map(block, file, size, false, problem)
		: refuse(problem, "it is not a regular file");
	close(file);
	return is_mapped;
}

bool mcp_file_is_missing(const char *path, char problem[MCP_PROBLEM_SIZE])
{
	struct stat status;

	if (path[0] != '/' || lstat(path, &status) == 0 || errno != ENOENT) {
		return false;
	}
	char *directory = estrdup(path);

	zend_dirname(directory, strlen(directory));
	if (faccessat(AT_FDCWD, directory, W_OK | X_OK, AT_EACCESS) != 0) {
		refuse(problem, "it cannot be created: %s", strerror(errno));
	}
	efree(directory);
	return true;
}

#ifdef __linux__
/* On Linux shared memory is a file. Its lock lasts for as long as it is mapped. */
static void hold(int file)
{
	flock(file, LOCK_SH | LOCK_NB);
	futimens(file, NULL);
}

/* Removes this user's blocks of other sizes and releases, if nobody holds them or has attached them for a day. */
static void remove_abandoned(void)
{
	char pattern[MCP_SHM_NAME_SIZE];
	struct stat status;
	glob_t found = {0};

	snprintf(pattern, sizeof(pattern), "/dev/shm/mcproxy-%lu-v*k", (unsigned long) geteuid());
	glob(pattern, GLOB_NOSORT, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		int file = open_file(found.gl_pathv[i]);

		if (file < 0) {
			continue;
		}
		if (fstat(file, &status) == 0 && status.st_uid == geteuid() && status.st_size > 0
			&& time(NULL) - status.st_mtime > ABANDONED_SECONDS && flock(file, LOCK_EX | LOCK_NB) == 0) {
			unlink(found.gl_pathv[i]);
		}
		close(file);
	}
	globfree(&found);
}
#else
static void hold(int file)
{
}

/* Other systems do not list their shared memory. */
static void remove_abandoned(void)
{
}
#endif

/* Every process that finds the block unfinished does the same work in place. So a creator that is killed leaves nothing
 * to clear up, and a hundred at once need room for one block. The block gets its size only once it has all its
 * pages. */
static bool finish(int file, size_t size, char *problem)
{
	struct stat status;

	if (fstat(file, &status) != 0) {
		return refuse_unopened(problem);
	}
	if (!is_private(&status, problem)) {
		return false;
	}
	if (status.st_size == 0) {
		remove_abandoned();
		return has_space(file, size, problem);
	}
	return has_size(&status, size, problem)
		&& ((uint64_t) status.st_blocks * 512 >= size || has_space(file, size, problem));
}

static const char *marker_of(const char *name, char marker[MCP_SHM_NAME_SIZE])
{
	snprintf(marker, MCP_SHM_NAME_SIZE, "%s.refused", name);
	return marker;
}

/* Gives the size that the block is to have. macOS allows a name of 31 characters, and this one is never longer. */
static size_t name_block(char name[MCP_SHM_NAME_SIZE], size_t size)
{
	size = ZEND_MM_ALIGNED_SIZE_EX(size, SHM_PAGE_SIZE);
	snprintf(
		name, MCP_SHM_NAME_SIZE, "/mcproxy-%lu-v%d-%zuk", (unsigned long) geteuid(), MCP_BLOCK_VERSION, size >> 10);
	return size;
}

bool mcp_shm_is_missing(size_t size)
{
	char name[MCP_SHM_NAME_SIZE];

	name_block(name, size);
	int file = shm_open(name, O_RDONLY, 0);
	if (file >= 0) {
		close(file);
	}
	return file < 0 && errno == ENOENT;
}

bool mcp_shm_map(mcp_block *block, char name[MCP_SHM_NAME_SIZE], size_t size, char problem[MCP_PROBLEM_SIZE])
{
	char marker[MCP_SHM_NAME_SIZE];

	size = name_block(name, size);
	int file = shm_open(name, O_RDWR | O_CREAT, S_IRUSR | S_IWUSR);
	if (file < 0) {
		return refuse_unopened(problem);
	}
	bool is_mapped = finish(file, size, problem) && map(block, file, size, true, problem);
	if (is_mapped) {
		hold(file);
		shm_unlink(marker_of(name, marker));
	}
	close(file);
	return is_mapped;
}

bool mcp_shm_mark_refused(const char *name)
{
	char marker[MCP_SHM_NAME_SIZE];
	int file = shm_open(marker_of(name, marker), O_RDWR | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);

	if (file < 0) {
		return errno != EEXIST;
	}
	close(file);
	return true;
}
#endif
