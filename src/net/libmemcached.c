/* The transport that goes through libmemcached. Each trap in the library's I/O is dealt with here. */
#include "src/base/status.h"
#include "src/net/login.h"
#include "src/net/wire.h"

#include "php_network.h"
#include "zend_smart_str.h"

#include <libmemcached/memcached.h>
#include <locale.h>

/* More than a storage command has beside its key and its value. */
#define LONGEST_WORDS 96

typedef struct handle {
	mcp_wire base;
	memcached_st library;
	memcached_result_st reply;
	memcached_result_st trailer; /* takes the line after a borrowed reply, which must stay intact */
	int socket;                  /* a guess at the library's descriptor */
	bool has_sent, has_odd_locale;
	struct handle *next_abandoned;
} handle;

const char *mcp_libmemcached_version(void)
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
	return size <= ((const handle *) context)->base.reply_limit ? realloc(memory, size) : NULL;
}

/* A length near 2^64 wraps round in the library, which then writes to a buffer that it has not allocated. */
static void create_result(handle *wire, memcached_result_st *result)
{
	memcached_result_create(&wire->library, result);
	memcached_result_set_value(result, ZEND_STRL(" "));
}

/* The library does not tell its socket, which gets the lowest free descriptor unless another thread is quicker. */
static int next_descriptor(void)
{
#ifdef PHP_WIN32
	php_socket_t spare = socket(AF_INET, SOCK_STREAM, 0);
#else
	php_socket_t spare = socket(AF_UNIX, SOCK_STREAM, 0);
#endif

	closesocket(spare);
	return (int) spare;
}

static mcp_wire *open_wire(mcp_peer *peer)
{
	handle *wire = pecalloc(1, sizeof(*wire), true);
	memcached_st *library = memcached_create(&wire->library);

	wire->base = (mcp_wire){&mcp_transport_libmemcached, peer, .reply_limit = MCP_LEAST_REPLY_LIMIT};
	memcached_set_memory_allocators(library, plain_malloc, plain_free, capped_realloc, plain_calloc, wire);
	memcached_behavior_set(library, MEMCACHED_BEHAVIOR_TCP_NODELAY, true);
	/* Firewalls drop idle connections without a word, which would cost the next call a timeout. */
	memcached_behavior_set(library, MEMCACHED_BEHAVIOR_TCP_KEEPALIVE, true);
	memcached_behavior_set(library, MEMCACHED_BEHAVIOR_TCP_KEEPIDLE, MCP_KEEPALIVE_SECONDS);
	if (peer->port) {
		memcached_server_add(library, peer->target, (in_port_t) peer->port);
	} else {
		memcached_server_add_unix_socket(library, peer->target);
	}
	create_result(wire, &wire->reply);
	create_result(wire, &wire->trailer);
	wire->socket = next_descriptor();
	return &wire->base;
}

static void close_wire(mcp_wire *base, bool is_inherited)
{
	/* Freeing a handle that was inherited through fork() would shut the parent's socket down. The handle stays
	 * reachable, so that leak checkers can tell this from a mistake. A forked child has one thread. */
	static handle *volatile abandoned;
	handle *wire = (handle *) base;

	if (is_inherited) {
		wire->next_abandoned = abandoned;
		abandoned = wire;
		return;
	}
	/* The library says "quit" first, which must not wait for a server that has stopped reading. */
	memcached_behavior_set(&wire->library, MEMCACHED_BEHAVIOR_POLL_TIMEOUT, 1);
	memcached_result_free(&wire->reply);
	memcached_result_free(&wire->trailer);
	memcached_free(&wire->library);
	pefree(wire, true);
}

static void trim(mcp_wire *base)
{
	handle *wire = (handle *) base;

	if (wire->reply.value.current_size > MCP_KEPT_BUFFER_SIZE) {
		memcached_result_free(&wire->reply);
		create_result(wire, &wire->reply);
	}
}

static int32_t milliseconds_of(double seconds)
{
	return MAX((int32_t) (seconds * 1000), 1);
}

/* The timeout is that of each wait, not of a whole reply. */
static zend_always_inline handle *prepare(mcp_wire *base)
{
	handle *wire = (handle *) base;

	wire->library.poll_timeout = milliseconds_of(base->timeout);
	wire->library.connect_timeout = milliseconds_of(base->connect_timeout);
	return wire;
}

