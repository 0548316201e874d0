/* The edits that bring a new word into a class. */

#ifndef MCP_WORDS_H
#define MCP_WORDS_H

#include "src/userland/originals.h"
#include "src/userland/tree.h"

/* The first name or literal below the node that the original does not have, or NULL. */
zend_string *mcp_unknown_word(zend_ast *ast, const mcp_original *original);

#endif
