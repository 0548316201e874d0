#include "src/net/wire.h"
#include "src/base/status.h"
#include "src/net/login.h"

#include "main/php_network.h"
#include "zend_smart_str.h"

#include <libmemcached/memcached.h>
#include <locale.h>

#define PROBE_KEY "mcproxy:probe"
#define KEEPALIVE_SECONDS 60

/* More than a storage command has beside its key and its value. */
#define LONGEST_WORDS 96

#define OVERDUE_TIMEOUT_MS 20
#define KEPT_REPLY_SIZE ((size_t) 128 << 10)
#define LEAST_REPLY_LIMIT ((size_t) 65 << 20)

/* Earlier releases set this to lengthen a write. It is never written, since mcrouter marks its split values so. */
#define FLAG_PADDING 0x8000U

struct mcp_wire {
	memcached_st library;
	memcached_result_st reply;
	memcached_result_st trailer; /* takes the line after a borrowed reply, which must stay intact */
	double timeout;
	uint64_t timeout_ms; /* the same, as the library has it */
	size_t reply_limit;
	int socket; /* a guess at the library's descriptor */
	bool has_sent, has_queued;
	uint64_t *sent, *received;
	mcp_fault fault;
	mcp_wire *next_abandoned;
};

const char *mcp_wire_library_version(void)
{
	return memcached_lib_version();
}

static void *plain_malloc(const memcached_st *library, const size_t size, void *context)
{
	return malloc(size);
}

static void *plain_calloc(const memcached_st *library, size_t count, const size_t size, void *context)
{
	return calloc(count, size);
}

static void plain_free(const memcached_st *library, void *memory, void *context)
{
	free(memory);
}

/* The library makes room for whatever length a reply announces. */
static void *capped_realloc(const memcached_st *library, void *memory, const size_t size, void *context)
{
	return size <= ((const mcp_wire *) context)->reply_limit ? realloc(memory, size) : NULL;
}

/* A length near 2^64 wraps round in the library, which then writes to its buffer without having made one. */
static void create_result(mcp_wire *wire, memcached_result_st *result)
{
	memcached_result_create(&wire->library, result);
	memcached_result_set_value(result, ZEND_STRL(" "));
}

/* The library does not tell its socket. That gets the lowest free descriptor, unless another thread is quicker. */
static int next_descriptor(void)
{
	php_socket_t spare = socket(AF_UNIX, SOCK_STREAM, 0);

	closesocket(spare);
	return (int) spare;
}

mcp_wire *mcp_wire_open(const char *target, int port, uint64_t traffic[2])
{
	mcp_wire *wire = pecalloc(1, sizeof(*wire), true);
	memcached_st *library = memcached_create(&wire->library);

	wire->reply_limit = LEAST_REPLY_LIMIT;
	wire->sent = &traffic[0];
	wire->received = &traffic[1];
	memcached_set_memory_allocators(library, plain_malloc, plain_free, capped_realloc, plain_calloc, wire);
	memcached_behavior_set(library, MEMCACHED_BEHAVIOR_TCP_NODELAY, true);
	/* Firewalls drop idle connections without a word, which would cost the next call a timeout. */
	memcached_behavior_set(library, MEMCACHED_BEHAVIOR_TCP_KEEPALIVE, true);
	memcached_behavior_set(library, MEMCACHED_BEHAVIOR_TCP_KEEPIDLE, KEEPALIVE_SECONDS);
	if (port) {
		memcached_server_add(library, target, (in_port_t) port);
	} else {
		memcached_server_add_unix_socket(library, target);
	}
	create_result(wire, &wire->reply);
	create_result(wire, &wire->trailer);
	wire->socket = next_descriptor();
	return wire;
}

void mcp_wire_close(mcp_wire *wire)
{
	/* The library says "quit" first, which must not wait for a server that has stopped reading. */
	memcached_behavior_set(&wire->library, MEMCACHED_BEHAVIOR_POLL_TIMEOUT, 1);
	memcached_result_free(&wire->reply);
	memcached_result_free(&wire->trailer);
	memcached_free(&wire->library);
	pefree(wire, true);
}

