#include "src/php/session/pause.h"

#include "SAPI.h"

#ifdef HAVE_MCPROXY_SESSION
#include "ext/session/php_session.h"

/* Found through the module and not the linker, since ext/session may be a library that is not loaded. */
php_ps_globals *mcp_session_globals(void)
{
	const zend_module_entry *module = zend_hash_str_find_ptr(&module_registry, ZEND_STRL("session"));

#ifdef ZTS
	return module ? ts_resource(*module->globals_id_ptr) : NULL;
#else
	return module ? module->globals_ptr : NULL;
#endif
}

/* The result is undefined if the function is disabled. */
static void call(const char *name, zval *result)
{
	zend_function *function = zend_hash_str_find_ptr(EG(function_table), name, strlen(name));

	if (result) {
		ZVAL_UNDEF(result);
	}
	if (function && !EG(exception)) {
		zend_call_known_function(function, NULL, NULL, result, 0, NULL, NULL);
	}
}

mcp_paused_session mcp_session_pause(void)
{
	const php_ps_globals *globals = mcp_session_globals();
	mcp_paused_session session = {0};

	if (globals && globals->session_status == php_session_active) {
		ZVAL_COPY(&session.variables, &globals->http_session_vars);
		call("session_encode", &session.written);
		call("session_write_close", NULL);
	}
	return session;
}

/* PHP refuses to start a session once the headers have gone. The visitor has its cookie, and new headers go nowhere. */
static void start_again(void)
{
	bool headers_sent = SG(headers_sent);

	SG(headers_sent) = false;
	call("session_start", NULL);
	SG(headers_sent) = headers_sent;
}

/* Objects may hold references into $_SESSION, so it stays the same variable. Its contents are replaced only if another
 * request has changed them meanwhile. */
static void restore_variables(php_ps_globals *globals, mcp_paused_session *session)
{
	zval found;

	call("session_encode", &found);
	if (!zend_is_identical(&found, &session->written)) {
		ZEND_TRY_ASSIGN_REF_COPY(&session->variables, Z_REFVAL(globals->http_session_vars));
	}
	zval_ptr_dtor(&found);
	zval_ptr_dtor(&globals->http_session_vars);
	ZVAL_COPY(&globals->http_session_vars, &session->variables);
	Z_ADDREF(session->variables);
	zend_hash_str_update_ind(&EG(symbol_table), ZEND_STRL("_SESSION"), &session->variables);
}

void mcp_session_resume(mcp_paused_session *session)
{
	php_ps_globals *globals = mcp_session_globals();

	if (Z_ISREF(session->variables) && globals->session_status == php_session_none) {
		start_again();
		if (globals->session_status == php_session_active) {
			restore_variables(globals, session);
		}
	}
	zval_ptr_dtor(&session->variables);
	zval_ptr_dtor(&session->written);
}
#else
mcp_paused_session mcp_session_pause(void)
{
	return (mcp_paused_session){0};
}

void mcp_session_resume(mcp_paused_session *session)
{
}
#endif
