/* Memcached's methods that say which servers an object has. */

#include "src/php/memcached/object.h"

#define DEFAULT_PORT 11211

/* Fills in a server, which borrows the host. False, after a warning, if it is bad. */
static bool check_server(mcp_listed *server, const zend_string *host, zend_long port, zend_long weight)
{
	const char *name = ZSTR_LEN(host) ? ZSTR_VAL(host) : "localhost";
	mcp_text text = mcp_text_trim(name, ZSTR_LEN(host) ? ZSTR_LEN(host) : strlen(name));
	mcp_address address;
	const char *problem = mcp_address_make(&address, text, port ? port : DEFAULT_PORT, 1);

	if (problem) {
		zend_string *message = mcp_address_blame(text, (mcp_text){"", 0}, problem);

		php_error_docref(NULL, E_WARNING, "%s", ZSTR_VAL(message));
		zend_string_release(message);
		return false;
	}
	*server = (mcp_listed){name, (in_port_t) address.target_port, (uint32_t) MIN(MAX(weight, 0), INT32_MAX)};
	return true;
}

PHP_METHOD(McProxy_Memcached, addServer)
{
	zend_string *host;
	zend_long port;
	zend_long weight = 0;
	mcp_listed server;

	ZEND_PARSE_PARAMETERS_START(2, 3)
		Z_PARAM_STR(host)
		Z_PARAM_LONG(port)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG(weight)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_called(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	bool is_sound = check_server(&server, host, port, weight);
	RETURN_BOOL(mcp_memcached_end(object,
		is_sound ? (int) mcp_distribution_add(&object->profile->distribution, server) : MEMCACHED_INVALID_ARGUMENTS));
}

/* An entry's host, port and weight go by their order, whatever their keys. The host is added to hosts. */
static bool take_entry(mcp_listed *server, zval *entry, uint32_t number, zval *hosts)
{
	zval *fields[3] = {NULL};
	size_t count = 0;
	zval *field;

	if (Z_TYPE_P(entry) != IS_ARRAY) {
		php_error_docref(NULL, E_WARNING, "server list entry #%u is not an array", number);
		return false;
	}
	ZEND_HASH_FOREACH_VAL(Z_ARRVAL_P(entry), field) {
		if (count < 3) {
			fields[count++] = field;
		}
	}
	ZEND_HASH_FOREACH_END();
	if (count < 2) {
		php_error_docref(
			NULL, E_WARNING, "could not add entry #%u to the server list: it needs a host and a port", number);
		return false;
	}
	zend_string *host = zval_get_string(fields[0]);
	add_next_index_str(hosts, host);
	return check_server(server, host, zval_get_long(fields[1]), fields[2] ? zval_get_long(fields[2]) : 0);
}

PHP_METHOD(McProxy_Memcached, addServers)
{
	HashTable *entries;
	uint32_t number = 0;
	size_t count = 0;
	zval *element;
	zval entry;
	zval hosts;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_ARRAY_HT(entries)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_called(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	mcp_listed *servers = safe_emalloc(zend_hash_num_elements(entries), sizeof(*servers), 0);
	array_init(&hosts);
	ZEND_HASH_FOREACH_VAL(entries, element) {
		ZVAL_COPY_DEREF(&entry, element);
		count += !EG(exception) && take_entry(&servers[count], &entry, ++number, &hosts);
		zval_ptr_dtor(&entry);
	}
	ZEND_HASH_FOREACH_END();
	RETVAL_BOOL(mcp_memcached_end(object, mcp_distribution_add_list(&object->profile->distribution, servers, count)));
	zval_ptr_dtor(&hosts);
	efree(servers);
}

static void describe(zval *row, mcp_listed server)
{
	mcp_text host = {server.host, strlen(server.host)};

	array_init(row);
	add_assoc_str(row, "host",
		strchr(server.host, '@') && server.port ? mcp_address_show(host, (mcp_text){"", 0})
												: zend_string_init(host.data, host.length, false));
	add_assoc_long(row, "port", server.port);
}

PHP_METHOD(McProxy_Memcached, getServerList)
{
	zval row;

	ZEND_PARSE_PARAMETERS_NONE();

	mcp_memcached *object = mcp_memcached_called(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	const mcp_distribution *distribution = &object->profile->distribution;
	array_init(return_value);
	for (uint32_t i = 0; i < mcp_distribution_count(distribution); i++) {
		mcp_listed server = mcp_distribution_nth(distribution, i);

		describe(&row, server);
		add_assoc_string(&row, "type", server.host[0] == '/' ? "SOCKET" : "TCP");
		add_next_index_zval(return_value, &row);
	}
}

PHP_METHOD(McProxy_Memcached, getServerByKey)
{
	zend_string *key;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_STR(key)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_begin_local(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	mcp_fleet *fleet = &object->fleet;
	if (!mcp_pool_size(&fleet->pool) || !ZSTR_LEN(key) || ZSTR_LEN(key) > MCP_MAX_KEY_LENGTH) {
		RETURN_BOOL(
			mcp_memcached_end(object, mcp_pool_size(&fleet->pool) ? MEMCACHED_BAD_KEY_PROVIDED : MEMCACHED_NO_SERVERS));
	}
	const mcp_distribution *members = mcp_placement_distribution(&fleet->pool.placement);

	describe(return_value, mcp_distribution_nth(members, mcp_pool_home(&fleet->pool, key)));
	add_assoc_long(return_value, "weight", 0);
}

PHP_METHOD(McProxy_Memcached, resetServerList)
{
	ZEND_PARSE_PARAMETERS_NONE();

	mcp_memcached *object = mcp_memcached_called(execute_data);
	if (!object) {
		RETURN_THROWS();
	}
	mcp_buffer_flush();
	mcp_distribution_clear(&object->profile->distribution);
	RETURN_TRUE;
}

static bool take_map(uint32_t *map, HashTable *given)
{
	zval *element;

	ZEND_HASH_FOREACH_VAL(given, element) {
		zend_long position = zval_get_long(element);

		if (position < 0) {
			php_error_docref(NULL, E_WARNING, "the map must contain positive integers");
			return false;
		}
		*map++ = (uint32_t) position;
	}
	ZEND_HASH_FOREACH_END();
	return true;
}

static const char *objection_to_buckets(uint32_t count, const HashTable *forward, zend_long replicas)
{
	if (!count) {
		return "server map cannot be empty";
	}
	if (forward && zend_hash_num_elements(forward) != count) {
		return "forward_map length must match the server_map length";
	}
	return replicas < 0 ? "replicas must be larger than zero" : NULL;
}

PHP_METHOD(McProxy_Memcached, setBucket)
{
	HashTable *hosts;
	HashTable *forward;
	zend_long replicas;

	ZEND_PARSE_PARAMETERS_START(3, 3)
		Z_PARAM_ARRAY_HT(hosts)
		Z_PARAM_ARRAY_HT_OR_NULL(forward)
		Z_PARAM_LONG(replicas)
	ZEND_PARSE_PARAMETERS_END();

	mcp_memcached *object = mcp_memcached_called(execute_data);
	uint32_t count = zend_hash_num_elements(hosts);
	const char *objection = objection_to_buckets(count, forward, replicas);
	if (object && objection) {
		php_error_docref(NULL, E_WARNING, "%s", objection);
	}
	if (!object || objection) {
		RETURN_FALSE;
	}
	uint32_t *maps = safe_emalloc(count, 2 * sizeof(*maps), 0);
	RETVAL_BOOL(take_map(maps, hosts) && (!forward || take_map(maps + count, forward))
		&& mcp_memcached_end(object,
			memcached_bucket_set(object->profile->distribution.library, maps, forward ? maps + count : NULL, count,
				(uint32_t) replicas)));
	efree(maps);
}
