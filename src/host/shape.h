/* What the host has learned about keys by their shape, which is a name with its numbers and hashes masked. It lies in
 * the ring, so it takes no more room whatever keys a site makes. */

#ifndef MCP_SHAPE_H
#define MCP_SHAPE_H

#include "src/base/globals.h"

/* Seconds that a builder of such a key usually takes, or 0. */
double mcp_shape_cost(const zend_string *name);
void mcp_shape_note_cost(const zend_string *name, double cost);

/* What a request does after a plain get has missed such a key. These need a host store. */
typedef struct {
	bool is_known;
	double fill_time; /* the usual seconds until it stores the key; 0 unless it reliably does */
} mcp_miss_history;

mcp_miss_history mcp_shape_history(const zend_string *name);
void mcp_shape_note_filled(const zend_string *name, double seconds);
void mcp_shape_note_unfilled(const zend_string *name);

/* Makes the shape known, and teaches nothing else. */
void mcp_shape_note_seen(const zend_string *name);

/* Adds the slowest of the shapes that are reliably filled, escaped, each with its seconds. */
void mcp_shapes_report(zval *report);

#endif