static mcp_status fault(handle *wire, mcp_status status, const char *cause)
{
	return mcp_wire_fail(&wire->base, status, (mcp_fault){.unreached = !wire->has_sent}, cause);
}

static mcp_status hang_up(handle *wire, const char *cause)
{
	fault(wire, MCP_DOWN, cause);
	wire->base.fault.hung_up = true;
	return MCP_DOWN;
}

static mcp_status turn_away(handle *wire, const char *cause)
{
	hang_up(wire, cause);
	wire->base.fault.turned_away = wire->base.fault.wants_login = true;
	return MCP_DOWN;
}

static mcp_status out_of_sync(handle *wire, const char *cause)
{
	fault(wire, MCP_DOWN, cause);
	wire->base.fault.out_of_sync = true;
	return MCP_DOWN;
}

/* The library's message is "(address) words, host: name -> source line", and only the words help anyone. */
static mcp_status library_fault(handle *wire, mcp_status status)
{
	const char *message = memcached_last_error_message(&wire->library);
	const char *space = strchr(message, ' ');
	char *cause = wire->base.fault.cause;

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
static mcp_status client_error(handle *wire)
{
	library_fault(wire, MCP_REFUSED);
	if (!strstr(wire->base.fault.cause, "authenticat")) {
		return MCP_REFUSED;
	}
	return turn_away(wire, MCP_NO_LOGIN);
}

/* Names the cause of a return code that the command did not expect. */
static mcp_status explain(handle *wire, memcached_return_t code)
{
	memcached_return_t recorded = memcached_last_error(&wire->library);
	int system_error = memcached_last_error_errno(&wire->library);

#ifdef PHP_WIN32
	/* The library leaves some of Winsock's error numbers untranslated, and so misses that a connection has failed. */
	if (recorded == MEMCACHED_ERRNO) {
		if (!system_error || system_error == WSAECONNREFUSED || system_error == WSAECONNABORTED) {
			recorded = MEMCACHED_CONNECTION_FAILURE;
			system_error = system_error == WSAECONNREFUSED ? ECONNREFUSED : 0;
		} else if (system_error >= WSABASEERR) {
			char cause[MCP_CAUSE_SIZE];

			return hang_up(wire, php_socket_strerror(system_error, cause, sizeof(cause)));
		}
	}
#endif
	/* libmemcached 1.0.18 knows only some of the ways in which memcached says that it is out of memory. */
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
			wire->base.fault.out_of_sync = true;
			return MCP_REFUSED;
		case MEMCACHED_CLIENT_ERROR:
			return client_error(wire);
		case MEMCACHED_SERVER_ERROR:
			return library_fault(wire, MCP_DOWN);
		case MEMCACHED_TIMEOUT:
			fault(wire, MCP_DOWN, "timed out");
			wire->base.fault.timed_out = true;
			return MCP_DOWN;
		case MEMCACHED_SERVER_TEMPORARILY_DISABLED:
			return hang_up(wire, "connection refused or host unreachable");
		case MEMCACHED_CONNECTION_FAILURE:
			/* A get loses the errno of a failed connect. */
			wire->has_sent = wire->has_sent && system_error != ECONNREFUSED;
			return hang_up(wire, wire->has_sent ? "connection lost" : "connection refused");
		default:
			if (system_error == EPIPE || system_error == ECONNRESET) {
				return hang_up(wire, "connection lost");
			}
			return system_error ? hang_up(wire, strerror(system_error)) : out_of_sync(wire, "unexpected reply");
	}
}

/* The library connects when it is asked for the size of its socket's buffer. */
static mcp_status connect_wire(mcp_wire *base)
{
	handle *wire = prepare(base);

	if (!memcached_behavior_get(&wire->library, MEMCACHED_BEHAVIOR_SOCKET_SEND_SIZE)) {
		return explain(wire, MEMCACHED_CONNECTION_FAILURE);
	}
	wire->has_sent = true;
	return MCP_OK;
}

/* An idle connection has nothing to read, unless the server has hung up. */
static bool is_open(const mcp_wire *base)
{
	const handle *wire = (const handle *) base;

	return wire->has_sent && php_pollfd_for_ms(wire->socket, PHP_POLLREADABLE, 0) == 0;
}

