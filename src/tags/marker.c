#include "src/tags/marker.h"
#include "src/base/platform.h"
#include "src/store/task.h"

/* A marker that is deleted again each time it is made is given up after this many. */
#define MOST_ATTEMPTS 4

/* The task of doing something to one marker. */
typedef struct {
	mcp_task task;
	mcp_marker *marker;
	int attempts;
} visit;

static void on_read_to_establish(void *task, double now);

mcp_command *mcp_marker_ask(mcp_marker *marker)
{
	mcp_command_read(&marker->command, &marker->key, MCP_GET);
	marker->command.accompanies = true;
	return &marker->command;
}

void mcp_marker_take(mcp_marker *marker)
{
	marker->state = mcp_marker_parse(&marker->command.item);
}

static void await(visit *visit, mcp_step next)
{
	mcp_task_await(&visit->task, &visit->marker->command, 1, next);
}

static void read_marker(visit *visit, mcp_step next)
{
	mcp_command_check(&visit->marker->command, &visit->marker->key);
	await(visit, next);
}

static void write_marker(visit *visit, mcp_step next)
{
	mcp_marker *marker = visit->marker;

	mcp_command_cas(
		&marker->command, &marker->key, &marker->command.item, mcp_item_of(mcp_marker_text(&marker->state), 0), 0);
	await(visit, next);
}

static void on_done(void *task, double now)
{
}

static void delete_marker(visit *visit)
{
	mcp_command_delete(&visit->marker->command, &visit->marker->key);
	await(visit, on_done);
}

/* Without next, the markers are deleted. */
static bool visit_all(mcp_marker *const *markers, size_t count, mcp_step next)
{
	visit *visits = safe_emalloc(count, sizeof(*visits), 0);
	bool succeeded = true;

	for (size_t i = 0; i < count; i++) {
		visits[i] = (visit){.marker = markers[i]};
		if (next) {
			read_marker(&visits[i], next);
		} else {
			delete_marker(&visits[i]);
		}
	}
	mcp_tasks_run(visits, count, sizeof(*visits));
	for (size_t i = 0; i < count; i++) {
		succeeded &= !mcp_failed(markers[i]->command.result);
	}
	efree(visits);
	return succeeded;
}

static void on_read(void *task, double now)
{
	mcp_marker_take(((visit *) task)->marker);
}

bool mcp_markers_read(mcp_marker *const *markers, size_t count)
{
	return visit_all(markers, count, on_read);
}

static void on_made(void *task, double now)
{
	visit *visit = task;
	mcp_marker *marker = visit->marker;

	if (marker->command.result == MCP_OK) {
		return;
	}
	marker->state.generation.id = 0;
	if (marker->command.result == MCP_CONFLICT && ++visit->attempts < MOST_ATTEMPTS) {
		read_marker(visit, on_read_to_establish);
	} else if (marker->command.result == MCP_CONFLICT) {
		marker->command.result = mcp_fail(marker->key.route.error, MCP_REFUSED,
			"\"%s\" was invalidated under each of %d attempts to read it", ZSTR_VAL(marker->key.name), MOST_ATTEMPTS);
	}
}

static void on_read_to_establish(void *task, double now)
{
	mcp_marker *marker = ((visit *) task)->marker;

	mcp_marker_take(marker);
	if (!marker->state.generation.id && !mcp_failed(marker->command.result)) {
		marker->state.generation = (mcp_generation){(uint64_t) mcp_random_token(), 0};
		write_marker(task, on_made);
	}
}

bool mcp_markers_establish(mcp_marker *const *markers, size_t count)
{
	return visit_all(markers, count, on_read_to_establish);
}

bool mcp_markers_delete(mcp_marker *const *markers, size_t count)
{
	return visit_all(markers, count, NULL);
}

/* A write that is lost was lost to another invalidation, which does as well. If it fails, the values must not stay
 * fresh, and a delete is made up for when the server is back. */
static void on_expired(void *task, double now)
{
	if (mcp_failed(((visit *) task)->marker->command.result)) {
		delete_marker(task);
	}
}

/* A marker that is missing is deleted all the same, since a proxy may keep copies that it does not read from. */
static void on_read_to_expire(void *task, double now)
{
	mcp_marker *marker = ((visit *) task)->marker;

	mcp_marker_take(marker);
	if (marker->state.generation.id) {
		marker->state.generation.expiries++;
		marker->state.expired_at = now;
		write_marker(task, on_expired);
	} else {
		delete_marker(task);
	}
}

bool mcp_markers_expire(mcp_marker *const *markers, size_t count)
{
	return visit_all(markers, count, on_read_to_expire);
}