void mcp_wire_abandon(mcp_wire *wire)
{
	/* Stays reachable, so that leak checkers can tell this from a mistake. A forked child has one thread. */
	static mcp_wire *volatile abandoned;

	wire->next_abandoned = abandoned;
	abandoned = wire;
}

void mcp_wire_trim(mcp_wire *wire)
{
	if (wire->reply.value.current_size > KEPT_REPLY_SIZE) {
		memcached_result_free(&wire->reply);
		create_result(wire, &wire->reply);
	}
}

void mcp_wire_set_limits(mcp_wire *wire, double seconds, size_t max_value_size)
{
	wire->reply_limit = MAX(max_value_size, LEAST_REPLY_LIMIT);
	if (seconds != wire->timeout) {
		wire->timeout = seconds;
		wire->timeout_ms = MAX((uint64_t) (seconds * 1000), 1);
		memcached_behavior_set(&wire->library, MEMCACHED_BEHAVIOR_CONNECT_TIMEOUT, wire->timeout_ms);
		memcached_behavior_set(&wire->library, MEMCACHED_BEHAVIOR_POLL_TIMEOUT, wire->timeout_ms);
	}
}

const mcp_fault *mcp_wire_fault(const mcp_wire *wire)
{
	return &wire->fault;
}

static mcp_status fault(mcp_wire *wire, mcp_status status, const char *cause)
{
	wire->fault = (mcp_fault){.unreached = !wire->has_sent};
	strlcpy(wire->fault.cause, cause, sizeof(wire->fault.cause));
	return status;
}

static mcp_status hang_up(mcp_wire *wire, const char *cause)
{
	fault(wire, MCP_DOWN, cause);
	wire->fault.hung_up = true;
	return MCP_DOWN;
}

static mcp_status turn_away(mcp_wire *wire, const char *cause)
{
	hang_up(wire, cause);
	wire->fault.turned_away = true;
	return MCP_DOWN;
}

static mcp_status out_of_step(mcp_wire *wire, const char *cause)
{
	fault(wire, MCP_DOWN, cause);
	wire->fault.out_of_step = true;
	return MCP_DOWN;
}

/* The library's message is "(address) words, host: name -> source line", and only the words help anyone. */
static mcp_status library_fault(mcp_wire *wire, mcp_status status)
{
	const char *message = memcached_last_error_message(&wire->library);
	const char *space = strchr(message, ' ');
	char *cause = wire->fault.cause;

	fault(wire, status, space ? space + 1 : message);
	cause[strcspn(cause, "\r\n")] = '\0';

	static const char *const tails[] = {",  host:", ",  socket:", " -> ", NULL};
	for (const char *const *tail = tails; *tail; tail++) {
		char *found = strstr(cause, *tail);
		if (found) {
			*found = '\0';
		}
	}
	return status;
}

/* Until a login, memcached -Y takes any set for one, and answers all else with "unauthenticated". */
static mcp_status client_error(mcp_wire *wire)
{
	library_fault(wire, MCP_REFUSED);
	if (!strstr(wire->fault.cause, "authenticat")) {
		return MCP_REFUSED;
	}
	return turn_away(wire, MCP_NO_LOGIN);
}

