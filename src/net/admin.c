#include "src/net/admin.h"

#include "php_network.h"

#define MAX_LINE 1024

/* Empty if no whole line came. */
static mcp_text read_line(php_stream *stream, char buffer[MAX_LINE])
{
	size_t length;

	if (!php_stream_get_line(stream, buffer, MAX_LINE, &length) || buffer[length - 1] != '\n') {
		return (mcp_text){"", 0};
	}
	return mcp_text_trim(buffer, length);
}

/* Goes to the very address that the probe has reached, so no name is looked up, which could raise a warning. */
static php_stream *open_stream(const mcp_route *route)
{
	const mcp_server *server = route->server;
	const char *ip = server->ip.text;
	zend_string *address = server->port ? zend_strpprintf(0, strchr(ip, ':') ? "[%s]:%d" : "%s:%d", ip, server->port)
										: zend_string_init(server->label, strlen(server->label), false);
	uint64_t microseconds = (uint64_t) (route->timeout * 1e6);
	struct timeval timeout = {(long) (microseconds / 1000000), (long) (microseconds % 1000000)};
	php_stream *stream = php_stream_xport_create(ZSTR_VAL(address), ZSTR_LEN(address), 0,
		STREAM_XPORT_CLIENT | STREAM_XPORT_CONNECT, NULL, &timeout, NULL, NULL, NULL);

	zend_string_release(address);
	if (stream) {
		php_stream_set_option(stream, PHP_STREAM_OPTION_READ_TIMEOUT, 0, &timeout);
	}
	return stream;
}

static bool log_in(php_stream *stream, const char *token)
{
	char buffer[MAX_LINE];

	php_stream_printf(stream, "set " MCP_LOGIN_KEY " 0 %d %zu\r\n%s\r\n", MCP_LOGIN_EXPIRY, strlen(token), token);
	mcp_text line = read_line(stream, buffer);
	return mcp_text_skip(&line, "STORED");
}

static php_stream *send_command(const mcp_route *route, const char *command)
{
	/* The probe brings the back-off and the log line, and shows whether the server asks for a login. */
	if (mcp_server_probe(route) != MCP_OK) {
		return NULL;
	}
	const mcp_server *server = route->server;
	php_stream *stream = open_stream(route);

	if (!stream) {
		mcp_fail(route->error, MCP_DOWN, "%s: cannot connect", server->label);
		return NULL;
	}
	if (server->logged_in && !log_in(stream, server->login_token)) {
		mcp_fail(route->error, MCP_DOWN, "%s: cannot log in", server->label);
		php_stream_close(stream);
		return NULL;
	}
	php_stream_printf(stream, "%s\r\n", command);
	return stream;
}

static void reject_answer(zval *result, const mcp_route *route, const char *command, mcp_text line)
{
	mcp_fail(route->error, MCP_REFUSED, "%s: the answer to \"%s\" was \"%.*s\"", route->server->label, command,
		(int) line.length, line.data);
	zval_ptr_dtor(result);
	ZVAL_FALSE(result);
}

/* Takes what comes before the separator off the text, or all of it. */
static mcp_text take_until(mcp_text *text, char separator)
{
	const char *found = memchr(text->data, separator, text->length);
	mcp_text head = {text->data, found ? (size_t) (found - text->data) : text->length};
	size_t taken = found ? head.length + 1 : head.length;

	*text = (mcp_text){text->data + taken, text->length - taken};
	return head;
}

void mcp_admin_version(zval *version, const mcp_route *route)
{
	php_stream *stream = send_command(route, "version");
	char buffer[MAX_LINE];

	ZVAL_FALSE(version);
	if (!stream) {
		return;
	}
	mcp_text line = read_line(stream, buffer);
	if (mcp_text_skip(&line, "VERSION ")) {
		mcp_text number = take_until(&line, ' ');
		ZVAL_STRINGL(version, number.data, number.length);
	} else {
		reject_answer(version, route, "version", line);
	}
	php_stream_close(stream);
}

/* "items:1:number 5" gives ["items"][1]["number"] = "5". */
static void add_stat(zval *stats, mcp_text line)
{
	mcp_text path = take_until(&line, ' ');
	mcp_text name = take_until(&path, ':');

	for (; path.length; name = take_until(&path, ':')) {
		zval *group = zend_symtable_str_find(Z_ARRVAL_P(stats), name.data, name.length);
		if (!group || Z_TYPE_P(group) != IS_ARRAY) {
			zval empty;
			array_init(&empty);
			group = zend_symtable_str_update(Z_ARRVAL_P(stats), name.data, name.length, &empty);
		}
		stats = group;
	}
	add_assoc_stringl_ex(stats, name.data, name.length, line.data, line.length);
}

/* "key [3 b; 1157099416 s]" gives ["key"] = ["3", "1157099416"]. */
static void add_dumped_item(zval *stats, mcp_text line)
{
	mcp_text key = take_until(&line, ' ');
	zval figures;

	array_init(&figures);
	mcp_text_skip(&line, "[");
	while (line.length) {
		mcp_text figure = take_until(&line, ' ');
		add_next_index_stringl(&figures, figure.data, figure.length);
		take_until(&line, ' ');
	}
	add_assoc_zval_ex(stats, key.data, key.length, &figures);
}

void mcp_admin_stats(zval *stats, const mcp_route *route, const char *type, zend_long slab, zend_long limit)
{
	char command[80];
	char buffer[MAX_LINE];

	if (*type && slab) {
		slprintf(command, sizeof(command), "stats %s " ZEND_LONG_FMT " " ZEND_LONG_FMT, type, slab, limit);
	} else {
		slprintf(command, sizeof(command), "stats%s%s", *type ? " " : "", type);
	}
	php_stream *stream = send_command(route, command);
	if (!stream) {
		ZVAL_FALSE(stats);
		return;
	}

	array_init(stats);
	mcp_text line;
	for (;;) {
		line = read_line(stream, buffer);
		if (mcp_text_skip(&line, "STAT ")) {
			add_stat(stats, line);
		} else if (mcp_text_skip(&line, "ITEM ")) {
			add_dumped_item(stats, line);
		} else {
			break;
		}
	}

	bool reset = mcp_text_skip(&line, "RESET");
	if (!reset && !mcp_text_skip(&line, "END")) {
		reject_answer(stats, route, command, line);
	} else if (!zend_hash_num_elements(Z_ARRVAL_P(stats))) {
		zval_ptr_dtor(stats);
		ZVAL_BOOL(stats, reset);
	}
	php_stream_close(stream);
}
