#include "src/server/login.h"

#define MAX_PART_LENGTH 1024

mcp_login mcp_login_of(const mcp_settings *settings)
{
	return (mcp_login){mcp_text_of(settings->username), mcp_text_of(settings->password)};
}

/* The server cuts the token at spaces, so it would check only the start of a password that has one. */
static bool is_word(mcp_text text)
{
	for (size_t i = 0; i < text.length; i++) {
		if ((unsigned char) text.data[i] <= ' ') {
			return false;
		}
	}
	return true;
}

const char *mcp_login_problem(const mcp_login *login)
{
	if (!login->username.length) {
		return "the server asks for a login, and the user name is missing";
	}
	if (!login->password.length) {
		return "the server asks for a login, and the password is missing";
	}
	if (login->username.length > MAX_PART_LENGTH || login->password.length > MAX_PART_LENGTH) {
		return "the user name or password is longer than " ZEND_TOSTR(MAX_PART_LENGTH) " bytes";
	}
	if (!is_word(login->username) || !is_word(login->password)) {
		return "the user name or password has a space or a control character, which memcached cannot take";
	}
	return NULL;
}

char *mcp_login_token(const mcp_login *login)
{
	size_t size = login->username.length + login->password.length + sizeof(" ");
	char *token = pemalloc(size, true);

	snprintf(token, size, "%.*s %.*s", (int) login->username.length, login->username.data, (int) login->password.length,
		login->password.data);
	return token;
}
