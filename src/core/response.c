#include "src/core/response.h"

/* Set once, at startup. */
static zif_handler sapi_handler;
static void (*listener)(void);

static zend_internal_function *find_function(void)
{
	void *function = zend_hash_str_find_ptr(CG(function_table), ZEND_STRL("fastcgi_finish_request"));

	return function ? function : zend_hash_str_find_ptr(CG(function_table), ZEND_STRL("litespeed_finish_request"));
}

static ZEND_NAMED_FUNCTION(finish_request)
{
	MCP_G(has_responded) = true;
	listener();
	sapi_handler(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

void mcp_response_startup(void (*on_end)(void))
{
	zend_internal_function *function = find_function();

	if (function) {
		listener = on_end;
		sapi_handler = function->handler;
		function->handler = finish_request;
	}
}

void mcp_response_shutdown(void)
{
	zend_internal_function *function = find_function();

	if (function && function->handler == finish_request) {
		function->handler = sapi_handler;
	}
}