/* Names the cause of a return code that the command did not expect. */
static mcp_status explain(mcp_wire *wire, memcached_return_t code)
{
	memcached_return_t recorded = memcached_last_error(&wire->library);
	int system_error = memcached_last_error_errno(&wire->library);

	/* libmemcached 1.0.18 knows only some of the ways in which memcached says this. */
	if (recorded == MEMCACHED_SERVER_ERROR && strstr(memcached_last_error_message(&wire->library), "out of memory")) {
		recorded = MEMCACHED_SERVER_MEMORY_ALLOCATION_FAILURE;
	}
	switch (recorded != MEMCACHED_SUCCESS ? recorded : code) {
		case MEMCACHED_E2BIG:
			return fault(wire, MCP_TOO_LARGE, "the value is too large for the server");
		case MEMCACHED_SERVER_MEMORY_ALLOCATION_FAILURE:
			return fault(wire, MCP_REFUSED, "the server is out of memory");
		case MEMCACHED_MEMORY_ALLOCATION_FAILURE:
			return fault(wire, MCP_REFUSED, "the reply announces a value that is too large");
		case MEMCACHED_ERROR:
			fault(wire, MCP_REFUSED, "the server answered ERROR, as to a command that it does not know");
			wire->fault.out_of_step = true;
			return MCP_REFUSED;
		case MEMCACHED_CLIENT_ERROR:
			return client_error(wire);
		case MEMCACHED_SERVER_ERROR:
			return library_fault(wire, MCP_DOWN);
		case MEMCACHED_TIMEOUT:
			fault(wire, MCP_DOWN, "timed out");
			wire->fault.timed_out = true;
			return MCP_DOWN;
		case MEMCACHED_SERVER_TEMPORARILY_DISABLED:
			return hang_up(wire, "connection refused or host unreachable");
		case MEMCACHED_CONNECTION_FAILURE:
			/* A get loses the errno of a failed connect. */
			wire->has_sent = wire->has_sent && system_error != ECONNREFUSED;
			return hang_up(wire, wire->has_sent ? "connection lost" : "connection refused");
		default:
			return system_error ? hang_up(wire, strerror(system_error)) : out_of_step(wire, "unexpected reply");
	}
}

/* The library connects when it is asked for the size of its socket's buffer. */
mcp_status mcp_wire_connect(mcp_wire *wire)
{
	if (!memcached_behavior_get(&wire->library, MEMCACHED_BEHAVIOR_SOCKET_SEND_SIZE)) {
		return explain(wire, MEMCACHED_CONNECTION_FAILURE);
	}
	wire->has_sent = true;
	return MCP_OK;
}

/* An idle connection has nothing to read, unless the server has hung up. */
bool mcp_wire_is_open(const mcp_wire *wire)
{
	return wire->has_sent && php_pollfd_for_ms(wire->socket, PHP_POLLREADABLE, 0) == 0;
}

static mcp_status send_get(mcp_wire *wire, const char *const *keys, const size_t *lengths, size_t count, bool with_cas)
{
	if (with_cas != wire->library.flags.support_cas) {
		memcached_behavior_set(&wire->library, MEMCACHED_BEHAVIOR_SUPPORT_CAS, with_cas);
	}
	memcached_return_t code = memcached_mget(&wire->library, keys, lengths, count);
	if (code != MEMCACHED_SUCCESS) {
		return explain(wire, code);
	}
	wire->has_sent = true;
	mcp_count(MCP_STAT_ROUND_TRIPS);
	return MCP_OK;
}

static size_t length_of(const memcached_result_st *result)
{
	return (size_t) (result->value.end - result->value.string);
}

/* The library ends a key at the first byte that the locale calls a control, which in Latin-1 is part of many a UTF-8
 * character. */
static bool fetch(mcp_wire *wire, memcached_result_st *result, memcached_return_t *code)
{
#ifdef LC_ALL_MASK
	if (result == &wire->reply && UNEXPECTED(iscntrl(0x80))) {
		locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
		locale_t sites = uselocale(plain);
		bool fetched = memcached_fetch_result(&wire->library, result, code) != NULL;

		uselocale(sites);
		freelocale(plain);
		return fetched;
	}
#endif
	return memcached_fetch_result(&wire->library, result, code) != NULL;
}

/* MCP_OK for a value, MCP_MISS at the end of the reply. */
static mcp_status receive(mcp_wire *wire, memcached_result_st *result)
{
	memcached_return_t code;

	/* Until it has counted a value, the library reports ERROR and its like as a miss. And it reports "OK" or a number
	 * as a value, under the key of the reply before. */
	result->count = 1;
	result->key_length = 0;

	if (fetch(wire, result, &code)) {
		return length_of(result) <= wire->reply_limit ? MCP_OK : explain(wire, MEMCACHED_MEMORY_ALLOCATION_FAILURE);
	}
	return code == MEMCACHED_END && memcached_last_error(&wire->library) == MEMCACHED_SUCCESS ? MCP_MISS
																							  : explain(wire, code);
}

