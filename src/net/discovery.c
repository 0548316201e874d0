#include "src/net/discovery.h"

#include "src/net/channel.h"
#include "src/host/host.h"
#include "src/host/ring.h"

#define QUESTION "config get cluster\r\n"

/* How often a worker looks at the host's list. */
#define LOOK_SECONDS 0.05
/* How long an answer may take, after which another worker may ask. */
#define ASKING_SECONDS 10
/* An answer is polled for only when the worker is called. Idle time beyond this does not count against the endpoint. */
#define LONGEST_POLL_GAP 1
/* The pause between attempts while no list is known. Each attempt makes a request wait. */
#define RETRY_SECONDS 2

/* Each earlier list makes every key be placed once more. They are dropped after the longest TTL. */
#define MOST_EARLIER_LISTS 8

/* In a record's flags: the record holds the reason why there is no list. */
#define ASKED_IN_VAIN 1

typedef struct mcp_cluster {
	char *nodes; /* NULL until a list is known. Then that, and a line for each earlier one, after the time it ended. */
	unsigned version;
	double asked_at; /* Unix time, of the question that the list or the failure is from */
	double look_at;  /* steady clock */
	double interval;
	unsigned failures; /* in a row */

	mcp_channel channel;
	mcp_fault fault;
	double asking_since; /* Unix time; 0 unless a question is under way */
	double polled_at;    /* steady clock */
	double waited;
	unsigned generation; /* of the process that has asked it */
} cluster;

static mcp_ring_key key_of(const mcp_server *endpoint)
{
	return mcp_ring_key_of(mcp_host(), MCP_RECORD_NODES, endpoint->scope, "", 0, 0);
}

static void adopt(cluster *cluster, mcp_text nodes, double asked_at)
{
	if (!cluster->nodes || strlen(cluster->nodes) != nodes.length
		|| memcmp(cluster->nodes, nodes.data, nodes.length) != 0) {
		/* Connections to the nodes that have left would stay open, and those to the rest are soon made again. */
		if (cluster->nodes) {
			mcp_servers_close_idle(0);
		}
		pefree(cluster->nodes, true);
		cluster->nodes = pestrndup(nodes.data, nodes.length, true);
		cluster->version++;
	}
	cluster->asked_at = asked_at;
}

/* The text of a cluster whose list is now the given one. */
static zend_string *with_history(const cluster *cluster, mcp_text nodes)
{
	mcp_text earlier = {cluster->nodes, cluster->nodes ? strlen(cluster->nodes) : 0};
	mcp_text last = cluster->nodes ? mcp_text_take(&earlier, '\n') : nodes;
	bool has_changed = last.length != nodes.length || memcmp(last.data, nodes.data, nodes.length) != 0;
	smart_str text = {0};

	smart_str_appendl(&text, nodes.data, nodes.length);
	if (has_changed) {
		smart_str_append_printf(&text, "\n%.3F ", mcp_now());
		smart_str_appendl(&text, last.data, last.length);
	}
	for (int count = has_changed; earlier.length && count < MOST_EARLIER_LISTS; count++) {
		mcp_text line = mcp_text_take(&earlier, '\n');

		if (zend_strtod(line.data, NULL) > mcp_now() - MCP_MAX_TTL) {
			smart_str_appendc(&text, '\n');
			smart_str_appendl(&text, line.data, line.length);
		}
	}
	return smart_str_extract(&text);
}

static void publish(const mcp_server *endpoint)
{
	const cluster *cluster = endpoint->cluster;
	const char *text = cluster->nodes ? cluster->nodes : endpoint->fault.cause;

	if (mcp_host() && mcp_ring_fits(mcp_host(), strlen(text))) {
		mcp_ring_key key = key_of(endpoint);

		mcp_ring_set(&key,
			&(mcp_record){
				cluster->asked_at, .flags = cluster->nodes ? 0 : ASKED_IN_VAIN, .data = text, .length = strlen(text)});
	}
}

/* Whether a list is later than the cluster's. A list that dates from the future was asked for before the clock was set
 * back. */
static bool is_later(const cluster *cluster, double asked_at)
{
	return !cluster->nodes || asked_at > cluster->asked_at || cluster->asked_at > mcp_now();
}

