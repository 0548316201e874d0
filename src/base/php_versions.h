/* One spelling for each part of PHP's API that its versions spell differently. */

#ifndef MCP_PHP_VERSIONS_H
#define MCP_PHP_VERSIONS_H

#include "php.h"
#include "php_ini.h"

/* NULL for a setting that has no value. */
#define MCP_INI_STRING(name) zend_ini_string_ex(ZEND_STRL(name), false, NULL)
#define MCP_INI_LONG(name) zend_ini_long(ZEND_STRL(name), false)

/* From a zend_string to the type of ext/session's save_path, and from that to its bytes. */
#if PHP_VERSION_ID >= 80500
#define MCP_AS_SAVE_PATH(string) (string)
#define MCP_SAVE_PATH_VAL(path) ZSTR_VAL(path)
#else
#define MCP_AS_SAVE_PATH(string) ZSTR_VAL(string)
#define MCP_SAVE_PATH_VAL(path) (path)
#endif

/* The bytes of the path that a session handler is opened with, and of the name of an internal function's parameter. */
#if PHP_VERSION_ID >= 80600
#define MCP_OPENED_PATH_VAL(path) ZSTR_VAL(path)
#define MCP_PARAMETER_NAME(info) ZSTR_VAL((info).name)
#else
#define MCP_OPENED_PATH_VAL(path) (path)
#define MCP_PARAMETER_NAME(info) ((info).name)
#endif

#if PHP_VERSION_ID < 80600
#include "ext/hash/php_hash.h"
#define zend_bin2hex php_hash_bin2hex
#endif

#endif