static mcp_item borrow(const memcached_result_st *result)
{
	return (mcp_item){
		.data = result->value.string,
		.length = length_of(result),
		.cas = result->item_cas,
		.flags = result->item_flags & ~FLAG_PADDING,
	};
}

/* The library passes on any key that the server names. */
static mcp_status wrong_key(mcp_wire *wire)
{
	return out_of_step(wire, "the reply is for a key that was not asked for");
}

static mcp_status get(mcp_wire *wire, const char *key, size_t length, bool with_cas)
{
	mcp_status status = send_get(wire, &key, &length, 1, with_cas);

	if (status != MCP_OK || (status = receive(wire, &wire->reply)) != MCP_OK) {
		return status;
	}
	if (wire->reply.key_length != length || memcmp(wire->reply.item_key, key, length) != 0) {
		return wrong_key(wire);
	}
	status = receive(wire, &wire->trailer);
	if (status == MCP_OK) {
		return wrong_key(wire);
	}
	return status == MCP_MISS ? MCP_OK : status;
}

mcp_status mcp_wire_get(mcp_wire *wire, const zend_string *key, bool with_cas, mcp_item *item)
{
	mcp_status status = get(wire, ZSTR_VAL(key), ZSTR_LEN(key), with_cas);

	*item = status == MCP_OK ? borrow(&wire->reply) : (mcp_item){.status = status};
	*wire->sent += wire->has_sent ? ZSTR_LEN(key) : 0;
	*wire->received += item->length;
	return status;
}

/* A get is the one command that memcached, twemproxy and a MemcacheDB replica all answer. */
mcp_status mcp_wire_probe(mcp_wire *wire, uint32_t key_number)
{
	char key[sizeof(PROBE_KEY ":ffffffff")] = PROBE_KEY;

	/* twemproxy's default hash puts keys that differ only in their last byte on one server, so all digits change. */
	if (key_number) {
		snprintf(key, sizeof(key), PROBE_KEY ":%08x", key_number * 0x9e3779b1U);
	}
	mcp_status status = get(wire, key, strlen(key), false);

	return status == MCP_MISS ? MCP_OK : status;
}

/* The library's cost is by the key, and it puts spaces between keys without looking into them. So it is handed runs
 * of keys, each as long as one key may be. */
mcp_status mcp_wire_ask(mcp_wire *wire, const Bucket *first, const Bucket *end, bool with_cas)
{
	size_t *lengths = safe_emalloc(end - first, sizeof(*lengths), 0);
	size_t count = 0;
	smart_str line = {0};

	ZEND_ASSERT(first < end);
	for (const Bucket *entry = first; entry < end; entry++) {
		const zend_string *key = entry->key;

		if (count && lengths[count - 1] + 1 + ZSTR_LEN(key) <= MCP_MAX_KEY_LENGTH) {
			smart_str_appendc(&line, ' ');
			lengths[count - 1] += 1 + ZSTR_LEN(key);
		} else {
			lengths[count++] = ZSTR_LEN(key);
		}
		smart_str_append(&line, key);
	}

	const char **runs = safe_emalloc(count, sizeof(*runs), 0);
	for (size_t i = 0, offset = 0; i < count; offset += lengths[i++]) {
		runs[i] = ZSTR_VAL(line.s) + offset;
	}
	mcp_status status = send_get(wire, runs, lengths, count, with_cas);

	*wire->sent += status == MCP_OK ? ZSTR_LEN(line.s) : 0;
	efree(runs);
	efree(lengths);
	smart_str_free(&line);
	return status;
}