/* Takes over the host's list if that is later, and else puts back a list that the ring has overwritten. */
static void compare_with_host(mcp_server *endpoint)
{
	cluster *cluster = endpoint->cluster;
	mcp_record record = {.flags = ASKED_IN_VAIN};

	if (!mcp_host()) {
		return;
	}
	mcp_ring_key key = key_of(endpoint);
	zend_string *text = mcp_ring_get(&key, mcp_ring_token(&key), &record);

	if (!(record.flags & ASKED_IN_VAIN) && is_later(cluster, record.time)) {
		adopt(cluster, (mcp_text){record.data, record.length}, record.time);
	} else if (cluster->nodes && (record.flags & ASKED_IN_VAIN)) {
		publish(endpoint);
	} else if (text && !cluster->nodes && record.time > cluster->asked_at) {
		strlcpy(endpoint->fault.cause, record.data, MCP_CAUSE_SIZE);
		cluster->asked_at = record.time;
		cluster->version++;
	}
	if (text) {
		zend_string_release(text);
	}
}

/* The word by which workers take turns to ask the endpoint. It is a Unix time in milliseconds. */
static mcp_word *turn_of(const mcp_server *endpoint)
{
	return &endpoint->row->counts[MCP_SERVER_NEXT_DISCOVERY];
}

static uint64_t after(double seconds)
{
	return (uint64_t) ((mcp_now() + seconds) * 1000);
}

/* A time that is too far off comes from a clock that has been set back, so no turn may be longer than those who have a
 * list expect. A worker with no list cannot wait for long. */
static bool take_turn(const mcp_server *endpoint, double timeout)
{
	const cluster *cluster = endpoint->cluster;
	double patience = cluster->nodes ? ASKING_SECONDS : MIN(2 * timeout, ASKING_SECONDS);
	double furthest = MAX(patience, cluster->nodes ? cluster->interval : RETRY_SECONDS);
	uint64_t due = mcp_word_get(turn_of(endpoint));

	return (due <= after(0) || due > after(furthest)) && mcp_word_cas(turn_of(endpoint), due, after(patience));
}

static void stop_asking(cluster *cluster)
{
	mcp_channel_close(&cluster->channel);
	cluster->asking_since = 0;
}

/* The endpoint's name stands for any of the nodes, so it is looked up again. */
static void note_failure(mcp_server *endpoint, const char *cause)
{
	cluster *cluster = endpoint->cluster;

	strlcpy(endpoint->fault.cause, cause, MCP_CAUSE_SIZE);
	endpoint->ip.text[0] = '\0';
	if (!cluster->failures++) {
		mcp_log("%s does not name its nodes%s: %s", endpoint->label, cluster->nodes ? ", so the last list stays" : "",
			cause);
	}
	endpoint->counts[MCP_SERVER_ERRORS]++;
	if (!cluster->nodes) {
		cluster->asked_at = mcp_now();
		cluster->version++;
		publish(endpoint);
	}
	stop_asking(cluster);
	mcp_word_set(turn_of(endpoint), after(cluster->nodes ? cluster->interval : MIN(cluster->interval, RETRY_SECONDS)));
}

static void note_answer(mcp_server *endpoint, mcp_text nodes)
{
	cluster *cluster = endpoint->cluster;

	compare_with_host(endpoint);
	if (is_later(cluster, cluster->asking_since)) {
		zend_string *text = with_history(cluster, nodes);

		adopt(cluster, (mcp_text){ZSTR_VAL(text), ZSTR_LEN(text)}, cluster->asking_since);
		zend_string_release(text);
		publish(endpoint);
	}
	cluster->failures = 0;
	stop_asking(cluster);
	mcp_word_set(turn_of(endpoint), after(cluster->interval));
}

/* With a timeout of 0 it waits for nothing, and fails only once the question is old. */
static void await_answer(mcp_server *endpoint, double timeout)
{
	cluster *cluster = endpoint->cluster;
	mcp_status status = MCP_MISS;
	mcp_text nodes;

	cluster->waited += fmin(mcp_steady() - cluster->polled_at, LONGEST_POLL_GAP);
	cluster->polled_at = mcp_steady();
	mcp_channel_allow(&cluster->channel, timeout);
	while (status == MCP_MISS && mcp_channel_fill(&cluster->channel)) {
		status = mcp_cluster_parse(mcp_channel_pending(&cluster->channel), &nodes);
	}
	if (status == MCP_OK) {
		note_answer(endpoint, nodes);
	} else if (status == MCP_DAMAGED) {
		note_failure(endpoint, "its answer to \"config get cluster\" is no list of nodes");
	} else if (!cluster->fault.timed_out || timeout != 0 || cluster->waited > ASKING_SECONDS) {
		note_failure(endpoint, cluster->fault.cause);
	}
}

