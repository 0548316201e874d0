/* The block's rows: one for each server that a user's workers talk to, and one for the user. */

#ifndef MCP_ROWS_H
#define MCP_ROWS_H

#include "src/host/block.h"

/* The row of this scope, which is taken if there is none yet. NULL if there is no room. */
mcp_row *mcp_row_find(const mcp_block *block, uint64_t scope, uint64_t user, const char *label);

/* Adds counts to the row's, and zeroes them. That also keeps the row from being given to another scope. */
void mcp_row_add(mcp_row *row, uint64_t *counts, size_t count);

/* Empty if it is damaged, or not written yet. */
zend_string *mcp_row_label(const mcp_row *row);

/* True for one caller in each interval of seconds. next is a Unix time. */
bool mcp_take_turn(mcp_word *next, unsigned interval);

#endif
