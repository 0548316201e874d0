#include "src/store/wave.h"
#include "src/base/platform.h"

/* One server's part of a wave. */
typedef struct {
	mcp_route route;           /* its error is the next field */
	mcp_error failure;         /* passed on only to the commands that are not tried again */
	HashTable commands;        /* by the names of their keys */
	const Bucket *first, *end; /* the stretch of them that is in this round */
	bool with_cas, writes;
	mcp_wire *wire; /* NULL if the server is not being tried */
	mcp_status status;
} share;

typedef struct {
	share *shares;
	size_t count;
} wave;

static share *share_of(wave *wave, const mcp_route *route, size_t expected_keys)
{
	for (size_t i = 0; i < wave->count; i++) {
		if (wave->shares[i].route.server == route->server) {
			return &wave->shares[i];
		}
	}
	wave->shares = safe_erealloc(wave->shares, wave->count + 1, sizeof(share), 0);
	share *added = &wave->shares[wave->count++];

	/* An error that starts with a message is not counted in the statistics. */
	*added = (share){*route, .failure = {ZSTR_EMPTY_ALLOC()}};
	zend_hash_init(&added->commands, (uint32_t) (expected_keys / wave->count), NULL, NULL, false);
	return added;
}

static zend_always_inline void assume_absent(mcp_command *command)
{
	command->sighting = MCP_ABSENT;
	mcp_command_fail(command, MCP_MISS);
}

mcp_sighting mcp_sighting_of(const mcp_command *write, const mcp_item *found)
{
	const mcp_item *written = &write->item;

	if (write->verb == MCP_CAS && found->cas == written->cas) {
		return MCP_UNCHANGED;
	}
	if (write->verb == MCP_DELETE) {
		bool is_later = written->cas ? found->cas && found->cas != written->cas : write->number == 0;
		return is_later ? MCP_RENEWED : MCP_PRESENT;
	}
	if (found->flags != written->flags) {
		return MCP_PRESENT;
	}
	bool same = write->proof == MCP_PROOF_FLAGS
		|| (found->length == written->length && memcmp(found->data, written->data, found->length) == 0);
	return same ? MCP_WRITTEN : MCP_PRESENT;
}

static mcp_status take_item(void *asker, const mcp_item *item)
{
	mcp_command *command = asker;

	if (command->sighting != MCP_ABSENT) {
		return MCP_CONFLICT;
	}
	if (!mcp_command_reads(command)) {
		if (command->verb == MCP_DELETE && command->number && !command->item.cas) {
			command->item.cas = item->cas;
		}
		command->sighting = mcp_sighting_of(command, item);
		return MCP_OK;
	}
	if (!mcp_has_room(item->length)) {
		return MCP_NO_ROOM;
	}
	command->sighting = MCP_PRESENT;
	command->result = MCP_OK;
	command->item = *item;
	mcp_item_own(&command->item);
	return MCP_OK;
}

/* Moves on to the keys of the next request line. False if there are none, or the server has failed. */
static bool next_round(share *share)
{
	const Bucket *last = share->commands.arData + share->commands.nNumUsed;
	const Bucket *end = share->end;
	size_t length = 0;

	while (share->status == MCP_OK && end < last && (length += 1 + ZSTR_LEN(end->key)) <= MCP_MAX_KEYS_LENGTH) {
		end++;
	}
	share->first = share->end;
	share->end = end;
	return share->first < end;
}

static mcp_status send_writes_of(share *share)
{
	for (const Bucket *entry = share->first; entry < share->end; entry++) {
		const mcp_command *command = Z_PTR(entry->val);
		mcp_status status = mcp_command_reads(command)
			? MCP_OK
			: mcp_wire_queue(share->wire, command->verb, command->key->name, &command->item, command->ttl);
		if (status != MCP_OK) {
			return status;
		}
	}
	return MCP_OK;
}

static void ask(share *share)
{
	share->wire = mcp_server_begin(&share->route);
	share->status = share->wire ? MCP_OK : MCP_DOWN;
	if (share->status == MCP_OK && share->writes) {
		share->status = send_writes_of(share);
	}
	if (share->status == MCP_OK) {
		share->status = mcp_wire_ask(share->wire, share->first, share->end, share->with_cas);
	}
}

