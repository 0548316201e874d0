#include "src/format/memcached.h"
#include "src/net/direct.h"
#include "src/store/network.h"

/* The writes' replies must fit the socket's buffer, since no reply is read before all writes have been sent. */
#define MOST_WRITES_IN_ROUND 1000

/* What the reads of one list may hold together: those that are tried again, whose wave may have failed for lack of
 * memory, and the overhead of any. The rest stay MCP_UNSENT. */
#define MOST_BYTES_REREAD ((size_t) 1 << 20)
#define MOST_OVERHEAD ((size_t) 512 << 10)

/* One server's part of a list: its writes in their order, and then its reads. */
typedef struct {
	mcp_round round; /* first, so that the rest can be found by it */
	mcp_command **commands;
	size_t count, write_count;
	size_t planned;    /* commands that have been put into rounds, or run by themselves */
	mcp_route route;   /* its error is the next field */
	mcp_error failure; /* passed on only to the commands that are not tried again */
	mcp_wire *wire;    /* NULL if the server is not being tried */
	mcp_status status;
	size_t overhead;
	bool may_retry; /* its failure came quickly, and may be about one key or one connection */
} share;

static zend_never_inline mcp_status run_increment(mcp_command *command)
{
	const mcp_key *key = command->key;
	mcp_command undo = {key, .verb = MCP_INCREMENT, .number = command->number > 0 ? -command->number : 0};
	mcp_status status = mcp_server_run(&key->route, command);

	if (status != MCP_OK || command->is_internal || (uint64_t) command->number <= ZEND_LONG_MAX) {
		return status;
	}
	if (undo.number) {
		mcp_server_run(&key->route, &undo);
	}
	return mcp_fail(key->route.error, MCP_REFUSED, "The count of \"%s\" would pass PHP_INT_MAX", ZSTR_VAL(key->name));
}

/* A server that hangs up at a flush is out only if a probe fails too. */
static zend_never_inline mcp_status run_flush(mcp_command *flush)
{
	const mcp_route *route = &flush->key->route;
	mcp_status status = mcp_server_run(route, flush);

	if (status != MCP_REFUSED || !route->server->fault.hung_up || (status = mcp_server_probe(route)) != MCP_OK) {
		return status;
	}
	return mcp_fail(route->error, MCP_REFUSED, "%s: the server refuses flush_all by hanging up, as twemproxy does",
		route->server->label);
}

/* libmemcached would leave a CAS token of 0 out, and the server would then run the value as commands. In the binary
 * protocol a token of 0 stores without a condition. */
static bool is_void_cas(const mcp_command *write)
{
	return write->verb == MCP_CAS && !write->item.cas;
}

static mcp_status run_write(mcp_command *write)
{
	if (write->verb == MCP_INCREMENT || write->verb == MCP_FLUSH) {
		return write->verb == MCP_INCREMENT ? run_increment(write) : run_flush(write);
	}
	return is_void_cas(write) ? MCP_CONFLICT : mcp_server_run(&write->key->route, write);
}

static bool keep(mcp_round *round, mcp_command *read, const mcp_item *item)
{
	share *owner = (share *) round;

	if (UNEXPECTED(item->length > MCP_TRIFLING_SIZE)) {
		size_t overhead = read->key->format->overhead ? read->key->format->overhead(item) : 0;
		if (overhead && owner->overhead > MOST_OVERHEAD) {
			mcp_command_fail(read, MCP_UNSENT);
			return true;
		}
		owner->overhead += overhead;
		if (!mcp_has_room(item->length)) {
			return false;
		}
	}
	read->result = MCP_OK;
	read->item = *item;
	mcp_item_own(&read->item);
	return true;
}

/* Takes as many of the next commands as fit one round trip. */
static void plan_round(share *share)
{
	mcp_round *round = &share->round;
	size_t bytes_per_key = mcp_direct_bytes_per_key(&share->route.server->peer, share->route.is_binary);
	size_t length = 0;

	*round = (mcp_round){.writes = share->commands + share->planned, .keep = keep};
	round->write_count = MIN(share->write_count - MIN(share->planned, share->write_count), MOST_WRITES_IN_ROUND);
	round->reads = round->writes + round->write_count;
	for (share->planned += round->write_count; share->planned >= share->write_count && share->planned < share->count;
		 share->planned++) {
		const mcp_command *read = share->commands[share->planned];

		if ((length += bytes_per_key + ZSTR_LEN(read->key->name)) > MCP_MAX_KEYS_LENGTH) {
			break;
		}
		round->with_cas |= read->verb == MCP_GETS;
		round->read_count++;
	}
}

static void send_round(share *share)
{
	mcp_round *round = &share->round;

	for (size_t i = 0; i < round->read_count; i++) {
		mcp_command_fail(round->reads[i], MCP_MISS);
	}
	share->wire = mcp_server_begin(&share->route, round->write_count > 0);
	share->status = share->wire ? share->wire->transport->send(share->wire, round) : MCP_DOWN;
}

