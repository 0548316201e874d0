#include "src/net/distribution.h"
#include "src/base/stamp.h"

/* With more servers than this on a continuum, libmemcached aborts. */
#define MOST_ON_CONTINUUM 100

static bool is_continuum(uint64_t method)
{
	return method != MEMCACHED_DISTRIBUTION_MODULA && method != MEMCACHED_DISTRIBUTION_RANDOM
		&& method != MEMCACHED_DISTRIBUTION_VIRTUAL_BUCKET;
}

zend_string *mcp_listed_name(mcp_listed server)
{
	char digits[sizeof("65535")];
	char *end = digits + sizeof(digits) - 1;
	const char *port = zend_print_ulong_to_buf(end, server.port);

	return zend_string_concat3(server.host, strlen(server.host), ":", 1, port, end - port);
}

/* An event is a letter, a number and a text that ends at its NUL. */
static void note_event(mcp_distribution *distribution, char letter, uint64_t number, const char *text)
{
	smart_str_appendc_ex(&distribution->history, letter, true);
	smart_str_appendl_ex(&distribution->history, (const char *) &number, sizeof(number), true);
	smart_str_appendl_ex(&distribution->history, text, strlen(text) + 1, true);
}

/* A socket gets another port in a list than by itself, and so other points. */
static void note_server(mcp_distribution *distribution, mcp_listed server, bool is_in_list)
{
	zval weight;

	note_event(distribution, is_in_list ? ',' : '+', (uint64_t) server.weight << 16 | server.port, server.host);
	if (server.weight > 1) {
		zend_string *name = mcp_listed_name(server);

		ZVAL_LONG(&weight, server.weight);
		zend_hash_str_update(&distribution->weights, ZSTR_VAL(name), ZSTR_LEN(name), &weight);
		zend_string_release(name);
	}
}

static void adopt(mcp_distribution *distribution, memcached_st *library)
{
	*distribution = (mcp_distribution){library, .version = 1};
	zend_hash_init(&distribution->weights, 0, NULL, NULL, true);
}

static void drop_continuum(mcp_distribution *distribution)
{
	memcached_st *library = distribution->library;

	if (distribution->ketama) {
		mcp_ketama_take_back(distribution->ketama, library);
		distribution->ketama = NULL;
	} else if (library && library->ketama.continuum) {
		/* It has built this one for a configuration string. */
		library->allocators.free(library, library->ketama.continuum, library->allocators.context);
		library->ketama.continuum = NULL;
		library->ketama.continuum_count = library->ketama.continuum_points_counter = 0;
	}
	distribution->continuum_hash = NULL;
}

/* For each change after which the library would have built its continuum. It does not do so when the hash is changed,
 * so the points keep the hash of this moment. */
static void outdate_continuum(mcp_distribution *distribution)
{
	const memcached_st *library = distribution->library;

	drop_continuum(distribution);
	distribution->continuum_hash = is_continuum(library->distribution) ? library->hashkit.base_hash.function : NULL;
}

void mcp_distribution_fetch_continuum(mcp_distribution *distribution)
{
	memcached_st *library = distribution->library;
	const uintptr_t method[] = {library->distribution, library->ketama.weighted_, library->flags.use_sort_hosts,
		(uintptr_t) distribution->continuum_hash};
	const zend_string *history = distribution->history.s;
	zend_string *signature =
		zend_string_concat2((const char *) method, sizeof(method), ZSTR_VAL(history), ZSTR_LEN(history));

	distribution->ketama = mcp_ketama_lend(library, signature, distribution->continuum_hash);
	distribution->continuum_hash = NULL;
	zend_string_release(signature);
}

/* The library builds a continuum at each change of its servers, unless it believes that it needs none. Returns the
 * method, for end_change(). */
static memcached_server_distribution_t begin_change(mcp_distribution *distribution)
{
	memcached_server_distribution_t method = distribution->library->distribution;

	distribution->library->distribution = is_continuum(method) ? MEMCACHED_DISTRIBUTION_MODULA : method;
	return method;
}