mcp_status mcp_wire_collect(mcp_wire *wire, HashTable *askers, mcp_taker take, bool overdue)
{
	memcached_behavior_set(&wire->library, MEMCACHED_BEHAVIOR_POLL_TIMEOUT,
		overdue ? MIN(OVERDUE_TIMEOUT_MS, wire->timeout_ms) : wire->timeout_ms);
	mcp_status status = receive(wire, &wire->reply);
	memcached_behavior_set(&wire->library, MEMCACHED_BEHAVIOR_POLL_TIMEOUT, wire->timeout_ms);

	for (; status == MCP_OK; status = receive(wire, &wire->reply)) {
		void *asker = zend_hash_str_find_ptr(askers, wire->reply.item_key, wire->reply.key_length);
		mcp_item item = borrow(&wire->reply);

		*wire->received += item.length;
		status = asker ? take(asker, &item) : MCP_CONFLICT;
		if (UNEXPECTED(status != MCP_OK)) {
			return status == MCP_CONFLICT
				? wrong_key(wire)
				: fault(wire, MCP_REFUSED, "the reply is more than memory_limit leaves room for");
		}
	}
	return status == MCP_MISS ? MCP_OK : status;
}

static size_t spaced_length(uint64_t number)
{
	size_t length = 2;

	while ((number /= 10) != 0) {
		length++;
	}
	return length;
}

/* A request that exactly fills the library's buffer is sent with MSG_MORE and never pushed, so it stalls 200 ms. */
static bool would_stall(mcp_verb verb, size_t key_length, const mcp_item *item, uint32_t ttl)
{
	static const char *const names[] = {"set ", "add ", "replace ", "cas ", "append ", "prepend "};

	if ((key_length + item->length + LONGEST_WORDS) % MEMCACHED_MAX_BUFFER >= LONGEST_WORDS) {
		return false;
	}
	size_t line = strlen(names[verb]) + key_length + spaced_length(item->flags) + spaced_length(ttl)
		+ spaced_length(item->length) + (verb == MCP_CAS ? spaced_length(item->cas) : 0);
	return (line + 2 + item->length + 2) % MEMCACHED_MAX_BUFFER == 0;
}

static memcached_return_t send_write(
	memcached_st *library, mcp_verb verb, mcp_text key, const mcp_item *item, uint32_t ttl)
{
	uint32_t flags = item->flags;

	switch (verb) {
		case MCP_SET:
			return memcached_set(library, key.data, key.length, item->data, item->length, ttl, flags);
		case MCP_ADD:
			return memcached_add(library, key.data, key.length, item->data, item->length, ttl, flags);
		case MCP_REPLACE:
			return memcached_replace(library, key.data, key.length, item->data, item->length, ttl, flags);
		case MCP_APPEND:
			return memcached_append(library, key.data, key.length, item->data, item->length, ttl, flags);
		case MCP_PREPEND:
			return memcached_prepend(library, key.data, key.length, item->data, item->length, ttl, flags);
		case MCP_DELETE:
			return memcached_delete(library, key.data, key.length, 0);
		default:
			ZEND_ASSERT(verb == MCP_CAS);
			/* The library would leave a token of 0 out, and the server then run the value as commands. */
			return item->cas
				? memcached_cas(library, key.data, key.length, item->data, item->length, ttl, flags, item->cas)
				: MEMCACHED_DATA_EXISTS;
	}
}

/* The outcome of a command with a one-line reply. */
static mcp_status conclude(mcp_wire *wire, memcached_return_t code)
{
	wire->has_sent = true;
	mcp_count(MCP_STAT_ROUND_TRIPS);

	/* A reply that announces more lines belongs to some other command. */
	if (memcached_server_response_count(memcached_server_instance_by_position(&wire->library, 0)) > 0) {
		return explain(wire, MEMCACHED_PROTOCOL_ERROR);
	}
	switch (code) {
		case MEMCACHED_SUCCESS:
			return MCP_OK;
		case MEMCACHED_NOTFOUND:
			return MCP_MISS;
		case MEMCACHED_NOTSTORED:
		case MEMCACHED_DATA_EXISTS:
			return MCP_CONFLICT;
		default:
			return explain(wire, code);
	}
}

/* Servers skip a second space before the key. It goes as the library's namespace, which is not counted in the length of
 * a key. The library will not be given a space for that, but it lends its copy. */