static void receive_round(share *share, bool is_overdue)
{
	while (share->wire) {
		if (share->status == MCP_OK) {
			share->status = share->wire->transport->receive(share->wire, &share->round, is_overdue);
		}
		if (!mcp_server_finish(&share->route, share->status, share->round.write_count > 0)) {
			share->status = mcp_server_outcome(&share->route, share->status);
			return;
		}
		send_round(share);
		is_overdue = false;
	}
}

static bool is_under_way(const share *share)
{
	return share->status == MCP_OK && share->planned < share->count;
}

/* False if no server had anything left to be asked. */
static bool run_wave(share *shares, size_t count)
{
	bool is_overdue = false;
	bool any = false;

	for (share *next = shares; next < shares + count; next++) {
		next->wire = NULL;
		if (is_under_way(next)) {
			plan_round(next);
			send_round(next);
		}
	}
	for (share *next = shares; next < shares + count; next++) {
		bool was_asked = next->wire && next->status == MCP_OK;
		bool was_tried = next->wire != NULL;
		receive_round(next, is_overdue);
		if (was_tried && next->status != MCP_OK) {
			const mcp_fault *fault = &next->route.server->fault;
			next->may_retry = next->wire && !fault->timed_out && (!fault->hung_up || next->round.write_count);
			/* Replies that are out of sync may have been taken for those of other writes. */
			next->round.answered_writes = fault->out_of_sync ? 0 : next->round.answered_writes;
			/* A guess has a shorter timeout, so the others still have time. */
			is_overdue |= was_asked && next->status == MCP_DOWN && fault->timed_out && !next->route.is_guess;
		}
		any |= is_under_way(next);
	}
	return any;
}

static void fail_command(const share *share, mcp_command *command, mcp_status status, const mcp_error **told)
{
	mcp_error *error = command->key->route.error;

	mcp_command_fail(command, status);
	if (share->route.server && error != *told) {
		mcp_fail(error, status, "%s", ZSTR_VAL(share->failure.message));
		*told = error;
	}
}

/* A write that has had no reply may have landed, so it fails. An error that the server gave may be about any key of the
 * wave, so the other commands that matter most are left to be run by themselves. A read is not believed even if its own
 * round went well. */
static void fail_share(share *share)
{
	const mcp_round *round = &share->round;
	const mcp_error *told = NULL;

	for (size_t i = round->answered_writes; i < round->write_count; i++) {
		fail_command(share, round->writes[i], MCP_DOWN, &told);
	}
	for (size_t i = MIN(share->planned, share->write_count); i < share->count; i++) {
		mcp_command *command = share->commands[i];

		if (!command->key->route.is_guess
			&& (share->route.is_guess || (share->may_retry && (share->write_count || command->retries_alone)))) {
			mcp_command_fail(command, MCP_UNSENT);
		} else {
			fail_command(share, command, share->status, &told);
		}
	}
}

static void run_the_rest(const share *share)
{
	size_t bytes = share->overhead > MOST_OVERHEAD ? SIZE_MAX : 0;

	for (size_t i = 0; i < share->count; i++) {
		mcp_command *command = share->commands[i];
		if (EXPECTED(command->result != MCP_UNSENT)) {
			continue;
		}
		if (!mcp_command_reads(command)) {
			command->result = run_write(command);
		} else if (bytes <= MOST_BYTES_REREAD || command->is_shared || share->count <= 2) {
			command->result = command->item.status = mcp_server_run(&command->key->route, command);
			mcp_item_own(&command->item);
			bytes += command->item.length;
		}
	}
}

/* Guesses cut their whole share's timeout short, so the commands that they came with get another wave. */
static void run_without_guesses(const share *share) /* NOLINT(misc-no-recursion) */
{
	mcp_command **commands = share->commands;
	size_t count = 0;

	for (size_t i = 0; i < share->count; i++) {
		if (!commands[i]->key->route.is_guess) {
			commands[count++] = commands[i];
		}
	}
	if (count) {
		mcp_network_run(commands, count);
	}
	if (count == 1 && mcp_command_reads(commands[0])) {
		mcp_item_own(&commands[0]->item);
	}
}

/* Takes the first command, and the others for its server, off the list. Returns how many are left. */
static size_t take_share(
	share *taken, mcp_command **place, mcp_command *const *commands, size_t count, mcp_command **left)
{
	mcp_server *server = commands[0]->key->route.server;
	size_t left_count = 0;

	/* An error that starts with a message is not counted in the statistics. */
	*taken = (share){.commands = place, .route = commands[0]->key->route, .failure = {ZSTR_EMPTY_ALLOC()}};
	for (size_t i = 0; i < count; i++) {
		if (commands[i]->key->route.server == server && !mcp_command_reads(commands[i])) {
			place[taken->write_count++] = commands[i];
		}
	}
	taken->count = taken->write_count;
	for (size_t i = 0; i < count; i++) {
		mcp_command *command = commands[i];

		if (command->key->route.server != server) {
			left[left_count++] = command;
			continue;
		}
		mcp_command_fail(command, MCP_UNSENT);
		taken->route.is_binary |= command->key->route.is_binary;
		if (mcp_command_reads(command)) {
			place[taken->count++] = command;
		}
	}
	return left_count;
}