/* Even an add or a cas may be sent again on a new connection, since its outcome is read back. */
static void collect(share *share, bool overdue)
{
	while (share->wire) {
		if (share->status == MCP_OK) {
			share->status = mcp_wire_collect(share->wire, &share->commands, take_item, overdue);
		}
		/* MemcacheDB answers writes that ask for no reply. That is no outage. */
		if (mcp_failed(share->status) && share->writes && mcp_wire_fault(share->wire)->out_of_step) {
			mcp_server_stop_pipelining(share->route.server);
			share->status = MCP_REFUSED;
		}
		if (!mcp_server_finish(&share->route, share->status, true)) {
			return;
		}
		for (const Bucket *entry = share->first; entry < share->end; entry++) {
			assume_absent(Z_PTR(entry->val));
		}
		ask(share);
		overdue = false;
	}
}

/* Nothing is believed of a reply that went wrong, even the part before. */
static void fail_commands(share *share)
{
	const mcp_server *server = share->route.server;
	bool answered = share->wire && !server->fault.timed_out && !server->fault.hung_up;
	const mcp_error *told = NULL;
	mcp_command *command;

	ZEND_HASH_FOREACH_PTR(&share->commands, command) {
		mcp_error *error = command->key->route.error;
		bool tried_again = !command->key->route.is_guess
			&& (share->route.is_guess
				|| (answered && (share->writes || command->insists || !mcp_command_reads(command))));

		command->sighting = tried_again ? MCP_UNSEEN : MCP_FAILED;
		mcp_command_fail(command, share->status);
		if (server && !tried_again && error != told) {
			mcp_fail(error, share->status, "%s", ZSTR_VAL(share->failure.message));
			told = error;
		}
	}
	ZEND_HASH_FOREACH_END();
}

/* False if no server had anything left to be asked. */
static bool run_round(const wave *wave)
{
	share *end = wave->shares + wave->count;
	bool overdue = false;
	bool any = false;

	for (share *share = wave->shares; share < end; share++) {
		if (next_round(share)) {
			ask(share);
			any = true;
		}
	}
	for (share *share = wave->shares; share < end; share++) {
		if (share->first == share->end) {
			continue;
		}
		bool asked = share->status == MCP_OK;

		collect(share, overdue);
		/* A guess has a shorter timeout, so the others still have time. */
		overdue = overdue
			|| (asked && share->status == MCP_DOWN && share->route.server->fault.timed_out && !share->route.is_guess);
		if (share->status != MCP_OK) {
			fail_commands(share);
		}
	}
	return any;
}

static void exchange(const wave *wave)
{
	bool more = wave->count > 0;

	for (size_t i = 0; i < wave->count; i++) {
		share *share = &wave->shares[i];

		share->route.error = &share->failure;
		share->end = share->commands.arData;
	}
	while (more) {
		more = run_round(wave);
	}
}

static void share_answer(mcp_command *repeat, const mcp_command *first)
{
	if (mcp_command_reads(repeat) && mcp_command_reads(first)) {
		repeat->item = mcp_item_share(&first->item);
		repeat->result = first->result;
		repeat->sighting = first->sighting;
	}
}

void mcp_wave_run(mcp_command *const *commands, size_t count, bool send_writes)
{
	wave wave = {0};
	bool repeats = false;

	for (size_t i = 0; i < count; i++) {
		mcp_command *command = commands[i];
		share *share = share_of(&wave, &command->key->route, count);

		assume_absent(command);
		share->with_cas |= command->verb == MCP_GETS || command->verb == MCP_CAS || command->verb == MCP_DELETE;
		share->writes |= send_writes && !mcp_command_reads(command);
		if (!zend_hash_add_ptr(&share->commands, command->key->name, command)) {
			command->sighting = MCP_UNSENT;
			repeats = true;
		}
	}
	exchange(&wave);

	for (size_t i = 0; repeats && i < count; i++) {
		const mcp_key *key = commands[i]->key;
		if (commands[i]->sighting == MCP_UNSENT) {
			share_answer(commands[i], zend_hash_find_ptr(&share_of(&wave, &key->route, count)->commands, key->name));
		}
	}
	for (size_t i = 0; i < wave.count; i++) {
		zend_hash_destroy(&wave.shares[i].commands);
		mcp_error_clear(&wave.shares[i].failure);
	}
	if (wave.shares) {
		efree(wave.shares);
	}
}