static void end_change(mcp_distribution *distribution, memcached_server_distribution_t method)
{
	distribution->library->distribution = method;
	outdate_continuum(distribution);
	distribution->version++;
}

/* The library waits for ever if it is given a negative time. */
static double seconds_of(int32_t milliseconds)
{
	return milliseconds < 0 ? MCP_MAX_LEASE : MIN((double) milliseconds / 1000, MCP_MAX_LEASE);
}

bool mcp_distribution_init(mcp_distribution *distribution, mcp_text configuration)
{
	adopt(distribution, memcached(configuration.length ? configuration.data : NULL, configuration.length));
	if (distribution->library && (distribution->library->flags.use_udp || distribution->library->number_of_replicas)) {
		mcp_distribution_destroy(distribution);
	}
	const memcached_st *library = distribution->library;

	if (library && configuration.length) {
		note_event(distribution, '=', configuration.length, "");
		smart_str_appendl_ex(&distribution->history, configuration.data, configuration.length, true);
	}
	if (library && library->poll_timeout != MEMCACHED_DEFAULT_TIMEOUT) {
		distribution->timeout = seconds_of(library->poll_timeout);
	}
	if (library && library->connect_timeout != MEMCACHED_DEFAULT_CONNECT_TIMEOUT) {
		distribution->connect_timeout = seconds_of(library->connect_timeout);
	}
	return library != NULL;
}

static void keep_path(zend_string **kept, mcp_text path)
{
	if (*kept) {
		pefree(*kept, true);
	}
	*kept = path.length ? zend_string_init(path.data, path.length, true) : NULL;
}

void mcp_distribution_set_tls(
	mcp_distribution *distribution, mcp_text ca, mcp_text cert, mcp_text key, bool skips_verify)
{
	keep_path(&distribution->reach.tls_ca, ca);
	keep_path(&distribution->reach.tls_cert, cert);
	keep_path(&distribution->reach.tls_key, key);
	distribution->reach.skips_verify = skips_verify;
	distribution->version++;
}

/* The dynamic client mode alone does not make a server an endpoint: a program may set that mode wherever the constant
 * exists, whatever its servers. */
bool mcp_distribution_has_endpoint(const mcp_distribution *distribution)
{
	if (mcp_distribution_count(distribution) != 1 || distribution->reach.client_mode == MCP_STATIC_CLIENT) {
		return false;
	}
	const char *host = mcp_distribution_nth(distribution, 0).host;

	return strstr(host, ".cfg.") && !strchr(host, '/');
}

void mcp_distribution_destroy(mcp_distribution *distribution)
{
	const mcp_text none = {"", 0};

	mcp_distribution_set_tls(distribution, none, none, none, false);
	drop_continuum(distribution);
	memcached_free(distribution->library);
	smart_str_free_ex(&distribution->history, true);
	zend_hash_destroy(&distribution->weights);
	distribution->library = NULL;
}

bool mcp_distribution_get(const mcp_distribution *distribution, zend_long behavior, uint64_t *value)
{
	memcached_st *library = distribution->library;

	/* The library aborts at a number that it does not know, and connects to find the size of a buffer. */
	if (behavior < 0 || behavior >= MEMCACHED_BEHAVIOR_MAX) {
		return false;
	}
	if (behavior == MEMCACHED_BEHAVIOR_SOCKET_SEND_SIZE) {
		*value = MAX(library->send_size, 0);
	} else if (behavior == MEMCACHED_BEHAVIOR_SOCKET_RECV_SIZE) {
		*value = MAX(library->recv_size, 0);
	} else {
		*value = memcached_behavior_get(library, behavior);
	}
	return true;
}

static bool makes_continuum(zend_long behavior, uint64_t value)
{
	return behavior == MEMCACHED_BEHAVIOR_KETAMA_WEIGHTED || (behavior == MEMCACHED_BEHAVIOR_KETAMA && value)
		|| (behavior == MEMCACHED_BEHAVIOR_DISTRIBUTION && is_continuum(value));
}