static zend_always_inline mcp_status send_get(
	handle *wire, const char *const *keys, const size_t *lengths, size_t count, bool with_cas)
{
	if (with_cas != wire->library.flags.support_cas) {
		memcached_behavior_set(&wire->library, MEMCACHED_BEHAVIOR_SUPPORT_CAS, with_cas);
	}
	memcached_return_t code = memcached_mget(&wire->library, keys, lengths, count);
	if (code != MEMCACHED_SUCCESS) {
		return explain(wire, code);
	}
	wire->has_sent = true;
	wire->has_odd_locale = iscntrl(0x80);
	mcp_count(MCP_STAT_ROUND_TRIPS);
	return MCP_OK;
}

static size_t length_of(const memcached_result_st *result)
{
	return (size_t) (result->value.end - result->value.string);
}

/* The library ends a key at the first byte that the locale calls a control, which in Latin-1 is part of many a UTF-8
 * character. */
static zend_never_inline bool fetch_in_plain_locale(handle *wire, memcached_result_st *result, memcached_return_t *code)
{
#ifdef LC_ALL_MASK
	locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
	locale_t sites = uselocale(plain);
#endif
	bool fetched = memcached_fetch_result(&wire->library, result, code) != NULL;
#ifdef LC_ALL_MASK
	uselocale(sites);
	freelocale(plain);
#endif
	return fetched;
}

/* MCP_OK for a value, MCP_MISS at the end of the reply. */
static zend_always_inline mcp_status next_value(handle *wire, memcached_result_st *result)
{
	memcached_return_t code;

	/* Until it has counted a value, the library reports ERROR and its like as a miss. And it reports "OK" or a number
	 * as a value, under the key of the reply before. */
	result->count = 1;
	result->key_length = 0;

	if (UNEXPECTED(wire->has_odd_locale) ? fetch_in_plain_locale(wire, result, &code)
										 : memcached_fetch_result(&wire->library, result, &code) != NULL) {
		return length_of(result) <= wire->base.reply_limit ? MCP_OK
														   : explain(wire, MEMCACHED_MEMORY_ALLOCATION_FAILURE);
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
		.flags = result->item_flags & ~MCP_FLAG_PADDING,
	};
}

/* The library passes on any key that the server names. */
static zend_always_inline bool is_reply_for(const handle *wire, const zend_string *name)
{
	return wire->reply.key_length == ZSTR_LEN(name)
		&& memcmp(wire->reply.item_key, ZSTR_VAL(name), ZSTR_LEN(name)) == 0;
}

static zend_always_inline mcp_status get(handle *wire, const zend_string *name, bool with_cas)
{
	const char *key = ZSTR_VAL(name);
	mcp_status status = send_get(wire, &key, &ZSTR_LEN(name), 1, with_cas);

	if (status != MCP_OK || (status = next_value(wire, &wire->reply)) != MCP_OK) {
		return status;
	}
	if (!is_reply_for(wire, name) || (status = next_value(wire, &wire->trailer)) == MCP_OK) {
		return mcp_wire_wrong_key(&wire->base);
	}
	return status == MCP_MISS ? MCP_OK : status;
}

static mcp_status run_read(handle *wire, mcp_command *read)
{
	mcp_status status = get(wire, read->key->name, read->verb == MCP_GETS);

	read->item = status == MCP_OK ? borrow(&wire->reply) : (mcp_item){.status = status};
	*wire->base.peer->sent += wire->has_sent ? ZSTR_LEN(read->key->name) : 0;
	*wire->base.peer->received += read->item.length;
	return status;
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
			ZEND_ASSERT(verb == MCP_CAS && item->cas);
			return memcached_cas(library, key.data, key.length, item->data, item->length, ttl, flags, item->cas);
	}
}

/* The outcome of a command with a one-line reply. */
static mcp_status conclude(handle *wire, memcached_return_t code)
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

