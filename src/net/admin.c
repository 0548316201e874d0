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

static bool starts_with_any(mcp_text line, const char *const *words)
{
	while (*words && !mcp_text_skip(&line, *words)) {
		words++;
	}
	return *words != NULL;
}

mcp_status mcp_admin_ask(const mcp_route *route, const char *command, zval *lines)
{
	static const char *const parts[] = {"STAT ", "ITEM ", "PREFIX ", "key=", NULL};
	static const char *const wholes[] = {"VERSION ", "RESET", NULL};
	php_stream *stream = send_command(route, command);
	char buffer[MAX_LINE];
	mcp_text line;

	if (!stream) {
		return MCP_DOWN;
	}
	while (starts_with_any(line = read_line(stream, buffer), parts) && mcp_has_room(2 * MAX_LINE)) {
		add_next_index_stringl(lines, line.data, line.length);
	}
	php_stream_close(stream);
	if (starts_with_any(line, wholes)) {
		add_next_index_stringl(lines, line.data, line.length);
	} else if (!mcp_text_skip(&line, "END")) {
		return mcp_fail(route->error, MCP_REFUSED, "%s: the answer to \"%s\" was \"%.*s\"", route->server->label,
			command, (int) line.length, line.data);
	}
	return MCP_OK;
}

void mcp_admin_version(zval *version, const mcp_route *route)
{
	zval lines;

	array_init(&lines);
	ZVAL_FALSE(version);
	if (mcp_admin_ask(route, "version", &lines) == MCP_OK && zend_hash_num_elements(Z_ARRVAL(lines))) {
		mcp_text line = mcp_text_of(Z_STR_P(zend_hash_index_find(Z_ARRVAL(lines), 0)));

		mcp_text_take(&line, ' ');
		line = mcp_text_take(&line, ' ');
		ZVAL_STRINGL(version, line.data, line.length);
	}
	zval_ptr_dtor(&lines);
}