static bool chooses_method(zend_long behavior)
{
	return behavior == MEMCACHED_BEHAVIOR_KETAMA_WEIGHTED || behavior == MEMCACHED_BEHAVIOR_KETAMA
		|| behavior == MEMCACHED_BEHAVIOR_DISTRIBUTION;
}

/* The library builds no continuum while it believes that it has no servers. */
static memcached_return_t set_method(mcp_distribution *distribution, zend_long behavior, uint64_t value)
{
	memcached_st *library = distribution->library;
	uint32_t count = library->number_of_hosts;

	/* To libmemcached this is a continuum without weights, and to php-memcached the default placement. */
	if (behavior == MEMCACHED_BEHAVIOR_KETAMA_WEIGHTED && !value) {
		memcached_behavior_set_key_hash(library, MEMCACHED_HASH_DEFAULT);
		memcached_behavior_set_distribution_hash(library, MEMCACHED_HASH_DEFAULT);
		behavior = MEMCACHED_BEHAVIOR_KETAMA;
	}
	library->number_of_hosts = 0;
	memcached_return_t code = memcached_behavior_set(library, behavior, value);
	library->number_of_hosts = count;
	end_change(distribution, library->distribution);
	return code;
}

static memcached_return_t set_sorting(mcp_distribution *distribution, bool sorts)
{
	if (sorts != distribution->library->flags.use_sort_hosts) {
		note_event(distribution, '<', sorts, "");
	}
	memcached_server_distribution_t method = begin_change(distribution);
	memcached_return_t code = memcached_behavior_set(distribution->library, MEMCACHED_BEHAVIOR_SORT_HOSTS, sorts);

	end_change(distribution, method);
	return code;
}

memcached_return_t mcp_distribution_set(mcp_distribution *distribution, zend_long behavior, uint64_t value)
{
	memcached_st *library = distribution->library;
	uint64_t current;

	if (!mcp_distribution_get(distribution, behavior, &current)
		|| (behavior == MEMCACHED_BEHAVIOR_DISTRIBUTION && value >= MEMCACHED_DISTRIBUTION_CONSISTENT_MAX)) {
		return MEMCACHED_INVALID_ARGUMENTS;
	}
	if (behavior == MEMCACHED_BEHAVIOR_POLL_TIMEOUT || behavior == MEMCACHED_BEHAVIOR_CONNECT_TIMEOUT) {
		*(behavior == MEMCACHED_BEHAVIOR_POLL_TIMEOUT ? &distribution->timeout : &distribution->connect_timeout) =
			seconds_of((int32_t) value);
	} else if (current == value && behavior != MEMCACHED_BEHAVIOR_KETAMA_WEIGHTED) {
		return MEMCACHED_SUCCESS;
	}
	if (behavior == MEMCACHED_BEHAVIOR_USE_UDP || behavior == MEMCACHED_BEHAVIOR_NUMBER_OF_REPLICAS
		|| (makes_continuum(behavior, value) && library->number_of_hosts > MOST_ON_CONTINUUM)) {
		return MEMCACHED_NOT_SUPPORTED;
	}
	if (chooses_method(behavior) || behavior == MEMCACHED_BEHAVIOR_SORT_HOSTS) {
		return chooses_method(behavior) ? set_method(distribution, behavior, value)
										: set_sorting(distribution, value != 0);
	}
	/* Programs switch these two around single calls, and no pool depends on them. */
	distribution->version += behavior != MEMCACHED_BEHAVIOR_BUFFER_REQUESTS && behavior != MEMCACHED_BEHAVIOR_NOREPLY;
	return memcached_behavior_set(library, behavior, value);
}

static bool has_room_for(const mcp_distribution *distribution, size_t count)
{
	return !is_continuum(distribution->library->distribution)
		|| mcp_distribution_count(distribution) + count <= MOST_ON_CONTINUUM;
}