static zend_never_inline mcp_status run_write(handle *wire, mcp_command *write)
{
	mcp_text name = {ZSTR_VAL(write->key->name), ZSTR_LEN(write->key->name)};
	bool needs_padding = write->verb != MCP_DELETE && would_stall(write->verb, name.length, &write->item, write->ttl);
	mcp_status status = conclude(wire,
		(needs_padding ? send_padded_write : send_write)(&wire->library, write->verb, name, &write->item, write->ttl));

	*wire->base.peer->sent += status == MCP_DOWN ? 0 : name.length + write->item.length;
	return write->verb == MCP_CAS ? mcp_command_end_cas(write, status) : status;
}

static zend_never_inline mcp_status run_increment(handle *wire, mcp_command *command)
{
	const char *name = ZSTR_VAL(command->key->name);
	size_t length = ZSTR_LEN(command->key->name);
	uint64_t by = (uint64_t) command->number;
	uint64_t count = 0;
	/* Only the _by_key forms take a 64-bit delta. */
	memcached_return_t code = command->number >= 0
		? memcached_increment_by_key(&wire->library, name, length, name, length, by, &count)
		: memcached_decrement_by_key(&wire->library, name, length, name, length, 0 - by, &count);

	command->number = (int64_t) count;
	/* The library reports a reply of "OK" as the count UINT64_MAX. */
	return conclude(wire, code == MEMCACHED_SUCCESS && count == UINT64_MAX ? MEMCACHED_PROTOCOL_ERROR : code);
}

static mcp_status run(mcp_wire *base, mcp_command *command)
{
	handle *wire = prepare(base);

	if (mcp_command_reads(command)) {
		return run_read(wire, command);
	}
	if (command->verb == MCP_TOUCH) {
		const zend_string *name = command->key->name;
		return conclude(wire, memcached_touch(&wire->library, ZSTR_VAL(name), ZSTR_LEN(name), command->ttl));
	}
	if (command->verb == MCP_FLUSH) {
		return conclude(wire, memcached_flush(&wire->library, command->ttl));
	}
	return command->verb == MCP_INCREMENT ? run_increment(wire, command) : run_write(wire, command);
}

/* The library's cost is by the key, and it puts spaces between keys without looking into them. So it is handed runs
 * of keys, each as long as one key may be. Two runs in a row are longer than that. */
static mcp_status send_round(mcp_wire *base, mcp_round *round)
{
	char line[MCP_MAX_KEYS_LENGTH];
	const char *runs[2 * MCP_MAX_KEYS_LENGTH / MCP_MAX_KEY_LENGTH + 1];
	size_t lengths[sizeof(runs) / sizeof(*runs)];
	size_t count = 0;
	char *end = line;

	ZEND_ASSERT(!round->write_count);
	for (size_t i = 0; i < round->read_count; i++) {
		const zend_string *name = round->reads[i]->key->name;

		if (count && lengths[count - 1] + 1 + ZSTR_LEN(name) <= MCP_MAX_KEY_LENGTH) {
			*end++ = ' ';
			lengths[count - 1] += 1 + ZSTR_LEN(name);
		} else {
			runs[count] = end;
			lengths[count++] = ZSTR_LEN(name);
		}
		end = (char *) memcpy(end, ZSTR_VAL(name), ZSTR_LEN(name)) + ZSTR_LEN(name);
	}
	mcp_status status = send_get(prepare(base), runs, lengths, count, round->with_cas);
	*base->peer->sent += status == MCP_OK ? (uint64_t) (end - line) : 0;
	return status;
}

static mcp_status receive_round(mcp_wire *base, mcp_round *round, bool is_overdue)
{
	handle *wire = (handle *) base;

	if (is_overdue) {
		wire->library.poll_timeout = milliseconds_of(MIN(MCP_OVERDUE_SECONDS, base->timeout));
	}
	mcp_status status = next_value(wire, &wire->reply);
	for (prepare(base); status == MCP_OK; status = next_value(wire, &wire->reply)) {
		mcp_item item = borrow(&wire->reply);

		status = mcp_round_take_value(base, round, (mcp_text){wire->reply.item_key, wire->reply.key_length}, &item);
		if (status != MCP_OK) {
			return status;
		}
	}
	return status == MCP_MISS ? MCP_OK : status;
}

const mcp_transport mcp_transport_libmemcached = {
	open_wire, close_wire, trim, connect_wire, is_open, run, send_round, receive_round};
