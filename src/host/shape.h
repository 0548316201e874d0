/* What the host has learned about keys by their shape, which is a name with its numbers and hashes masked. It lies in
 * the ring, so it takes no more room whatever keys a site makes. */

#ifndef MCP_SHAPE_H
#define MCP_SHAPE_H

#include "src/base/globals.h"

/* Seconds that a builder of such a key usually takes, or 0. */
double mcp_shape_cost(const zend_string *name);
void mcp_shape_note_cost(const zend_string *name, double cost);

#endif