memcached_return_t mcp_distribution_add(mcp_distribution *distribution, mcp_listed server)
{
	if (!has_room_for(distribution, 1)) {
		return MEMCACHED_NOT_SUPPORTED;
	}
	memcached_st *library = distribution->library;
	memcached_server_distribution_t method = begin_change(distribution);
	memcached_return_t code = memcached_server_add_with_weight(library, server.host, server.port, server.weight);

	if (code == MEMCACHED_SUCCESS) {
		note_server(distribution, server, false);
		/* The library would have done this, had it known of the continuum. */
		library->ketama.weighted_ |= server.weight > 1 && is_continuum(method);
	}
	end_change(distribution, method);
	return code;
}

memcached_return_t mcp_distribution_add_list(mcp_distribution *distribution, const mcp_listed *servers, size_t count)
{
	memcached_return_t code = has_room_for(distribution, count) ? MEMCACHED_SUCCESS : MEMCACHED_NOT_SUPPORTED;
	memcached_server_list_st list = NULL;

	for (const mcp_listed *next = servers; next < servers + count && code == MEMCACHED_SUCCESS; next++) {
		list = memcached_server_list_append_with_weight(list, next->host, next->port, next->weight, &code);
	}
	if (code == MEMCACHED_SUCCESS && list) {
		memcached_server_distribution_t method = begin_change(distribution);

		code = memcached_server_push(distribution->library, list);
		end_change(distribution, method);
	}
	for (size_t i = 0; i < count && code == MEMCACHED_SUCCESS; i++) {
		note_server(distribution, servers[i], true);
	}
	memcached_server_list_free(list);
	return code;
}

void mcp_distribution_clear(mcp_distribution *distribution)
{
	drop_continuum(distribution);
	memcached_servers_reset(distribution->library);
	smart_str_free_ex(&distribution->history, true);
	note_event(distribution, '<', distribution->library->flags.use_sort_hosts, "");
	zend_hash_clean(&distribution->weights);
	distribution->version++;
}

memcached_return_t mcp_distribution_set_prefix(mcp_distribution *distribution, const char *prefix)
{
	distribution->version++;
	return memcached_callback_set(distribution->library, MEMCACHED_CALLBACK_NAMESPACE, *prefix ? prefix : NULL);
}

const char *mcp_distribution_prefix(const mcp_distribution *distribution)
{
	memcached_return_t code;
	const char *prefix = memcached_callback_get(distribution->library, MEMCACHED_CALLBACK_NAMESPACE, &code);

	return prefix ? prefix : "";
}

mcp_listed mcp_distribution_nth(const mcp_distribution *distribution, uint32_t position)
{
	const memcached_instance_st *server = memcached_server_instance_by_position(distribution->library, position);
	mcp_listed listed = {memcached_server_name(server), memcached_server_port(server), 1};

	if (zend_hash_num_elements(&distribution->weights)) {
		zend_string *name = mcp_listed_name(listed);
		const zval *weight = zend_hash_find(&distribution->weights, name);

		listed.weight = weight ? (uint32_t) Z_LVAL_P(weight) : 1;
		zend_string_release(name);
	}
	return listed;
}

void mcp_distribution_derive(
	mcp_distribution *derived, const mcp_distribution *model, const mcp_listed *servers, size_t count)
{
	const memcached_st *given = model->library;

	adopt(derived, memcached(NULL, 0));
	mcp_distribution_set_prefix(derived, mcp_distribution_prefix(model));
	mcp_distribution_add_list(derived, servers, count);
	derived->library->flags.hash_with_namespace = given->flags.hash_with_namespace;
	memcached_set_hashkit(derived->library, (hashkit_st *) &given->hashkit);
	/* Setting the method as an option would also say whether weights count. */
	if (count <= MOST_ON_CONTINUUM && is_continuum(given->distribution)) {
		derived->library->distribution = given->distribution;
		derived->library->ketama.weighted_ = given->ketama.weighted_;
		outdate_continuum(derived);
	}
}