static memcached_return_t send_padded_write(
	memcached_st *library, mcp_verb verb, mcp_text key, const mcp_item *item, uint32_t ttl)
{
	memcached_return_t code;

	memcached_callback_set(library, MEMCACHED_CALLBACK_NAMESPACE, "_");
	char *padding = memcached_callback_get(library, MEMCACHED_CALLBACK_NAMESPACE, &code);

	if (padding) {
		*padding = ' ';
	}
	code = send_write(library, verb, key, item, ttl);
	memcached_callback_set(library, MEMCACHED_CALLBACK_NAMESPACE, NULL);
	return code;
}

mcp_status mcp_wire_write(mcp_wire *wire, mcp_verb verb, const zend_string *key, const mcp_item *item, uint32_t ttl)
{
	mcp_text name = {ZSTR_VAL(key), ZSTR_LEN(key)};
	bool needs_padding = verb != MCP_DELETE && would_stall(verb, name.length, item, ttl);
	mcp_status status =
		conclude(wire, (needs_padding ? send_padded_write : send_write)(&wire->library, verb, name, item, ttl));

	*wire->sent += status == MCP_DOWN ? 0 : name.length + item->length;
	return status;
}

mcp_status mcp_wire_log_in(mcp_wire *wire, const char *token)
{
	mcp_item item = {.data = token, .length = strlen(token)};
	mcp_text key = {ZEND_STRL(MCP_LOGIN_KEY)};
	mcp_status status = conclude(wire, send_write(&wire->library, MCP_SET, key, &item, MCP_LOGIN_EXPIRY));

	if (status == MCP_OK) {
		return MCP_OK;
	}
	/* The server's own words are dropped, since they might quote the password. */
	bool lost = mcp_failed(status) && !wire->fault.turned_away && (wire->fault.hung_up || wire->fault.timed_out);
	return lost ? MCP_DOWN : turn_away(wire, MCP_WRONG_LOGIN);
}

mcp_status mcp_wire_queue(mcp_wire *wire, mcp_verb verb, const zend_string *key, const mcp_item *item, uint32_t ttl)
{
	memcached_st *library = &wire->library;
	memcached_return_t code = MEMCACHED_SUCCESS;

	/* Set directly, since memcached_behavior_set() closes the connection to change the second. */
	library->flags.reply = false;
	library->flags.buffer_requests = true;

	/* If the server answers in spite of noreply, the library takes a NOT_FOUND for the end of the read-back, and
	 * notices nothing. So a connection's first such command is one that changes nothing, and cannot be answered that
	 * way. */
	if (!wire->has_queued) {
		wire->has_queued = true;
		code = send_write(library, MCP_REPLACE, (mcp_text){ZEND_STRL(PROBE_KEY)}, &(mcp_item){.data = ""}, 0);
	}
	if (code == MEMCACHED_SUCCESS) {
		code = send_write(library, verb, (mcp_text){ZSTR_VAL(key), ZSTR_LEN(key)}, item, ttl);
	}
	library->flags.reply = true;
	library->flags.buffer_requests = false;

	if (code != MEMCACHED_SUCCESS && code != MEMCACHED_BUFFERED) {
		return explain(wire, code);
	}
	wire->has_sent = true;
	*wire->sent += ZSTR_LEN(key) + item->length;
	return MCP_OK;
}

mcp_status mcp_wire_count(mcp_wire *wire, const zend_string *key, zend_long step, uint64_t *count)
{
	const char *name = ZSTR_VAL(key);
	size_t length = ZSTR_LEN(key);

	/* Only the _by_key forms take a 64-bit step. */
	memcached_return_t code = step >= 0
		? memcached_increment_by_key(&wire->library, name, length, name, length, (uint64_t) step, count)
		: memcached_decrement_by_key(&wire->library, name, length, name, length, 0 - (uint64_t) step, count);

	/* The library takes "OK" for this number. */
	return conclude(wire, code == MEMCACHED_SUCCESS && *count == UINT64_MAX ? MEMCACHED_PROTOCOL_ERROR : code);
}

mcp_status mcp_wire_flush(mcp_wire *wire, uint32_t delay)
{
	return conclude(wire, memcached_flush(&wire->library, delay));
}