static void begin_asking(mcp_server *endpoint)
{
	cluster *cluster = endpoint->cluster;
	mcp_ips ips = {{endpoint->ip}, 1};
	const char *problem = *endpoint->ip.text ? NULL : mcp_resolve(endpoint->target, &ips);

	endpoint->counts[MCP_SERVER_CALLS]++;
	if (problem) {
		note_failure(endpoint, problem);
		return;
	}
	endpoint->ip = ips.list[cluster->failures % ips.count];
	cluster->asking_since = mcp_now();
	cluster->waited = 0;
	cluster->generation = mcp_fork_generation;
	smart_str_appendl_ex(&cluster->channel.out, ZEND_STRL(QUESTION), true);
}

void mcp_cluster_go_on(mcp_server *endpoint)
{
	cluster *cluster = endpoint->cluster;

	if (cluster->asking_since != 0 && cluster->generation != mcp_fork_generation) {
		stop_asking(cluster);
	} else if (cluster->asking_since != 0) {
		await_answer(endpoint, 0);
	}
}

/* Waits for the worker whose turn it is, unless the host knows that the endpoint has failed. */
static void get_first_list(mcp_server *endpoint, double timeout)
{
	cluster *cluster = endpoint->cluster;
	double deadline = mcp_steady() + timeout;

	for (unsigned round = 0; !cluster->nodes; round++) {
		if (take_turn(endpoint, timeout)) {
			compare_with_host(endpoint);
			if (cluster->nodes) {
				mcp_word_set(turn_of(endpoint), after(cluster->interval));
			} else {
				begin_asking(endpoint);
			}
			if (cluster->asking_since != 0) {
				await_answer(endpoint, timeout);
			}
			return;
		}
		if (cluster->asked_at != 0 || mcp_steady() >= deadline) {
			return;
		}
		mcp_back_off(round, deadline);
		compare_with_host(endpoint);
	}
}

unsigned mcp_cluster_follow(mcp_server *endpoint, const mcp_settings *settings, double timeout)
{
	cluster *cluster = endpoint->cluster;

	if (!cluster) {
		cluster = endpoint->cluster = pecalloc(1, sizeof(*cluster), true);
		cluster->channel = (mcp_channel){&endpoint->peer, .fault = &cluster->fault};
		cluster->version = 1;
		strlcpy(endpoint->fault.cause, "timed out", MCP_CAUSE_SIZE);
	}
	mcp_cluster_go_on(endpoint);
	if (cluster->nodes && mcp_steady() < cluster->look_at) {
		return cluster->version;
	}
	cluster->look_at = mcp_steady() + LOOK_SECONDS;
	cluster->interval = settings->discovery_interval;
	bool is_first_look = !cluster->nodes;
	compare_with_host(endpoint);
	if (!cluster->nodes) {
		get_first_list(endpoint, timeout);
	} else if (cluster->asking_since == 0 && take_turn(endpoint, timeout)) {
		/* A script may end before the answer comes. If the list is this old, earlier scripts did, so this script
		 * waits. */
		bool waits = is_first_look && mcp_is_long_running() && mcp_now() - cluster->asked_at > 2 * cluster->interval;

		begin_asking(endpoint);
		if (cluster->asking_since != 0) {
			await_answer(endpoint, waits ? timeout : 0);
		}
	}
	return cluster->version;
}

mcp_text mcp_cluster_nodes(const mcp_server *endpoint, mcp_text *history)
{
	const char *text = endpoint->cluster->nodes ? endpoint->cluster->nodes : "";

	*history = (mcp_text){text, strlen(text)};
	return mcp_text_take(history, '\n');
}

mcp_text mcp_cluster_take_earlier(mcp_text *history, double *ended_at)
{
	mcp_text line = mcp_text_take(history, '\n');

	*ended_at = zend_strtod(mcp_text_take(&line, ' ').data, NULL);
	return line;
}

void mcp_cluster_free(cluster *cluster)
{
	if (cluster) {
		mcp_channel_close(&cluster->channel);
		pefree(cluster->nodes, true);
		pefree(cluster, true);
	}
}