static bool can_share_round(const mcp_command *write)
{
	return write->verb != MCP_INCREMENT && write->verb != MCP_FLUSH && !is_void_cas(write);
}

/* Only the direct transport takes writes in a round. Otherwise they go first, one at a time, until one times out. */
static void begin_share(share *share)
{
	mcp_route *route = &share->route;
	size_t alone = 0;

	route->error = &share->failure;
	if (!route->server) {
		share->status = MCP_DOWN;
		return;
	}
	route->is_direct |= share->write_count && share->count > 1 && route->settings->transport == MCP_TRANSPORT_AUTO;
	for (size_t i = 0; i < share->write_count; i++) {
		alone = mcp_route_is_direct(route) && can_share_round(share->commands[i]) ? alone : i + 1;
	}
	while (share->planned < alone && share->status == MCP_OK) {
		mcp_command *write = share->commands[share->planned++];

		write->result = run_write(write);
		if (write->result == MCP_DOWN && route->server->fault.timed_out) {
			share->status = mcp_fail(&share->failure, MCP_DOWN, "%s: timed out", route->server->label);
		}
	}
}

static void end_share(share *share) /* NOLINT(misc-no-recursion) */
{
	if (share->status != MCP_OK) {
		fail_share(share);
	}
	if (share->status != MCP_OK && share->route.is_guess) {
		run_without_guesses(share);
	} else {
		run_the_rest(share);
	}
	mcp_error_clear(&share->failure);
}

/* sorted has room for twice the commands. */
static share *make_shares(mcp_command **sorted, mcp_command *const *commands, size_t count, size_t *share_count)
{
	mcp_command **others = sorted + count;
	share *shares = NULL;

	*share_count = 0;
	for (size_t left = count; left; commands = others) {
		shares = erealloc(shares, (*share_count + 1) * sizeof(share));
		left = take_share(&shares[(*share_count)++], sorted + count - left, commands, left, others);
	}
	for (share *next = shares; next < shares + *share_count; next++) {
		begin_share(next);
	}
	return shares;
}

/* A space or a control byte could end a command of the text protocol. */
static zend_always_inline bool needs_binary(const mcp_key *key)
{
	const unsigned char *name = (const unsigned char *) ZSTR_VAL(key->name);

	/* The string's own NUL ends the search. */
	while (*name > ' ') {
		name++;
	}
	return (const char *) name < ZSTR_VAL(key->name) + ZSTR_LEN(key->name);
}

/* Lends each command a key that its server can take: in the binary protocol, as php-memcached sends such a name, or
 * under a digest where the server has only text. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static zend_never_inline void run_with_binary_names(mcp_command *const *commands, size_t count)
{
	struct {
		const mcp_key *own;
		mcp_key lent;
	} *keys = safe_emalloc(count, sizeof(*keys), 0);
	const mcp_server *asked = NULL;
	bool is_text_only = false;

	for (size_t i = 0; i < count; i++) {
		const mcp_key *own = keys[i].own = commands[i]->key;
		bool is_binary = needs_binary(own);

		if (is_binary && own->route.server != asked) {
			asked = own->route.server;
			is_text_only = mcp_server_is_text_only(&own->route);
		}
		keys[i].lent = *own;
		keys[i].lent.name = is_binary && is_text_only ? mcp_digest_name(own->name) : zend_string_copy(own->name);
		keys[i].lent.route.is_binary = is_binary && !is_text_only;
		commands[i]->key = &keys[i].lent;
	}
	mcp_network_run(commands, count);
	for (size_t i = 0; i < count; i++) {
		commands[i]->key = keys[i].own;
		mcp_key_release(&keys[i].lent);
	}
	efree(keys);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
void mcp_network_run(mcp_command *const *commands, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (UNEXPECTED(needs_binary(commands[i]->key)) && !commands[i]->key->route.is_binary) {
			run_with_binary_names(commands, count);
			return;
		}
	}
	if (count == 1) {
		mcp_command *only = commands[0];

		only->result =
			mcp_command_reads(only) ? only->item.status = mcp_server_run(&only->key->route, only) : run_write(only);
		return;
	}
	mcp_command **sorted = safe_emalloc(count, 2 * sizeof(mcp_command *), 0);
	size_t share_count;
	share *shares = make_shares(sorted, commands, count, &share_count);

	while (run_wave(shares, share_count)) {
	}
	for (share *next = shares; next < shares + share_count; next++) {
		end_share(next);
	}
	efree(shares);
	efree(sorted);
}
