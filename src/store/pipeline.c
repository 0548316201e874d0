#include "src/store/pipeline.h"
#include "src/store/single.h"
#include "src/store/wave.h"

/* Fewer writes gain nothing by being read back. */
#define FEWEST_PIPELINED 3

/* A larger value costs more to read back than a round trip, and its refusal would be silent. */
#define LARGEST_PIPELINED ((size_t) 32 << 10)

/* What reads that are tried again may hold together. Their wave may have failed for lack of memory. */
#define MOST_BYTES_REREAD ((size_t) 1 << 20)

static bool can_pipeline(const mcp_command *write)
{
	const mcp_server *server = write->key->route.server;

	return write->proof != MCP_PROOF_REPLY && write->item.length <= LARGEST_PIPELINED && server
		&& mcp_server_pipelines(server);
}

/* Sets a write's result, unless its sighting leaves that in doubt. */
static bool conclude(mcp_command *write)
{
	bool removes = write->verb == MCP_DELETE || write->ttl == MCP_TTL_EXPIRED;
	bool conditional = write->verb == MCP_ADD || write->verb == MCP_CAS;

	if (write->sighting == (removes ? MCP_ABSENT : MCP_WRITTEN) || write->sighting == MCP_RENEWED) {
		write->result = MCP_OK;
		return true;
	}
	if ((write->sighting == MCP_PRESENT && conditional) || (write->sighting == MCP_ABSENT && write->verb == MCP_CAS)) {
		write->result = MCP_CONFLICT;
		return true;
	}
	return write->sighting == MCP_FAILED;
}

/* Reads the key by itself, and concludes what it can. */
static bool look_again(mcp_command *write)
{
	mcp_command look = {write->key, .verb = write->verb == MCP_CAS ? MCP_GETS : MCP_GET};
	bool was_read_back = write->sighting != MCP_UNSEEN;

	mcp_single_run(&look);
	if (mcp_failed(look.result)) {
		write->result = look.result;
		return true;
	}
	write->sighting = look.result == MCP_OK ? mcp_sighting_of(write, &look.item) : MCP_ABSENT;
	bool concluded = conclude(write);

	/* A proxy with several connections to each server lets reads overtake writes. */
	if (concluded && write->result == MCP_OK && was_read_back) {
		mcp_server_stop_pipelining(write->key->route.server);
	}
	return concluded;
}

static void settle(mcp_command *write)
{
	if (conclude(write) || look_again(write)) {
		return;
	}
	mcp_single_run(write);

	/* The first attempt may have landed after all, just before the second. */
	if (write->verb == MCP_DELETE && write->result == MCP_MISS) {
		write->result = MCP_OK;
	} else if (write->result == MCP_CONFLICT) {
		look_again(write);
	}
}

/* Runs the commands that no wave has answered, one at a time. */
static void run_the_rest(mcp_command *const *commands, size_t count)
{
	size_t bytes = 0;

	for (size_t i = 0; i < count; i++) {
		mcp_command *command = commands[i];
		bool reads = mcp_command_reads(command);

		if (command->sighting != MCP_UNSENT && !(command->sighting == MCP_UNSEEN && reads)) {
			continue;
		}
		command->postponed = reads && count > 2 && bytes > MOST_BYTES_REREAD;
		if (!command->postponed) {
			mcp_single_run(command);
		}
		if (reads) {
			mcp_item_own(&command->item);
			bytes += command->item.length;
		}
	}
}

/* A pipelined delete cannot say whether its key was there, so the keys are looked at first. */
static void find_keys_to_delete(mcp_command *const *commands, size_t count, mcp_command **list)
{
	size_t deletes = 0;

	for (size_t i = 0; i < count; i++) {
		if (commands[i]->verb == MCP_DELETE && can_pipeline(commands[i])) {
			list[deletes++] = commands[i];
			commands[i]->number = 1;
		}
	}
	mcp_wave_run(list, deletes, false);
	for (size_t i = 0; i < deletes; i++) {
		if (list[i]->sighting == MCP_UNSEEN) {
			/* MemcacheDB has no gets, and would refuse every such look. */
			if (list[i]->result == MCP_REFUSED) {
				mcp_server_stop_pipelining(list[i]->key->route.server);
			}
			list[i]->sighting = MCP_UNSENT;
		}
		list[i]->number = list[i]->sighting == MCP_PRESENT;
	}
}

void mcp_pipeline_run(mcp_command *const *commands, size_t count)
{
	mcp_command **list = safe_emalloc(count, sizeof(mcp_command *), 0);
	size_t writes = 0;
	size_t listed = 0;

	for (size_t i = 0; i < count; i++) {
		commands[i]->sighting = MCP_UNSENT;
		writes += !mcp_command_reads(commands[i]);
	}
	bool pipelines = writes >= FEWEST_PIPELINED;
	if (pipelines) {
		find_keys_to_delete(commands, count, list);
	}
	for (size_t i = 0; i < count; i++) {
		mcp_command *command = commands[i];
		if (mcp_command_reads(command)
			|| (command->verb == MCP_DELETE ? command->sighting <= MCP_PRESENT : pipelines && can_pipeline(command))) {
			list[listed++] = command;
		}
	}
	mcp_wave_run(list, listed, true);

	for (size_t i = 0; writes && i < listed; i++) {
		if (!mcp_command_reads(list[i]) && list[i]->sighting != MCP_UNSENT) {
			settle(list[i]);
			if (list[i]->verb == MCP_DELETE && list[i]->result == MCP_OK && !list[i]->number) {
				list[i]->result = MCP_MISS;
			}
		}
	}
	run_the_rest(commands, count);
	efree(list);
}
