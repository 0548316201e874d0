/* The bottom layer: commands go to their servers. A list goes in waves, in which all servers are asked before any
 * answer is awaited. What a wave could not carry, or has left in doubt, is then settled one command at a time. */
#include "src/store/layer.h"

/* What the reads of one list may hold together: those that are tried again, whose wave may have failed for lack of
 * memory, and the ballast of any. The rest stay MCP_UNSENT. */
#define MOST_BYTES_REREAD ((size_t) 1 << 20)
#define MOST_BALLAST ((size_t) 512 << 10)

/* One server's part of a list. */
typedef struct {
	mcp_parcel parcel; /* first, so that the rest can be found by it */
	mcp_route route;   /* its error is the next field */
	mcp_error failure; /* passed on only to the commands that are not tried again */
	mcp_wire *wire;    /* NULL if the server is not being tried */
	mcp_status status;
	size_t ballast;
	bool has_writes;
	bool was_answered; /* its failure was an error in the server's words */
} share;

static zend_never_inline mcp_status run_step(mcp_command *step)
{
	const mcp_key *key = step->key;
	mcp_command undo = {key, .verb = MCP_STEP, .number = step->number > 0 ? -step->number : 0};
	mcp_status status = mcp_server_run(&key->route, step);

	if (status != MCP_OK || (uint64_t) step->number <= ZEND_LONG_MAX) {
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

static zend_always_inline void run_alone(mcp_command *command)
{
	if (mcp_command_reads(command)) {
		command->result = command->item.status = mcp_server_run(&command->key->route, command);
	} else if (command->verb == MCP_STEP) {
		command->result = run_step(command);
	} else {
		command->result =
			command->verb == MCP_FLUSH ? run_flush(command) : mcp_server_run(&command->key->route, command);
	}
}

static bool keep(mcp_parcel *parcel, mcp_command *read, const mcp_item *item)
{
	share *owner = (share *) parcel;

	if (UNEXPECTED(item->length > MCP_TRIFLING_SIZE)) {
		size_t ballast = read->key->format->ballast ? read->key->format->ballast(item) : 0;
		if (ballast && owner->ballast > MOST_BALLAST) {
			return true;
		}
		owner->ballast += ballast;
		if (!mcp_has_room(item->length)) {
			return false;
		}
	}
	read->result = MCP_OK;
	read->item = *item;
	mcp_item_own(&read->item);
	return true;
}

static void send_round(share *share)
{
	share->wire = mcp_server_begin(&share->route);
	share->status = share->wire ? share->route.server->transport->send(share->wire, &share->parcel) : MCP_DOWN;
}

static void receive_round(share *share, bool is_overdue)
{
	while (share->wire) {
		if (share->status == MCP_OK) {
			share->status = share->route.server->transport->receive(share->wire, &share->parcel, is_overdue);
		}
		if (!mcp_server_finish(&share->route, share->status, share->parcel.is_repeatable)) {
			return;
		}
		send_round(share);
		is_overdue = false;
	}
}

static bool is_under_way(const share *share)
{
	return share->status == MCP_OK && !share->parcel.is_done;
}

/* False if no server had anything left to be asked. */
static bool run_wave(share *shares, size_t count)
{
	bool is_overdue = false;
	bool any = false;

	for (share *next = shares; next < shares + count; next++) {
		next->wire = NULL;
		if (is_under_way(next)) {
			send_round(next);
		}
	}
	for (share *next = shares; next < shares + count; next++) {
		bool was_asked = next->wire && next->status == MCP_OK;
		bool was_tried = next->wire != NULL;
		receive_round(next, is_overdue);
		if (was_tried && next->status != MCP_OK) {
			const mcp_fault *fault = &next->route.server->fault;
			next->was_answered = next->wire && !fault->timed_out && !fault->hung_up;
			/* A guess has a shorter timeout, so the others still have time. */
			is_overdue |= was_asked && next->status == MCP_DOWN && fault->timed_out && !next->route.is_guess;
		}
		any |= is_under_way(next);
	}
	return any;
}

/* An error that the server gave may be about any key of the wave, so those that matter most are tried by themselves. A
 * read is not believed even if its own round went well. */
static void fail_share(share *share)
{
	const mcp_error *told = NULL;

	for (size_t i = 0; i < share->parcel.count; i++) {
		mcp_command *command = share->parcel.commands[i];
		mcp_error *error = command->key->route.error;
		bool reads = mcp_command_reads(command);
		if (!reads && command->result < MCP_UNSENT) {
			continue;
		}
		if (!command->key->route.is_guess
			&& (share->route.is_guess || (share->was_answered && (share->has_writes || command->insists)))) {
			mcp_command_fail(command, reads ? MCP_UNSENT : command->result);
			continue;
		}
		mcp_command_fail(command, share->status);
		if (share->route.server && error != told) {
			mcp_fail(error, share->status, "%s", ZSTR_VAL(share->failure.message));
			told = error;
		}
	}
}

/* Reads a write's key by itself. False if its outcome is still in doubt. */
static bool look_again(mcp_command *write)
{
	mcp_command look = {write->key, .verb = write->item.cas ? MCP_GETS : MCP_GET};

	run_alone(&look);
	write->result = mcp_failed(look.result) ? look.result : mcp_command_judge(write, &look.item);
	return write->result != MCP_IN_DOUBT;
}

static void settle(mcp_command *write, bool was_read_back)
{
	if (look_again(write)) {
		/* A proxy with several connections to each server lets reads overtake writes. */
		if (write->result == MCP_OK && was_read_back) {
			mcp_peer_stop_pipelining(&write->key->route.server->peer);
		}
		return;
	}
	if (write->is_once) {
		write->result = MCP_CONFLICT;
		return;
	}
	run_alone(write);
	/* The first attempt may have landed after all, just before the second. */
	if (write->verb == MCP_DELETE && write->result == MCP_MISS) {
		write->result = MCP_OK;
	} else if (write->result == MCP_CONFLICT && !look_again(write)) {
		write->result = MCP_CONFLICT;
	}
}

static void run_the_rest(const share *share)
{
	size_t bytes = share->ballast > MOST_BALLAST ? SIZE_MAX : 0;

	for (size_t i = 0; i < share->parcel.count; i++) {
		mcp_command *command = share->parcel.commands[i];
		if (EXPECTED(command->result < MCP_UNSENT)) {
			continue;
		}
		if (command->result == MCP_IN_DOUBT) {
			settle(command, share->status == MCP_OK);
		} else if (!mcp_command_reads(command)) {
			run_alone(command);
		} else if (bytes <= MOST_BYTES_REREAD || command->is_shared || share->parcel.count <= 2) {
			run_alone(command);
			mcp_item_own(&command->item);
			bytes += command->item.length;
		} else {
			mcp_command_fail(command, MCP_UNSENT);
		}
	}
}

/* Guesses cut their whole share's timeout short, so the commands that they came with get another wave. */
static void run_without_guesses(const share *share) /* NOLINT(misc-no-recursion) */
{
	mcp_command **commands = share->parcel.commands;
	size_t count = 0;

	for (size_t i = 0; i < share->parcel.count; i++) {
		if (!commands[i]->key->route.is_guess) {
			commands[count++] = commands[i];
		}
	}
	if (count) {
		mcp_layer_network(NULL, commands, count);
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
	*taken = (share){{place, .keep = keep}, commands[0]->key->route, .failure = {ZSTR_EMPTY_ALLOC()}};
	for (size_t i = 0; i < count; i++) {
		mcp_command *command = commands[i];
		if (command->key->route.server == server) {
			command->result = MCP_UNSENT;
			taken->has_writes |= !mcp_command_reads(command);
			place[taken->parcel.count++] = command;
		} else {
			left[left_count++] = command;
		}
	}
	if (server) {
		server->transport->pack(&server->peer, &taken->parcel);
	}
	return left_count;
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
	if (share->parcel.plan) {
		efree(share->parcel.plan);
	}
	mcp_error_clear(&share->failure);
}

static zend_never_inline void run_list(mcp_command *const *commands, size_t count) /* NOLINT(misc-no-recursion) */
{
	mcp_command **sorted = safe_emalloc(count, 2 * sizeof(mcp_command *), 0);
	mcp_command **others = sorted + count;
	share *shares = NULL;
	size_t share_count = 0;

	for (size_t left = count; left; commands = others) {
		shares = erealloc(shares, (share_count + 1) * sizeof(share));
		left = take_share(&shares[share_count++], sorted + count - left, commands, left, others);
	}
	for (share *next = shares; next < shares + share_count; next++) {
		next->route.error = &next->failure;
	}
	while (run_wave(shares, share_count)) {
	}
	for (share *next = shares; next < shares + share_count; next++) {
		end_share(next);
	}
	efree(shares);
	efree(sorted);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
void mcp_layer_network(const mcp_layer *below, mcp_command *const *commands, size_t count)
{
	if (count == 1) {
		run_alone(commands[0]);
	} else {
		run_list(commands, count);
	}
}
