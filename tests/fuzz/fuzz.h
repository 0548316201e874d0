/* What the libFuzzer targets share. scripts/fuzz builds and runs them. */

#ifndef MCP_FUZZ_H
#define MCP_FUZZ_H

#include "src/base/globals.h"

#define CHECK(property) ((property) ? (void) 0 : fuzz_fail(#property, __LINE__))

ZEND_NORETURN void fuzz_fail(const char *property, int line);

/* Each target defines this. It runs inside a PHP request. */
void fuzz_one(zend_string *input);

#endif
